# Makes gpucc the C, C++ and CUDA compiler of a CMake project:
#
#   cmake -B build --toolchain PREFIX/share/gpucc/gpucc.cmake
#
# It takes the gpucc that it was installed with, else the one on PATH. -DGPUCC=PATH names another.
# CC and CXX choose the host compilers that gpucc runs. As usual they count at the first configure.

find_program(GPUCC gpucc HINTS "${CMAKE_CURRENT_LIST_DIR}/../../bin" NO_CMAKE_PATH
  NO_CMAKE_ENVIRONMENT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES GPUCC GPUCC_CC GPUCC_CXX)

# Sets CMAKE_<language>_COMPILER to `driver`, with the host compiler that `variable` names.
function(gpucc_set_compiler language driver variable)
  set(GPUCC_${variable} "$ENV{${variable}}" CACHE STRING "The host compiler for ${language}")
  separate_arguments(words UNIX_COMMAND "${GPUCC_${variable}}")
  if(EXISTS "${GPUCC_${variable}}")
    set(words "${GPUCC_${variable}}")
  endif()
  list(FILTER words EXCLUDE REGEX "(^|/)(s?ccache|gpucc|gpu\\+\\+)$")
  if(words)
    list(POP_FRONT words name)
    find_program(host "${name}" NO_CACHE NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    list(PREPEND words "--gpucc-host-compiler=${host}")
  endif()
  set(CMAKE_${language}_COMPILER "${driver}" ${words} PARENT_SCOPE)
endfunction()

# The other names stand beside the real file, even if a link to it was found.
get_filename_component(gpucc_bin "${GPUCC}" REALPATH)
get_filename_component(gpucc_bin "${gpucc_bin}" DIRECTORY)
gpucc_set_compiler(C "${gpucc_bin}/gpucc" CC)
gpucc_set_compiler(CXX "${gpucc_bin}/gpu++" CXX)
set(CMAKE_CUDA_COMPILER "${gpucc_bin}/gpucc-nvcc")
unset(gpucc_bin)

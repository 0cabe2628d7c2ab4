# Makes gpucc the C, C++ and CUDA compiler of a CMake project:
#
#   cmake -B build --toolchain PREFIX/share/gpucc/gpucc.cmake
#
# It takes the gpucc that it was installed with, else the one on PATH. -DGPUCC=PATH names another.

find_program(GPUCC gpucc HINTS "${CMAKE_CURRENT_LIST_DIR}/../../bin" NO_CMAKE_PATH
  NO_CMAKE_ENVIRONMENT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES GPUCC)

# The other names stand beside the real file, even if a link to it was found.
get_filename_component(gpucc_bin "${GPUCC}" REALPATH)
get_filename_component(gpucc_bin "${gpucc_bin}" DIRECTORY)
set(CMAKE_C_COMPILER "${gpucc_bin}/gpucc")
set(CMAKE_CXX_COMPILER "${gpucc_bin}/gpu++")
set(CMAKE_CUDA_COMPILER "${gpucc_bin}/gpucc-nvcc")
unset(gpucc_bin)

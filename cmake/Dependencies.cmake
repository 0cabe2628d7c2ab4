# Defines gpucc_dependencies: LLVM's and abseil's static libraries.
#
# They are linked statically because gpucc starts for every compile and probe: loading libLLVM.so
# costs over 20 ms, and a file that needs only glibc can be a Bazel action's input. The packages'
# own CMake files prefer shared libraries, so the archives are looked up directly.

set(llvm_config_names)
foreach(version RANGE 26 18 -1)
  list(APPEND llvm_config_names llvm-config-${version})
endforeach()
find_program(GPUCC_LLVM_CONFIG NAMES ${llvm_config_names} llvm-config REQUIRED
  DOC "llvm-config of LLVM 18 or later")

function(gpucc_ask_llvm result)
  execute_process(COMMAND ${GPUCC_LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${result} ${answer} PARENT_SCOPE)
endfunction()

gpucc_ask_llvm(llvm_version --version)
if(llvm_version VERSION_LESS 18)
  message(FATAL_ERROR "gpucc needs LLVM 18 or later, and ${GPUCC_LLVM_CONFIG} is ${llvm_version}. "
    "Run tools/install build, or set GPUCC_LLVM_CONFIG.")
endif()
gpucc_ask_llvm(llvm_include_dir --includedir)
gpucc_ask_llvm(llvm_libraries --link-static --libfiles object support)
gpucc_ask_llvm(llvm_system_libraries --link-static --system-libs support)

find_library(GPUCC_ZSTD libzstd.a REQUIRED)
find_library(GPUCC_ZLIB libz.a REQUIRED)
find_library(GPUCC_LZ4 liblz4.a REQUIRED)
list(APPEND llvm_libraries ${GPUCC_LZ4} ${GPUCC_ZSTD} ${GPUCC_ZLIB})
if("-ltinfo" IN_LIST llvm_system_libraries)
  find_library(GPUCC_TINFO libtinfo.a REQUIRED)
  list(APPEND llvm_libraries ${GPUCC_TINFO})
endif()

find_path(GPUCC_ABSL_INCLUDE_DIR absl/status/statusor.h REQUIRED)
find_library(GPUCC_ABSL_STATUS libabsl_status.a REQUIRED)
get_filename_component(absl_dir ${GPUCC_ABSL_STATUS} DIRECTORY)
file(GLOB absl_libraries ${absl_dir}/libabsl_*.a)

# Only the header: libcurl is loaded at run time, when a remote cache is first asked.
find_path(GPUCC_CURL_INCLUDE_DIR curl/curl.h)
if(NOT GPUCC_CURL_INCLUDE_DIR)
  message(FATAL_ERROR "gpucc needs libcurl's headers. Run tools/install build.")
endif()

# Only the headers, of which Boost.Process v2 needs 1.80 or later.
find_path(GPUCC_BOOST_INCLUDE_DIR boost/process/v2/process.hpp)
if(NOT GPUCC_BOOST_INCLUDE_DIR)
  message(FATAL_ERROR "gpucc needs the headers of Boost 1.81 or later. Run tools/install build.")
endif()

find_package(Threads REQUIRED)

add_library(gpucc_dependencies INTERFACE)
target_include_directories(gpucc_dependencies SYSTEM INTERFACE
  ${llvm_include_dir} ${GPUCC_ABSL_INCLUDE_DIR} ${GPUCC_CURL_INCLUDE_DIR}
  ${GPUCC_BOOST_INCLUDE_DIR})
target_link_libraries(gpucc_dependencies INTERFACE
  ${llvm_libraries} -Wl,--start-group ${absl_libraries} -Wl,--end-group
  Threads::Threads ${CMAKE_DL_LIBS})

cmake_minimum_required(VERSION 3.22)
project(gpucc VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A gcc-compatible compiler driver that also compiles GPU code")

option(GPUCC_TESTS "Build the tests" OFF)
option(GPUCC_PROXY "Build gpucc-proxy, which remote execution needs" ON)
option(GPUCC_BUNDLE_GRPC "Link gpucc-proxy to shared libraries, and install them with it" OFF)
option(GPUCC_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Option structs are filled by designated initialisers that leave most fields at their defaults.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffunction-sections
  $<$<BOOL:${GPUCC_WERROR}>:-Werror>)
# GCC 12 reports an overlap that is not there in std::string's operator+ and assignment.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
add_subdirectory(preload)
add_subdirectory(lib)
add_subdirectory(driver)
if(GPUCC_PROXY)
  add_subdirectory(proxy)
endif()
include(cmake/Packaging.cmake)

if(GPUCC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

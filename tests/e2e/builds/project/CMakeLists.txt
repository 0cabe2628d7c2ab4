# CUDA_AS is "language" for CMake's CUDA language, or "cxx" to leave it to the C++ compiler.
cmake_minimum_required(VERSION 3.22)
project(sample C CXX)

add_library(answer STATIC answer.c)
add_library(kernels STATIC kernel.cu scale.cu)
add_executable(app main.cpp)
target_link_libraries(app answer kernels)

if(CUDA_AS STREQUAL "language")
  set(CMAKE_CUDA_ARCHITECTURES 80)
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
  set_target_properties(kernels app PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES 80)
  target_link_libraries(app CUDA::cudart_static)
else()
  # What Kokkos gives to itself and to its users.
  set_source_files_properties(kernel.cu scale.cu PROPERTIES LANGUAGE CXX)
  set(options -arch=sm_80 --relocatable-device-code=true)
  target_compile_definitions(kernels PUBLIC KOKKOS_DEPENDENCE)
  target_compile_options(kernels PUBLIC ${options} -extended-lambda -Wext-lambda-captures-this)
  target_link_options(kernels PUBLIC ${options})
endif()

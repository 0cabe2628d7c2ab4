# gpucc-proxy. Like gpucc it needs only glibc from the machine: gRPC is linked statically, or with
# GPUCC_BUNDLE_GRPC its shared libraries are installed too.

find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(GRPC grpc++ protobuf libcrypto)
endif()
find_program(GPUCC_PROTOC protoc)
find_program(GPUCC_GRPC_PLUGIN grpc_cpp_plugin)
if(NOT GRPC_FOUND OR NOT GPUCC_PROTOC OR NOT GPUCC_GRPC_PLUGIN)
  message(WARNING "gpucc-proxy is not built, so there will be no remote execution. It needs gRPC, "
    "protobuf and their code generators: run tools/install build, or set GPUCC_PROXY=OFF.")
  return()
endif()

set(generated)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${folder})
file(GLOB protos protos/*.proto)
foreach(proto IN LISTS protos)
  get_filename_component(name ${proto} NAME_WE)
  list(APPEND generated ${folder}/${name}.pb.cc ${folder}/${name}.grpc.pb.cc)
endforeach()
add_custom_command(OUTPUT ${generated} DEPENDS ${protos} VERBATIM
  COMMAND ${GPUCC_PROTOC} -I${CMAKE_CURRENT_SOURCE_DIR}/protos --cpp_out=${folder}
    --grpc_out=${folder} --plugin=protoc-gen-grpc=${GPUCC_GRPC_PLUGIN} ${protos})
# The generated code is slow to compile, and little of it ever runs. So it is not optimised, and the
# stubs are one unit. The messages cannot be: their files use the same static names.
add_library(gpucc_protos STATIC ${generated})
set_target_properties(gpucc_protos PROPERTIES UNITY_BUILD ON)
list(FILTER generated EXCLUDE REGEX "grpc\\.pb\\.cc$")
set_source_files_properties(${generated} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(gpucc_protos PRIVATE -w -O0)
target_include_directories(gpucc_protos SYSTEM PUBLIC ${folder} ${GRPC_INCLUDE_DIRS})

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(gpucc-proxy ${sources})
target_include_directories(gpucc-proxy PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(gpucc-proxy PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(gpucc-proxy PRIVATE GPUCC_VERSION="${PROJECT_VERSION}")
target_link_options(gpucc-proxy PRIVATE -Wl,--gc-sections)
set_target_properties(gpucc-proxy PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS gpucc-proxy)

if(GPUCC_BUNDLE_GRPC)
  # gRPC's libraries come first, so that the program shares their abseil and links no second one.
  target_link_libraries(gpucc-proxy PRIVATE gpucc_protos ${GRPC_LINK_LIBRARIES} gpucc_proxy rt)
  include(${PROJECT_SOURCE_DIR}/cmake/BundleLibraries.cmake)
  gpucc_bundle_libraries(gpucc-proxy ${GRPC_LIBRARY_DIRS})
  return()
endif()

list(REMOVE_DUPLICATES GRPC_STATIC_LIBRARIES)
set(archives)
foreach(name IN LISTS GRPC_STATIC_LIBRARIES)
  if(name MATCHES "^(dl|rt|m|pthread|atomic)$")
    continue()
  endif()
  find_library(GPUCC_ARCHIVE_${name} lib${name}.a HINTS ${GRPC_STATIC_LIBRARY_DIRS} REQUIRED)
  list(APPEND archives ${GPUCC_ARCHIVE_${name}})
endforeach()
target_link_libraries(gpucc-proxy PRIVATE gpucc_protos gpucc_proxy
  -Wl,--start-group ${archives} -Wl,--end-group ${GPUCC_ZSTD} rt)
target_link_options(gpucc-proxy PRIVATE -static-libstdc++ -static-libgcc)

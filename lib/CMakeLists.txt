# gpucc_library(NAME [USES OTHER...]) builds lib/NAME as the target gpucc_NAME.
#
# Each library has an include root that holds only its own folder, so including a header of a
# library that USES does not reach fails to compile.
function(gpucc_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cc)
  add_library(gpucc_${name} STATIC ${sources})

  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root}/lib)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${root}/lib/${name} SYMBOLIC)
  target_include_directories(gpucc_${name} PUBLIC ${root})

  list(TRANSFORM arg_USES PREPEND gpucc_)
  target_link_libraries(gpucc_${name} PUBLIC ${arg_USES})
endfunction()

gpucc_library(support USES dependencies)
gpucc_library(options USES support)
gpucc_library(formats USES options)
gpucc_library(inspect USES formats)
gpucc_library(toolkit USES formats)
gpucc_library(action USES support)
gpucc_library(preprocess USES formats)
gpucc_library(prune USES support)
gpucc_library(job USES toolkit action)
gpucc_library(backends USES job preprocess prune)
gpucc_library(link USES backends)
gpucc_library(proxy USES options)
gpucc_library(cache USES action formats proxy)
gpucc_library(run USES cache)
gpucc_library(warm USES run)
gpucc_library(cluster USES run)
gpucc_library(compare USES toolkit warm)

set(preload_library ${PROJECT_BINARY_DIR}/preload/libgpucc_preload.so)
add_dependencies(gpucc_warm gpucc_preload)
set_source_files_properties(warm/worker.cc PROPERTIES OBJECT_DEPENDS ${preload_library}
  COMPILE_DEFINITIONS "GPUCC_PRELOAD_LIBRARY=\"${preload_library}\"")

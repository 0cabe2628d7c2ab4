# The library that gpucc loads into cicc and cudafe++. It is built into gpucc, and not installed.
# It shares a process with programs that bring their own C++ runtime, so it needs only libc.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(gpucc_preload MODULE ${sources})
target_include_directories(gpucc_preload PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(gpucc_preload PRIVATE GPUCC_PRELOAD)
target_compile_options(gpucc_preload PRIVATE -fno-exceptions -fno-rtti -fno-threadsafe-statics
  -fvisibility=hidden -fno-sanitize=all)
target_link_options(gpucc_preload PRIVATE -s -fno-sanitize=all -Wl,--as-needed)
target_link_libraries(gpucc_preload PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(gpucc_preload PROPERTIES LIBRARY_OUTPUT_DIRECTORY
  $<1:${PROJECT_BINARY_DIR}/preload>)

find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cc)
list(FILTER fuzz_sources EXCLUDE REGEX "_main\\.cc$")
add_library(gpucc_fuzz_targets STATIC ${fuzz_sources})
target_include_directories(gpucc_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(gpucc_fuzz_targets PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(gpucc_fuzz_targets PUBLIC gpucc_link gpucc_cache gpucc_inspect)

option(GPUCC_FUZZER "Build the fuzzer, which needs clang; tools/fuzz sets this" OFF)
if(GPUCC_FUZZER)
  add_executable(gpucc_fuzzer fuzz/libfuzzer_main.cc)
  target_link_libraries(gpucc_fuzzer PRIVATE gpucc_fuzz_targets)
  target_link_options(gpucc_fuzzer PRIVATE -fsanitize=fuzzer -Wl,--gc-sections)
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cc)
add_executable(gpucc_unit_tests ${unit_sources})
target_include_directories(gpucc_unit_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(gpucc_unit_tests PRIVATE -O0)
target_link_libraries(gpucc_unit_tests PRIVATE gpucc_fuzz_targets gpucc_compare gpucc_cluster
  GTest::gmock)
gtest_discover_tests(gpucc_unit_tests TEST_PREFIX unit/)

# Each line of plans/cases.txt is the test plans/NAME.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS plans/cases.txt)
file(READ plans/cases.txt cases)
string(REGEX MATCHALL "\n[a-z0-9-]+:" names "${cases}")
foreach(name IN LISTS names)
  string(REGEX REPLACE "[\n:]" "" name "${name}")
  add_test(NAME plans/${name}
    COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/plans/golden.py $<TARGET_FILE:gpucc> ${name})
endforeach()

# Each e2e/AREA/NAME.sh is the test AREA/NAME.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/e2e e2e/*/*.sh)
list(FILTER scripts EXCLUDE REGEX "^lib/")
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "\\.sh$" "" name ${script})
  add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/e2e/${script})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 3600
    ENVIRONMENT "GPUCC=$<TARGET_FILE:gpucc>;GPUCC_BUILD_DIR=${PROJECT_BINARY_DIR}")
endforeach()

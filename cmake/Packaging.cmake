install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
install(FILES toolchain_configs/meson/gpucc.ini DESTINATION ${CMAKE_INSTALL_DATADIR}/meson/native)
install(FILES toolchain_configs/cmake/gpucc.cmake DESTINATION ${CMAKE_INSTALL_DATADIR}/gpucc)

set(bazel_module ${CMAKE_INSTALL_DATADIR}/gpucc/bazel)
install(FILES BUILD.bazel LICENSE MODULE.bazel WORKSPACE DESTINATION ${bazel_module})
install(DIRECTORY bazel DESTINATION ${bazel_module} USE_SOURCE_PERMISSIONS)
install(DIRECTORY toolchain_configs/bazel DESTINATION ${bazel_module}/toolchain_configs
  USE_SOURCE_PERMISSIONS)

set(GPUCC_LICENSES "" CACHE PATH "A folder with the licences of the libraries, to install too")
if(GPUCC_LICENSES)
  install(DIRECTORY ${GPUCC_LICENSES}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
endif()

# Only the wheel has this program, so an ordinary install leaves its component out.
add_executable(gpucc-forwarder packaging/forwarder.cc)
target_compile_options(gpucc-forwarder PRIVATE -fno-exceptions)
target_link_options(gpucc-forwarder PRIVATE -no-pie -Wl,--as-needed)
install(TARGETS gpucc-forwarder COMPONENT forwarder EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The gpucc maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ | clang")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libcurl4 | libcurl4t64, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)

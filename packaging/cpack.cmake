# What tools/package changes in the settings of cmake/Packaging.cmake. CPack reads this file last.

cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
set(CPACK_PACKAGE_FILE_NAME gpucc-${CPACK_PACKAGE_VERSION}-linux-${processor})
set(CPACK_ARCHIVE_UID 0)
set(CPACK_ARCHIVE_GID 0)

# dpkg's tools may be missing here, and would judge the program by this machine's glibc.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS OFF)
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libc6 (>= 2.28)")
if(processor STREQUAL "aarch64")
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE arm64)
else()
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE amd64)
endif()

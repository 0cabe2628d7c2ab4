# gpucc_bundle_libraries(PROGRAM FOLDER...) installs in lib/gpucc the shared libraries that the
# target PROGRAM loads from the FOLDERs, and makes it look for them there. The libraries must look
# for each other in their own folder, as conda-forge's do.
function(gpucc_bundle_libraries program)
  # Unlike DT_RUNPATH, DT_RPATH wins over LD_LIBRARY_PATH, which may lead to another libstdc++.
  target_link_options(${program} PRIVATE -Wl,--disable-new-dtags)
  set_target_properties(${program} PROPERTIES BUILD_RPATH "${ARGN}"
    INSTALL_RPATH $ORIGIN/../lib/gpucc)

  install(CODE "
    set(program [[$<TARGET_FILE:${program}>]])
    set(strip [[${CMAKE_STRIP}]])")
  # Each is copied under the one name by which it is loaded, because a wheel can hold no links.
  install(CODE [[
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
      PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|dl|m|pthread|rt))\\.so")
    foreach(library IN LISTS libraries)
      get_filename_component(name "${library}" NAME)
      get_filename_component(library "${library}" REALPATH)
      file(INSTALL "${library}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/gpucc" RENAME "${name}")
      if(CMAKE_INSTALL_DO_STRIP)
        execute_process(COMMAND "${strip}" "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/gpucc/${name}"
          COMMAND_ERROR_IS_FATAL ANY)
      endif()
    endforeach()]])
endfunction()

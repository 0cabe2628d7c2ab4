file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_executable(gpucc ${sources})
target_include_directories(gpucc PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(gpucc PRIVATE GPUCC_VERSION="${PROJECT_VERSION}")
target_link_libraries(gpucc PRIVATE gpucc_link gpucc_compare gpucc_cluster gpucc_inspect)
# Without PIE there are no relocations to apply at each start.
target_link_options(gpucc PRIVATE -no-pie -static-libstdc++ -static-libgcc -Wl,--gc-sections)
set_target_properties(gpucc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS gpucc)

# The assembler builds the files of the HTML report into gpucc.
file(GLOB page_files CONFIGURE_DEPENDS report/page/*)
set_source_files_properties(report/html_page.cc PROPERTIES OBJECT_DEPENDS "${page_files}"
  COMPILE_DEFINITIONS "GPUCC_PAGE_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/report/page\"")

foreach(alias gpu++ gpucc-nvcc)
  add_custom_command(TARGET gpucc POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink gpucc ${PROJECT_BINARY_DIR}/bin/${alias})
  install(FILES ${PROJECT_BINARY_DIR}/bin/${alias} DESTINATION ${CMAKE_INSTALL_BINDIR})
endforeach()

# gpucc prints its own manual and completions, so they cannot fall behind its tables.
function(gpucc_install_help format name destination)
  set(file ${PROJECT_BINARY_DIR}/share/${name})
  add_custom_command(TARGET gpucc POST_BUILD COMMAND gpucc --help=${format} > ${file} VERBATIM)
  install(FILES ${file} DESTINATION ${destination})
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
  gpucc_install_help(man gpucc.1 ${CMAKE_INSTALL_MANDIR}/man1)
  gpucc_install_help(bash gpucc ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  gpucc_install_help(bash gpu++ ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  gpucc_install_help(zsh _gpucc ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()

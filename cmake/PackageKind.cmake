# CPack reads this file once per generator (DEB, TGZ), to choose the package's components.
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_dir)
list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build_dir} gridbfs notices /)
if(CPACK_GENERATOR STREQUAL TGZ)
  if(NOT CPACK_GRIDBFS_STATIC_ARCHIVE)
    message(FATAL_ERROR "The tarball must carry libarchive, but its static build or one that it \
needs was not found. docs/install.md lists the packages. 'cpack -G DEB' needs none of those.")
  endif()
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build_dir} gridbfs bundled /)
endif()

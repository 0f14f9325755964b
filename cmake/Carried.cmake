# The third-party code that the packages bundle, and its licences. A plain install includes none of
# these components. PackageKind.cmake adds them to a package, and packaging fails if a file is
# missing.

set(licences ${CMAKE_INSTALL_DOCDIR}/licences)

function(gridbfs_notices component)
  foreach(package IN LISTS ARGN)
    set(notice /usr/share/doc/${package}/copyright)
    if(EXISTS ${notice})  # Newer CMakes warn about resolving a path that does not exist.
      file(REAL_PATH ${notice} notice)
    endif()
    install(FILES ${notice} RENAME ${package}.copyright
      DESTINATION ${licences} COMPONENT ${component} EXCLUDE_FROM_ALL)
  endforeach()
endfunction()

# Debian's notices for oneTBB and libarchive only point to this text.
install(FILES /usr/share/common-licenses/Apache-2.0
  DESTINATION ${licences} COMPONENT notices EXCLUDE_FROM_ALL)

# Code from these libraries' headers is compiled into the program.
gridbfs_notices(notices libcli11-dev libfmt-dev libtbb-dev libutfcpp-dev libxsimd-dev nlohmann-json3-dev)
if(GRIDBFS_STATIC_ARCHIVE)
  gridbfs_notices(notices libarchive-dev libbz2-dev liblzma-dev libzstd-dev zlib1g-dev)
endif()

# Only the tarball bundles the shared libraries that a minimal host lacks.
set(place DESTINATION lib/gridbfs COMPONENT bundled EXCLUDE_FROM_ALL)
find_package(TBB REQUIRED)
foreach(library TBB::tbb fmt::fmt)
  get_target_property(type ${library} TYPE)
  if(type STREQUAL SHARED_LIBRARY)
    install(IMPORTED_RUNTIME_ARTIFACTS ${library} LIBRARY ${place})
  endif()
endforeach()
file(REAL_PATH ${ISAL_LIBRARY} isal)
install(FILES ${isal} RENAME libisal.so.2 ${place})
gridbfs_notices(bundled libisal-dev)

set(CPACK_GRIDBFS_STATIC_ARCHIVE ${GRIDBFS_STATIC_ARCHIVE})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageKind.cmake)

# The install rules for everything but the two libraries, and the CPack packages.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridbfs)
configure_package_config_file(cmake/gridbfsConfig.cmake.in gridbfsConfig.cmake
  INSTALL_DESTINATION ${package_dir})
# Releases are backward compatible for documented use. CHANGELOG.md gives the migration step for any
# exception.
write_basic_package_version_file(gridbfsConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/gridbfsConfig.cmake ${PROJECT_BINARY_DIR}/gridbfsConfigVersion.cmake
  cmake/FindISAL.cmake cmake/FindZSTD.cmake
  DESTINATION ${package_dir})
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(NOT GRIDBFS_BATCH)
  return()
endif()

# The RPATH lets the installed program find libraries outside the system directories, such as
# conda's. The build tree uses the same RPATH. Otherwise CMake would pad it with empty entries, each
# of which makes the loader search the current directory.
set_target_properties(gridbfs PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
  INSTALL_RPATH $ORIGIN/../lib/gridbfs BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS gridbfs)
install(DIRECTORY kernels/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/gridbfs)
set(example_dir ${CMAKE_INSTALL_DATADIR}/gridbfs/examples/pipeline)
install(FILES bench/steps/pipeline.cpp bench/steps/solve_chunk.hpp bench/steps/read_file.hpp
  bench/steps/common.hpp DESTINATION ${example_dir})
install(FILES bench/steps/example.cmake RENAME CMakeLists.txt DESTINATION ${example_dir})
install(PROGRAMS batch/cluster/gridbfs-slurm TYPE BIN)

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  set(program ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:gridbfs>)
  add_custom_command(OUTPUT gridbfs.1 gridbfs.bash
    COMMAND ${program} manual man > gridbfs.1
    COMMAND ${program} manual bash > gridbfs.bash
    DEPENDS gridbfs)
  add_custom_target(gridbfs_manual ALL DEPENDS gridbfs.1 gridbfs.bash)
  install(FILES ${PROJECT_BINARY_DIR}/gridbfs.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/gridbfs.bash RENAME gridbfs
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/Carried.cmake)

  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The gridbfs authors")
  set(CPACK_PACKAGE_DESCRIPTION
    "Solves, checks and draws Baekjoon 16236 and 5213, a directory tree at a time.")
  set(CPACK_PACKAGE_FILE_NAME gridbfs-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES OFF)  # profiles need the symbols
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libarchive-dev, libfmt-dev, libisal-dev, libtbb-dev, libzstd-dev, valgrind")
  include(CPack)
endif()

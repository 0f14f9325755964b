cmake_minimum_required(VERSION 3.22)
project(gridbfs
  VERSION 1.5.0
  DESCRIPTION "Batch solver for the shark and tiles grid-search puzzles"
  LANGUAGES CXX)

option(GRIDBFS_BATCH "Build the batch runner and the program, which need oneTBB, libarchive, ISA-L and libzstd" ON)
option(GRIDBFS_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(GRIDBFS_WERROR "Treat warnings as errors" OFF)
set(GRIDBFS_SANITIZE "" CACHE STRING "A value for -fsanitize=")

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and the benchmarks" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(cmake/VectorBuilds.cmake)

find_package(fmt REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
add_subdirectory(kernels)
if(GRIDBFS_BATCH)
  add_subdirectory(batch)
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING AND GRIDBFS_BATCH)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

if(GRIDBFS_INSTALL)
  include(cmake/Package.cmake)
endif()

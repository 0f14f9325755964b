# The program of docs/library.md, as a user's project would build it.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(GRIDBFS_URL)
  include(FetchContent)
  FetchContent_Declare(gridbfs GIT_REPOSITORY ${GRIDBFS_URL} GIT_TAG main)
  FetchContent_MakeAvailable(gridbfs)
else()
  find_package(gridbfs 1.0 REQUIRED COMPONENTS batch)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE gridbfs::batch)

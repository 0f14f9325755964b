# Builds the pipeline example against an installed gridbfs:
#
#   cmake -S THIS_DIRECTORY -B build && cmake --build build && build/pipeline DATASET
cmake_minimum_required(VERSION 3.22)
project(gridbfs_pipeline LANGUAGES CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(gridbfs 1.5 REQUIRED COMPONENTS kernels)
find_package(TBB REQUIRED)
add_executable(pipeline pipeline.cpp)
target_link_libraries(pipeline PRIVATE gridbfs::kernels TBB::tbb)

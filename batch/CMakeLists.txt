find_package(TBB 2021.5 REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(gridbfs_batch STATIC)
gridbfs_folders(gridbfs_batch batch io dataset run)
gridbfs_library(gridbfs_batch batch)
target_link_libraries(gridbfs_batch PUBLIC gridbfs::kernels PRIVATE fmt::fmt TBB::tbb Threads::Threads)

# The program carries the stored cases of its test suites.
file(GLOB stored CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/datasets/suite/*/*.in)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${stored})
set(GRIDBFS_STORED_CASES "")
foreach(path IN LISTS stored)
  file(READ ${path} text)
  string(REGEX MATCH "([^/]+)/([^/]+)\\.in$" ending ${path})
  string(APPEND GRIDBFS_STORED_CASES
    "      {\"${CMAKE_MATCH_1}\", \"${CMAKE_MATCH_2}\", R\"(${text})\"},\n")
endforeach()
configure_file(testset/stored_cases.cpp.in stored_cases.cpp @ONLY)

# The program but for its main(), so that tests and benchmarks can link the parts.
add_library(gridbfs_commands STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/stored_cases.cpp)
gridbfs_folders(gridbfs_commands grading judge process report stress testset)
file(GLOB commands cli/*.cpp compare/*.cpp)
list(FILTER commands EXCLUDE REGEX main.cpp)
target_sources(gridbfs_commands PRIVATE ${commands})
gridbfs_target(gridbfs_commands)
target_link_libraries(gridbfs_commands
  PUBLIC gridbfs::batch fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 Threads::Threads ${CMAKE_DL_LIBS})

add_executable(gridbfs cli/main.cpp)
gridbfs_target(gridbfs)
target_link_libraries(gridbfs PRIVATE gridbfs_commands)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT GRIDBFS_INSTALL)
  set_target_properties(gridbfs PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

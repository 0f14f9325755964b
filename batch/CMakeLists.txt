find_package(TBB 2021.6 REQUIRED)
find_package(Threads REQUIRED)
find_package(LibArchive 3.6 REQUIRED)
find_package(ISAL REQUIRED)
find_package(ZSTD REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(gridbfs_batch STATIC)
gridbfs_folders(gridbfs_batch system system parallel archive)
gridbfs_folders(gridbfs_batch discovery discovery)
gridbfs_folders(gridbfs_batch engine reading engine)
gridbfs_library(gridbfs_batch batch)
target_link_libraries(gridbfs_batch PUBLIC gridbfs::kernels
  PRIVATE fmt::fmt TBB::tbb Threads::Threads LibArchive::LibArchive ISAL::ISAL ZSTD::ZSTD)

# The stored cases of the test suites are embedded in the program.
file(GLOB stored CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/datasets/suite/*/*.in)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${stored})
set(GRIDBFS_STORED_CASES "")
foreach(path IN LISTS stored)
  file(READ ${path} text)
  string(REGEX MATCH "([^/]+)/([^/]+)\\.in$" ending ${path})
  string(APPEND GRIDBFS_STORED_CASES
    "      {\"${CMAKE_MATCH_1}\", \"${CMAKE_MATCH_2}\", R\"(${text})\"},\n")
endforeach()
configure_file(grading/stored_cases.cpp.in stored_cases.cpp @ONLY)

# The commands' implementation, which is not installed. Tests and benchmarks link it too.
add_library(gridbfs_commands STATIC EXCLUDE_FROM_ALL)
gridbfs_folders(gridbfs_commands grading report sandbox grading)
gridbfs_unit(gridbfs_commands grading ${CMAKE_CURRENT_BINARY_DIR}/stored_cases.cpp)
gridbfs_folders(gridbfs_commands timing timing timing_report)
gridbfs_folders(gridbfs_commands commands commands)
gridbfs_target(gridbfs_commands)
target_link_libraries(gridbfs_commands
  PUBLIC gridbfs::batch fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# The tests link these objects a second time, with a kernel that is wrong on purpose.
add_library(gridbfs_cli OBJECT EXCLUDE_FROM_ALL)
gridbfs_folders(gridbfs_cli cli cli)
gridbfs_target(gridbfs_cli)
target_link_libraries(gridbfs_cli PUBLIC gridbfs_commands PRIVATE CLI11::CLI11)
# Option parsing takes microseconds, and optimizing it further would slow the build a lot.
target_compile_options(gridbfs_cli PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(gridbfs)
target_link_libraries(gridbfs PRIVATE gridbfs_cli)
include(${PROJECT_SOURCE_DIR}/cmake/StaticArchive.cmake)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT GRIDBFS_INSTALL)
  set_target_properties(gridbfs PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

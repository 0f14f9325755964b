find_package(TBB 2021.5 REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(gridbfs_batch STATIC
  dataset/answer_plan.cpp
  dataset/layout.cpp
  dataset/natural_order.cpp
  dataset/packages.cpp
  dataset/pairing.cpp
  dataset/walker.cpp
  io/atomic_file.cpp
  io/directory.cpp
  io/file.cpp
  io/read_ahead.cpp
  run/answer_files.cpp
  run/cpus.cpp
  run/engine.cpp
  run/pieces.cpp
  run/pool.cpp
  run/rows.cpp
  run/runner.cpp
  run/selected_files.cpp
  run/task.cpp
  run/worker.cpp
  run/workspace.cpp)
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
add_library(gridbfs_commands STATIC EXCLUDE_FROM_ALL
  cli/audit.cpp
  cli/batch.cpp
  cli/cases.cpp
  cli/check.cpp
  cli/command.cpp
  cli/compare.cpp
  cli/gen.cpp
  cli/interrupt.cpp
  cli/judge.cpp
  cli/kernels.cpp
  cli/manual.cpp
  cli/options.cpp
  cli/plugins.cpp
  cli/profile.cpp
  cli/progress.cpp
  cli/show.cpp
  cli/solve.cpp
  cli/stress.cpp
  cli/terminal.cpp
  cli/validate.cpp
  compare/dataset.cpp
  compare/describe.cpp
  compare/guest.cpp
  compare/measure.cpp
  compare/plugin.cpp
  compare/render.cpp
  compare/render_csv.cpp
  compare/render_json.cpp
  compare/render_survey.cpp
  compare/statistics.cpp
  judge/jury.cpp
  judge/scores.cpp
  process/helper.cpp
  process/supervisor.cpp
  report/bar_chart.cpp
  report/fields.cpp
  report/quantities.cpp
  report/rows.cpp
  stress/diagnosis.cpp
  stress/inputs.cpp
  stress/shrink.cpp
  stress/tester.cpp
  testset/shark_mistakes.cpp
  testset/suite.cpp
  testset/tiles_mistakes.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/stored_cases.cpp)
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

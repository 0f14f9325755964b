find_package(benchmark REQUIRED)
find_package(Threads REQUIRED)

add_executable(read-only read_only.cpp)
gridbfs_target(read-only)
target_link_libraries(read-only PRIVATE Threads::Threads)

# The batch steps see only the installed headers, as a user's program does.
find_package(TBB REQUIRED)
set(steps "")
foreach(source serial_loop parallel_for fast_kernel simd_parser chunks pipeline)
  string(REPLACE _ - step step-${source})
  list(APPEND steps ${step})
  add_executable(${step} steps/${source}.cpp)
  gridbfs_target(${step})
  set_property(TARGET ${step} PROPERTY INCLUDE_DIRECTORIES "")
  target_link_libraries(${step} PRIVATE gridbfs::kernels $<$<NOT:$<STREQUAL:${source},serial_loop>>:TBB::tbb>)
endforeach()

add_executable(gridbfs-bench)
gridbfs_unit(gridbfs-bench bench batches.cpp dataset.cpp forms.cpp kernels.cpp main.cpp
  manifest.cpp parsing.cpp steps.cpp)
gridbfs_target(gridbfs-bench)
target_link_libraries(gridbfs-bench PRIVATE gridbfs_commands test_shapes benchmark::benchmark)
target_compile_definitions(gridbfs-bench PRIVATE
  GRIDBFS_PROGRAM="$<TARGET_FILE:gridbfs>"
  GRIDBFS_READ_ONLY="$<TARGET_FILE:read-only>"
  GRIDBFS_MANIFEST="${PROJECT_SOURCE_DIR}/datasets/manifest.tsv"
  GRIDBFS_PROCESS_PER_FILE="${CMAKE_CURRENT_SOURCE_DIR}/steps/process_per_file.sh"
  GRIDBFS_STEP_PREFIX="$<TARGET_FILE_DIR:step-pipeline>/step-"
  GRIDBFS_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
add_dependencies(gridbfs-bench gridbfs read-only ${steps})

# The report's speed does not matter, so it is compiled without optimization, like the tests.
add_library(bench_results STATIC report/results.cpp)
gridbfs_test_code(bench_results)
target_link_libraries(bench_results PUBLIC gridbfs_commands)

add_executable(bench-report)
gridbfs_unit(bench-report report report/figures.cpp report/main.cpp)
gridbfs_test_code(bench-report)
target_link_libraries(bench-report PRIVATE bench_results)

# A smoke test: every suite checks its answers and runs one iteration. Times are not checked.
# The costs make ctest start these long tests first.
function(gridbfs_smoke_test name filter)
  add_test(NAME Benchmarks.Run${name}
    COMMAND gridbfs-bench --benchmark_min_time=0.000001 "--benchmark_filter=^(${filter})/")
  set_tests_properties(Benchmarks.Run${name} PROPERTIES COST 100)
endfunction()
gridbfs_smoke_test(SharkKernels "kernel/shark/[a-z]+/16")
gridbfs_smoke_test(TilesKernels "kernel/tiles/([a-z]+/16|spiral/500/auto)")
gridbfs_smoke_test(ParsersAndBatches "parse|batch/shark-few|steps/shark-few")
add_test(NAME Benchmarks.TheDocsShowTheCommittedResult COMMAND bench-report verify
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

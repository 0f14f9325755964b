find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(GRIDBFS_PUBLIC_CASES ${PROJECT_SOURCE_DIR}/../shared/cases CACHE PATH
  "Published inputs (X.in) with their outputs (X.out); the test is skipped without them")

add_library(test_oracles STATIC support/oracles.cpp)
gridbfs_target(test_oracles)

# The benchmarks also use these adversarial inputs.
add_library(test_shapes STATIC support/shapes.cpp)
gridbfs_target(test_shapes)

add_library(test_spans STATIC support/spans.cpp support/verdicts.cpp)
gridbfs_target(test_spans)
target_link_libraries(test_spans PUBLIC test_oracles gridbfs::kernels PRIVATE fmt::fmt)

# Instrumenting the test helpers would take most of a fuzzer's time, and add no useful coverage.
if(GRIDBFS_SANITIZE MATCHES fuzzer)
  foreach(target test_oracles test_shapes test_spans)
    target_compile_options(${target} PRIVATE -O2 -fno-sanitize=all)
  endforeach()
endif()

function(gridbfs_test name)
  add_executable(${name})
  gridbfs_unit(${name} ${name} ${ARGN})
  gridbfs_test_code(${name})
  target_link_libraries(${name} PRIVATE
    test_oracles gridbfs::kernels fmt::fmt GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

# A separate executable, so that the emulators of tests/cpus can run it.
gridbfs_test(conformance-test
  kernels/conformance_test.cpp
  kernels/detours_test.cpp
  kernels/long_path_test.cpp
  kernels/separators_test.cpp
  kernels/span_property_test.cpp
  kernels/work_test.cpp)
target_link_libraries(conformance-test PRIVATE test_shapes test_spans)

if(NOT GRIDBFS_SANITIZE)
  # This test replaces operator new, which conflicts with the sanitizers.
  gridbfs_test(allocation-test kernels/allocation_test.cpp)
endif()

gridbfs_test(kernels-test
  kernels/api_test.cpp
  kernels/checker_test.cpp
  kernels/generate_test.cpp
  kernels/reader_property_test.cpp
  kernels/reader_test.cpp
  kernels/surrounding_text_test.cpp
  kernels/trace_test.cpp)
target_link_libraries(kernels-test PRIVATE rapidcheck)

add_executable(mistaken-solver solvers/mistaken_solver.cpp)
gridbfs_target(mistaken-solver)

add_executable(without-landlock solvers/without_landlock.cpp)
gridbfs_target(without-landlock)

add_executable(faulty-gridbfs solvers/faulty_kernels.cpp)
gridbfs_target(faulty-gridbfs)
set(solve _ZN7gridbfs4core6Solver5solveESt4spanIKNS0_4GridELm18446744073709551615EERNS0_7AnswersEPNS0_4WorkE)
target_compile_definitions(faulty-gridbfs PRIVATE GRIDBFS_WRAPPED="${solve}")
target_link_options(faulty-gridbfs PRIVATE LINKER:--wrap=${solve})
target_link_libraries(faulty-gridbfs PRIVATE gridbfs_cli)

# The engine's property test, which its fuzzer shares.
find_package(LibArchive REQUIRED)
add_library(test_engine OBJECT)
gridbfs_unit(test_engine engine engine/archives.cpp engine/dataset.cpp engine/fault_injection.cpp
  engine/reference.cpp engine/texts.cpp engine/trial.cpp)
gridbfs_test_code(test_engine)
target_compile_definitions(test_engine PRIVATE GRIDBFS_WRAPPED="${solve}")
target_link_options(test_engine PUBLIC LINKER:--wrap=${solve})
target_link_libraries(test_engine PUBLIC test_oracles gridbfs::batch fmt::fmt LibArchive::LibArchive)
gridbfs_test(engine-test engine/engine_test.cpp discovery/discovery_test.cpp discovery/tree.cpp)
target_link_libraries(engine-test PRIVATE test_engine)

# tests/package builds this against each package. Here it is only for the linter to see.
add_library(package-consumer OBJECT EXCLUDE_FROM_ALL package/consumer/main.cpp)
target_link_libraries(package-consumer PRIVATE gridbfs::batch)

# Plugins. The examples are C that is also C++, so the build needs no second compiler.
foreach(puzzle shark tiles)
  set(source ${PROJECT_SOURCE_DIR}/kernels/examples/${puzzle}.c)
  set_source_files_properties(${source} PROPERTIES LANGUAGE CXX)
  add_library(${puzzle}-example OBJECT ${source})
  target_compile_definitions(${puzzle}-example PRIVATE
    gridbfs_${puzzle}=example_${puzzle} gridbfs_${puzzle}_max_n=example_${puzzle}_max_n)
endforeach()
foreach(plugin mine many)
  add_library(${plugin} MODULE solvers/test_plugin.cpp)
  target_link_libraries(${plugin} PRIVATE shark-example tiles-example)
endforeach()
target_compile_definitions(many PRIVATE MANY_AT_ONCE)
add_library(shark-contest MODULE ${PROJECT_SOURCE_DIR}/kernels/examples/shark_contest.cpp)
add_library(tiles-contest MODULE ${PROJECT_SOURCE_DIR}/kernels/examples/tiles_contest.cpp)
foreach(target shark-example tiles-example mine many shark-contest tiles-contest)
  gridbfs_target(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

# This is preloaded into the program, so it has no sanitizer of its own.
add_library(odd-file-system MODULE support/odd_file_system.cpp)
target_compile_features(odd-file-system PRIVATE cxx_std_20)
target_compile_options(odd-file-system PRIVATE -U_FORTIFY_SOURCE)
target_link_libraries(odd-file-system PRIVATE ${CMAKE_DL_LIBS})

file(GLOB batch_tests CONFIGURE_DEPENDS batch/*.cpp bench/*.cpp cli/*.cpp)
gridbfs_test(batch-test ${batch_tests} support/shell_fixture.cpp)
target_link_libraries(batch-test PRIVATE gridbfs_commands bench_results)
string(REPLACE "," "+" sanitizers "${GRIDBFS_SANITIZE}")
target_compile_definitions(batch-test PRIVATE
  GRIDBFS_BIN_DIR="$<TARGET_FILE_DIR:gridbfs>"
  GRIDBFS_ODD_FILE_SYSTEM="$<TARGET_FILE:odd-file-system>"
  GRIDBFS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  GRIDBFS_PUBLIC_CASES="${GRIDBFS_PUBLIC_CASES}"
  GRIDBFS_SANITIZED=$<BOOL:${sanitizers}>)
add_dependencies(batch-test gridbfs faulty-gridbfs mistaken-solver without-landlock
  odd-file-system mine many shark-contest tiles-contest)

add_test(NAME Layering.DirectoriesIncludeOnlyLowerLayers
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_layout.sh ${PROJECT_SOURCE_DIR})

add_test(NAME Course.CodeExcerptsMatchSource
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_quotes.sh ${PROJECT_SOURCE_DIR})

# The first instruction set runs on every CPU, so it has no wider instructions to leak.
foreach(isa IN LISTS GRIDBFS_ISAS)
  list(FIND GRIDBFS_ISAS ${isa} index)
  if(index GREATER 0)
    add_test(NAME NoWideInstructionLeaks.${isa} COMMAND_EXPAND_LISTS
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.sh ${CMAKE_NM} ${index} ${isa}
        $<TARGET_OBJECTS:gridbfs_${isa}>)
  endif()
endforeach()

# Every build compiles the fuzzers; only the fuzz preset can link them.
foreach(subject input output span engine)
  if(GRIDBFS_SANITIZE MATCHES fuzzer)
    add_executable(${subject}-fuzzer fuzz/${subject}_fuzzer.cpp)
    target_link_options(${subject}-fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${subject}-fuzzer OBJECT fuzz/${subject}_fuzzer.cpp)
  endif()
  gridbfs_target(${subject}-fuzzer)
  target_link_libraries(${subject}-fuzzer PRIVATE test_spans)
endforeach()
target_link_libraries(span-fuzzer PRIVATE test_shapes)
target_link_libraries(input-fuzzer PRIVATE gridbfs::batch)
target_link_libraries(engine-fuzzer PRIVATE test_engine)

// Explains why a program failed: a problem with its setup, such as a missing file, or one of the
// known mistakes in its algorithm.
#pragma once

#include "batch/grading/grader.hpp"
#include "batch/grading/mistakes.hpp"

namespace gridbfs::batch::grading {

/// Returns why a command failed to start with the errno `error`, and what to type instead.
std::string explain_start_error(const std::string& command, int error);

/// Returns the flag that would help a program which has crashed or has given no answer, and why; or
/// nothing. The text goes at the end of a message.
std::string suggest_flag(const Outcome& outcome, std::string_view output, const RunOptions& rules);

/// Returns the flags that may help a program which gives one output for every input.
std::string suggest_file_flags(const RunOptions& rules);

/// Returns true if a wrong output would be right without some words at its start or at its end.
bool has_debugging_output(const SolvedInput& problem, std::string_view output);

/// If the program fails on every input, or prints the same for all, its setup is at fault and not
/// its algorithm. Returns a message with the likely cause, or otherwise nothing.
std::string diagnose_setup(std::span<const TestRun> runs);

/// How closely a program must match a mistake. On inputs that the mistake gets right, the program
/// must always be right too. The values say what is required on the other inputs.
enum class MatchBy : std::uint8_t {
  same_outputs,   ///< the same number, and for a path the same last label
  same_failures,  ///< any failure
};

std::vector<const Mistake*> matching_mistakes(const core::Puzzle& puzzle,
                                              std::span<const TestRun> runs, MatchBy match_by);

/// Returns a sentence on the mistake that the runs show, or nothing if they show none. Failures
/// alone are weak evidence, so they count only if the runs cover the whole suite.
std::string known_mistake(const core::Puzzle& puzzle, std::span<const TestRun> runs,
                          bool has_whole_suite);

}  // namespace gridbfs::batch::grading

// Hints at slips that are no fault of a program's search.
#pragma once

#include "batch/grading/suite.hpp"
#include "batch/sandbox/supervisor.hpp"

namespace gridbfs::batch::grading {

/// Says why a command has failed to start with that errno, and what to type.
std::string why_it_cannot_start(const std::string& command, int error);

/// Returns the flag that would help a program which has crashed or has given no answer, and why; or
/// nothing. The text goes at the end of a message.
std::string flag_that_helps(const Outcome& outcome, std::string_view output, const RunRules& rules);

/// Returns the flags that may help a program which gives one output for every input.
std::string flags_for_files(const RunRules& rules);

/// Returns true if a wrong output would be right without some words at its start or at its end.
bool has_debugging_output(const Solved& problem, std::string_view output);

}  // namespace gridbfs::batch::grading

#pragma once

#include <optional>

#include "batch/dataset/answer_plan.hpp"
#include "batch/run/file_result.hpp"
#include "kernels/text/case_reader.hpp"

namespace gridbfs::batch {

/// One file on its way through a batch.
struct Task {
  InputFile input;
  AnswerPlan plan;
  FileResult result;
};

FileResult::Refusal out_of_memory(const InputFile& input);

/// The refusal for the exception that is being handled. Rethrows one that is not the file's fault.
FileResult::Refusal refusal_in_flight(const InputFile& input, const text::CaseReader& reader);

/// Runs a step of reading the file, and returns what is wrong with the file, if anything is.
std::optional<FileResult::Refusal> attempt(const InputFile& input, const text::CaseReader& reader,
                                           const auto& step) {
  try {
    step();
    return std::nullopt;
  } catch (...) {
    return refusal_in_flight(input, reader);
  }
}

}  // namespace gridbfs::batch

#pragma once

#include <optional>
#include <set>
#include <string>

#include "batch/dataset/answer_plan.hpp"
#include "batch/io/atomic_file.hpp"
#include "batch/run/file_result.hpp"
#include "kernels/text/checker.hpp"

namespace gridbfs::batch {

/// True if the file holds a valid input of some puzzle.
bool holds_input(const std::string& path);

/// Judges and writes the answer files of one input at a time, case by case.
class AnswerFiles {
 public:
  AnswerFiles(bool force, const std::set<FileId>& named_inputs)
      : force_(force), named_inputs_(named_inputs) {}

  void begin(const InputFile& input, const AnswerPlan& plan);
  /// Marks the newest case of `result`. The `last` case finishes the files.
  void add(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView answer, bool last,
           FileResult& result);

 private:
  /// An answer file that was there before.
  struct Existing {
    void open(const std::optional<AnswerPlace>& place);
    void judge(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView answer, bool last,
               bool replacing, FileResult& result);

    std::string path;  ///< empty if there is none
    std::optional<FileSource> source;
    text::Checker checker;
    std::string error;  ///< why it cannot be read
  };

  void write(core::AnswerView answer, bool last, FileResult& result);
  void finish(AtomicFile& file, const std::string& path, FileResult& result);

  bool force_;
  const std::set<FileId>& named_inputs_;
  const InputFile* input_ = nullptr;
  const AnswerPlan* plan_ = nullptr;
  Existing beside_;
  Existing in_out_;
  std::optional<AtomicFile> writing_;
};

}  // namespace gridbfs::batch

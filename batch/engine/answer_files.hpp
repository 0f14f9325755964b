#pragma once

#include "batch/engine/answer_judge.hpp"
#include "batch/engine/answer_writer.hpp"
#include "batch/engine/rows.hpp"

namespace gridbfs::batch {

/// What holds for every file of a batch.
struct FileRules {
  /// Returns what a kernel must give for the rows and the answer files of this input.
  [[nodiscard]] Wanted wanted_for(const Entry& input) const {
    const bool may_write = writes && (force || !input.answer->exists());
    return {.path = may_write, .route = fields.route};
  }
  [[nodiscard]] bool may_replace_answer_of(const Entry& input) const {
    return writes && force && input.answer->exists();
  }

  Fields fields;
  bool writes;  ///< Otherwise an answer that does not exist is missing.
  bool force;
  const Arguments& arguments;
  RowFormat format;
};

/// Does what --check, --out and --force ask, for one input after another. It belongs to one thread.
class AnswerFiles {
 public:
  explicit AnswerFiles(const FileRules& rules) : rules_(rules), writer_(rules.arguments) {}

  /// Inputs may be announced, so that their answer files can be read ahead.
  void expect(const Entry& input);
  /// Closes every file, and forgets the inputs that were announced.
  void clear();

  /// Takes the next cases of an input, and makes a mark for each. It makes none if the batch leaves
  /// answer files alone. `ignored_lines` counts those of the file so far. Throws core::KernelFault.
  void take(const Entry& input, const SolvedCases& cases, std::size_t ignored_lines,
            std::vector<Mark>& marks, BatchSummary& counts);
  /// After an input's last cases, returns true if its answer file has been replaced.
  [[nodiscard]] bool has_replaced() const { return has_replaced_; }

 private:
  void begin(const Entry& input);

  const FileRules& rules_;
  AnswerJudge judge_;
  AnswerWriter writer_;
  int largest_n_ = 0;
  bool is_wrong_ = false;
  bool has_replaced_ = false;
};

}  // namespace gridbfs::batch

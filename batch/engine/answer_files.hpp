// Judges, writes and replaces answer files, as --check, --out and --force ask.
#pragma once

#include "batch/discovery/walked_directory.hpp"
#include "batch/engine/engine.hpp"
#include "batch/engine/resources.hpp"
#include "batch/system/atomic_file.hpp"
#include "kernels/text/checker.hpp"

namespace gridbfs::batch {

/// The settings that apply to every file of a batch.
struct BatchSettings {
  /// Returns what a kernel must compute for the rows and the answer file of this input.
  [[nodiscard]] WantedResults wanted_for(const Entry& input) const {
    const bool may_write = writes && (force || !input.answer->exists());
    return {.path = may_write, .route = fields.route};
  }
  [[nodiscard]] bool may_replace_answer_of(const Entry& input) const {
    return writes && force && input.answer->exists();
  }

  Fields fields;
  bool writes;  ///< If false, an answer file that does not exist is reported as missing.
  bool force;
  const Arguments& arguments;
  RowFormat format;
};

/// The outcome of judging or writing one case's answer.
struct CaseVerdict {
  Status status = Status::solved;
  std::string message{};
};

/// Handles the answer file of one input after another. Each thread needs its own instance.
class AnswerFiles {
 public:
  explicit AnswerFiles(const BatchSettings& settings) : settings_(settings) {}

  /// Queues the answer file of an upcoming input for read-ahead. Calling this is optional.
  void read_ahead(const Entry& input);
  /// Closes the open files, discards an unfinished one, and empties the read-ahead queue.
  void clear();

  /// Judges or writes the answers to an input's next cases, and gives a verdict for each, or none
  /// if the batch does not use answer files. `ignored_lines` counts the input's ignored lines so
  /// far. Adds written files and write failures to `counts`. Throws core::KernelFault.
  void process(const Entry& input, const SolvedCases& cases, std::size_t ignored_lines,
               std::vector<CaseVerdict>& verdicts, BatchSummary& counts);
  /// After an input's last cases, returns true if its answer file has been replaced.
  [[nodiscard]] bool has_replaced() const { return has_replaced_; }

 private:
  void open_old_file(const Entry& input);
  void open_new_file(const Entry& input);
  CaseVerdict judge(const Entry& input, const SolvedCases& cases, std::size_t k);
  CaseVerdict write_new(const SolvedCases& cases, std::size_t k, BatchSummary& counts);
  void write_replacement(const Entry& input, const SolvedCases& cases);
  std::string replace(const Entry& input, std::size_t ignored_lines, BatchSummary& counts);
  [[nodiscard]] std::string_view reason_to_keep(const Entry& input) const;

  const BatchSettings& settings_;
  ReadAhead read_ahead_;

  std::unique_ptr<ByteSource> old_file_;  ///< the answer file that existed before the run
  text::Checker checker_;
  std::string read_error_;  ///< why the old file cannot be read
  bool is_old_wrong_ = false;

  std::optional<AtomicFile> new_file_;
  std::string write_error_;  ///< why the replacement cannot be written
  int largest_n_ = 0;        ///< among the input's cases so far
  bool has_replaced_ = false;
  /// The last directory whose stale temporary files were removed.
  const AnswerDirectory* cleaned_directory_ = nullptr;
};

}  // namespace gridbfs::batch

#pragma once

#include "batch/discovery/walked_directory.hpp"
#include "batch/engine/mark.hpp"
#include "batch/engine/workspace.hpp"
#include "batch/system/atomic_file.hpp"

namespace gridbfs::batch {

/// Writes the answer files of --out, one after another. It counts them in `counts`, and marks a
/// case with whatever goes wrong.
class AnswerWriter {
 public:
  explicit AnswerWriter(const Arguments& arguments) : arguments_(arguments) {}

  /// Gives up a file that is unfinished, and starts on an input.
  void begin(const Entry& input);
  /// Gives up a file that is unfinished, and forgets its input.
  void clear();

  /// Adds case k to an answer file that is new. The file gets its name with the last case.
  void write_new(const SolvedCases& cases, std::size_t k, Mark& mark, BatchSummary& counts);

  /// Adds the cases to a file that may come to replace the old one. Each answer is confirmed first:
  /// by the old file for as long as that is right, and then by a second opinion. So this may throw
  /// core::KernelFault.
  void write_replacement(const SolvedCases& cases, bool is_old_wrong);
  /// Puts that file in the old one's place, and returns true if it has. It refuses unless the input
  /// is surely of this puzzle, since the old file may be the right answer to another problem.
  bool replace(bool is_surely_puzzle, Mark& mark, BatchSummary& counts);

 private:
  void remove_litter(const AnswerDirectory& directory);
  [[nodiscard]] std::string_view reason_to_keep() const;

  const Arguments& arguments_;
  const Entry* input_ = nullptr;
  const AnswerDirectory* swept_ = nullptr;  ///< the last folder whose litter was removed
  std::optional<AtomicFile> file_;
  std::string failure_;  ///< why the replacement cannot be written
};

}  // namespace gridbfs::batch

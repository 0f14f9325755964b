#pragma once

#include "batch/discovery/pairing.hpp"
#include "batch/engine/mark.hpp"
#include "batch/engine/workspace.hpp"
#include "kernels/text/checker.hpp"

namespace gridbfs::batch {

/// Judges answer files that were there before the run, one after another.
class AnswerJudge {
 public:
  /// Files are announced before they are opened, so that they can be read ahead.
  void expect(const AnswerPlace& place);
  /// Forgets those that were announced.
  void clear();

  void open(const AnswerPlace& place);
  void close();

  /// Returns the mark for case k, which must be the file's next. Throws core::KernelFault.
  Mark judge(const SolvedCases& cases, std::size_t k);

 private:
  ReadAhead files_;
  const AnswerPlace* place_ = nullptr;
  std::unique_ptr<ByteSource> source_;
  text::Checker checker_;
  std::string error_;  ///< why the file cannot be read
};

}  // namespace gridbfs::batch

#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "batch/io/atomic_file.hpp"
#include "batch/io/read_ahead.hpp"
#include "batch/run/task.hpp"
#include "kernels/text/checker.hpp"

namespace gridbfs::batch {

/// True if the file holds a valid input of some puzzle, with a case of N `least_n` or more.
bool holds_input(const std::string& path, int least_n = 1);

/// Records the cases of one input at a time, and judges and writes its answer files.
class AnswerFiles {
 public:
  struct Rules {
    bool force;
    const std::set<FileId>* named_inputs;
  };
  using Take = std::function<void(core::AnswerView)>;

  explicit AnswerFiles(const Rules& rules) : rules_(rules) {}

  /// Whether the answers for this plan need their paths.
  [[nodiscard]] bool may_write(const AnswerPlan& plan) const {
    return plan.out && (rules_.force || !plan.out->exists);
  }

  /// The inputs are announced first, so that their answer files can be read ahead.
  void clear();
  void expect(const AnswerPlan& plan);

  /// Starts on the next input that was expected.
  void begin(Task& task);
  /// Adds a case to the task's result.
  void add(core::Grid grid, core::AnswerView answer, bool last);
  /// After the last case. A file that exists is written only once it has proved wrong; `replay`
  /// must then hand over all the answers again, and may throw std::runtime_error.
  void finish(const std::function<void(const Take&)>& replay);

 private:
  /// The answer files of one kind that were there before.
  struct Existing {
    void expect(const std::optional<AnswerPlace>& place);
    void begin(const std::optional<AnswerPlace>& place, bool judged);
    void judge(core::Grid grid, core::AnswerView answer, bool last, bool replacing,
               FileResult& result);

    ReadAhead files;
    std::size_t next = 0;
    const std::string* path = nullptr;  ///< null if there is none to judge
    text::Checker checker;
    std::string error;  ///< why it cannot be read
  };

  void write(core::AnswerView answer);
  void replace(const std::function<void(const Take&)>& replay);
  void fail(const std::string& message);

  Rules rules_;
  Task* task_ = nullptr;
  Existing beside_;
  Existing in_out_;
  std::optional<AtomicFile> writing_;
  bool replays_ = false;  ///< false for a pipe, whose answers are written as they come
};

}  // namespace gridbfs::batch

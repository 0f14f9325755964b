#pragma once

#include "batch/dataset/walk.hpp"
#include "batch/run/engine.hpp"
#include "batch/system/atomic_file.hpp"
#include "batch/system/read_ahead.hpp"
#include "kernels/text/checker.hpp"

namespace gridbfs::batch {

/// What holds for every file of a batch.
struct FileRules {
  /// Returns what a kernel must give for the rows and the answer files of this input.
  [[nodiscard]] Wanted wanted_for(const Entry& input) const {
    return {input.plan != nullptr && input.plan->out && (force || !input.plan->out.exists()),
            fields.route};
  }

  Fields fields;
  bool force;
  const AnswerPlanner* planner;
  RowFormat format;
};

/// Makes the rows of one input at a time, and judges and writes its answer files. It belongs to one
/// thread.
class FileRows {
 public:
  /// Hands all the answers of the input over again. It may throw std::runtime_error.
  using Replay = std::function<void(const std::function<void(core::AnswerView)>&)>;

  explicit FileRows(const FileRules& rules) : rules_(rules) {}

  /// Inputs are announced before they begin, so that their answer files can be read ahead.
  void expect(const Entry& input);
  /// Starts on the next input that was announced.
  void begin(const Entry& input);
  /// Adds the row of the k-th case that the workspace has solved.
  void add(const Workspace& space, const core::Puzzle& puzzle, core::Grid grid, std::size_t k,
           std::size_t number, bool is_last);
  /// With --force, replaces the answer file if it has proved wrong by now.
  void replace_if_wrong(const Replay& replay);
  /// Gives a new answer file its name, after the last case.
  void finish(const Replay& replay);
  /// Moves the rows so far into `rows`, unless they still wait for a replacement to succeed or
  /// fail.
  void flush(Rows& rows, std::size_t warning_count, std::span<const Warning> warnings);
  /// Adds the one row of a file that was refused.
  void refuse(const Entry& input, const Refusal& refusal, Rows& rows) const;
  /// Closes every file, and forgets the inputs that were announced.
  void close();

 private:
  /// The answer files of one kind that were there before the run.
  struct Existing {
    void expect(const AnswerPlace& its_place);
    void begin(const AnswerPlace& its_place, bool is_judged);

    ReadAhead files;
    std::size_t next = 0;
    const AnswerPlace* place = nullptr;  ///< null if there is none to judge
    text::Checker checker;
    std::string error;  ///< why it cannot be read
  };

  enum class Replacement : std::uint8_t { needless, due, done, failed };

  bool judge(Existing& existing, const core::Puzzle& puzzle, core::Grid grid,
             core::AnswerView answer, bool is_last);
  void write(core::AnswerView answer);
  void fail_to_write(std::string message);
  void mark(Status status, std::string message);
  void keep(const Row& row, Rows& rows) const;

  const FileRules& rules_;
  const Entry* input_ = nullptr;
  std::vector<Row> rows_;  ///< those past `size_` keep their memory for later
  std::size_t size_ = 0;
  Existing beside_;
  Existing in_out_;
  std::optional<AtomicFile> writing_;
  Replacement replacement_ = Replacement::needless;
  std::vector<std::size_t> replaced_rows_;  ///< the rows that fail only for the wrong answer file
  BatchSummary written_;                    ///< only `written` and `write_failures`
};

}  // namespace gridbfs::batch

// A batch is one pipeline: one thread at a time fills an item, any thread works on it, and one
// thread at a time turns the items into rows, in order.
//
//     item       fill                   work                     drain
//     files      walks the tree         reads, solves, judges    makes their rows
//     a piece    reads some cases       solves                   judges, and makes their rows
//
// A file's length shows only when a worker reads it, and by then later files are under way. So the
// drain puts a long file, and all that come after it, in a backlog. The pipeline runs dry, and
// starts again on the backlog: long files now go through as pieces, and the others need only rows.
// It also runs dry when the pieces under way have used up the memory, so no stage waits for
// another.
#include "batch/run/runner.hpp"

#include <array>
#include <deque>
#include <new>

#include "batch/run/rows.hpp"
#include "batch/run/selected_files.hpp"
#include "batch/run/worker.hpp"

namespace gridbfs {
namespace batch {
namespace {

using State = FileResult::State;

class Run {
 public:
  Run(const BatchOptions& options, const std::function<void(const Row&)>& on_row, Done& done)
      : stop_(options.stop != nullptr ? *options.stop : never_),
        fields_(Fields::named(options.fields)),
        engine_(core::Selection(options.puzzle, options.kernel, options.isa), options.threads),
        files_(options),
        rules_{options.force, &files_.named_inputs()},
        workers_(engine_.pool()),
        reader_(engine_.new_reader()),
        cutter_(engine_.spaces(), reader_),
        items_(engine_.pool().slots()),
        answer_files_(rules_),
        rows_(options, on_row, done) {}

  BatchSummary run() {
    do {
      from_backlog_ = !backlog_.empty();
      has_backlog_ = false;
      engine_.pool().pipeline({.fill = [&](std::size_t slot) { return fill(items_[slot]); },
                               .work = [&](std::size_t slot) { work(items_[slot]); },
                               .drain = [&](std::size_t slot) { drain(items_[slot]); }});
    } while (!stop_ && (!backlog_.empty() || files_.has_more()));

    BatchSummary summary = rows_.summary;
    for (const auto& task : backlog_) summary.written += task->result.written ? 1 : 0;
    summary.stopped = summary.stopped || !backlog_.empty() || files_.has_more();
    summary.skipped = files_.skipped();
    summary.all_shards = files_.all_shards();
    return summary;
  }

 private:
  struct Item {
    enum class Kind : std::uint8_t { files, finished_files, piece };

    std::span<Task> tasks() { return std::span(room).first(size); }
    Task& add_task() {
      if (size == room.size()) room.emplace_back();
      return room[size++];
    }

    Kind kind = Kind::files;
    std::vector<Task> room;  ///< the tasks past `size` keep their memory for later
    std::size_t size = 0;
    std::vector<Task*> large;

    std::shared_ptr<Task> long_file;
    Piece piece;
    std::size_t offset = 0;                      ///< in the file, after the piece
    std::vector<Warning> warnings;               ///< of the file, with its last piece
    std::size_t warning_count = 0;               ///< so far
    std::optional<FileResult::Refusal> refusal;  ///< in place of the piece
  };

  bool fill(Item& item) {
    item.size = 0;
    if (!from_backlog_) {
      item.kind = Item::Kind::files;
      const std::size_t wanted = chunk_size(files_.taken(), engine_.pool().threads());
      while (item.size < wanted && files_.has_more()) files_.take(item.add_task());
      return files_.has_more() && !has_backlog_ && !stop_;
    }
    if (is_long(*backlog_.front())) {
      fill_piece(item);
    } else {
      item.kind = Item::Kind::finished_files;
      for (; !backlog_.empty() && !is_long(*backlog_.front()); backlog_.pop_front()) {
        item.add_task() = std::move(*backlog_.front());
      }
    }
    return !backlog_.empty() && !stop_ && (!is_long(*backlog_.front()) || cutter_.can_cut());
  }

  /// The drain owns the result of the file that is being cut.
  [[nodiscard]] bool is_long(const Task& first_in_backlog) const {
    return source_ || first_in_backlog.result.state == State::to_stream;
  }

  void fill_piece(Item& item) {
    item.kind = Item::Kind::piece;
    item.long_file = backlog_.front();
    const InputFile& input = item.long_file->input;
    item.refusal = attempt(input, reader_, [&] {
      if (!source_) cutter_.open(source_.emplace(input.path()), true);
      item.piece = cutter_.cut();
      item.offset = source_->offset();
      item.warning_count = reader_.warning_count();
      if (item.piece.last) item.warnings = reader_.warnings();
    });
    if (!item.refusal && !item.piece.last) return;
    source_.reset();
    backlog_.pop_front();
  }

  void work(Item& item) {
    if (item.kind == Item::Kind::files) {
      // A stat would cost half as much again as reading a small file. So the large files show only
      // now, and are shared out among the threads that are free.
      item.large.clear();
      workers_.local(&engine_, rules_, fields_).solve_small(item.tasks(), stop_, item.large);
      engine_.pool().for_each(item.large.size(), [&](std::size_t k) {
        if (!stop_) workers_.local(&engine_, rules_, fields_).solve_large(*item.large[k]);
      });
    } else if (item.kind == Item::Kind::piece && !item.refusal) {
      try {
        item.piece.solve(answer_files_.may_write(item.long_file->plan), fields_.route);
      } catch (const std::bad_alloc&) {
        item.refusal = out_of_memory(item.long_file->input);
      }
    }
  }

  void drain(Item& item) {
    if (item.kind == Item::Kind::piece) {
      drain_piece(item);
      item.piece = {};
      return;
    }
    for (Task& task : item.tasks()) {
      if (has_backlog_ || task.result.state == State::to_stream) {
        backlog_.push_back(std::make_shared<Task>(std::move(task)));
        has_backlog_ = true;
      } else {
        rows_.finish(task);
      }
    }
  }

  void drain_piece(Item& item) {
    Task& task = *item.long_file;
    FileResult& result = task.result;
    if (result.state == State::refused) return;
    if (item.refusal) {
      answer_files_.clear();
      result.refuse(std::move(*item.refusal));
      rows_.finish(task);
      return;
    }
    const Piece& piece = item.piece;
    result.warning_count = std::max(result.warning_count, item.warning_count);
    if (result.puzzle == nullptr) {
      result.puzzle = piece.puzzle;
      answer_files_.clear();
      answer_files_.expect(task.plan);
      answer_files_.begin(task);
    }
    for (std::size_t k = 0; k < piece.grids().size(); ++k) {
      answer_files_.add(piece.grids()[k], piece.answer(k), piece.is_last(k));
      result.keep(fields_, piece.grids()[k], piece.space->route(k));
    }
    if (!piece.last) {
      rows_.add_cases(task, item.offset);
      return;
    }
    answer_files_.finish(
        [&](const AnswerFiles::Take& take) { solve_again(task, *piece.space, take); });
    result.state = State::solved;
    result.warnings = std::move(item.warnings);
    rows_.finish(task);
  }

  /// For a long file whose answer file has proved wrong.
  void solve_again(const Task& task, Workspace& space, const AnswerFiles::Take& take) {
    FileSource source(task.input.path());
    text::CaseReader reader = engine_.new_reader();
    reader.open(source);
    for (bool more = true; more;) {
      space.grids.truncate(0);
      more = read_some(reader, space);
      space.solve(*reader.puzzle(), space.grids.grids(), true);
      for (std::size_t k = 0; k < space.answers.size(); ++k) take(space.answers[k]);
    }
  }

  const std::atomic<bool> never_ = false;
  const std::atomic<bool>& stop_;
  Fields fields_;
  Engine engine_;
  SelectedFiles files_;
  AnswerFiles::Rules rules_;
  PerThread<Worker> workers_;

  // While the pipeline takes files, only the drain touches the backlog; afterwards, only the fill.
  std::deque<std::shared_ptr<Task>> backlog_;
  std::atomic<bool> has_backlog_ = false;
  bool from_backlog_ = false;

  // The fill's, for long files.
  std::optional<FileSource> source_;
  text::CaseReader reader_;
  Cutter cutter_;

  std::vector<Item> items_;

  // The drain's.
  AnswerFiles answer_files_;
  Rows rows_;
};

}  // namespace

BatchSummary run(const BatchOptions& options, const std::function<void(const Row&)>& on_row,
                 Done& done) {
  return Run(options, on_row, done).run();
}

}  // namespace batch

std::string_view to_string(Status status) noexcept {
  constexpr std::array<std::string_view, 5> kNames{"solved", "match", "mismatch", "missing",
                                                   "error"};
  return kNames[static_cast<std::size_t>(status)];
}

BatchSummary run_batch(const BatchOptions& options, const std::function<void(const Row&)>& on_row) {
  batch::Done done;
  return batch::run(options, on_row, done);
}

}  // namespace gridbfs

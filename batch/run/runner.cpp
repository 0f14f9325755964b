// A batch is a pipeline of chunks of files: one thread at a time walks the tree and fills a chunk,
// any thread reads and solves it, and one thread at a time turns the chunks into rows, in order.
#include "batch/run/runner.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>

#include "batch/run/worker.hpp"

namespace gridbfs {
namespace batch {
namespace {

using State = FileResult::State;

/// Enough boards to keep the lanes full, and to make a pipeline item's own cost vanish.
constexpr std::size_t kLargestChunk = 128;

Walker walk(const BatchOptions& options) {
  return {options.paths, {.globs = options.globs, .ext = options.ext, .exclude = options.exclude}};
}

/// The shard's part of the ordered list of `total` files.
std::pair<std::size_t, std::size_t> slice(const BatchOptions& options, std::size_t total) {
  const auto boundary = [&](std::size_t index) { return total * index / options.shard_count; };
  return {boundary(options.shard_index), boundary(options.shard_index + 1)};
}

class Run {
 public:
  Run(const BatchOptions& options, const std::function<void(const Row&)>& on_row)
      : options_(options),
        on_row_(on_row),
        engine_(core::Selection(options.puzzle, options.kernel, options.isa), options.threads),
        walker_(walk(options)),
        ahead_(walker_.next()),
        workers_(engine_.pool()),
        chunks_(engine_.pool().slots()) {
    if (!ahead_) throw no_input_error(walker_);
    if (options.check || !options.out.empty()) planner_.emplace(options);
    setup_ = {&engine_, options.force, planner_ ? &planner_->named_inputs() : &no_files_};
  }

  BatchSummary run() {
    if (options_.shard_count > 1) {
      summary_.all_shards = walk(options_).count();
      const auto [first, end] = slice(options_, summary_.all_shards);
      // The files before the slice are planned too: they may own an answer's name.
      for (Task passed; taken_ < first && ahead_;) take(passed);
      taken_ = 0;
      limit_ = end - first;
    }
    engine_.pool().pipeline({.fill = [&](std::size_t slot) { return fill(chunks_[slot]); },
                             .work = [&](std::size_t slot) { work(chunks_[slot]); },
                             .drain = [&](std::size_t slot) { drain(chunks_[slot]); }});
    summary_.stopped = summary_.stopped || has_more();
    summary_.skipped = walker_.skipped();
    return summary_;
  }

 private:
  struct Chunk {
    std::vector<Task> tasks;  ///< those past `size` keep their memory for later
    std::size_t size = 0;
    std::vector<Task*> large;
  };

  [[nodiscard]] bool is_stopped() const { return options_.stop != nullptr && *options_.stop; }
  [[nodiscard]] bool has_more() const { return ahead_ && taken_ < limit_; }

  void take(Task& task) {
    if (!ahead_) return;
    task.input = std::move(*ahead_);
    if (planner_) task.plan = planner_->plan(task.input);
    task.result.reset();
    ahead_ = walker_.next();
    ++taken_;
  }

  /// Chunks start small, so that a few slow files still spread over the threads.
  bool fill(Chunk& chunk) {
    const std::size_t wanted =
        std::clamp<std::size_t>(taken_ / engine_.pool().threads(), 1, kLargestChunk);
    if (chunk.tasks.size() < wanted) chunk.tasks.resize(wanted);
    for (chunk.size = 0; chunk.size < wanted && has_more(); ++chunk.size) {
      take(chunk.tasks[chunk.size]);
    }
    return has_more() && !is_stopped();
  }

  /// A file's size shows only when it is read, as a stat would cost half as much again. So the
  /// large ones are set aside, for whichever threads are free.
  void work(Chunk& chunk) {
    Worker& own = workers_.local(setup_);
    chunk.large.clear();
    for (Task& task : std::span(chunk.tasks).first(chunk.size)) {
      if (!is_stopped() && !own.load(task, chunk.size > 1)) chunk.large.push_back(&task);
    }
    own.solve_loaded();
    engine_.pool().for_each(chunk.large.size(), [&](std::size_t k) {
      if (is_stopped()) return;
      Worker& worker = workers_.local(setup_);
      worker.load(*chunk.large[k], false);
      worker.solve_loaded();
    });
  }

  void drain(Chunk& chunk) {
    for (Task& task : std::span(chunk.tasks).first(chunk.size)) {
      FileResult& result = task.result;
      summary_.written += result.written ? 1 : 0;
      if (summary_.stopped) continue;
      row_.path = task.input.folder->prefix;
      row_.path += task.input.name;
      row_.case_number = 0;
      if (result.state == State::to_stream && !is_stopped()) stream(task);
      summary_.stopped = result.state == State::untouched || result.state == State::to_stream;
      if (summary_.stopped) continue;

      ++summary_.files;
      summary_.write_failures += result.write_failed ? 1 : 0;
      if (result.state == State::refused) {
        emit_refusal(result.refusal);
        continue;
      }
      for (const Warning& warning : result.warnings) {
        if (options_.on_warning) options_.on_warning(row_.path, warning);
      }
      emit_cases(result);
    }
  }

  void stream(Task& task) {
    if (!streamer_) streamer_.emplace(setup_);
    streamer_->stream(task, [&] {
      emit_cases(task.result);
      return !is_stopped();
    });
    summary_.written += task.result.written ? 1 : 0;
  }

  void emit_cases(FileResult& result) {
    if (row_.puzzle != result.puzzle->name) row_.puzzle = result.puzzle->name;
    row_.where.reset();
    for (const CaseResult& one : result.cases) {
      ++row_.case_number;
      row_.n = one.n;
      row_.status = one.status;
      row_.answer = one.answer;
      row_.goal = one.goal == 0 ? std::nullopt : std::optional(one.goal);
      row_.failed = one.message != 0 && !one.replaced;
      row_.message.clear();
      if (one.message != 0) row_.message = result.messages[one.message - 1];
      ++summary_.cases;
      summary_.failures += row_.failed ? 1 : 0;
      on_row_(row_);
    }
    result.cases.clear();
    result.messages.clear();
  }

  void emit_refusal(const FileResult::Refusal& refusal) {
    ++summary_.failures;
    on_row_({.path = row_.path,
             .case_number = refusal.case_number,
             .status = Status::error,
             .failed = true,
             .message = refusal.message,
             .where = refusal.where});
  }

  const BatchOptions& options_;
  const std::function<void(const Row&)>& on_row_;
  Engine engine_;

  // The filling stage's.
  Walker walker_;
  std::optional<InputFile> ahead_;
  std::optional<AnswerPlanner> planner_;
  std::size_t taken_ = 0;
  std::size_t limit_ = std::numeric_limits<std::size_t>::max();

  std::set<FileId> no_files_;
  Worker::Setup setup_{};
  PerThread<Worker> workers_;
  std::vector<Chunk> chunks_;

  // The draining stage's.
  std::optional<Worker> streamer_;
  Row row_;
  BatchSummary summary_;
};

}  // namespace

std::size_t count_inputs(const BatchOptions& options) {
  const auto [first, end] = slice(options, walk(options).count());
  return end - first;
}

}  // namespace batch

std::string_view to_string(Status status) noexcept {
  constexpr std::array<std::string_view, 5> kNames{"solved", "match", "mismatch", "missing",
                                                   "error"};
  return kNames[static_cast<std::size_t>(status)];
}

BatchSummary run_batch(const BatchOptions& options, const std::function<void(const Row&)>& on_row) {
  if (options.shard_index < 0 || options.shard_index >= options.shard_count) {
    throw std::invalid_argument("a shard is I/K with I from 0 to K-1, such as 0/4");
  }
  BatchOptions tidy = options;
  if (tidy.ext.starts_with('.')) tidy.ext.erase(0, 1);
  return batch::Run(tidy, on_row).run();
}

}  // namespace gridbfs

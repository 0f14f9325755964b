// A batch. Data goes one way, through windows that keep its order (Ordered, in system/pool.hpp):
//
//     on the caller:    walk --> chunks of files --> parts ------------> rows --> the listener
//     on any thread:    list     solve small files   solve a large file
//
// A long file or a pipe reaches the end unsolved. The caller then streams it through a window of
// its own, while the later files wait in theirs.
#include "batch/run/runner.hpp"

#include "batch/run/worker.hpp"

namespace gridbfs {
namespace batch {
namespace {

class Batch {
 public:
  Batch(const BatchOptions& options, const Listener& listener)
      : options_(options),
        listener_(listener),
        engine_(options),
        walk_(options, engine_.pool),
        rules_{Fields(options.fields), options.force, walk_.planner(), listener.format} {}

  BatchSummary run() {
    Ordered<Part> large(
        engine_.pool, [&](Part& part) { worker().solve_large(part); },
        [&](Part& part) { finish(part); }, &engine_.budget);
    const auto pass_on = [&](SolvedChunk& chunk) {
      for (Part& part : chunk.parts) {
        if (large.is_empty() && !part.unsolved.entry) {
          emit(part.rows);
        } else {
          const std::size_t bytes = Worker::bytes_for(part, rules_.fields);
          large.push(std::move(part), bytes);
        }
      }
    };
    const auto solve = [&](SolvedChunk& chunk) {
      chunk.parts = worker().solve_small(std::exchange(chunk.files, {}));
    };
    Ordered<SolvedChunk> small(engine_.pool, solve, pass_on);
    std::size_t files = 0;
    walk_.for_each_chunk(kSpan.cases, [&](Chunk&& chunk) {
      if (std::exchange(files, files + chunk.size()) == 0) start();
      small.push({std::move(chunk)});
    });
    if (files == 0) start();  // a shard may be empty
    small.finish();
    large.finish();
    add(walk_.summary());
    summary_.stopped = walk_.summary().stopped || summary_.files < files;
    return summary_;
  }

 private:
  struct SolvedChunk {
    Chunk files;
    std::vector<Part> parts{};
  };

  Worker& worker() { return workers_.local(engine_, rules_); }

  void start() {
    if (listener_.on_start) listener_.on_start();
    if (!options_.out.empty()) make_directories(options_.out);
  }

  void finish(Part& part) {
    emit(part.rows);
    if (part.unsolved.entry && !engine_.is_stopped()) stream(part);
  }

  /// After a stop there are no more rows, since files before them may have been left out.
  void emit(const Rows& rows) {
    if (engine_.is_stopped()) return add({.written = rows.counts.written});
    add(rows.counts);
    listener_.on_rows(rows);
  }

  void add(const BatchSummary& counts) {
    using S = BatchSummary;
    for (const auto count :
         {&S::files, &S::cases, &S::failures, &S::skipped, &S::written, &S::write_failures,
          &S::all_shards, &S::warnings, &S::skipped_answers, &S::matched, &S::replaced})
      summary_.*count += counts.*count;
  }

  /// Answer files are read and written from start to end, so a file that has any gets its rows on
  /// the caller. Any other gets them on the workers.
  void stream(const Part& part) {
    const Entry& input = *part.unsolved.entry;
    FileRows in_order(rules_);
    const auto make_rows = [&](FileRows& file, Engine::Piece& piece) {
      const std::span<const core::Grid> grids = piece.grids();
      for (std::size_t k = 0; k < grids.size(); ++k)
        file.add(*piece.space, *piece.puzzle, grids[k], k, piece.first_number + k,
                 piece.is_last && k + 1 == grids.size());
      const auto replay = [&](const auto& take) { solve_again(input, take); };
      if (input.kind == Entry::Kind::file) file.replace_if_wrong(replay);
      if (piece.is_last) file.finish(replay);
      const std::size_t warnings = std::max(part.warning_count, piece.warning_count);
      file.flush(piece.rows, warnings, piece.warnings);
      piece.rows.counts.warnings = piece.is_last ? warnings : 0;
      piece.rows.counts.files = piece.is_last ? 1 : 0;
      piece.rows.bytes = piece.bytes;
    };
    const auto on_worker = [&](Engine::Piece& piece) {
      if (input.plan != nullptr) return;
      FileRows& own = piece_rows_.local(rules_);
      own.begin(input);
      make_rows(own, piece);
    };
    const auto on_caller = [&](Engine::Piece& piece) {
      if (input.plan != nullptr) make_rows(in_order, piece);
      emit(piece.rows);
    };
    in_order.expect(input);
    in_order.begin(input);
    const auto refusal = engine_.stream(input.path(), rules_.wanted_for(input), on_caller,
                                        on_worker, input.kind == Entry::Kind::file);
    if (!refusal) return;
    Rows rows{.counts = {.files = 1}};
    in_order.refuse(input, *refusal, rows);
    emit(rows);
  }

  void solve_again(const Entry& input, const std::function<void(core::AnswerView)>& take) {
    bool is_whole = false;
    const auto take_all = [&](Engine::Piece& piece) {
      for (std::size_t k = 0; k < piece.grids().size(); ++k) take(piece.answer(k));
      is_whole = piece.is_last;
    };
    const auto refusal = engine_.stream(input.path(), {.path = true}, take_all, {}, true);
    if (!is_whole) throw std::runtime_error(refusal ? refusal->message : "interrupted");
  }

  const BatchOptions& options_;
  const Listener& listener_;
  Engine engine_;
  Walk walk_;
  FileRules rules_;
  PerThread<Worker> workers_;
  PerThread<FileRows> piece_rows_;
  BatchSummary summary_;
};

}  // namespace

Fields::Fields(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (name != "values" && name != "route")
      throw std::invalid_argument("there is no field '" + name + "'; choose from values, route");
    (name == "values" ? values : route) = true;
  }
}

BatchSummary run(const BatchOptions& options, const Listener& listener) {
  return Batch(options, listener).run();
}

}  // namespace batch

std::string_view to_string(Status status) noexcept {
  constexpr std::array<std::string_view, 5> kNames{"solved", "match", "mismatch", "missing",
                                                   "error"};
  return kNames[static_cast<std::size_t>(status)];
}

BatchSummary run_batch(const BatchOptions& options, const std::function<void(const Row&)>& on_row) {
  const auto on_rows = [&](const batch::Rows& rows) {
    auto next = rows.warnings.begin();
    for (std::size_t k = 0; k < rows.kept.size(); ++k) {
      for (; options.on_warning && next != rows.warnings.end() && next->before == k; ++next)
        options.on_warning(next->path, next->warning);
      on_row(rows.kept[k]);
    }
  };
  return batch::run(options, {.on_rows = on_rows});
}

}  // namespace gridbfs

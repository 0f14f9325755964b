// The pipeline of a batch. Files pass through two OrderedQueues (parallel/ordered_queue.hpp):
//
//     main thread:   walk --> chunks of files --> report parts --------> rows --> the listener
//     any thread:    list     solve a chunk's     start a large file, and
//                             small files         finish it if it is one block
//
// A pipe or a file of several blocks reaches the main thread unfinished. All threads then work on
// its blocks, while the later files wait in the queues.
#include "batch/engine/engine.hpp"

#include "batch/discovery/walk.hpp"
#include "batch/engine/large_files.hpp"
#include "batch/engine/small_files.hpp"

namespace gridbfs {
namespace batch {
namespace {

class Engine {
 public:
  Engine(const BatchOptions& options, const Listener& listener, const Limits& limits)
      : options_(options),
        listener_(listener),
        resources_(options, limits),
        walk_(options, resources_.pool, {.progress = listener.extraction_progress}),
        settings_{Fields(options.fields), writes_answers(options), options.force, walk_.arguments(),
                  listener.format} {}

  BatchSummary run() {
    OrderedQueue<ReportPart> parts(
        resources_.pool,
        [&](ReportPart& part) { start_file_on_any_thread(resources_, settings_, part); },
        [&](ReportPart& part) { finish_on_main_thread(part); });
    OrderedQueue<SolvedChunk> chunks(
        resources_.pool, [&](SolvedChunk& chunk) { solve_on_any_thread(chunk); },
        [&](SolvedChunk& chunk) { forward_on_main_thread(chunk, parts); });
    std::size_t files = 0;
    walk_.for_each_chunk(resources_.limits.chunk_files, [&](Chunk&& chunk) {
      if (files == 0) start();
      files += chunk.size();
      chunks.push({std::move(chunk)});
    });
    if (files == 0) start();  // a shard may be empty
    chunks.finish();
    parts.finish();
    summary_.stopped = walk_.summary().stopped || summary_.files < files;
    summary_.first_skipped = walk_.summary().first_skipped;
    add(walk_.summary());
    summary_.threads_wanted = resources_.pool.thread_counts().wanted;
    summary_.threads = resources_.pool.thread_counts().running;
    return summary_;
  }

 private:
  struct SolvedChunk {
    Chunk files;
    std::vector<ReportPart> parts{};
  };

  void start() {
    if (listener_.on_start) listener_.on_start();
    if (settings_.writes) make_directories(options_.out);
  }

  void solve_on_any_thread(SolvedChunk& chunk) {
    chunk.parts = small_files_.local(resources_, settings_).solve(chunk.files);
    chunk.files.clear();
  }

  void forward_on_main_thread(SolvedChunk& chunk, OrderedQueue<ReportPart>& parts) {
    for (ReportPart& part : chunk.parts) {
      if (parts.is_empty() && !part.file) {
        emit(part.rows);
        continue;
      }
      part.reservation = parts.make_room(resources_.budget, memory_for(part, settings_.fields));
      parts.push(std::move(part));
    }
  }

  void finish_on_main_thread(ReportPart& part) {
    if (!part.file) return emit(part.rows);
    if (!resources_.is_stopped())
      finish_file_on_main_thread(resources_, settings_, part, [this](Rows& rows) { emit(rows); });
  }

  /// After a stop there are no more rows, since files before them may have been left out.
  void emit(Rows& rows) {
    if (resources_.is_stopped()) return add({.written = rows.counts.written});
    add(rows.counts);
    listener_.on_rows(rows);
    if (rows.is_text_pooled) resources_.row_texts.put(std::move(rows.text));
  }

  void add(const BatchSummary& counts) {
    using S = BatchSummary;
    for (const auto count : {&S::files, &S::cases, &S::failures, &S::skipped, &S::written,
                             &S::write_failures, &S::all_shards, &S::warnings, &S::skipped_answers,
                             &S::matched, &S::replaced, &S::wrong_answers, &S::missing_answers,
                             &S::bad_inputs, &S::skipped_archives, &S::orphan_answers})
      summary_.*count += counts.*count;
  }

  const BatchOptions& options_;
  const Listener& listener_;
  Resources resources_;
  Walk walk_;
  BatchSettings settings_;
  PerThread<SmallFiles> small_files_;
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

BatchSummary run(const BatchOptions& options, const Listener& listener, const Limits& limits) {
  return Engine(options, listener, limits).run();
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

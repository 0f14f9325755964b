// `gridbfs validate`: the input validator, which accepts only the contest's exact format.
#include "batch/commands/grading.hpp"
#include "batch/discovery/walk.hpp"
#include "batch/engine/loader.hpp"
#include "batch/parallel/ordered_queue.hpp"
#include "batch/system/terminal.hpp"
#include "kernels/text/contest_format.hpp"

namespace gridbfs::batch::grading {
namespace {

/// Validates chunks of files, and reuses its buffers. Each thread needs its own instance.
class Validator {
 public:
  explicit Validator(const core::Selection& selection)
      : selection_(selection), reader_(selection.candidates(), selection.isa()) {}

  /// Sets the error of each invalid file.
  void validate(Chunk& chunk) {
    for (const InputFile& file : chunk) {
      if (!file.error) queue_read_ahead(*file.entry, read_ahead_);
    }
    for (InputFile& file : chunk) {
      try {
        if (!file.error) require_valid(*open_file(*file.entry, &read_ahead_));
      } catch (...) {
        file.error =
            std::make_shared<ReadError>(current_read_error(shown_path(file.entry->path())));
      }
    }
    read_ahead_.clear();
  }

 private:
  /// The fast reader accepts a valid file. The strict parser reads the others again to locate the
  /// error, and it alone reads a pipe, which cannot be read twice.
  void require_valid(ByteSource& source) {
    if (!source.is_pipe() && text::is_contest_format(source, reader_, grids_)) return;
    source.verify(kBytesWorthVerifying);
    const std::unique_ptr<ByteSource> again = source.is_pipe() ? nullptr : source.reread();
    text::require_contest_format(read_all(again ? *again : source, text::kStrictPrefix),
                                 selection_.candidates());
  }

  const core::Selection& selection_;
  text::CaseReader reader_;
  core::GridList grids_;
  ReadAhead read_ahead_;
};

}  // namespace

bool validate(const BatchOptions& options) {
  constexpr std::size_t kChunkFiles = 128;
  const core::Selection selection(options.puzzle);
  Pool pool(options.threads);
  PerThread<Validator> validators;
  const auto validate_files = [&](Walk& walk, const ReportFile& report_file) {
    OrderedQueue<Chunk> chunks(
        pool, [&](Chunk& chunk) { validators.local(selection).validate(chunk); },
        [&](const Chunk& chunk) {
          for (const InputFile& file : chunk) report_file(file.error.get());
        });
    walk.for_each_chunk(kChunkFiles, [&](Chunk&& chunk) { chunks.push(std::move(chunk)); });
    chunks.finish();
  };
  const BatchSummary summary =
      walk_inputs({.paths = options.paths, .globs = options.globs}, pool, validate_files);
  say("{}: {} valid, {} invalid", counted(summary.files, "file"), summary.files - summary.failures,
      summary.failures);
  return summary.failures == 0;
}

}  // namespace gridbfs::batch::grading

#include "batch/engine/loader.hpp"

#include <fmt/ranges.h>

#include "batch/discovery/walk.hpp"
#include "batch/parallel/spill_buffer.hpp"
#include "batch/system/bytes.hpp"
#include "batch/system/machine.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch {
namespace {

/// It adds up the time of another source's reads, which separates reading from parsing.
class TimedSource final : public ByteSource {
 public:
  TimedSource(std::unique_ptr<ByteSource> source, double& seconds)
      : ByteSource(source->path()), source_(std::move(source)), seconds_(seconds) {}

  [[nodiscard]] std::optional<std::size_t> size() const override { return source_->size(); }
  [[nodiscard]] bool is_pipe() const override { return source_->is_pipe(); }
  [[nodiscard]] std::unique_ptr<ByteSource> reread() const override {
    return std::make_unique<TimedSource>(source_->reread(), seconds_);
  }
  [[nodiscard]] std::size_t offset() const override { return source_->offset(); }
  void verify(std::size_t most) const override { source_->verify(most); }

 private:
  std::size_t fetch(char* to, std::size_t count) override {
    const Stopwatch watch;
    const std::size_t size = source_->read(to, count);
    seconds_ += watch.seconds();
    return size;
  }

  std::unique_ptr<ByteSource> source_;
  double& seconds_;
};

/// A block is this, and then the N and the values of each case.
struct BlockStart {
  std::size_t first_number;
  double read_seconds;
  double parse_seconds;
};

std::string block_of(const BlockStart& start, std::span<const core::Grid> grids) {
  std::string block;
  append_value(block, start);
  for (const core::Grid grid : grids) {
    append_value(block, grid.n);
    append_values(block, grid.values);
  }
  return block;
}

void take_block(std::string_view block, const std::string& path, const core::Puzzle& puzzle,
                const TakeCases& take) {
  const auto start = take_value<BlockStart>(block);
  std::vector<core::Grid> grids;
  while (!block.empty()) {
    const int n = take_value<int>(block);
    const std::string_view values = take_bytes(block, puzzle.syntax.value_count(n));
    grids.push_back({n, {reinterpret_cast<const std::uint8_t*>(values.data()), values.size()}});
  }
  take({path, puzzle, grids, start.first_number, start.read_seconds, start.parse_seconds});
}

/// Returns why the file was refused, if it was. `grids` is memory for it to use.
std::optional<Refusal> load_file(const InputFile& file, FileReader& reader, core::GridList& grids,
                                 const Limits& limits, const TakeCases& take) {
  if (file.refusal) return *file.refusal;
  const std::string path = file.entry->path();
  Stopwatch watch;
  double reading = 0;
  std::optional<TimedSource> source;
  try {
    source.emplace(open_file(*file.entry), reading);
    reading = watch.seconds();
    reader.open(*source);
  } catch (...) {
    return current_refusal(path);
  }
  Budget budget(limits.memory);
  Hold hold(path, budget,
            [&](const std::string& block) { take_block(block, path, *reader.puzzle(), take); });
  for (bool goes_on = true; goes_on;) {
    const std::size_t first_number = reader.cases() + 1;
    grids.truncate(0);
    try {
      goes_on = reader.read_some(grids, limits.first_piece);
    } catch (...) {
      return reader.refusal(*source);
    }
    const BlockStart start{first_number, reading, watch.seconds() - reading};
    if (!goes_on || source->is_pipe()) hold.release();
    hold.add(block_of(start, grids.grids()));
    watch = {};
    reading = 0;
  }
  say_warnings(path, reader.take_warnings());
  return std::nullopt;
}

}  // namespace

BatchSummary load_cases(BatchOptions options, const TakeCases& take) {
  options.exclude = {path_of_stdout()};
  options.on_warning = say_warning;
  const Limits limits;
  Pool alone(1);  // the caller may fork, or have threads of its own
  FileReader reader(core::Selection(options.puzzle, {}, options.isa));
  core::GridList grids;
  std::size_t files = 0;
  std::size_t failures = 0;
  Walk walk(options, alone);
  walk.for_each_file([&](InputFile&& file) {
    const std::optional<Refusal> refusal = load_file(file, reader, grids, limits, take);
    ++files;
    if (!refusal) return;
    ++failures;
    say(refusal->message);
  });
  BatchSummary summary = walk.summary();
  summary.files = files;
  summary.failures = failures;
  say_skipped(summary);
  return summary;
}

void say_warning(std::string_view path, const Warning& warning) {
  if (path.empty()) return say("warning: {}", warning.message);
  say("{}:{}:{}: warning: {}", path, warning.where.line, warning.where.column, warning.message);
}

void say_warnings(std::string_view path, const text::Warnings& warnings) {
  for (const Warning& warning : warnings.first()) say_warning(path, warning);
}

std::string skipped_files(const BatchSummary& summary) {
  const std::vector<std::string>& first = summary.first_skipped;
  if (first.empty()) return {};
  const std::size_t more = summary.skipped - summary.skipped_answers - first.size();
  const std::string list = fmt::format("skipped {}", fmt::join(first, ", "));
  return more == 0 ? list : fmt::format("{} and {} more", list, more);
}

void say_skipped(const BatchSummary& summary) {
  if (!summary.first_skipped.empty()) say(skipped_files(summary));
}

std::string fault_or_rethrow(const Refusal& refusal) {
  if (refusal.cause) std::rethrow_exception(refusal.cause);
  return refusal.message;
}

}  // namespace gridbfs::batch

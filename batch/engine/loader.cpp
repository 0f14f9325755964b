#include "batch/engine/loader.hpp"

#include <fmt/ranges.h>

#include "batch/discovery/walk.hpp"
#include "batch/parallel/spill_buffer.hpp"
#include "batch/system/bytes.hpp"
#include "batch/system/machine.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch {
namespace {

/// A serialized block is this header, and then the N and the values of each case.
struct BlockHeader {
  std::size_t first_number;
  double read_seconds;
  double parse_seconds;
};

std::string serialize_block(const BlockHeader& header, std::span<const core::Grid> grids) {
  std::string block;
  append_value(block, header);
  for (const core::Grid grid : grids) {
    append_value(block, grid.n);
    append_values(block, grid.values);
  }
  return block;
}

void deliver_block(std::string_view block, const std::string& path, const core::Puzzle& puzzle,
                   const TakeCases& take) {
  const auto header = take_value<BlockHeader>(block);
  std::vector<core::Grid> grids;
  while (!block.empty()) {
    const int n = take_value<int>(block);
    const std::string_view values = take_bytes(block, puzzle.syntax.value_count(n));
    grids.push_back({n, {reinterpret_cast<const std::uint8_t*>(values.data()), values.size()}});
  }
  take({path, puzzle, grids, header.first_number, header.read_seconds, header.parse_seconds});
}

/// Returns the file's error, if it has one. `grids` is scratch memory.
///
/// This uses FileStream's reader and SpillBuffer directly. FileStream itself solves the cases, and
/// reads a block ahead, which would charge one block's time to another.
std::optional<ReadError> load_file(const InputFile& file, FileReader& reader, core::GridList& grids,
                                   const Limits& limits, const TakeCases& take) {
  if (file.error) return *file.error;
  const std::string path = file.entry->path();
  Stopwatch watch;
  double read_seconds = 0;
  std::unique_ptr<ByteSource> source;
  try {
    source = open_file(*file.entry);
    read_seconds = watch.seconds();
    reader.open(*source);
  } catch (...) {
    return current_read_error(path);
  }
  Budget budget(limits.memory);
  SpillBuffer buffer(path, budget, [&](const std::string& block) {
    deliver_block(block, path, *reader.puzzle(), take);
  });
  for (bool has_more = true; has_more;) {
    const std::size_t first_number = reader.cases() + 1;
    grids.truncate(0);
    try {
      has_more = reader.read_some(grids, limits.first_block);
    } catch (...) {
      return reader.explain_error(*source);
    }
    read_seconds += reader.take_read_seconds();
    const BlockHeader header{first_number, read_seconds, watch.seconds() - read_seconds};
    if (!has_more || source->is_pipe()) buffer.stop_buffering();
    buffer.add(serialize_block(header, grids.grids()));
    watch = {};
    read_seconds = 0;
  }
  say_warnings(path, reader.take_warnings());
  return std::nullopt;
}

}  // namespace

BatchSummary walk_inputs(BatchOptions options, Pool& pool,
                         const std::function<void(Walk&, const ReportFile&)>& read_files) {
  options.exclude = {path_of_stdout()};
  options.on_warning = say_warning;
  Walk walk(std::move(options), pool);
  std::size_t files = 0;
  std::size_t failures = 0;
  read_files(walk, [&](const ReadError* error) {
    ++files;
    if (error == nullptr) return;
    ++failures;
    say(error->message);
  });
  BatchSummary summary = walk.summary();
  summary.files = files;
  summary.failures = failures;
  if (!summary.first_skipped.empty()) say(skipped_files(summary));
  return summary;
}

BatchSummary load_cases(BatchOptions options, const TakeCases& take) {
  const Limits limits;
  Pool one_thread(1);  // The command may fork, or have threads of its own.
  FileReader reader(core::Selection(options.puzzle, {}, options.isa));
  reader.enable_timing();
  core::GridList grids;
  return walk_inputs(std::move(options), one_thread, [&](Walk& walk, const ReportFile& report) {
    walk.for_each_file([&](InputFile&& file) {
      const std::optional<ReadError> error = load_file(file, reader, grids, limits, take);
      report(error ? &*error : nullptr);
    });
  });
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

std::string message_or_rethrow(const ReadError& error) {
  if (error.cause) std::rethrow_exception(error.cause);
  return error.message;
}

}  // namespace gridbfs::batch

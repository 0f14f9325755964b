#include "batch/dataset/loader.hpp"

#include <filesystem>
#include <new>

#include "batch/dataset/walk.hpp"
#include "batch/system/machine.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch {
namespace {

/// It adds up the time of its reads, which separates reading from parsing.
struct TimedFile final : FileSource {
  using FileSource::FileSource;

  std::size_t read(char* to, std::size_t count) override {
    const Stopwatch watch;
    const std::size_t size = FileSource::read(to, count);
    seconds += watch.seconds();
    return size;
  }

  double seconds = 0;
};

std::string_view advice_for(std::string_view path) {
  if (is_archive_name(path)) return "; if it is an archive, unpack it first";
  return is_packed_name(path)
             ? "; if it is packed, unpack it first, or pipe it to 'gridbfs batch -'"
             : "";
}

}  // namespace

Spans spans_of(std::span<const core::Grid> grids) {
  Spans spans;
  while (!grids.empty()) {
    std::size_t count = 0;
    for (std::size_t values = 0;
         count < std::min(grids.size(), kSpan.cases) && values < kSpan.values;)
      values += grids[count++].values.size();
    spans.push_back(grids.first(count));
    grids = grids.subspan(count);
  }
  return spans;
}

bool FileReader::read_some(core::GridList& grids, CaseLimit limit) {
  const CaseLimit end{grids.size() + limit.cases, grids.bytes() + limit.values};
  while (more()) {
    if (grids.size() >= end.cases || grids.bytes() >= end.values) return true;
    read(grids);
    solvers_[index_of(*puzzle())].require_fit(grids.grids().back().n);
  }
  return false;
}

bool FileReader::read_if_short(core::GridList& grids) {
  const std::size_t before = grids.size();
  if (!read_some(grids, kShortFile)) return true;
  do {
    grids.truncate(before);
  } while (read_some(grids));
  grids.truncate(before);
  return false;
}

bool FileReader::read_first(FileSource& source, core::GridList& grids) {
  open(source);
  if (!source.is_regular()) return read_some(grids, kShortFile);  // a pipe cannot be read twice
  if (read_if_short(grids)) return false;
  source.rewind();
  open(source);
  return read_some(grids);
}

std::optional<Refusal> FileReader::load(const std::string& path, const TakeCases& take) {
  std::optional<TimedFile> file;
  bool goes_on = true;
  for (std::size_t number = 1; goes_on; number += grids_.size()) {
    const Stopwatch watch;
    double opening = 0;
    try {
      grids_.truncate(0);
      if (!file) file.emplace(path);
      opening = watch.seconds();
      goes_on = number == 1 ? read_first(*file, grids_) : read_some(grids_);
    } catch (...) {
      return refusal(path);
    }
    const double reading = opening + std::exchange(file->seconds, 0);
    take({path, *puzzle(), grids_.grids(), number, reading, watch.seconds() - reading});
  }
  return std::nullopt;
}

Refusal FileReader::refusal(std::string_view path) const {
  try {
    throw;
  } catch (const InputError& error) {
    return {fmt::format("{}:{}{}", path, error.what(), advice_for(path)), failed_case(),
            error.where()};
  } catch (const FileError& error) {
    return {.message = error.what(), .cause = std::current_exception()};
  } catch (const core::TooLarge& error) {
    return {
        fmt::format("{}: {}", path, error.what()), failed_case() - 1, {}, std::current_exception()};
  } catch (const std::bad_alloc&) {
    return out_of_memory(path);
  }
}

Refusal out_of_memory(std::string_view path) {
  return {.message = fmt::format("{}: not enough memory for this input", path),
          .cause = std::make_exception_ptr(std::bad_alloc())};
}

void say_warning(std::string_view path, const Warning& warning) {
  say("{}:{}:{}: warning: {}", path, warning.where.line, warning.where.column, warning.message);
}

std::string fault_or_rethrow(const Refusal& refusal) {
  if (refusal.cause) std::rethrow_exception(refusal.cause);
  return refusal.message.starts_with("-:") ? shown_path("-") + refusal.message.substr(1)
                                           : refusal.message;
}

bool load_cases(BatchOptions options, const TakeCases& take) {
  options.exclude = {path_of_stdout()};
  options.on_warning = say_warning;
  Pool alone(1);  // the caller may fork, or have threads of its own
  FileReader reader(core::Selection(options.puzzle, {}, options.isa));
  bool are_valid = true;
  Walk(options, alone).for_each_file([&](InputFile&& file) {
    const std::string path = file.entry->path();
    if (const auto refusal = file.fault.empty() ? reader.load(path, take) : Refusal{file.fault}) {
      are_valid = false;
      return say(refusal->message);
    }
    for (const Warning& warning : reader.warnings()) say_warning(path, warning);
  });
  return are_valid;
}

bool holds_input(const std::string& path, int least_n) {
  if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown)) return false;
  bool is_large = false;
  const auto take = [&](const LoadedCases& cases) {
    is_large = is_large || std::ranges::max(cases.grids, {}, &core::Grid::n).n >= least_n;
  };
  return !FileReader(core::Selection()).load(path, take) && is_large;
}

void refuse_to_overwrite_input(std::string_view option, const std::string& path) {
  if (!path.empty() && holds_input(path))
    throw UsageError("{} {} would overwrite a puzzle input", option, path);
}

}  // namespace gridbfs::batch

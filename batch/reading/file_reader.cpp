#include "batch/reading/file_reader.hpp"

#include <new>

#include "kernels/core/cross_check.hpp"

namespace gridbfs::batch {

ReadError current_read_error(std::string_view path, std::size_t case_number) {
  try {
    throw;
  } catch (const InputError& error) {
    return {fmt::format("{}:{}", path, error.what()), case_number, error.where()};
  } catch (const TemporaryFileError& error) {
    return {.message = error.what(),
            .cause = std::current_exception(),
            .kind = ErrorKind::temporary_file};
  } catch (const FileError& error) {
    return {.message = error.what(), .cause = std::current_exception()};
  } catch (const core::TooLarge& error) {
    // That case has been read, so the reader has counted it.
    return {
        fmt::format("{}: {}", path, error.what()), case_number - 1, {}, std::current_exception()};
  } catch (const core::KernelError& fault) {
    throw fault.in(path, case_number - 1);  // thrown while checking an answer in the input
  } catch (const std::bad_alloc&) {
    return out_of_memory(path);
  }
}

ReadError out_of_memory(std::string_view path) {
  return {.message = fmt::format("{}: not enough memory for this input", path),
          .cause = std::make_exception_ptr(std::bad_alloc())};
}

// A value takes at least two bytes of text.
std::size_t memory_for_text(std::size_t bytes) {
  const core::Syntax& largest = core::largest_syntax();
  return memory_for_values(std::min(bytes / 2, largest.value_count(largest.max_n)));
}

void FileReader::open(ByteSource& source) {
  metered_.open(source, 0, Extent::kToTheEnd);
  CaseReader::open(metered_);
}

void FileReader::resume(ByteSource& rest, const text::Position& position) {
  metered_.open(rest, position.offset, position.offset);
  CaseReader::resume(metered_, position);
}

bool FileReader::guess_case_start(ByteSource& rest, const core::Puzzle& puzzle, std::size_t offset,
                                  std::size_t end) {
  metered_.open(rest, offset, offset);
  return guess_position(metered_, puzzle, offset, end);
}

ReadError FileReader::explain_error(const ByteSource& source) const {
  ReadError error = current_read_error(source.path(), failed_case());
  try {
    if (error.where) source.verify(kBytesWorthVerifying);
  } catch (...) {
    return current_read_error(source.path());
  }
  return error;
}

bool FileReader::read_some(core::GridList& grids, CaseLimit limit, std::size_t end) {
  metered_.end = end;
  const CaseLimit start{grids.size(), grids.bytes()};
  while (more()) {
    const std::size_t cases = grids.size() - start.cases;
    const std::size_t values = grids.bytes() - start.values;
    if (cases > 0 && (cases == limit.cases || values + upcoming_values() > limit.values))
      return true;
    if (end != Extent::kToTheEnd && position().offset >= end) return true;
    read(grids);
    solvers_[index_of(*puzzle())].require_fit(grids.grids().back().n);
  }
  return false;
}

void FileReader::MeteredSource::open(ByteSource& from, std::size_t start_offset,
                                     std::size_t end_offset) {
  source = &from;
  start = start_offset;
  next = start_offset;
  end = end_offset;
  read_seconds = 0;
}

std::size_t FileReader::MeteredSource::read(char* to, std::size_t count) {
  const std::optional<Stopwatch> watch = is_timed ? std::optional(Stopwatch()) : std::nullopt;
  const std::size_t got = source->read(to, count);
  if (watch) read_seconds += watch->seconds();
  next += got;
  if (next >= read_limit.offset) throw ReadLimit::Exceeded();
  if (read_limit.reservation != nullptr &&
      !read_limit.reservation->grow_to(memory_for_text(next - start)))
    throw ReadLimit::Exceeded();
  return got;
}

// The bytes past `end` belong to another reader. But the last case may extend far into them, so
// reads past `end` start small and then double.
std::size_t FileReader::MeteredSource::read_ahead_limit() const {
  const std::size_t distance = next < end ? end - next : next - end;
  return std::min(std::max(distance, limits.overshoot_bytes), limits.read_bytes);
}

}  // namespace gridbfs::batch

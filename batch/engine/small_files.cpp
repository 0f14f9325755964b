#include "batch/engine/small_files.hpp"

#include <new>

namespace gridbfs::batch {

std::vector<ReportPart> SmallFiles::solve(const Chunk& files) {
  // An exception may have ended the last chunk half-way.
  read_ahead_.clear();
  answers_.clear();
  pending_.clear();
  core::GridList& grids = workspace_.grids;
  grids.truncate(0);

  for (const InputFile& file : files) {
    if (!file.error) queue_read_ahead(*file.entry, read_ahead_);
  }
  const Limits& limits = resources_.limits;
  reader_.set_read_limit({.offset = limits.small_file_bytes});
  std::vector<ReportPart> parts;
  // Two queues hold four chunks for each thread, and together get half of the budget.
  const std::size_t max_row_bytes =
      std::min(limits.chunk_row_bytes, limits.memory / (16 * resources_.pool.threads()));
  bool is_full = false;
  for (const InputFile& file : files) {
    if (resources_.is_stopped()) break;
    read_if_small(pending_.emplace_back(PendingFile{&file}), is_full);
    if (grids.size() < limits.block.cases && grids.bytes() < limits.block.values) continue;
    solve_pending(parts);
    std::size_t row_bytes = 0;
    for (const ReportPart& part : parts) row_bytes += part.rows.text.size() + part.rows.kept_bytes;
    is_full = row_bytes >= max_row_bytes;
  }
  read_ahead_.clear();
  solve_pending(parts);
  return parts;
}

void SmallFiles::read_if_small(PendingFile& pending, bool is_chunk_full) {
  if (pending.file->error) {
    pending.error = *pending.file->error;
    return;
  }
  core::GridList& grids = workspace_.grids;
  pending.first = grids.size();
  std::unique_ptr<ByteSource> source;
  try {
    source = open_if_small(pending, is_chunk_full);
    if (!source) return;
    reader_.open(*source);
    reader_.read_all(grids);
    pending.puzzle = reader_.puzzle();
    pending.count = grids.size() - pending.first;
    pending.warnings = reader_.take_warnings();
    return;
  } catch (const ReadLimit::Exceeded&) {  // NOLINT(bugprone-empty-catch): large once decompressed
  } catch (...) {
    pending.error =
        source ? reader_.explain_error(*source) : current_read_error(pending.file->entry->path());
  }
  grids.truncate(pending.first);
}

// A stat adds about 50% to the cost of reading a small file, so the size is checked before opening
// only if the previous file was large. A pipe must not be opened until the main thread reaches it.
std::unique_ptr<ByteSource> SmallFiles::open_if_small(PendingFile& pending, bool is_chunk_full) {
  const Entry& entry = *pending.file->entry;
  if (!entry.is_regular) return nullptr;
  const std::size_t large = resources_.limits.small_file_bytes;
  if (expects_large_ || is_chunk_full) {
    pending.bytes = stored_size(entry).value_or(0);
    if (pending.bytes >= large || is_chunk_full) return nullptr;
  }
  std::unique_ptr<ByteSource> stored = open_stored(entry, &read_ahead_);
  pending.bytes = stored->size().value_or(0);
  expects_large_ = pending.bytes >= large;
  return expects_large_ ? nullptr : open_text(std::move(stored));
}

void SmallFiles::solve_pending(std::vector<ReportPart>& parts) {
  std::vector<SolvedCases> remaining;  // for each puzzle, the cases that have no row yet
  for (const core::Puzzle& puzzle : core::puzzles()) remaining.push_back(solve_puzzle(puzzle));
  for (const PendingFile& pending : pending_) {
    if (pending.puzzle != nullptr) answers_.read_ahead(*pending.file->entry);
  }
  for (PendingFile& pending : pending_) {
    if (pending.puzzle == nullptr && !pending.error) {
      parts.push_back({.file = pending.file->entry, .file_bytes = pending.bytes});
      continue;
    }
    if (parts.empty() || parts.back().file) parts.emplace_back();
    Rows& rows = parts.back().rows;
    rows.bytes += pending.bytes;
    if (pending.error) {
      row_builder_.add_error(*pending.file->entry, *pending.error, rows);
      continue;
    }
    SolvedCases& cases = remaining[index_of(*pending.puzzle)];
    cases.grids = workspace_.grids.grids().subspan(pending.first, pending.count);
    add_rows(pending, cases, rows);
    cases.first_answer += pending.count;
  }
  answers_.clear();
  pending_.clear();
  workspace_.grids.truncate(0);
}

/// Solves the cases of one puzzle as one span.
SolvedCases SmallFiles::solve_puzzle(const core::Puzzle& puzzle) {
  span_.clear();
  WantedResults wanted{.route = settings_.fields.route};
  for (const PendingFile& pending : pending_) {
    if (pending.puzzle != &puzzle) continue;
    const auto grids = workspace_.grids.grids().subspan(pending.first, pending.count);
    span_.insert(span_.end(), grids.begin(), grids.end());
    wanted.path = wanted.path || settings_.wanted_for(*pending.file->entry).path;
  }
  SolvedCases cases{.puzzle = &puzzle};
  try {
    if (!span_.empty()) workspace_.solve(span_, wanted, cases);
  } catch (const std::bad_alloc&) {
    for (PendingFile& pending : pending_) {
      if (pending.puzzle == &puzzle) pending.error = out_of_memory(pending.file->entry->path());
    }
  }
  return cases;
}

void SmallFiles::add_rows(PendingFile& pending, const SolvedCases& cases, Rows& rows) {
  const Entry& input = *pending.file->entry;
  begin_record(record_, cases, settings_.fields);
  answers_.process(input, cases, pending.warnings.count(), verdicts_, rows.counts);
  end_record(record_, cases, verdicts_);
  row_builder_.add_cases(input, record_, {std::move(pending.warnings), answers_.has_replaced()},
                         rows);
}

}  // namespace gridbfs::batch

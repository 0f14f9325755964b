#include "batch/engine/small_files.hpp"

#include <new>

namespace gridbfs::batch {

std::vector<Part> SmallFiles::solve(const Chunk& files) {
  // An exception may have ended the last chunk half-way.
  inputs_.clear();
  answers_.clear();
  seen_.clear();
  core::GridList& grids = space_.grids;
  grids.truncate(0);

  for (const InputFile& file : files) {
    if (!file.refusal) announce(*file.entry, inputs_);
  }
  const Limits& limits = resources_.limits;
  reader_.set_reach({.offset = limits.small_file_bytes});
  std::vector<Part> parts;
  // Two queues hold four chunks for each thread, and together get half of the budget.
  const std::size_t max_row_bytes =
      std::min(limits.chunk_row_bytes, limits.memory / (16 * resources_.pool.threads()));
  bool is_full = false;
  for (const InputFile& file : files) {
    if (resources_.is_stopped()) break;
    look_into(seen_.emplace_back(Seen{&file}), is_full);
    if (grids.size() < limits.piece.cases && grids.bytes() < limits.piece.values) continue;
    solve_seen(parts);
    std::size_t row_bytes = 0;
    for (const Part& part : parts) row_bytes += part.rows.text.size() + part.rows.kept_bytes;
    is_full = row_bytes >= max_row_bytes;
  }
  inputs_.clear();
  solve_seen(parts);
  return parts;
}

void SmallFiles::look_into(Seen& one, bool is_chunk_full) {
  if (one.file->refusal) {
    one.refusal = *one.file->refusal;
    return;
  }
  core::GridList& grids = space_.grids;
  one.first = grids.size();
  std::unique_ptr<ByteSource> source;
  try {
    source = open_if_small(one, is_chunk_full);
    if (!source) return;
    reader_.open(*source);
    reader_.read_all(grids);
    one.puzzle = reader_.puzzle();
    one.count = grids.size() - one.first;
    one.warnings = reader_.take_warnings();
    return;
  } catch (const Reach::Exceeded&) {  // NOLINT(bugprone-empty-catch): it unpacks to a large one
  } catch (...) {
    one.refusal = source ? reader_.refusal(*source) : current_refusal(one.file->entry->path());
  }
  grids.truncate(one.first);
}

// A stat costs half as much again as reading a small file. So it is asked before a file is opened
// only if the last one was large. A pipe must not be opened before its turn.
std::unique_ptr<ByteSource> SmallFiles::open_if_small(Seen& one, bool is_chunk_full) {
  const Entry& entry = *one.file->entry;
  if (!entry.is_regular) return nullptr;
  const std::size_t large = resources_.limits.small_file_bytes;
  if (expects_large_ || is_chunk_full) {
    one.bytes = stored_size(entry).value_or(0);
    if (one.bytes >= large || is_chunk_full) return nullptr;
  }
  std::unique_ptr<ByteSource> stored = open_stored(entry, &inputs_);
  one.bytes = stored->size().value_or(0);
  expects_large_ = one.bytes >= large;
  return expects_large_ ? nullptr : text_of(std::move(stored));
}

void SmallFiles::solve_seen(std::vector<Part>& parts) {
  std::vector<SolvedCases> left;  // For each puzzle, these are the cases that have no row yet.
  for (const core::Puzzle& puzzle : core::puzzles()) left.push_back(solve_puzzle(puzzle));
  for (const Seen& one : seen_) {
    if (one.puzzle != nullptr) answers_.expect(*one.file->entry);
  }
  for (Seen& one : seen_) {
    if (one.puzzle == nullptr && !one.refusal) {
      parts.push_back({.file = one.file->entry, .file_bytes = one.bytes});
      continue;
    }
    if (parts.empty() || parts.back().file) parts.emplace_back();
    Rows& rows = parts.back().rows;
    rows.bytes += one.bytes;
    if (one.refusal) {
      row_maker_.refuse(*one.file->entry, *one.refusal, rows);
      continue;
    }
    SolvedCases& cases = left[index_of(*one.puzzle)];
    cases.grids = space_.grids.grids().subspan(one.first, one.count);
    add_rows(one, cases, rows);
    cases.first_answer += one.count;
  }
  answers_.clear();
  seen_.clear();
  space_.grids.truncate(0);
}

/// Solves the cases of one puzzle as one span.
SolvedCases SmallFiles::solve_puzzle(const core::Puzzle& puzzle) {
  span_.clear();
  Wanted wanted{.route = rules_.fields.route};
  for (const Seen& one : seen_) {
    if (one.puzzle != &puzzle) continue;
    const auto grids = space_.grids.grids().subspan(one.first, one.count);
    span_.insert(span_.end(), grids.begin(), grids.end());
    wanted.path = wanted.path || rules_.wanted_for(*one.file->entry).path;
  }
  SolvedCases cases{.puzzle = &puzzle};
  try {
    if (!span_.empty()) space_.solve(span_, wanted, cases);
  } catch (const std::bad_alloc&) {
    for (Seen& one : seen_) {
      if (one.puzzle == &puzzle) one.refusal = out_of_memory(one.file->entry->path());
    }
  }
  return cases;
}

void SmallFiles::add_rows(Seen& one, const SolvedCases& cases, Rows& rows) {
  const Entry& input = *one.file->entry;
  begin_record(record_, cases, rules_.fields);
  answers_.take(input, cases, one.warnings.count(), marks_, rows.counts);
  end_record(record_, cases, marks_);
  row_maker_.add(input, record_, {std::move(one.warnings), answers_.has_replaced()}, rows);
}

}  // namespace gridbfs::batch

#include "batch/run/worker.hpp"

#include <new>

namespace gridbfs::batch {
namespace {

/// Rows wait in memory for their turn. So a chunk leaves its later files unsolved once it has this
/// many cases or, if its rows carry fields, this many values.
constexpr CaseLimit kChunk{std::size_t{32} << 10, std::size_t{2} << 20};

/// A descriptor belongs to the thread that opened it, so none may stay open after a task.
auto closing_at_exit(ReadAhead& inputs, FileRows& rows) {
  const auto close = [&rows](ReadAhead* files) {
    files->clear();
    rows.close();
  };
  return std::unique_ptr<ReadAhead, decltype(close)>(&inputs, close);
}

}  // namespace

/// Adds a file to `loaded_`. `read(loaded)` returns true if it has appended all the file's cases.
void Worker::load(InputFile file, Workspace& space, const auto& read) {
  Loaded& one = loaded_.emplace_back(Loaded{.file = std::move(file), .first = space.grids.size()});
  if (!one.file.fault.empty()) one.refusal = {one.file.fault};
  if (!one.file.can_be_opened()) return;
  try {
    if (read(one)) one.puzzle = reader_.puzzle();
    one.warning_count = reader_.warning_count();
    one.warnings = reader_.warnings();
  } catch (...) {
    one.refusal = reader_.refusal(one.file.entry->path());
  }
  if (one.puzzle == nullptr) space.grids.truncate(one.first);
  one.count = space.grids.size() - one.first;
}

std::vector<Part> Worker::solve_small(const Chunk& files) {
  const auto closing = closing_at_exit(inputs_, rows_);
  for (const InputFile& file : files) {
    if (file.can_be_opened()) inputs_.add(file.entry->prefix, file.entry->name.data());
  }
  std::vector<Part> parts(1);
  core::GridList& grids = own_space_.grids;
  CaseLimit solved{};
  std::size_t place = 0;
  // A stat would cost half as much again as reading a small file, so a file's size shows only now.
  const auto read = [&](Loaded& one) {
    FileSource& source = inputs_.open(place++);
    reader_.open(source);
    one.bytes = reader_.is_near_end() ? source.offset() : source.size().value_or(0);
    return reader_.is_near_end() && solved.cases < kChunk.cases && solved.values < kChunk.values &&
           !reader_.read_some(grids, kShortFile);
  };
  for (const InputFile& file : files) {
    if (engine_.is_stopped()) break;
    load(file, own_space_, read);
    if (grids.size() < kSpan.cases && grids.bytes() < kSpan.values) continue;
    solved.cases += grids.size();
    solved.values += rules_.fields.values || rules_.fields.route ? grids.bytes() : 0;
    inputs_.close();
    solve_loaded(own_space_, parts);
  }
  inputs_.clear();
  solve_loaded(own_space_, parts);
  return parts;
}

std::size_t Worker::bytes_for(const Part& part, Fields fields) {
  const std::size_t largest_case = core::largest_syntax().value_count(core::largest_syntax().max_n);
  // Fields are copied into a row, and then into its text.
  return Engine::bytes_for(std::min(part.bytes / 2, largest_case)) *
         (fields.values || fields.route ? 3 : 1);
}

void Worker::solve_large(Part& part) {
  if (!part.unsolved.entry || !part.unsolved.can_be_opened() || engine_.is_stopped()) return;
  const auto closing = closing_at_exit(inputs_, rows_);
  const Engine::Lease space = engine_.borrow(bytes_for(part, rules_.fields));
  load(part.unsolved, *space, [&](Loaded& one) {
    one.bytes = part.bytes;
    reader_.open(inputs_.open(inputs_.add(one.file.entry->prefix, one.file.entry->name.data())));
    return reader_.read_if_short(space->grids);
  });
  inputs_.clear();
  std::vector<Part> parts;
  parts.push_back({std::move(part.rows)});
  solve_loaded(*space, parts);
  part = std::move(parts.front());
}

/// Adds the rows of the loaded files to the last part, and starts a new part after an unsolved
/// file.
void Worker::solve_loaded(Workspace& space, std::vector<Part>& parts) {
  for (const core::Puzzle& puzzle : core::puzzles()) solve_puzzle(space, puzzle);
  for (const Loaded& one : loaded_) {
    if (one.puzzle != nullptr) rows_.expect(*one.file.entry);
  }
  std::vector<std::size_t> answered(core::puzzles().size());
  for (Loaded& one : loaded_) {
    Rows& rows = parts.back().rows;
    if (one.puzzle != nullptr) {
      std::size_t& first = answered[index_of(*one.puzzle)];
      add_rows(one, space, std::exchange(first, first + one.count), rows);
    } else if (one.refusal) {
      rows_.refuse(*one.file.entry, *one.refusal, rows);
    } else {
      parts.back() = {std::move(rows), std::move(one.file), one.bytes, one.warning_count};
      parts.emplace_back();
      continue;
    }
    ++rows.counts.files;
    rows.bytes += one.bytes;
  }
  rows_.close();
  loaded_.clear();
  space.grids.truncate(0);
}

void Worker::solve_puzzle(Workspace& space, const core::Puzzle& puzzle) {
  span_.clear();
  Wanted wanted{.route = rules_.fields.route};
  for (const Loaded& one : loaded_) {
    if (one.puzzle != &puzzle) continue;
    const auto grids = space.grids.grids().subspan(one.first, one.count);
    span_.insert(span_.end(), grids.begin(), grids.end());
    wanted.path = wanted.path || rules_.wanted_for(*one.file.entry).path;
  }
  try {
    if (!span_.empty()) space.solve(puzzle, span_, wanted);
  } catch (const std::bad_alloc&) {
    for (Loaded& one : loaded_) {
      if (one.puzzle != &puzzle) continue;
      one.puzzle = nullptr;
      one.refusal = out_of_memory(one.file.entry->path());
    }
  }
}

void Worker::add_rows(const Loaded& one, const Workspace& space, std::size_t first_answer,
                      Rows& rows) {
  rows_.begin(*one.file.entry);
  for (std::size_t k = 0; k < one.count; ++k)
    rows_.add(space, *one.puzzle, space.grids.grids()[one.first + k], first_answer + k, k + 1,
              k + 1 == one.count);
  rows_.finish([&](const auto& take) {
    for (std::size_t k = 0; k < one.count; ++k) take(space.answer(*one.puzzle, first_answer + k));
  });
  rows_.flush(rows, one.warning_count, one.warnings);
  rows.counts.warnings += one.warning_count;
}

}  // namespace gridbfs::batch

#pragma once

#include "batch/engine/part.hpp"
#include "batch/engine/row_maker.hpp"

namespace gridbfs::batch {

/// Turns chunks of files into rows. It belongs to one thread.
class SmallFiles {
 public:
  SmallFiles(Resources& resources, const FileRules& rules)
      : resources_(resources),
        rules_(rules),
        reader_(resources.own_reader()),
        answers_(rules),
        row_maker_(rules),
        space_(resources.selection) {}

  /// Reads the small files into one list and solves them together, which keeps the vector lanes
  /// full across files. Each other file is left to a part of its own.
  std::vector<Part> solve(const Chunk& files);

 private:
  /// A file that has been looked into. It has cases in the workspace, or a refusal, or neither if
  /// it is left.
  struct Seen {
    const InputFile* file;
    std::size_t bytes = 0;
    const core::Puzzle* puzzle = nullptr;
    std::size_t first = 0;
    std::size_t count = 0;
    text::Warnings warnings{};
    std::optional<Refusal> refusal{};
  };

  void look_into(Seen& one, bool is_chunk_full);
  std::unique_ptr<ByteSource> open_if_small(Seen& one, bool is_chunk_full);
  void solve_seen(std::vector<Part>& parts);
  SolvedCases solve_puzzle(const core::Puzzle& puzzle);
  void add_rows(Seen& one, const SolvedCases& cases, Rows& rows);

  Resources& resources_;
  const FileRules& rules_;
  FileReader& reader_;
  ReadAhead inputs_;
  AnswerFiles answers_;
  RowMaker row_maker_;
  Workspace space_;
  bool expects_large_ = true;
  std::vector<Seen> seen_;
  std::vector<core::Grid> span_;
  std::vector<Mark> marks_;
  std::string record_;
};

}  // namespace gridbfs::batch

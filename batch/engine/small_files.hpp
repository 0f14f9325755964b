// Solves many small files together, so that a file costs no task and no kernel call of its own.
#pragma once

#include "batch/discovery/walk.hpp"
#include "batch/engine/large_files.hpp"
#include "batch/engine/row_builder.hpp"

namespace gridbfs::batch {

/// Turns chunks of files into rows. Each thread needs its own instance.
class SmallFiles {
 public:
  SmallFiles(Resources& resources, const BatchSettings& settings)
      : resources_(resources),
        settings_(settings),
        reader_(resources.thread_reader()),
        answers_(settings),
        row_builder_(settings, row_),
        workspace_(resources.selection) {}

  /// Reads the small files into one list and solves them together, which keeps the vector lanes
  /// full across files. Every other file is deferred, as a ReportPart of its own.
  std::vector<ReportPart> solve(const Chunk& files);

 private:
  /// A file whose rows are still to be built. It has cases in the workspace, or an error, or
  /// neither if it is deferred.
  struct PendingFile {
    const InputFile* file;
    std::size_t bytes = 0;
    const core::Puzzle* puzzle = nullptr;
    std::size_t first = 0;  ///< the index of its first case in the workspace
    std::size_t count = 0;
    text::Warnings warnings{};
    std::optional<ReadError> error{};
  };

  void read_if_small(PendingFile& pending, bool is_chunk_full);
  std::unique_ptr<ByteSource> open_if_small(PendingFile& pending, bool is_chunk_full);
  void solve_pending(std::vector<ReportPart>& parts);
  SolvedCases solve_puzzle(const core::Puzzle& puzzle);
  void add_rows(PendingFile& pending, const SolvedCases& cases, Rows& rows);

  Resources& resources_;
  const BatchSettings& settings_;
  FileReader& reader_;
  ReadAhead read_ahead_;
  AnswerFiles answers_;
  Row row_;
  RowBuilder row_builder_;
  Workspace workspace_;
  bool expects_large_ = true;
  std::vector<PendingFile> pending_;
  std::vector<core::Grid> span_;
  std::vector<CaseVerdict> verdicts_;
  std::string record_;
};

}  // namespace gridbfs::batch

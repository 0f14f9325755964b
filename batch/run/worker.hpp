#pragma once

#include "batch/run/file_rows.hpp"

namespace gridbfs::batch {

/// The finished rows of some files, and the file after them if that is still to be solved.
struct Part {
  Rows rows;
  InputFile unsolved{};           ///< its entry is null if there is none
  std::size_t bytes = 0;          ///< the length of that file
  std::size_t warning_count = 0;  ///< in it, once it has been checked
};

/// One thread's memory in a batch. It turns files into rows.
class Worker {
 public:
  Worker(Engine& engine, const FileRules& rules)
      : engine_(engine),
        rules_(rules),
        reader_(engine.selection),
        rows_(rules),
        own_space_(engine.selection) {}

  /// Reads the files into one list and solves them together, which keeps the vector lanes full
  /// across files. It leaves the pipes unsolved, and the files that do not fit one read.
  std::vector<Part> solve_small(const Chunk& files);
  /// Solves the part's file, and adds its rows. A long file is only checked, and stays unsolved.
  void solve_large(Part& part);

  /// Returns the memory that `solve_large` needs.
  static std::size_t bytes_for(const Part& part, Fields fields);

 private:
  /// A file that has been read. Unless it has a puzzle or a refusal, it is left unsolved.
  struct Loaded {
    InputFile file;
    std::size_t bytes = 0;
    const core::Puzzle* puzzle = nullptr;
    std::size_t first = 0;  ///< its cases in the workspace
    std::size_t count = 0;
    std::size_t warning_count = 0;
    std::vector<Warning> warnings{};
    std::optional<Refusal> refusal{};
  };

  void load(InputFile file, Workspace& space, const auto& read);
  void solve_loaded(Workspace& space, std::vector<Part>& parts);
  void solve_puzzle(Workspace& space, const core::Puzzle& puzzle);
  void add_rows(const Loaded& one, const Workspace& space, std::size_t first_answer, Rows& rows);

  Engine& engine_;
  const FileRules& rules_;
  FileReader reader_;
  ReadAhead inputs_;
  FileRows rows_;
  Workspace own_space_;  ///< for small files
  std::vector<Loaded> loaded_;
  std::vector<core::Grid> span_;
};

}  // namespace gridbfs::batch

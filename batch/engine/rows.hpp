// What a batch gives: its rows, in runs that are made on any thread.
#pragma once

#include "gridbfs/batch.hpp"

namespace gridbfs::batch {

/// What rows carry beyond the answer.
struct Fields {
  /// Throws std::invalid_argument.
  explicit Fields(const std::vector<std::string>& names);

  [[nodiscard]] bool any() const { return values || route; }

  bool values = false;
  bool route = false;
};

/// The summary repeats this many different failures.
inline constexpr std::size_t kRepeatedFailures = 10;

/// Consecutive finished rows.
struct Rows {
  struct FileWarning {
    std::size_t before;  ///< its place among `kept`
    std::string path;
    Warning warning;
  };

  std::string text{};          ///< every row, if they are formatted
  std::vector<Row> kept{};     ///< then only the first few that failed, and otherwise all
  std::size_t kept_bytes = 0;  ///< the memory that those take
  std::vector<FileWarning> warnings{};
  BatchSummary counts{};
  std::size_t bytes = 0;  ///< of the inputs, that have been read since the rows before
};

/// Appends a row's text. Many threads call it at once.
using RowFormat = std::function<void(std::string& text, const Row& row)>;

}  // namespace gridbfs::batch

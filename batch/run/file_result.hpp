#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "batch/run/fields.hpp"
#include "gridbfs/batch.hpp"
#include "kernels/core/puzzle.hpp"

namespace gridbfs::batch {

/// Kept small: many wait for their turn in the report.
struct CaseResult {
  std::int64_t answer = 0;
  int n = 0;
  std::uint32_t goal = 0;     ///< 0 if the answer has no path
  std::uint32_t message = 0;  ///< 0, or 1 more than an index into FileResult::messages
  std::uint32_t route_size = 0;
  Status status = Status::solved;
  bool replaced = false;  ///< a mismatch that --force mends
};

/// What a worker found out about one file. Its vectors are reused for later files.
struct FileResult {
  enum class State : std::uint8_t {
    untouched,  ///< the run was stopped first
    solved,
    refused,
    to_stream,  ///< too long to hold; it is solved when its turn in the report comes
  };

  struct Refusal {
    std::size_t case_number = 1;
    std::string message;
    std::optional<Location> where;
  };

  void reset() {
    state = State::untouched;
    puzzle = nullptr;
    bytes = 0;
    clear_cases();
    warnings.clear();
    warning_count = 0;
    written = write_failed = false;
  }

  void clear_cases() {
    cases.clear();
    messages.clear();
    values.clear();
    routes.clear();
  }

  /// For the newest case.
  void keep(Fields fields, core::Grid grid, std::span<const std::uint32_t> route) {
    if (fields.values) values.insert(values.end(), grid.values.begin(), grid.values.end());
    if (!fields.route) return;
    routes.insert(routes.end(), route.begin(), route.end());
    cases.back().route_size = static_cast<std::uint32_t>(route.size());
  }

  void refuse(Refusal why) {
    state = State::refused;
    refusal = std::move(why);
  }

  /// Sets the newest case's status, unless it has failed already.
  void mark(Status status, std::string message = {}, bool replaced = false) {
    CaseResult& result = cases.back();
    const bool failed = result.message != 0 && !result.replaced;
    if ((failed && status != Status::error) || (message.empty() && result.message != 0)) return;
    result.status = status;
    result.replaced = replaced;
    if (message.empty()) return;
    messages.push_back(std::move(message));
    result.message = static_cast<std::uint32_t>(messages.size());
  }

  State state = State::untouched;
  const core::Puzzle* puzzle = nullptr;
  std::size_t bytes = 0;  ///< the length of the file, if it is regular
  std::vector<CaseResult> cases;
  std::vector<std::string> messages;
  std::vector<std::uint8_t> values;   ///< of one case after another, if they are asked for
  std::vector<std::uint32_t> routes;  ///< the same
  std::vector<Warning> warnings;      ///< the first few
  std::size_t warning_count = 0;
  Refusal refusal;
  bool written = false;
  bool write_failed = false;
};

}  // namespace gridbfs::batch

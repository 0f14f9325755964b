// Differential test of every kernel against the oracles on a span of cases, in poisoned memory. The
// property test and the fuzzer share it, and differ only in where their spans come from.
#pragma once

#include <string>
#include <vector>

#include "kernels/core/puzzle.hpp"

namespace gridbfs::test {

/// A case with the oracle's result.
struct KnownCase {
  KnownCase(const core::Puzzle& puzzle, core::OwnedGrid its_grid);

  core::OwnedGrid grid;
  std::int64_t value;
  std::vector<std::uint32_t> route;  ///< the meals, or the path
};

/// The garbage that fills a kernel's scratch buffers, path buffer and stack before it runs, to
/// expose reads of uninitialized memory.
struct Poison {
  /// The repeated byte or, if `is_random`, the seed of the random bytes.
  std::uint8_t pattern = 0;
  bool is_random = false;
};

struct SpanCheck {
  std::vector<const KnownCase*> cases{};
  Poison poison{};
  bool wants_paths = true;
  /// The scalar kernels are slow, and solve each case independently. So they get only this many
  /// cases, of up to this size.
  std::size_t max_scalar_cases = 32;
  int max_scalar_n = std::numeric_limits<int>::max();
};

/// Solves the span with each kernel, and with the route finder, on each instruction set. Returns a
/// description of the first result that differs from the oracle's, or an empty string.
std::string first_difference(const core::Puzzle& puzzle, const SpanCheck& check);

}  // namespace gridbfs::test

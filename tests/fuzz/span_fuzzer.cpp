// Fuzzes the kernels: the bytes describe a span of cases, on which each must match the oracle.
//
// The first byte picks the puzzle and the second the poison. Then each six bytes add a group of
// cases: their size, family, seed and count, and the position and value of one mutation.
#include <cstdio>
#include <cstdlib>
#include <deque>

#include "kernels/catalog/catalog.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/spans.hpp"

namespace {

using namespace gridbfs;

constexpr std::size_t kGroupBytes = 6;
/// The oracles are slow, so a group repeats a few distinct cases, and a span's size is limited.
constexpr std::size_t kDistinctPerGroup = 4;
constexpr std::size_t kMaxDistinctValues = 5'000;
constexpr std::size_t kMaxValues = 35'000;

/// Most sizes are small, since small cases are quick and have the same lanes as large ones. A few
/// floors have rows of two or three words.
int size_from(const core::Puzzle& puzzle, std::uint8_t byte) {
  if (puzzle.syntax.has_path && byte >= 244 && byte < 248) return 127 + byte % 4;
  if (byte < 192) return 1 + byte % 8;
  return byte < 248 ? 9 + byte % 28 : 61 + byte % 8;
}

/// Most groups fill the lanes a few times, and some are enough for the slices of `bit-sliced`.
std::size_t count_from(std::uint8_t byte) { return byte < 240 ? 1 + byte % 48 : byte; }

const core::Family& family_from(const core::Puzzle& puzzle, int n, std::uint8_t byte) {
  const bool takes_shape = puzzle.syntax.has_path && n >= 9 && byte >= 128;
  const std::span<const core::Family> all = takes_shape ? test::floor_shapes() : puzzle.families;
  return all[byte % all.size()];
}

core::OwnedGrid make_case(const core::Puzzle& puzzle, const std::uint8_t* group, std::size_t k) {
  const int n = size_from(puzzle, group[0]);
  core::OwnedGrid grid = core::generate(family_from(puzzle, n, group[1]), n, group[2], k);
  const core::Syntax& syntax = puzzle.syntax;
  std::uint8_t& changed = grid.values[group[4] * grid.values.size() / 256];
  if (changed != syntax.marker)
    changed = syntax.min_value + group[5] % (syntax.max_value - syntax.min_value + 1);
  return grid;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const core::Puzzle& puzzle = core::puzzles()[data[0] % core::puzzles().size()];
  test::SpanCheck check{.poison = {data[1], (data[0] & 2) != 0},
                        .wants_paths = (data[0] & 4) != 0,
                        .max_scalar_cases = 2,
                        .max_scalar_n = 10};
  std::deque<test::KnownCase> known;
  std::size_t distinct_values = 0;
  std::size_t values = 0;
  for (std::size_t at = 2; at + kGroupBytes <= size; at += kGroupBytes) {
    const std::uint8_t* const group = data + at;
    const std::size_t each = puzzle.syntax.value_count(size_from(puzzle, group[0]));
    const std::size_t first = known.size();
    for (std::size_t k = 0; k < count_from(group[3]) && values + each <= kMaxValues; ++k) {
      if (k < kDistinctPerGroup && distinct_values < kMaxDistinctValues) {
        known.emplace_back(puzzle, make_case(puzzle, group, k));
        distinct_values += each;
      }
      if (known.size() == first) break;
      check.cases.push_back(&known[first + k % (known.size() - first)]);
      values += each;
    }
  }
  const std::string difference = test::first_difference(puzzle, check);
  if (difference.empty()) return 0;
  std::fputs(difference.c_str(), stderr);
  std::abort();
}

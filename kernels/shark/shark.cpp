#include "kernels/shark/shark.hpp"

#include <fmt/format.h>

#include "kernels/shark/rules.hpp"
#include "kernels/shark/rungs.hpp"
#include "kernels/shark/trace.hpp"
#include "kernels/text/number_reader.hpp"

namespace gridbfs::shark {
namespace {

using core::builds_of;
using core::scalar;

// clang-format off
constexpr std::array<core::Kernel, 9> kLadder{{
    {"copy-map",     kMaxSide,    "cells", scalar(solve_copy_map),     "nested vectors, copied for every search"},
    {"copy-flat",    kMaxSide,    "cells", scalar(solve_copy_flat),    "one flat array, copied for every search"},
    {"reset-buffer", kMaxSide,    "cells", scalar(solve_reset_buffer), "one visited buffer, cleared for every search"},
    {"epoch",        kMaxSide,    "cells", scalar(solve_epoch),        "visit stamps, never cleared"},
    {"bitset",       kMaxSide,    "cells", scalar(solve_bitset),       "one visited bit a cell"},
    {"multi-source", kMaxSide,    "cells", scalar(solve_multi_source), "one search from all edible fish to the shark"},
    {"bitboard",     kMaxBitSide, "rows",  builds_of<Bitboard>(),      "bit planes: a level is a few shifts"},
    {"lanes",        kMaxBitSide, "rows",  builds_of<Lanes>(),         "a board in each vector lane"},
    {"auto",         kMaxSide,    "rows",  builds_of<Auto>(),          "the best rung for the size, count and CPU"},
}};
// clang-format on

Verdict verify(core::Grid /*grid*/, core::AnswerView right, text::NumberReader& output) {
  const std::optional<std::int64_t> seconds = output.next();
  if (!seconds) return output.malformed("the number of seconds");
  if (*seconds == right.value) return {};
  return {Verdict::Kind::wrong,
          fmt::format("expected {} seconds, found {}", right.value, *seconds)};
}

}  // namespace

core::Puzzle puzzle() {
  return {
      .name = "shark",
      .syntax = {.max_n = kMaxSide,
                 .contest_min_n = 2,
                 .contest_max_n = 20,
                 .min_value = kWater,
                 .max_value = kLargestFish,
                 .marker = kShark,
                 .marker_name = "shark",
                 .line_name = "row",
                 .value_count = [](int n) { return static_cast<std::size_t>(n) * n; },
                 .line_values = [](int n) { return static_cast<std::size_t>(n); }},
      .kernels = kLadder,
      .families = families(),
      .verify = verify,
      .reach = reach,
      .crops = crops,
      .draw_text = draw_text,
      .draw_svg = draw_svg,
  };
}

}  // namespace gridbfs::shark

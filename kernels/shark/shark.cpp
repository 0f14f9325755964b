#include "kernels/shark/shark.hpp"

#include <fmt/format.h>

#include "kernels/text/checker.hpp"

namespace gridbfs::shark {
namespace {

constexpr auto kKernels = std::to_array<core::Kernel>({
#define GRIDBFS_SCALAR GRIDBFS_SCALAR_KERNEL
#define GRIDBFS_VECTOR GRIDBFS_VECTOR_KERNEL
#include "kernels/shark/ladder.inc"
});

constexpr core::Kernel kRouteFinder{"routes", kMaxSide, "rows", core::builds_of<FindRoutes>(), ""};

Verdict verify(core::Grid /*grid*/, core::AnswerView correct, text::NumberReader& output,
               bool /*is_last*/) {
  const std::optional<std::int64_t> seconds = output.next();
  if (!seconds) return output.malformed("the number of seconds");
  if (*seconds == correct.value) return {};
  return {Verdict::Kind::wrong,
          fmt::format("expected {} seconds, found {}", correct.value, *seconds)};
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
                 .line_values = [](int n) { return static_cast<std::size_t>(n); },
                 .has_path = false},
      .kernels = kKernels,
      .families = families(),
      .solve_reference = solve_reference,
      .verify = verify,
      .route_finder = &kRouteFinder,
      .reach = reach,
      .crops = crops,
      .draw_text = draw_text,
      .draw_svg = draw_svg,
  };
}

}  // namespace gridbfs::shark

// Validates the steps of a path, a vector of them at a time (step_check.hpp). A step is legal in
// both directions or in neither, so only its lower and its higher tile matter:
//
//     higher - lower    the direction    the lower tile's half    the higher tile's half
//     1                 right            right                    left
//     N - 1             down-left        left                     right
//     N                 down-right       right                    left
//
// A step that would wrap around the end of a row uses a half that sticks out (floor.hpp). So no
// step needs to know its row, and none depends on the step before.
#include "kernels/core/simd.hpp"
#include "kernels/text/number_scan.hpp"
#include "kernels/tiles/step_check.hpp"

namespace gridbfs::tiles {
namespace {
inline namespace GRIDBFS_ISA {

using simd::Words;

/// A divisibility test without a division. Multiplying by the odd divisor's inverse modulo 2^32
/// maps each multiple to its quotient, and so every other value to something larger.
class DivisibilityTest {
 public:
  explicit DivisibilityTest(std::uint32_t odd)
      : inverse_(odd), largest_quotient_(UINT32_MAX / odd) {
    // Each Newton iteration doubles the number of correct low bits, starting from three.
    for (int round = 0; round < 4; ++round) inverse_ *= 2 - odd * inverse_;
  }

  [[nodiscard]] simd::WordFlags divides(Words values) const {
    return simd::at_most(values * Words(inverse_), Words(largest_quotient_));
  }

 private:
  std::uint32_t inverse_;
  std::uint32_t largest_quotient_;
};

}  // namespace GRIDBFS_ISA
}  // namespace

template <core::Isa isa>
[[gnu::flatten]] bool CheckSteps<isa>::run(Floor floor, std::span<const std::uint32_t> labels) {
  const DivisibilityTest sticking_out(2 * floor.n - 1);
  const Words one(1);
  const Words n(floor.n);
  const std::size_t steps = labels.size() - 1;
  std::array<std::uint32_t, text::kLongestRun> lower_halves;
  std::array<std::uint32_t, text::kLongestRun> higher_halves;
  for (std::size_t done = 0; done < steps; done += simd::kWords) {
    const Words from = Words::load_unaligned(labels.data() + done) - one;
    const Words to = Words::load_unaligned(labels.data() + done + 1) - one;
    const Words lower = xsimd::min(from, to);
    const Words higher = xsimd::max(from, to);
    const Words step = higher - lower;
    const Words leads_left = simd::keep(step == n - one, one);
    const Words lower_half = lower + lower + one - leads_left;
    const Words higher_half = higher + higher + leads_left;
    lower_half.store_unaligned(lower_halves.data() + done);
    higher_half.store_unaligned(higher_halves.data() + done);

    const simd::WordFlags near = (step == one) | (step == n - one) | (step == n);
    const simd::WordFlags inside = simd::at_most(higher, Words(floor.tiles() - 1));
    const simd::WordFlags cut_off =
        sticking_out.divides(lower_half) | sticking_out.divides(higher_half);
    const std::uint32_t touching = simd::mask_of(near & inside) & ~simd::mask_of(cut_off);
    if (touching != simd::kEveryWord && done + std::countr_one(touching) < steps) return false;
  }

  std::uint8_t differences = 0;
#pragma GCC unroll 4
  for (std::size_t k = 0; k < steps; ++k)
    differences |= floor.halves[lower_halves[k]] ^ floor.halves[higher_halves[k]];
  return differences == 0;
}

template struct CheckSteps<simd::kIsa>;

}  // namespace gridbfs::tiles

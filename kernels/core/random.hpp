// The random numbers of generated inputs.
#pragma once

#include <cstdint>

namespace gridbfs::core {

/// The SplitMix64 generator. The standard distributions differ between libraries, and generated
/// datasets must be the same bytes on every platform and in every release.
class Random {
 public:
  /// Each (seed, stream) pair has its own sequence, so case k does not depend on the ones before.
  Random(std::uint64_t seed, std::uint64_t stream) : state_(mix(mix(seed) + stream)) {}

  std::uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15); }

  /// Returns a number in [0, bound), with a bias below bound / 2^32.
  int below(int bound) {
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
  }

  /// Returns a number in [low, high].
  std::uint8_t value(int low, int high) {
    return static_cast<std::uint8_t>(low + below(high - low + 1));
  }

 private:
  static constexpr std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace gridbfs::core

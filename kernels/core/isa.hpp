// Runtime CPU dispatch: the instruction sets that the SIMD sources are built for, and the choice
// among them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace gridbfs::core {

enum class Isa : std::uint8_t { sse2, avx2, avx512, neon };

inline constexpr std::array<std::string_view, 4> kIsaNames{"sse2", "avx2", "avx512", "neon"};

/// The builds are listed narrowest first. cmake/VectorBuilds.cmake holds the compiler flags of
/// each.
#if defined(__x86_64__)
inline constexpr std::array kBuiltIsas{Isa::sse2, Isa::avx2, Isa::avx512};
#else
inline constexpr std::array kBuiltIsas{Isa::neon};
#endif

constexpr std::size_t index_of(Isa isa) { return static_cast<std::size_t>(isa); }
constexpr std::string_view name_of(Isa isa) { return kIsaNames[index_of(isa)]; }

/// Returns the builds that this CPU can run, narrowest first.
const std::vector<Isa>& usable_isas();

/// Returns the named build, or the best one for an empty name. Throws std::invalid_argument.
Isa choose_isa(std::string_view name = {});

/// One function for each instruction set, indexed by `index_of`.
template <class Function>
using Builds = std::array<Function*, kIsaNames.size()>;

/// Returns every build of `Body<isa>::run`, which a vector source defines.
template <template <Isa> class Body>
constexpr auto builds_of() {
  Builds<decltype(Body<kBuiltIsas[0]>::run)> builds{};
  [&]<std::size_t... k>(std::index_sequence<k...>) {
    ((builds[index_of(kBuiltIsas[k])] = &Body<kBuiltIsas[k]>::run), ...);
  }(std::make_index_sequence<kBuiltIsas.size()>{});
  return builds;
}

}  // namespace gridbfs::core

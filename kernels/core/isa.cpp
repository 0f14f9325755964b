#include "kernels/core/isa.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gridbfs::core {
namespace {

// xsimd's own detection (through 13.2) ignores whether the OS saves the wide registers.
bool cpu_supports(Isa isa) {
#if defined(__x86_64__)
  __builtin_cpu_init();  // a caller's static initializer may get here before libgcc's has run
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return isa == Isa::sse2 || (avx2 && (isa == Isa::avx2 || avx512));
#else
  return isa == Isa::neon;
#endif
}

}  // namespace

const std::vector<Isa>& usable_isas() {
  static const std::vector<Isa> usable = [] {
    std::vector<Isa> isas;
    std::ranges::copy_if(kBuiltIsas, std::back_inserter(isas), cpu_supports);
    return isas;
  }();
  return usable;
}

Isa choose_isa(std::string_view name) {
  if (name.empty() || name == "auto") return usable_isas().back();
  std::vector<std::string_view> names;
  for (const Isa isa : usable_isas()) {
    if (name_of(isa) == name) return isa;
    names.push_back(name_of(isa));
  }
  throw std::invalid_argument(
      fmt::format("this CPU has no instruction set '{}'; it has {}", name, fmt::join(names, ", ")));
}

}  // namespace gridbfs::core

// A kernel to be timed: a built-in kernel on one instruction set, or a plugin.
#pragma once

#include "batch/timing/plugin.hpp"

namespace gridbfs::batch::compare {

/// The work counters, each with its key in reports.
inline constexpr std::array kCounters{std::pair("allocations", &core::Work::allocations),
                                      std::pair("bytes_copied", &core::Work::bytes_copied),
                                      std::pair("bytes_cleared", &core::Work::bytes_cleared),
                                      std::pair("visited", &core::Work::visited)};

/// A candidate has to be left out of a comparison; `what()` gives the reason.
struct CannotTime : RunError {
  using RunError::RunError;
};

/// A candidate is left out because it exceeds a time limit.
struct TooSlow : CannotTime {
  using CannotTime::CannotTime;
};

/// Two built-in kernels gave different answers; `what()` names them and the file.
struct Disagreement : RunError {
  using RunError::RunError;
};

struct Candidate {
  [[nodiscard]] bool is_plugin() const { return plugin != nullptr; }
  /// Returns the unit of the kernel's `visited` counter. A plugin has no counters.
  [[nodiscard]] std::string_view visited_unit() const {
    return builtin != nullptr ? builtin->unit : "";
  }
  /// Throws CannotTime if the data exceeds the kernel's size limit.
  void require_fit(const Dataset& dataset) const {
    if (max_n < dataset.largest_n())
      throw CannotTime("it takes N up to {}, and the data has N={}", max_n, dataset.largest_n());
  }

  std::string name;
  std::string kernel_name;      ///< without its instruction set
  std::string_view isa_name{};  ///< or "scalar", or "plugin"
  int max_n = 0;
  bool prefers_many_cases =
      false;  ///< The kernel is faster per case on a whole span than on a few cases.
  const core::Kernel* builtin = nullptr;
  core::Isa isa{};
  Plugin* plugin = nullptr;  ///< not const, since it records its first error
};

/// With `names_isa`, a vector kernel's name includes the instruction set, as in "lanes/avx2".
inline Candidate candidate_of(const core::Kernel& kernel, core::Isa isa, bool names_isa = false) {
  const bool is_vector = kernel.is_vector();
  const std::string_view isa_name = is_vector ? name_of(isa) : "scalar";
  std::string name(kernel.name);
  if (names_isa && is_vector) name += fmt::format("/{}", isa_name);
  return {name, std::string(kernel.name), isa_name, kernel.max_n, is_vector, &kernel, isa};
}

inline Candidate candidate_of(Plugin& plugin, const core::Puzzle& puzzle) {
  const bool takes_many = plugin.capabilities.many_at_once != 0 && puzzle.name == "shark";
  return {plugin.name, plugin.name, "plugin",           plugin.max_n(puzzle),
          takes_many,  nullptr,     core::choose_isa(), &plugin};
}

}  // namespace gridbfs::batch::compare

// Whatever can be timed: one build of a rung, or a plugin.
#pragma once

#include "batch/timing/plugin.hpp"

namespace gridbfs::batch::compare {

/// The counters of work that results give, each with its key.
inline constexpr std::array kCounters{std::pair("allocations", &core::Work::allocations),
                                      std::pair("bytes_copied", &core::Work::bytes_copied),
                                      std::pair("bytes_cleared", &core::Work::bytes_cleared),
                                      std::pair("visited", &core::Work::visited)};

/// A candidate has to be left out of a comparison; `what()` gives the reason.
struct CannotTime : RunError {
  using RunError::RunError;
};

/// That reason is the candidate's own slowness.
struct TooSlow : CannotTime {
  using CannotTime::CannotTime;
};

/// Two rungs gave different answers; `what()` names them and the file.
struct Disagreement : RunError {
  using RunError::RunError;
};

struct Candidate {
  [[nodiscard]] bool is_plugin() const { return plugin != nullptr; }
  /// Throws CannotTime if the data is past its size limit.
  void require_fit(const Dataset& dataset) const {
    if (max_n < dataset.largest_n())
      throw CannotTime("it takes N up to {}, and the data has N={}", max_n, dataset.largest_n());
  }

  std::string name;
  std::string kernel_name;      ///< without its instruction set
  std::string_view isa_name{};  ///< or "scalar", or "plugin"
  int max_n = 0;
  bool fills_lanes = false;  ///< It is faster on a whole span than on a few cases.
  const core::Kernel* rung = nullptr;
  core::Isa isa{};
  Plugin* plugin = nullptr;  ///< It keeps its first fault.
};

/// The name of the instruction set is part of a vector kernel's name if `names_isa`.
inline Candidate candidate_of(const core::Kernel& kernel, core::Isa isa, bool names_isa = false) {
  std::string name(kernel.name);
  if (names_isa && kernel.is_vector()) (name += '/') += name_of(isa);
  return {name,         std::string(kernel.name), kernel.is_vector() ? name_of(isa) : "scalar",
          kernel.max_n, kernel.is_vector(),       &kernel,
          isa};
}

inline Candidate candidate_of(Plugin& plugin, const core::Puzzle& puzzle) {
  const bool takes_many = plugin.offers.many_at_once != 0 && puzzle.name == "shark";
  return {plugin.name, plugin.name, "plugin",           plugin.max_n(puzzle),
          takes_many,  nullptr,     core::choose_isa(), &plugin};
}

}  // namespace gridbfs::batch::compare

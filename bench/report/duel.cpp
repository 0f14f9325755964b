#include "bench/report/duel.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "batch/compare/statistics.hpp"
#include "batch/report/quantities.hpp"

namespace gridbfs::bench {
namespace {

/// The same source can time a tenth apart in two builds, as the linker places it differently.
bool is_clear_loss(const compare::Ratio& ratio) { return ratio.median < 0.85 && ratio.high < 1; }

}  // namespace

void Duel::add(const Results& older, const Results& newer) {
  for (const std::string& name : older.names()) {
    if (!newer.has(name)) continue;
    turns_[name].older.push_back(older.seconds(name));
    turns_[name].newer.push_back(newer.seconds(name));
  }
}

std::vector<std::string> Duel::losses() const {
  std::vector<std::string> lost;
  for (const auto& [name, turns] : turns_) {
    if (is_clear_loss(compare::speedup(turns.older, turns.newer))) lost.push_back(name);
  }
  return lost;
}

std::string Duel::table() const {
  if (turns_.empty()) throw std::runtime_error("the two builds have no benchmark in common");
  std::string lines =
      fmt::format("{:48}{:>10}{:>10}{:>10}  range\n", "a case", "before", "now", "speed-up");
  for (const auto& [name, turns] : turns_) {
    const compare::Ratio ratio = compare::speedup(turns.older, turns.newer);
    lines += fmt::format("{:48}{:>10}{:>10}{:>9}×  {} to {}{}\n", name,
                         report::duration(compare::median(turns.older)),
                         report::duration(compare::median(turns.newer)),
                         report::rounded(ratio.median), report::rounded(ratio.low),
                         report::rounded(ratio.high), is_clear_loss(ratio) ? "  a clear loss" : "");
  }
  return lines + fmt::format("{} of {} lost clearly.\n", losses().size(),
                             text::counted(turns_.size(), "benchmark"));
}

}  // namespace gridbfs::bench

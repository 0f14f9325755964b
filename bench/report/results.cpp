#include "bench/report/results.hpp"

#include <ranges>
#include <sstream>

#include "batch/timing/statistics.hpp"

namespace gridbfs::bench {
namespace {

/// Returns the median of the turns' ratios, and their range.
batch::compare::Ratio speedup(const std::vector<double>& older, const std::vector<double>& newer) {
  std::vector<double> ratios(older.size());
  std::ranges::transform(older, newer, ratios.begin(), std::divides());
  return {batch::compare::median(ratios), std::ranges::min(ratios), std::ranges::max(ratios)};
}

/// The same source can time a tenth apart in two builds, as the linker places it differently.
bool is_clear_loss(const batch::compare::Ratio& ratio) {
  return ratio.value < 0.85 && ratio.high < 1;
}

}  // namespace

Results::Results(std::string json) {
  // A counter that is always 0 has NaN for its coefficient of variation, which is not JSON.
  for (const std::string_view nan : {": NaN", ": -NaN"}) {
    for (std::size_t at = 0; (at = json.find(nan, at)) != json.npos;)
      json.replace(at, nan.size(), ": null");
  }
  const auto run = nlohmann::json::parse(json);
  for (const char* key : {"date", "cpu", "isa", "compiler", "num_cpus"}) {
    if (run.at("context").contains(key)) context_[key] = run["context"][key];
  }
  for (nlohmann::json one : run.at("benchmarks")) {
    // A repetition, the fastest that was recorded, or the median that older results keep.
    const std::string kind = one.value("aggregate_name", "min");
    if (one.value("error_occurred", false) || (kind != "min" && kind != "median")) continue;
    const std::string name = one.at("run_name");
    nlohmann::json& best =
        rows_[name.substr(0, std::min(name.find("/repeats:"), name.find("/real_time")))];
    if (!best.is_null() && best.at("real_time") <= one.at("real_time")) continue;
    for (const char* key : {"family_index", "per_family_instance_index", "repetition_index"})
      one.erase(key);
    one.update({{"name", fmt::format("{}_{}", name, kind)},
                {"run_type", "aggregate"},
                {"aggregate_name", kind},
                {"aggregate_unit", "time"}});
    best = std::move(one);
  }
}

void Results::add_counts(const std::string& lines) {
  std::istringstream fields(lines);
  std::string puzzle;
  std::string family;
  std::string rung;
  for (double instructions = 0, misses = 0;
       fields >> puzzle >> family >> rung >> instructions >> misses;) {
    rows_.at(counted_kernel(core::puzzle_named(puzzle), family, rung))
        .update({{"instructions", instructions}, {"mispredictions", misses}});
  }
  if (!fields.eof()) throw std::runtime_error("a line of the counts is malformed");
}

std::string Results::to_json() const {
  std::string lines;
  for (const auto& [name, one] : rows_) lines += (lines.empty() ? "" : ",\n") + one.dump();
  return fmt::format("{{\"context\":{},\n\"benchmarks\":[\n{}\n]}}\n", context_.dump(), lines);
}

const nlohmann::json& Results::row(const std::string& name) const {
  if (!has(name)) throw std::runtime_error("the run has no time for " + name);
  return rows_.at(name);
}

double Results::seconds(const std::string& name) const {
  return 1e-9 * counter(name, "real_time") / counter(name, "cases");
}

double Results::counter(const std::string& name, const std::string& key) const {
  return row(name).at(key);
}

std::string Results::kernel(const core::Puzzle& puzzle, std::string_view family,
                            std::string_view kernel, int n, std::string_view isa) const {
  if (n == 0) n = puzzle.syntax.contest_max_n;
  const std::string start = fmt::format("kernel/{}/{}/{}/{}/", puzzle.name, family, n, kernel);
  if (has(start + "scalar")) return start + "scalar";
  return start + (isa.empty() ? context("isa") : std::string(isa));
}

std::vector<std::string> Results::names() const {
  const auto keys = std::views::keys(rows_);
  return {keys.begin(), keys.end()};
}

void Duel::add(const Results& older, const Results& newer) {
  for (const std::string& name : older.names()) {
    if (!newer.has(name)) continue;
    if (older.counter(name, "cases") != newer.counter(name, "cases")) {
      with_other_cases_.insert(name);
      continue;
    }
    turns_[name].older.push_back(older.seconds(name));
    turns_[name].newer.push_back(newer.seconds(name));
  }
}

std::vector<std::string> Duel::losses() const {
  std::vector<std::string> lost;
  for (const auto& [name, turns] : turns_) {
    if (is_clear_loss(speedup(turns.older, turns.newer))) lost.push_back(name);
  }
  return lost;
}

std::string Duel::table() const {
  if (turns_.empty()) throw std::runtime_error("the two builds have no benchmark in common");
  Table table = Table::of({"a case", "before", "now", "speed-up", "range", ""});
  for (const auto& [name, turns] : turns_) {
    const batch::compare::Ratio ratio = speedup(turns.older, turns.newer);
    table.add({name, duration(batch::compare::median(turns.older)),
               duration(batch::compare::median(turns.newer)), times(ratio.value),
               rounded(ratio.low) + " to " + rounded(ratio.high),
               is_clear_loss(ratio) ? "a clear loss" : ""});
  }
  std::string out = table.text();
  for (const std::string& name : with_other_cases_)
    out += name + " is left out, since the builds time different cases.\n";
  return out + fmt::format("{} of {} lost clearly.\n", losses().size(),
                           text::counted(turns_.size(), "benchmark"));
}

}  // namespace gridbfs::bench

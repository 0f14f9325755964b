#include "bench/report/results.hpp"

#include <ranges>
#include <sstream>

#include "batch/timing/statistics.hpp"

namespace gridbfs::bench {
namespace {

/// Returns the median of the rounds' ratios, and their range.
batch::compare::Ratio speedup(const std::vector<double>& older, const std::vector<double>& newer) {
  std::vector<double> ratios(older.size());
  std::ranges::transform(older, newer, ratios.begin(), std::divides());
  return {batch::compare::median(ratios), std::ranges::min(ratios), std::ranges::max(ratios)};
}

/// The threshold allows for code layout, which alone can change a time by 10% between builds.
bool is_regression(const batch::compare::Ratio& ratio) {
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
  for (nlohmann::json entry : run.at("benchmarks")) {
    // Accept a single repetition, a stored minimum, or the median that older result files hold.
    const std::string kind = entry.value("aggregate_name", "min");
    if (entry.value("error_occurred", false) || (kind != "min" && kind != "median")) continue;
    const std::string name = entry.at("run_name");
    nlohmann::json& best =
        rows_[name.substr(0, std::min(name.find("/repeats:"), name.find("/real_time")))];
    if (!best.is_null() && best.at("real_time") <= entry.at("real_time")) continue;
    for (const char* key : {"family_index", "per_family_instance_index", "repetition_index"})
      entry.erase(key);
    entry.update({{"name", fmt::format("{}_{}", name, kind)},
                  {"run_type", "aggregate"},
                  {"aggregate_name", kind},
                  {"aggregate_unit", "time"}});
    best = std::move(entry);
  }
}

void Results::update(const Results& later) {
  for (const char* key : {"cpu", "isa", "compiler"}) {
    if (context(key) != later.context(key))
      throw RunError("the recorded results are for {}, not {}; record them all with ./dev bench",
                     context(key), later.context(key));
  }
  for (const auto& [name, entry] : later.rows_) rows_[name].update(entry);
}

void Results::add_counts(const std::string& lines) {
  std::istringstream fields(lines);
  std::string puzzle;
  std::string family;
  std::string kernel_name;
  for (double instructions = 0, misses = 0;
       fields >> puzzle >> family >> kernel_name >> instructions >> misses;) {
    rows_.at(counted_kernel(core::puzzle_named(puzzle), family, kernel_name))
        .update({{"instructions", instructions}, {"mispredictions", misses}});
  }
  if (!fields.eof()) throw std::runtime_error("a line of the counts is malformed");
}

std::string Results::to_json() const {
  std::string lines;
  for (const auto& [name, entry] : rows_) lines += (lines.empty() ? "" : ",\n") + entry.dump();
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

void BuildComparison::add(const Results& older, const Results& newer) {
  for (const std::string& name : older.names()) {
    if (!newer.has(name)) continue;
    if (older.counter(name, "cases") != newer.counter(name, "cases")) {
      with_other_cases_.insert(name);
      continue;
    }
    samples_[name].older.push_back(older.seconds(name));
    samples_[name].newer.push_back(newer.seconds(name));
  }
}

std::vector<std::string> BuildComparison::regressions() const {
  std::vector<std::string> names;
  for (const auto& [name, samples] : samples_) {
    if (is_regression(speedup(samples.older, samples.newer))) names.push_back(name);
  }
  return names;
}

std::string BuildComparison::table() const {
  if (samples_.empty()) throw std::runtime_error("the two builds have no benchmark in common");
  Table table = Table::of({"time per case", "before", "now", "speed-up", "range", ""});
  for (const auto& [name, samples] : samples_) {
    const batch::compare::Ratio ratio = speedup(samples.older, samples.newer);
    table.add({name, duration(batch::compare::median(samples.older)),
               duration(batch::compare::median(samples.newer)), times(ratio.value),
               rounded(ratio.low) + " to " + rounded(ratio.high),
               is_regression(ratio) ? "regression" : ""});
  }
  std::string out = table.text();
  for (const std::string& name : with_other_cases_)
    out += name + " is left out, since the builds time different cases.\n";
  return out + fmt::format("{} of {} regressed.\n", regressions().size(),
                           text::counted(samples_.size(), "benchmark"));
}

}  // namespace gridbfs::bench

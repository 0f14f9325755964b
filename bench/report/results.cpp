#include "bench/report/results.hpp"

#include <regex>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>

#include "kernels/catalog.hpp"
#include "kernels/text/words.hpp"

namespace gridbfs::bench {
namespace {

/// Ratios move by up to a fifth between runs on a shared machine.
constexpr double kClearlyBelow = 0.7;

}  // namespace

Results::Results(const std::string& json) {
  // A counter that is always 0 has NaN for its coefficient of variation, which is not JSON.
  const auto run = nlohmann::json::parse(std::regex_replace(json, std::regex(": -?NaN"), ": null"));
  for (const char* key : {"date", "cpu", "isa", "compiler", "num_cpus"}) {
    if (run.at("context").contains(key)) context_[key] = run["context"][key];
  }
  for (nlohmann::json one : run.at("benchmarks")) {
    if (one.value("aggregate_name", "") != "median") continue;
    for (const char* key : {"family_index", "per_family_instance_index"}) one.erase(key);
    const std::string name = one.at("run_name");
    rows_[name.substr(0, name.find("/real_time"))] = one;
  }
}

std::string Results::to_json() const {
  std::string lines;
  for (const auto& [name, one] : rows_) lines += (lines.empty() ? "" : ",\n") + one.dump();
  return fmt::format("{{\"context\":{},\n\"benchmarks\":[\n{}\n]}}\n", context_.dump(), lines);
}

const nlohmann::json& Results::row(const std::string& name) const {
  if (!has(name)) throw std::runtime_error("the run has no median for " + name);
  return rows_.at(name);
}

double Results::seconds(const std::string& name) const {
  return 1e-9 * counter(name, "real_time") / counter(name, "cases");
}

double Results::counter(const std::string& name, const std::string& key) const {
  return row(name).at(key);
}

std::string Results::kernel(std::string_view puzzle, std::string_view family, int n,
                            std::string_view kernel, std::string_view isa) const {
  const std::string start = fmt::format("kernel/{}/{}/{}/{}/", puzzle, family, n, kernel);
  if (has(start + "scalar")) return start + "scalar";
  return start + (isa.empty() ? context("isa") : std::string(isa));
}

std::map<std::string, double> Results::speedups() const {
  std::map<std::string, double> all;
  for (const auto& [name, one] : rows_) {
    std::vector<std::string> parts;
    std::istringstream path(name);
    for (std::string part; std::getline(path, part, '/');) parts.push_back(part);
    if (parts.front() != "kernel") continue;
    const std::string baseline = kernel(parts.at(1), parts.at(2), std::stoi(parts.at(3)),
                                        core::puzzle_named(parts[1]).baseline().name);
    if (has(baseline) && name != baseline) all[name] = seconds(baseline) / seconds(name);
  }
  return all;
}

std::vector<std::string> regressions(const Results& committed, const Results& fresh) {
  const std::map<std::string, double> before = committed.speedups();
  std::vector<std::string> fallen;
  bool any_shared = false;
  for (const auto& [name, now] : fresh.speedups()) {
    if (!before.contains(name)) continue;
    any_shared = true;
    if (now >= kClearlyBelow * before.at(name)) continue;
    fallen.push_back(fmt::format("{}: {}× over its baseline, down from {}×", name,
                                 text::rounded(now), text::rounded(before.at(name))));
  }
  if (!any_shared) throw std::runtime_error("the two runs have no rung and baseline in common");
  return fallen;
}

}  // namespace gridbfs::bench

// The results of `compare` as programs read them, in JSON and in CSV.
#include <thread>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

#include "batch/report/rows.hpp"
#include "batch/timing_report/render.hpp"
#include "gridbfs/gridbfs.hpp"

namespace gridbfs::batch::compare {
namespace {

using Json = nlohmann::ordered_json;

Json context() {
  return {{"date", fmt::format("{:%FT%T}+00:00", fmt::gmtime(std::time(nullptr)))},
          {"executable", "gridbfs"},
          {"num_cpus", std::thread::hardware_concurrency()},
          {"caches", Json::array()},
          {"cpu", cpu_name()},
          {"gridbfs_version", version()}};
}

void add_simulated(Json& row, const Timing& timing) {
  if (!timing.simulated) return;
  const SimulatedCounts& counts = *timing.simulated;
  for (const auto& [key, count] : kSimulatedCounters)
    row[key] = counts.failure.empty() ? Json(counts.*count) : Json();
}

/// An iteration is one case.
void add_repetitions(Json& rows, const Comparison& comparison, const Timing& timing,
                     std::size_t family) {
  const std::string name = comparison.dataset->name('/', "") + '/' + timing.candidate.name;
  for (std::size_t k = 0; k < timing.samples.size(); ++k) {
    const Sample& sample = timing.samples[k];
    rows.push_back({{"name", name},
                    {"family_index", family},
                    {"per_family_instance_index", 0},
                    {"run_name", name},
                    {"run_type", "iteration"},
                    {"repetitions", timing.samples.size()},
                    {"repetition_index", k},
                    {"threads", 1},
                    {"iterations", std::llround(sample.cases)},
                    {"real_time", 1e9 * sample.wall_seconds / sample.cases},
                    {"cpu_time", 1e9 * sample.case_seconds()},
                    {"time_unit", "ns"}});
    for (const auto& [key, count] : kCounters)
      rows.back()[key] = timing.work ? Json(per_case(timing, *timing.work.*count)) : Json();
    add_simulated(rows.back(), timing);
  }
}

Json summary_of(const Comparison& comparison) {
  Json ranking = Json::array();
  for (const Timing& timing : comparison.ranking) {
    ranking.push_back({{"kernel", timing.candidate.kernel_name},
                       {"isa", timing.candidate.isa_name},
                       {"median_ns", 1e9 * timing.case_seconds},
                       {"spread", spread(timing.seconds())},
                       {"speedup", timing.speedup.value},
                       {"speedup_low", timing.speedup.low},
                       {"speedup_high", timing.speedup.high},
                       {"confidence", timing.speedup.confidence},
                       {"tie", timing.speedup.is_tie()},
                       {"ties_with_best", timing.ties_with_best},
                       {"visited_unit", timing.unit},
                       {"standing", to_string(timing.speedup.standing())}});
    add_simulated(ranking.back(), timing);
    if (timing.simulated && !timing.simulated->failure.empty())
      ranking.back()["not_counted"] = timing.simulated->failure;
  }
  Json left_out = Json::array();
  for (const LeftOut& kernel : comparison.left_out) {
    left_out.push_back({{"kernel", kernel.name}, {"reason", kernel.reason}});
  }
  const Dataset& dataset = *comparison.dataset;
  Json summary{{"puzzle", dataset.puzzle->name},
               {"files", dataset.files},
               {"cases", dataset.cases},
               {"timed_cases", comparison.timed_cases},
               {"min_n", comparison.min_n},
               {"median_n", comparison.median_n},
               {"max_n", comparison.max_n},
               {"reach", comparison.reach},
               {"read_ns", 1e9 * comparison.read_seconds},
               {"parse_ns", 1e9 * comparison.parse_seconds},
               {"solve_ns", 1e9 * comparison.solve_seconds},
               {"format_ns", 1e9 * comparison.format_seconds},
               {"baseline", comparison.baseline},
               {"ranking", ranking},
               {"left_out", left_out},
               {"warnings", comparison.warnings}};
  for (const SlowCase& slow : comparison.slowest) {
    Json times;
    for (const auto& [kernel, seconds] : slow.by_kernel) times[kernel] = 1e9 * seconds;
    summary["slowest"].push_back({{"path", slow.origin.path},
                                  {"case", slow.origin.case_number},
                                  {"n", slow.n},
                                  {"times_ns", times}});
  }
  if (!dataset.is_column()) return summary;
  if (dataset.is_generated()) summary["family"] = dataset.family->name;
  if (dataset.size != 0) summary["n"] = dataset.size;
  summary["winner"] =
      comparison.winner() != nullptr ? Json(comparison.winner()->candidate.name) : Json();
  return summary;
}

std::string field(std::string_view text) { return report::field(report::Format::csv, text); }

std::string counters(const Timing& timing) {
  std::string out;
  for (const auto& [key, count] : kCounters)
    out += timing.work ? fmt::format("{:.1f},", per_case(timing, *timing.work.*count)) : ",";
  return out += timing.unit;
}

/// Returns the three last fields of a row, which a kernel that was left out has too.
std::string simulated_fields(const std::optional<SimulatedCounts>& counts) {
  if (!counts || !counts->failure.empty()) return ",,,";
  return fmt::format(",{:.1f},{:.1f},{:.1f}", counts->instructions, counts->mispredictions,
                     counts->cache_misses);
}

}  // namespace

std::string render_json(Comparisons comparisons) {
  Json rows = Json::array();
  Json summaries = Json::array();
  std::size_t family = 0;
  for (const Comparison& comparison : comparisons) {
    for (const Timing& timing : comparison.ranking)
      add_repetitions(rows, comparison, timing, family++);
    summaries.push_back(summary_of(comparison));
  }
  const Json document{{"context", context()}, {"benchmarks", rows}, {"gridbfs", summaries}};
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string render_csv(Comparisons comparisons) {
  const bool is_survey = !comparisons.empty() && comparisons.front().dataset->is_column();
  const bool has_sizes = is_survey && comparisons.front().dataset->size != 0;
  const bool has_counts = std::ranges::any_of(comparisons, &Comparison::is_simulated);
  std::string out = fmt::format(
      "puzzle,kernel,isa,cases,median_ns,spread,baseline,speedup,speedup_low,speedup_high,tie,"
      "allocations,bytes_copied,bytes_cleared,visited,visited_unit,left_out{}{}{}\n",
      is_survey ? ",family,winner" : "", has_sizes ? ",n" : "",
      has_counts ? ",instructions,mispredictions,cache_misses" : "");
  for (const Comparison& comparison : comparisons) {
    const Dataset& dataset = *comparison.dataset;
    const auto ending = [&](bool wins, const std::optional<SimulatedCounts>& counts) {
      std::string fields = is_survey ? fmt::format(",{},{}", dataset.family_name(), wins) : "";
      if (has_sizes) fields += fmt::format(",{}", dataset.size);
      if (has_counts) fields += simulated_fields(counts);
      return fields + '\n';
    };
    for (const Timing& timing : comparison.ranking) {
      const Ratio& ratio = timing.speedup;
      out += fmt::format(
          "{},{},{},{},{:.1f},{:.4f},{},{:.4g},{:.4g},{:.4g},{},{},{}", dataset.puzzle->name,
          field(timing.candidate.kernel_name), timing.candidate.isa_name, comparison.timed_cases,
          1e9 * timing.case_seconds, spread(timing.seconds()), field(comparison.baseline),
          ratio.value, ratio.low, ratio.high, ratio.is_tie(), counters(timing),
          ending(&timing == comparison.winner(), timing.simulated));
    }
    for (const LeftOut& kernel : comparison.left_out) {
      out += fmt::format("{},{},,,,,,,,,,,,,,,{}{}", dataset.puzzle->name, field(kernel.name),
                         field(kernel.reason), ending(false, {}));
    }
  }
  return out;
}

}  // namespace gridbfs::batch::compare

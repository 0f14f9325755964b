// The results of `compare` as programs read them, in JSON and in CSV.
#include <thread>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

#include "batch/report/rows.hpp"
#include "batch/system/machine.hpp"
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

/// The documented values of the key "standing", in the order of the enum Standing.
constexpr std::array kStandingValues{"ahead", "level", "behind", "cannot tell"};

/// Adds a key for each counter. Its value is null if the kernel was not counted.
void add_counts(Json& row, const Timing& timing, const auto& counters) {
  for (const auto& [key, counter] : counters) {
    const std::optional<double> count = timing.count(counter);
    row[key] = count ? Json(*count) : Json();
  }
}

/// Adds a Google Benchmark row for each repetition. An iteration is one case.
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
    add_counts(rows.back(), timing, kCounters);
    if (timing.simulated) add_counts(rows.back(), timing, kSimulatedCounters);
  }
}

Json ranking_row(const Comparison& comparison, const Timing& timing) {
  Json row{{"kernel", timing.candidate.kernel_name},
           {"isa", timing.candidate.isa_name},
           {"mean_ns", 1e9 * timing.case_seconds},
           {"spread", spread(timing.seconds())},
           {"speedup", timing.speedup.value},
           {"speedup_low", timing.speedup.low},
           {"speedup_high", timing.speedup.high},
           {"confidence", timing.speedup.confidence},
           {"tie", timing.speedup.is_tie()},
           {"ties_with_best", timing.ties_with_best},
           {"visited_unit", timing.candidate.visited_unit()},
           {"standing", kStandingValues[static_cast<std::size_t>(timing.speedup.standing())]}};
  if (!comparison.dataset->is_generated()) row["batch_speedup"] = comparison.batch_speedup(timing);
  if (!timing.simulated) return row;
  add_counts(row, timing, std::span(kCounters).first(1));
  add_counts(row, timing, kSimulatedCounters);
  if (!timing.simulated->failure.empty()) row["not_counted"] = timing.simulated->failure;
  return row;
}

Json summary_of(const Comparison& comparison) {
  Json ranking = Json::array();
  for (const Timing& timing : comparison.ranking)
    ranking.push_back(ranking_row(comparison, timing));
  Json left_out = Json::array();
  for (const LeftOut& kernel : comparison.left_out)
    left_out.push_back({{"kernel", kernel.name}, {"reason", kernel.reason}});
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
  if (!dataset.is_table_column()) return summary;
  if (dataset.is_generated()) summary["family"] = dataset.family->name;
  if (dataset.size != 0) summary["n"] = dataset.size;
  summary["winner"] =
      comparison.winner() != nullptr ? Json(comparison.winner()->candidate.name) : Json();
  return summary;
}

/// Returns the keys of the CSV's columns.
std::vector<std::string> csv_keys(Comparisons comparisons) {
  std::string keys =
      "puzzle,kernel,isa,cases,mean_ns,spread,baseline,speedup,speedup_low,speedup_high,tie,"
      "allocations,bytes_copied,bytes_cleared,visited,visited_unit,left_out";
  if (uses_tables(comparisons)) keys += ",family,winner";
  if (uses_tables(comparisons) && comparisons.front().dataset->size != 0) keys += ",n";
  if (std::ranges::any_of(comparisons, &Comparison::is_simulated))
    keys += ",instructions,mispredictions,cache_misses";
  if (!comparisons.empty() && !comparisons.front().dataset->is_generated())
    keys += ",batch_speedup";
  return text::split(keys, ',');
}

/// A key that the row lacks gives an empty field.
std::string csv_field(const Json& row, const std::string& key) {
  const Json value = row.value(key, Json());
  if (value.is_null()) return {};
  if (value.is_string()) return report::field(report::Format::csv, value.get<std::string>());
  if (!value.is_number_float()) return value.dump();
  if (key.find("speedup") != key.npos) return fmt::format("{:.4g}", value.get<double>());
  return fmt::format("{:.{}f}", value.get<double>(), key == "spread" ? 4 : 1);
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

// A CSV row is a row of the JSON ranking, with the keys that JSON has elsewhere.
std::string render_csv(Comparisons comparisons) {
  const std::vector<std::string> keys = csv_keys(comparisons);
  std::string out = fmt::format("{}\n", fmt::join(keys, ","));
  for (const Comparison& comparison : comparisons) {
    const Json summary = summary_of(comparison);
    const auto add_row = [&](Json row, bool is_winner) {
      for (const char* key : {"puzzle", "family", "n"}) row[key] = summary.value(key, Json());
      row["winner"] = is_winner;
      for (const std::string& key : keys) out += csv_field(row, key) + ',';
      out.back() = '\n';
    };
    for (const Timing& timing : comparison.ranking) {
      Json row = ranking_row(comparison, timing);
      row.update({{"cases", comparison.timed_cases}, {"baseline", comparison.baseline}});
      add_counts(row, timing, kCounters);
      add_row(row, &timing == comparison.winner());
    }
    for (const LeftOut& kernel : comparison.left_out)
      add_row({{"kernel", kernel.name}, {"left_out", kernel.reason}}, false);
  }
  return out;
}

}  // namespace gridbfs::batch::compare

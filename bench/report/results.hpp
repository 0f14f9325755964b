// Turns benchmark results into the manual's tables and charts, and compares two builds.
#pragma once

#include <map>
#include <set>

#include <nlohmann/json.hpp>

#include "batch/report/table.hpp"
#include "kernels/catalog/catalog.hpp"
#include "kernels/core/errors.hpp"

namespace gridbfs::bench {

using namespace batch::report;
using core::RunError;

/// The fastest repetition of each benchmark in one run. A noisy neighbour on the same core can
/// halve the speed for seconds, which shifts even the median, but noise never makes a repetition
/// faster.
class Results {
 public:
  /// Reads Google Benchmark's JSON.
  explicit Results(std::string json);

  /// Takes over the benchmarks of a later run. Throws unless it had the same CPU and compiler.
  void update(const Results& later);

  /// Takes the lines of count.sh as the counters "instructions" and "mispredictions".
  void add_counts(const std::string& lines);

  /// Returns the same schema, one benchmark per line, without the fields that identify the host.
  [[nodiscard]] std::string to_json() const;

  [[nodiscard]] bool has(const std::string& name) const { return rows_.contains(name); }
  [[nodiscard]] bool has(const std::string& name, const std::string& key) const {
    return has(name) && row(name).contains(key);
  }
  /// Returns the time per case. Throws if the run lacks the benchmark.
  [[nodiscard]] double seconds(const std::string& name) const;
  [[nodiscard]] double counter(const std::string& name, const std::string& key) const;
  [[nodiscard]] std::string label(const std::string& name) const { return row(name).at("label"); }
  [[nodiscard]] std::string context(const std::string& key) const {
    return context_.value(key, "");
  }

  /// Returns the name of a kernel's benchmark. By default it is at the contest's largest size, and
  /// on the run's best instruction set.
  [[nodiscard]] std::string kernel(const core::Puzzle& puzzle, std::string_view family,
                                   std::string_view kernel, int n = 0,
                                   std::string_view isa = {}) const;

  /// Like `kernel`, but on the instruction set that callgrind counted, as callgrind has no AVX-512.
  [[nodiscard]] std::string counted_kernel(const core::Puzzle& puzzle, std::string_view family,
                                           std::string_view name) const {
    return kernel(puzzle, family, name, 0, context("isa") == "avx512" ? "avx2" : "");
  }

  [[nodiscard]] std::vector<std::string> names() const;

 private:
  [[nodiscard]] const nlohmann::json& row(const std::string& name) const;

  nlohmann::json context_;
  std::map<std::string, nlohmann::json> rows_;
};

/// Returns the Markdown for a `<!-- figure: NAME -->`, or the SVG of a chart.
std::string figure(const Results& results, const std::string& name);

/// An A/B comparison of two builds that were timed alternately. It omits a benchmark that only one
/// build has, or whose number of cases has changed.
class BuildComparison {
 public:
  /// Adds one round: a run of each build.
  void add(const Results& older, const Results& newer);

  /// Returns the benchmarks on which the newer build was slower in every round, and much slower in
  /// the median.
  [[nodiscard]] std::vector<std::string> regressions() const;
  /// Returns a line for each benchmark, and a verdict. Throws if the builds have none in common.
  [[nodiscard]] std::string table() const;

 private:
  struct Samples {
    std::vector<double> older;
    std::vector<double> newer;
  };

  std::map<std::string, Samples> samples_;
  std::set<std::string> with_other_cases_;
};

}  // namespace gridbfs::bench

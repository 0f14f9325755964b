// The results of benchmark runs, alone and against each other.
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

/// The fastest repetition of each benchmark in one run. A neighbour on the same core can halve the
/// speed for seconds on end, which moves a median too, but nothing makes a repetition too fast.
class Results {
 public:
  /// Reads Google Benchmark's JSON.
  explicit Results(std::string json);

  /// Takes the lines of count.sh as the counters "instructions" and "mispredictions".
  void add_counts(const std::string& lines);

  /// Writes the same schema, a benchmark a line, and without what names the host.
  [[nodiscard]] std::string to_json() const;

  [[nodiscard]] bool has(const std::string& name) const { return rows_.contains(name); }
  [[nodiscard]] bool has(const std::string& name, const std::string& key) const {
    return has(name) && row(name).contains(key);
  }
  /// Returns the time of one case. Throws if the run lacks the benchmark.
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

  /// Returns the same on the instruction set that callgrind counted, which has no AVX-512.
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

/// Two builds that were timed in turn. A benchmark that only one of them has is left out, and so is
/// one whose cases have changed.
class Duel {
 public:
  /// Adds one turn of each.
  void add(const Results& older, const Results& newer);

  /// Returns the benchmarks that the newer build lost in every turn, and by much in the median one.
  [[nodiscard]] std::vector<std::string> losses() const;
  /// Returns a line for each benchmark, and a verdict. Throws if the builds have none in common.
  [[nodiscard]] std::string table() const;

 private:
  struct Turns {
    std::vector<double> older;
    std::vector<double> newer;
  };

  std::map<std::string, Turns> turns_;
  std::set<std::string> with_other_cases_;
};

}  // namespace gridbfs::bench

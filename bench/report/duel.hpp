#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/report/results.hpp"

namespace gridbfs::bench {

/// Two builds that were timed in turn. A benchmark that only one of them has is left out.
class Duel {
 public:
  /// One turn of each.
  void add(const Results& older, const Results& newer);

  /// The benchmarks that the newer build lost in every turn, and by much in the median one.
  [[nodiscard]] std::vector<std::string> losses() const;
  /// A line for each benchmark, and a verdict. Throws if the builds have none in common.
  [[nodiscard]] std::string table() const;

 private:
  struct Turns {
    std::vector<double> older;
    std::vector<double> newer;
  };

  std::map<std::string, Turns> turns_;
};

}  // namespace gridbfs::bench

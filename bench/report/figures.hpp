// The tables and charts of the documentation.
#pragma once

#include <map>
#include <string>

#include "bench/report/results.hpp"

namespace gridbfs::bench {

/// Markdown, by the name in the comment that marks its place.
std::map<std::string, std::string> tables(const Results& results);

std::string ladder_chart(const Results& results);
std::string copy_or_reset_chart(const Results& results);

/// The sizes of the feast boards on which copying and resetting are compared.
inline constexpr std::array kSweep{4, 8, 16, 20, 32, 64, 128, 256};

/// copy-map's time on feast boards of one size, in shares that add up to 1.
struct Anatomy {
  Anatomy(const Results& results, int n);

  double allocation;
  double copy;
  double search;
};

}  // namespace gridbfs::bench

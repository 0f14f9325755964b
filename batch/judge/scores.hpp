// The results of `judge`: a row for each run, and a table of the programs.
#pragma once

#include <span>

#include "batch/judge/jury.hpp"
#include "batch/report/rows.hpp"

namespace gridbfs::judge {

struct Score {
  /// `place` names the case.
  void add(const Trial& trial, std::string_view place);

  std::string program;
  std::size_t cases = 0;
  std::size_t passed = 0;
  double worst_seconds = 0;
  double total_seconds = 0;
  std::size_t peak_bytes = 0;
  std::string first_failure;
};

std::string score_table(std::span<const Score> scores);

inline constexpr std::string_view kCsvHeader =
    "program,path,case,verdict,cpu_seconds,peak_bytes,message\n";

/// As JSONL or CSV.
void append_trial(std::string& out, batch::ReportFormat format, std::string_view program,
                  const Row& input, const Trial& trial);

}  // namespace gridbfs::judge

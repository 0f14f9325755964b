#include "batch/compare/render.hpp"
#include "batch/report/rows.hpp"

namespace gridbfs::batch::compare {
namespace {

std::string field(std::string_view text) {
  std::string out;
  report::append_csv(out, text);
  return out;
}

std::string counters(const Comparison& comparison, const Timing& timing) {
  if (!timing.work) return ",,,,";
  const core::Work& work = *timing.work;
  return fmt::format("{:.1f},{:.1f},{:.1f},{:.1f},{}", per_case(comparison, work.allocations),
                     per_case(comparison, work.bytes_copied),
                     per_case(comparison, work.bytes_cleared), per_case(comparison, work.visited),
                     timing.unit);
}

}  // namespace

std::string render_csv(Comparisons comparisons) {
  const bool is_survey = !comparisons.empty() && comparisons.front().dataset->is_column();
  const bool has_sizes = is_survey && comparisons.front().dataset->size != 0;
  std::string out = fmt::format(
      "puzzle,kernel,isa,cases,median_ns,spread,baseline,speedup,speedup_low,speedup_high,tie,"
      "allocations,bytes_copied,bytes_cleared,visited,visited_unit,left_out{}{}\n",
      is_survey ? ",family,winner" : "", has_sizes ? ",n" : "");
  for (const Comparison& comparison : comparisons) {
    const Dataset& dataset = *comparison.dataset;
    const auto ending = [&](bool wins) {
      if (has_sizes) return fmt::format(",{},{},{}\n", dataset.family, wins, dataset.size);
      return is_survey ? fmt::format(",{},{}\n", dataset.family, wins) : "\n";
    };
    for (const Timing& timing : comparison.ranking) {
      const Ratio& ratio = timing.speedup;
      out += fmt::format(
          "{},{},{},{},{:.1f},{:.4f},{},{:.4g},{:.4g},{:.4g},{},{},{}", dataset.puzzle->name,
          field(timing.candidate.kernel_name), timing.candidate.isa_name, dataset.grids.size(),
          1e9 * median(timing.seconds), spread(timing.seconds), field(comparison.baseline),
          ratio.median, ratio.low, ratio.high, ratio.is_tie(), counters(comparison, timing),
          ending(&timing == comparison.ranking.data()));
    }
    for (const LeftOut& kernel : comparison.left_out) {
      out += fmt::format("{},{},,,,,,,,,,,,,,,{}{}", dataset.puzzle->name, field(kernel.name),
                         field(kernel.reason), ending(false));
    }
  }
  return out;
}

}  // namespace gridbfs::batch::compare

// The tables and charts of the documentation. Each leaves out what the run did not measure.
#pragma once

#include <optional>

#include "bench/report/results.hpp"
#include "kernels/catalog/catalog.hpp"

namespace gridbfs::bench {

/// This stands in place of a figure that the run lacks, such as a new rung's.
inline constexpr const char* kNotMeasured = "not measured";

inline std::string code(std::string_view name) { return fmt::format("`{}`", name); }

/// These return the Markdown for a `<!-- figure: NAME -->`, or nothing if the name is of the other
/// kind.
std::optional<std::string> kernel_figure(const Results& results, const std::string& name);
std::optional<std::string> whole_job_figure(const Results& results, const std::string& name);

/// Returns false for a family of which the search sees under a tenth: its times are those of
/// getting ready.
bool searches(const Results& results, std::string_view puzzle, std::string_view family);

std::string ladder_chart(const Results& results);
std::string copy_or_reset_chart(const Results& results);

/// The sizes of the feast boards on which copying and resetting are compared.
inline constexpr std::array kSweep{4, 8, 16, 20, 32, 64, 128, 256};

}  // namespace gridbfs::bench

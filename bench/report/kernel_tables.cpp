// The tables that compare kernels.
#include <sstream>

#include "bench/report/figures.hpp"
#include "tests/support/shapes.hpp"

namespace gridbfs::bench {
namespace {

/// The kernels' benchmarks on one kind of input.
class Input {
 public:
  Input(const Results& results, std::string_view puzzle, std::string_view family, int n = 0)
      : results_(results),
        puzzle_(core::puzzle_named(puzzle)),
        family_(family),
        n_(n == 0 ? puzzle_.syntax.contest_max_n : n) {}

  [[nodiscard]] std::string name(std::string_view kernel, std::string_view isa = {}) const {
    return results_.kernel(puzzle_.name, family_, n_, kernel, isa);
  }
  [[nodiscard]] std::string time(std::string_view kernel, std::string_view isa = {}) const {
    return results_.has(name(kernel, isa)) ? duration(results_.seconds(name(kernel, isa)))
                                           : kNotMeasured;
  }
  /// How many times as fast as `other` the kernel is.
  [[nodiscard]] std::string speedup(std::string_view kernel, std::string_view other,
                                    std::string_view isa = {}) const {
    if (!results_.has(name(kernel, isa)) || !results_.has(name(other))) return kNotMeasured;
    return times(results_.seconds(name(other)) / results_.seconds(name(kernel, isa)));
  }
  [[nodiscard]] std::string count(std::string_view kernel, const std::string& key) const {
    return results_.has(name(kernel), key) ? amount(results_.counter(name(kernel), key))
                                           : kNotMeasured;
  }

 private:
  const Results& results_;
  const core::Puzzle& puzzle_;
  std::string_view family_;
  int n_;
};

std::string ladder(const Results& results, const core::Puzzle& puzzle) {
  Cells heading = core::names_of(puzzle.even_families());
  heading.insert(heading.begin(), fmt::format("N={}", puzzle.syntax.contest_max_n));
  Table table = Table::of(heading);
  for (const core::Kernel& kernel : puzzle.kernels) {
    for (const std::string_view isa : {"avx512", "avx2", "sse2", "neon", "scalar"}) {
      Cells row{code(kernel.name) + (kernel.is_vector() ? fmt::format(" {}", isa) : "")};
      bool measured = false;
      for (const core::Family& family : puzzle.even_families()) {
        const Input input(results, puzzle.name, family.name);
        const std::string name = input.name(kernel.name, isa);
        const bool has = results.has(name) && name.ends_with(isa);
        measured = measured || has;
        row.push_back(has ? fmt::format("{} ({})",
                                        input.speedup(kernel.name, puzzle.baseline().name, isa),
                                        input.time(kernel.name, isa))
                          : kNotMeasured);
      }
      if (measured) table.add(row);
    }
  }
  return table.markdown();
}

/// What a rung bought over the one that it changes, on the families that callgrind counted.
std::string step(const Results& results, const std::string& arguments) {
  std::string puzzle;
  std::string kernel;
  std::string before;
  std::istringstream(arguments) >> puzzle >> kernel >> before;
  const core::Puzzle& described = core::puzzle_named(puzzle);
  const auto unit = [&](const std::string& name) {
    const core::Kernel* const found = core::find_named(described.kernels, name);
    if (found == nullptr) throw std::runtime_error("a figure names no rung: " + arguments);
    return found->unit;
  };
  Table table =
      Table::of({"a case", "time", before.empty() ? "allocations" : "over " + code(before),
                 unit(kernel) == "visits" ? "visits" : fmt::format("{} visited", unit(kernel)),
                 "instructions", "mispredictions"});
  for (const core::Family& family : described.even_families()) {
    const Input input(results, puzzle, family.name);
    if (!results.has(input.name(described.baseline().name), "instructions")) continue;
    table.add({std::string(family.name), input.time(kernel),
               before.empty() ? input.count(kernel, "allocations") : input.speedup(kernel, before),
               input.count(kernel, "visited"), input.count(kernel, "instructions"),
               input.count(kernel, "mispredictions")});
  }
  return table.markdown();
}

std::string shapes(const Results& results) {
  Table table = Table::of({"N=500", "`cell-grid`", "`spent-links`", "`thin-front`", "`branchless`",
                           "`blocks`", "`auto`"});
  for (const core::Family& shape : test::floor_shapes()) {
    const Input input(results, "tiles", shape.name);
    Cells row{std::string(shape.description), input.time("cell-grid")};
    for (const char* kernel : {"spent-links", "thin-front", "branchless", "blocks", "auto"})
      row.push_back(input.speedup(kernel, "cell-grid"));
    table.add(row);
  }
  return table.markdown();
}

/// A row of times for each size.
std::string by_size(const Results& results, std::string_view puzzle, std::string_view family,
                    std::span<const int> sizes, const Cells& kernels) {
  Cells heading{fmt::format("{} {}", puzzle, family)};
  for (const std::string& kernel : kernels) heading.push_back(code(kernel));
  Table table = Table::of(heading);
  for (const int n : sizes) {
    Cells row{fmt::format("N={}", n)};
    for (const std::string& kernel : kernels)
      row.push_back(Input(results, puzzle, family, n).time(kernel));
    table.add(row);
  }
  return table.markdown();
}

std::string scaling(const Results& results) {
  Table table = Table::of({"time a cell or tile", "contest size", "ten times the side", "ratio"});
  const auto add = [&](const char* puzzle, const char* family, int n, const char* small_kernel) {
    const double small = results.seconds(results.kernel(puzzle, family, n, small_kernel)) / n / n;
    const double large =
        results.seconds(results.kernel(puzzle, family, 10 * n, "auto")) / n / n / 100;
    table.add({fmt::format("{} {}", puzzle, family),
               fmt::format("{} (`{}`)", duration(small), small_kernel),
               duration(large) + " (`auto`)", times(large / small)});
  };
  add("shark", "feast", 20, "epoch");
  add("tiles", "open", 500, "auto");
  return table.markdown();
}

/// Each column is a kernel that changes one thing in the one before.
std::string one_at_a_time(const Results& results) {
  constexpr std::array kChain{"copy-map",  "early-stop",   "reuse-map",
                              "copy-flat", "reset-buffer", "epoch"};
  Table table = Table::of({"N", "`copy-map`, a board", "stop early", "do not allocate",
                           "one flat array", "reset, do not copy", "stamp, do not reset"});
  for (const int n : kSweep) {
    const Input input(results, "shark", "feast", n);
    Cells row{std::to_string(n), input.time(kChain[0])};
    for (std::size_t k = 1; k < kChain.size(); ++k)
      row.push_back(input.speedup(kChain[k], kChain[k - 1]));
    table.add(row);
  }
  return table.markdown();
}

std::string counters(const Results& results) {
  Table table =
      Table::of({"feast, N=20", "allocations", "bytes copied", "bytes cleared", "cells visited"});
  const Input input(results, "shark", "feast");
  for (const core::Kernel& kernel : core::puzzle_named("shark").kernels) {
    if (kernel.unit != "cells") continue;
    Cells row{code(kernel.name)};
    for (const char* key : {"allocations", "bytes_copied", "bytes_cleared", "visited"}) {
      row.push_back(input.count(kernel.name, key));
    }
    table.add(row);
  }
  return table.markdown();
}

}  // namespace

bool searches(const Results& results, std::string_view puzzle, std::string_view family) {
  const core::Puzzle& described = core::puzzle_named(puzzle);
  const std::string name = Input(results, puzzle, family).name(described.baseline().name);
  const std::size_t values = described.syntax.value_count(described.syntax.contest_max_n);
  return results.has(name) && 10 * results.counter(name, "visited") >= static_cast<double>(values);
}

std::optional<std::string> kernel_figure(const Results& results, const std::string& name) {
  if (name.starts_with("step ")) return step(results, name.substr(5));
  if (name.starts_with("ladder ")) return ladder(results, core::puzzle_named(name.substr(7)));
  if (name == "shapes") return shapes(results);
  if (name == "scaling") return scaling(results);
  if (name == "one-at-a-time") return one_at_a_time(results);
  if (name == "counters") return counters(results);
  if (name == "small-floors") {
    return by_size(results, "tiles", "open", std::array{4, 16, 64},
                   {"cell-grid", "tile-graph", "thin-front", "bitboard", "auto"});
  }
  if (name == "large-boards") {
    return by_size(results, "shark", "feast", std::array{32, 64, 128, 256},
                   {"reset-buffer", "bitset", "epoch", "multi-source"});
  }
  return std::nullopt;
}

}  // namespace gridbfs::bench

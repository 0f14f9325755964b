#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/report/figures.hpp"
#include "kernels/catalog.hpp"
#include "kernels/text/words.hpp"

namespace gridbfs::bench {
namespace {

using text::amount;
using text::duration;
using Cells = std::vector<std::string>;

std::string times(double ratio) { return text::rounded(ratio) + "×"; }
std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }
std::string code(std::string_view name) { return fmt::format("`{}`", name); }

class Table {
 public:
  explicit Table(const Cells& heading) {
    add(heading);
    Cells rule(heading.size(), "---:");
    rule.front() = "---";
    add(rule);
  }
  void add(const Cells& cells) { text_ += fmt::format("| {} |\n", fmt::join(cells, " | ")); }
  [[nodiscard]] std::string text() const { return text_; }

 private:
  std::string text_;
};

Cells family_heading(const core::Puzzle& puzzle, const std::string& first) {
  Cells heading = core::names_of(puzzle.families);
  heading.insert(heading.begin(), first);
  return heading;
}

std::string ladder(const Results& results, const core::Puzzle& puzzle) {
  const int n = puzzle.syntax.contest_max_n;
  Table table(family_heading(puzzle, fmt::format("N={}", n)));
  for (const core::Kernel& kernel : puzzle.kernels) {
    for (const std::string_view isa : {"avx512", "avx2", "sse2", "neon", "scalar"}) {
      Cells row{code(kernel.name) + (kernel.is_vector() ? fmt::format(" {}", isa) : "")};
      for (const core::Family& family : puzzle.families) {
        const std::string name = results.kernel(puzzle.name, family.name, n, kernel.name, isa);
        if (!results.has(name) || !name.ends_with(isa)) continue;
        const double seconds = results.seconds(name);
        const double baseline =
            results.seconds(results.kernel(puzzle.name, family.name, n, puzzle.baseline().name));
        row.push_back(fmt::format("{} ({})", times(baseline / seconds), duration(seconds)));
      }
      if (row.size() > 1) table.add(row);
    }
  }
  return table.text();
}

std::string counters(const Results& results, const core::Puzzle& puzzle, std::string_view family) {
  const int n = puzzle.syntax.contest_max_n;
  Table table({fmt::format("{} {}, N={}", puzzle.name, family, n), "allocations", "bytes copied",
               "bytes cleared", "visited"});
  for (const core::Kernel& kernel : puzzle.kernels.first(puzzle.kernels.size() - 1)) {
    const std::string name = results.kernel(puzzle.name, family, n, kernel.name);
    const auto count = [&](const char* key) { return amount(results.counter(name, key)); };
    table.add({code(kernel.name), count("allocations"), count("bytes_copied"),
               count("bytes_cleared"), fmt::format("{} {}", count("visited"), kernel.unit)});
  }
  return table.text();
}

std::string scaling(const Results& results) {
  Table table({"time a cell or tile", "contest size", "ten times the side", "ratio"});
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
  return table.text();
}

std::string small_floors(const Results& results) {
  Table table({"tiles open", "`cell-grid`", "`tile-graph`", "`bitboard`", "`auto`"});
  for (const int n : {4, 16, 64}) {
    Cells row{fmt::format("N={}", n)};
    for (const core::Kernel& kernel : core::puzzle_named("tiles").kernels) {
      row.push_back(duration(results.seconds(results.kernel("tiles", "open", n, kernel.name))));
    }
    table.add(row);
  }
  return table.text();
}

std::string parsing(const Results& results) {
  Table table({"over `from_chars`", "shark N=20", "with CRLF", "tiles N=500", "with CRLF"});
  for (const char* reader : {"from_chars", "tolerant", "sse2", "avx2", "avx512", "neon"}) {
    Cells row{reader};
    for (const char* text : {"shark/lf", "shark/crlf", "tiles/lf", "tiles/crlf"}) {
      const std::string name = fmt::format("parse/{}/{}", text, reader);
      if (!results.has(name)) continue;
      const double plain = results.seconds(fmt::format("parse/{}/from_chars", text));
      row.push_back(fmt::format("{} ({})", times(plain / results.seconds(name)),
                                duration(results.seconds(name))));
    }
    if (row.size() > 1) table.add(row);
  }
  return table.text();
}

double batch_seconds(const Results& results, std::string_view dataset, int threads,
                     std::string_view program) {
  const std::string name = fmt::format("batch/{}/{}/{}", dataset, threads, program);
  return results.seconds(name) * results.counter(name, "cases");
}

std::string batches(const Results& results) {
  Table table({"files", "threads", "only reading", "`gridbfs batch`", "ratio", "files a second"});
  for (const auto& [dataset, label] : {std::pair("shark", "10,000 shark, N=20"),
                                       {"shark-crlf", "the same, CRLF"},
                                       {"tiles", "200 tiles, N=500"},
                                       {"tiles-crlf", "the same, CRLF"},
                                       {"tiles-open", "200 tiles, all open"}}) {
    for (const int threads : {1, 2}) {
      const double reading = batch_seconds(results, dataset, threads, "read-only");
      const double solving = batch_seconds(results, dataset, threads, "gridbfs");
      table.add(
          {threads == 1 ? label : "", std::to_string(threads), duration(reading), duration(solving),
           times(solving / reading),
           amount(1 / results.seconds(fmt::format("batch/{}/{}/gridbfs", dataset, threads)))});
    }
  }
  return table.text();
}

std::string anatomy(const Results& results) {
  Table table({"N", "`copy-map`, a board", "allocation", "copy", "search"});
  for (const int n : kSweep) {
    const Anatomy parts(results, n);
    table.add({std::to_string(n),
               duration(results.seconds(results.kernel("shark", "feast", n, "copy-map"))),
               percent(parts.allocation), percent(parts.copy), percent(parts.search)});
  }
  return table.text();
}

std::string same_loop(const Results& results) {
  Table table({"N", "`epoch`, a board", "`copy-flat`", "`reset-buffer`", "`bitset`"});
  for (const int n : kSweep) {
    const auto seconds = [&](const char* kernel) {
      return results.seconds(results.kernel("shark", "feast", n, kernel));
    };
    const double epoch = seconds("epoch");
    table.add({std::to_string(n), duration(epoch), times(seconds("copy-flat") / epoch),
               times(seconds("reset-buffer") / epoch), times(seconds("bitset") / epoch)});
  }
  return table.text();
}

std::string multi_source(const Results& results) {
  Table table({"N=20", "cells that `epoch` visits", "that `multi-source` visits",
               "its time over `epoch`'s", "over `copy-map`'s"});
  for (const core::Family& family : core::puzzle_named("shark").families) {
    const auto name = [&](const char* kernel) {
      return results.kernel("shark", family.name, 20, kernel);
    };
    const double seconds = results.seconds(name("multi-source"));
    table.add({std::string(family.name), amount(results.counter(name("epoch"), "visited")),
               amount(results.counter(name("multi-source"), "visited")),
               times(seconds / results.seconds(name("epoch"))),
               times(seconds / results.seconds(name("copy-map")))});
  }
  return table.text();
}

std::string headline(const Results& results) {
  std::string text;
  for (const core::Puzzle& puzzle : core::puzzles()) {
    const int n = puzzle.syntax.contest_max_n;
    std::vector<double> ratios;
    for (const core::Family& family : puzzle.families) {
      ratios.push_back(
          results.seconds(results.kernel(puzzle.name, family.name, n, puzzle.baseline().name)) /
          results.seconds(results.kernel(puzzle.name, family.name, n, "auto")));
    }
    const std::string batch = fmt::format("batch/{}/2/gridbfs", puzzle.name);
    const double solving = batch_seconds(results, puzzle.name, 2, "gridbfs");
    text += fmt::format(
        "- **{}, N={}:** {:.0f} files take {} on two threads, {} the time of only reading them.\n"
        "  The search is {} to {} as fast as the published strategy, by input family.\n",
        puzzle.name, n, results.counter(batch, "cases"), duration(solving),
        times(solving / batch_seconds(results, puzzle.name, 2, "read-only")),
        times(std::ranges::min(ratios)), times(std::ranges::max(ratios)));
  }
  return text;
}

}  // namespace

Anatomy::Anatomy(const Results& results, int n) {
  const double whole = results.seconds(results.kernel("shark", "feast", n, "copy-map"));
  const double allocating = results.seconds(fmt::format("anatomy/shark/feast/{}/allocate", n));
  const double copying = results.seconds(fmt::format("anatomy/shark/feast/{}/copy", n));
  // Where the search is a sliver, noise can make the two parts exceed the whole.
  allocation = allocating / std::max(whole, allocating + copying);
  copy = copying / std::max(whole, allocating + copying);
  search = std::max(1 - allocation - copy, 0.0);
}

std::map<std::string, std::string> tables(const Results& results) {
  const core::Puzzle& shark = core::puzzle_named("shark");
  const core::Puzzle& tiles = core::puzzle_named("tiles");
  return {
      {"machine",
       fmt::format("Measured on {}, whose widest instruction set is {}, with {}.\n",
                   results.context("cpu"), results.context("isa"), results.context("compiler"))},
      {"headline", headline(results)},
      {"shark-ladder", ladder(results, shark)},
      {"tiles-ladder", ladder(results, tiles)},
      {"shark-counters", counters(results, shark, "feast")},
      {"tiles-counters", counters(results, tiles, "open")},
      {"small-floors", small_floors(results)},
      {"scaling", scaling(results)},
      {"parsing", parsing(results)},
      {"batches", batches(results)},
      {"anatomy", anatomy(results)},
      {"same-loop", same_loop(results)},
      {"multi-source", multi_source(results)},
  };
}

}  // namespace gridbfs::bench

// The tables and charts of the manual. A page names each table, with the benchmarks that it shows.
#include "batch/report/charts.hpp"
#include "bench/report/step_figures.hpp"

namespace gridbfs::bench {
namespace {

using Words = std::span<const std::string>;

/// An idea of the README: `kernel` is `before` with that idea.
struct KernelIdea {
  std::string_view text;
  std::string_view puzzle;
  std::string_view kernel;
  std::string_view before;
  std::string_view family;
  int n = 0;  ///< 0 for the contest's largest
};

constexpr auto kKernelIdeas = std::to_array<KernelIdea>({
    {"Reused buffers", "shark", "reuse-map", "early-stop", "feast"},
    {"One flat array, with a border of walls", "shark", "copy-flat", "reuse-map", "feast"},
    {"A bitset of visited cells", "shark", "bitset", "reset-buffer", "feast", 256},
    {"A multi-source search from the fish", "shark", "multi-source", "bit-rows", "feast"},
    {"SIMD: a row of bits in each lane", "shark", "bitboard", "bit-rows", "feast"},
    {"SIMD: a board in each lane, for hundreds of boards", "shark", "lanes", "bitboard", "feast"},
    {"A compact tile graph: one byte for each tile", "tiles", "tile-graph", "cell-grid", "open"},
    {"SIMD: a bitmap search in blocks of tiles", "tiles", "blocks", "tile-graph", "open"},
    {"Hadlock's algorithm", "tiles", "detours", "bitboard", "open"},
});

std::string source_of(const core::Puzzle& puzzle, const core::Kernel& kernel) {
  std::string file(kernel.name);
  std::ranges::replace(file, '-', '_');
  return fmt::format("kernels/{}/{}/{}.cpp", puzzle.name, kernel.is_vector() ? "vector" : "scalar",
                     file);
}

/// Turns CMake's "GNU 12.2.0" into the usual "GCC 12.2". Other compilers keep CMake's name.
std::string compiler_name(const std::string& id) {
  const Cells words = text::split(id, ' ');
  if (words.size() != 2 || words[0] != "GNU") return id;
  const Cells version = text::split(words[1], '.');
  return fmt::format("GCC {}.{}", version.at(0), version.at(1));
}

class Figures : CellFormatter {
 public:
  using CellFormatter::CellFormatter;

  /// Returns the kernels by family: all on the widest instruction set, or else the vector kernels
  /// on the one that is named.
  [[nodiscard]] std::string ladder(const core::Puzzle& puzzle, const std::string& isa) const {
    const Cells families = core::names_of(puzzle.homogeneous_families());
    const Cells headings = row(fmt::format("N={}", puzzle.syntax.contest_max_n), families, code);
    return table(headings, puzzle.kernels, [&](const core::Kernel& kernel) {
      const auto name_on = [&](const std::string& family) {
        return results_.kernel(puzzle, family, kernel.name, 0, isa);
      };
      if (!results_.has(name_on(families[0])) || (!isa.empty() && !kernel.is_vector()))
        return Cells{};
      return row(code(kernel.name), families, [&](const std::string& family) {
        const std::string name = name_on(family);
        return isa.empty() ? speedup_and_time(name, baseline(puzzle, family))
                           : speedup_cell(name, baseline(puzzle, family));
      });
    });
  }

  /// Returns groups of kernels by family, each against the first of its group. A group is a
  /// comma-separated list.
  [[nodiscard]] std::string groups(const core::Puzzle& puzzle, Words lists) const {
    const Cells families = core::names_of(puzzle.homogeneous_families());
    Table rows = Table::of(row(fmt::format("N={}", puzzle.syntax.contest_max_n), families, code));
    for (const std::string& list : lists) {
      const Cells kernels = text::split(list, ',');
      for (const std::string& kernel : kernels) {
        rows.add(row(code(kernel), families, [&](const std::string& family) {
          return speedup_and_time(results_.kernel(puzzle, family, kernel),
                                  results_.kernel(puzzle, family, kernels.front()));
        }));
      }
    }
    return rows.markdown();
  }

  /// Returns the table for a step of the course: a kernel's speed-up over the kernel that it
  /// modifies, on the families that callgrind counted.
  [[nodiscard]] std::string step(const core::Puzzle& puzzle, const std::string& kernel,
                                 const std::string& before) const {
    core::require_kernel(puzzle.name, kernel);
    const std::string_view unit = core::find_named(puzzle.kernels, kernel)->unit;
    const Cells headings{"family",
                         "time per case",
                         before == kernel ? "allocations" : "speed-up over " + code(before),
                         unit == "visits" ? "visits" : fmt::format("{} visited", unit),
                         "instructions",
                         "mispredictions"};
    return table(headings, core::names_of(puzzle.homogeneous_families()),
                 [&](const std::string& family) -> Cells {
                   if (!results_.has(baseline(puzzle, family), "instructions")) return {};
                   const std::string name = results_.counted_kernel(puzzle, family, kernel);
                   const std::string other = results_.counted_kernel(puzzle, family, before);
                   return {
                       family,
                       time(name),
                       before == kernel ? count(name, "allocations") : speedup_cell(name, other),
                       count(name, "visited"),
                       count(name, "instructions"),
                       count(name, "mispredictions")};
                 });
  }

  /// Returns the kernels' speed-ups on the adversarial floors, which are in no family. Only those
  /// benchmarks have a label.
  [[nodiscard]] std::string shapes(const core::Puzzle& puzzle, Words kernels) const {
    return table(row("speed-up over " + code(puzzle.baseline().name), kernels, code),
                 results_.names(), [&](const std::string& name) {
                   const Cells parts = text::split(name, '/');
                   if (parts[0] != "kernel" || name != baseline(puzzle, parts[2]) ||
                       !results_.has(name, "label"))
                     return Cells{};
                   return row(results_.label(name), kernels, [&](const std::string& kernel) {
                     return speedup_cell(results_.kernel(puzzle, parts[2], kernel), name);
                   });
                 });
  }

  [[nodiscard]] std::string by_size(const core::Puzzle& puzzle, const std::string& family,
                                    Words sizes, Words kernels) const {
    return table(row(fmt::format("{} {}", puzzle.name, family), kernels, code), sizes,
                 [&](const std::string& n) {
                   return row("N=" + n, kernels, [&](const std::string& kernel) {
                     return time(results_.kernel(puzzle, family, kernel, std::stoi(n)));
                   });
                 });
  }

  /// Returns one kernel's speed-up over another, by size and family.
  [[nodiscard]] std::string by_family(const core::Puzzle& puzzle, Words sizes,
                                      const std::string& kernel, const std::string& other) const {
    const Cells families = core::names_of(puzzle.homogeneous_families());
    return table(row("speed-up over " + code(other), families, code), sizes,
                 [&](const std::string& n) {
                   return row("N=" + n, families, [&](const std::string& family) {
                     return speedup_and_time(results_.kernel(puzzle, family, kernel, std::stoi(n)),
                                             results_.kernel(puzzle, family, other, std::stoi(n)));
                   });
                 });
  }

  [[nodiscard]] std::string counters(const core::Puzzle& puzzle, const std::string& family,
                                     Words kernels) const {
    const Cells keys{"allocations", "bytes_copied", "bytes_cleared", "visited"};
    return table(row(family, keys, code), kernels, [&](const std::string& kernel) {
      return row(code(kernel), keys, [&](const std::string& key) {
        return count(results_.kernel(puzzle, family, kernel), key);
      });
    });
  }

  [[nodiscard]] std::string parsing() const {
    const Cells texts{"shark/lf", "shark/crlf", "tiles/lf", "tiles/crlf"};
    const Cells readers{"from_chars", "tolerant", "sse2", "avx2", "avx512", "neon"};
    return table(row("speed-up over `from_chars`", texts, code), readers,
                 [&](const std::string& reader) {
                   if (!results_.has("parse/shark/lf/" + reader)) return Cells{};
                   return row(reader, texts, [&](const std::string& text) {
                     return speedup_and_time(fmt::format("parse/{}/{}", text, reader),
                                             fmt::format("parse/{}/from_chars", text));
                   });
                 });
  }

  /// Each job is named DATASET/THREADS.
  [[nodiscard]] std::string batches(Words jobs) const {
    return table({"job", "threads", "gridbfs", "cases per second", "only reading", "ratio"}, jobs,
                 [&](const std::string& job) -> Cells {
                   const std::string own = "batch/" + job + "/gridbfs";
                   const std::string plain = "batch/" + job + "/read-only";
                   return {results_.label(own), text::split(job, '/').back(),
                           total_time(own),     amount(1 / results_.seconds(own)),
                           total_time(plain),   speedup_cell(plain, own)};
                 });
  }

  /// Each archive is named DATASET-EXTENSION, after the dataset whose files it holds.
  [[nodiscard]] std::string archives(Words datasets) const {
    const Cells headings{"archive", "gridbfs", "time vs. directory", "extract, then solve",
                         "speed-up"};
    return table(headings, datasets, [&](const std::string& dataset) -> Cells {
      const std::string own = "packed/" + dataset + "/2/gridbfs";
      const std::string extracting = "packed/" + dataset + "/2/unpack-first";
      const std::string directory = "batch/" + text::split(dataset, '-').front() + "/2/gridbfs";
      return {results_.label(own), total_time(own), speedup_cell(directory, own),
              total_time(extracting), speedup_cell(own, extracting)};
    });
  }

  [[nodiscard]] std::string forms(Words names) const {
    const auto job = [](const std::string& form) {
      return "batch/tiles-as-" + form + "/1/gridbfs";
    };
    return table({"form", "time", "time vs. contest format"}, names,
                 [&](const std::string& form) -> Cells {
                   return {results_.label(job(form)), total_time(job(form)),
                           speedup_cell(job("lf"), job(form))};
                 });
  }

  /// Returns a course's opening table: each kernel's idea, source and speed-up over the baseline.
  [[nodiscard]] std::string summary(const core::Puzzle& puzzle, Words families) const {
    return table(row("kernel", families, code), puzzle.kernels, [&](const core::Kernel& kernel) {
      const std::string title =
          fmt::format("[`{}`](../{}): {}", kernel.name, source_of(puzzle, kernel), kernel.idea);
      return row(title, families, [&](const std::string& family) {
        return speedup_cell(results_.kernel(puzzle, family, kernel.name), baseline(puzzle, family));
      });
    });
  }

  /// Returns the README's table of ideas.
  [[nodiscard]] std::string ideas() const {
    Table rows = Table::of({"idea", "gain", "over", "on"});
    for (const KernelIdea& idea : kKernelIdeas) {
      const core::Puzzle& puzzle = core::puzzle_named(idea.puzzle);
      const core::Kernel& kernel = *core::find_named(puzzle.kernels, idea.kernel);
      const int n = idea.n > 0 ? idea.n : puzzle.syntax.contest_max_n;
      rows.add({fmt::format("[{}]({})", idea.text, source_of(puzzle, kernel)),
                speedup_cell(results_.kernel(puzzle, idea.family, idea.kernel, n),
                             results_.kernel(puzzle, idea.family, idea.before, n)),
                code(idea.before), fmt::format("{} `{}`, N={}", puzzle.name, idea.family, n)});
    }
    rows.add(
        {"[Parsing with SIMD](kernels/text/vector/scan_lines.cpp)",
         speedup_cell("parse/tiles/lf/" + results_.context("isa"), "parse/tiles/lf/from_chars"),
         "`std::from_chars`", "tiles, N=500"});
    rows.add(StepFigures(results_).threads_idea());
    return rows.markdown();
  }

  [[nodiscard]] std::string ladder_chart() const {
    Chart chart{"Each kernel's speed-up over the baseline",
                fmt::format("shark N=20 and tiles N=500; one thread of {}, {}",
                            results_.context("cpu"), results_.context("isa")),
                "Speed-up"};
    for (const core::Puzzle& puzzle : core::puzzles()) {
      std::vector<Panel> panels;
      for (const std::string& family : searched_families(puzzle)) {
        Panel panel{fmt::format("{} {}", puzzle.name, family)};
        for (const std::string& kernel : core::names_of(puzzle.kernels)) {
          if (results_.has(results_.kernel(puzzle, family, kernel)))
            panel.series.push_back(
                {kernel, {{speedup(puzzle, family, kernel)}}, false, kernel == "auto"});
        }
        panels.push_back(panel);
      }
      chart.add(panels, puzzle.name == "shark" ? 2 : 3);
    }
    return chart.svg();
  }

 private:
  [[nodiscard]] std::string baseline(const core::Puzzle& puzzle, std::string_view family) const {
    return results_.kernel(puzzle, family, puzzle.baseline().name);
  }
  [[nodiscard]] double speedup(const core::Puzzle& puzzle, std::string_view family,
                               std::string_view kernel) const {
    return results_.seconds(baseline(puzzle, family)) /
           results_.seconds(results_.kernel(puzzle, family, kernel));
  }

  /// Omits a family where the search visits under 10% of the input, since setup dominates its time.
  [[nodiscard]] Cells searched_families(const core::Puzzle& puzzle) const {
    Cells families = core::names_of(puzzle.homogeneous_families());
    const auto values = static_cast<double>(puzzle.syntax.value_count(puzzle.syntax.contest_max_n));
    std::erase_if(families, [&](const std::string& family) {
      return 10 * results_.counter(baseline(puzzle, family), "visited") < values;
    });
    return families;
  }
};

}  // namespace

std::string figure(const Results& results, const std::string& name) {
  const Figures figures(results);
  const StepFigures steps(results);
  const Cells words = text::split(name, ' ');
  const auto list = [&](std::size_t k) { return text::split(words.at(k), ','); };
  if (name == "machine")
    return fmt::format("Measured on {}, whose widest instruction set is {}, with {}.\n",
                       results.context("cpu"), results.context("isa"),
                       compiler_name(results.context("compiler")));
  if (name == "ladders.svg") return figures.ladder_chart();
  if (name == "batch-steps.svg") return steps.batch_steps_chart(false);
  if (name == "batch-threads.svg") return steps.batch_steps_chart(true);
  if (words[0] == "batch-steps") return steps.batch_steps(words.at(1));
  if (words[0] == "batch-step") return steps.batch_step(words.at(1), words.at(2));
  if (name == "ideas") return figures.ideas();
  if (name == "end-to-end") return steps.end_to_end();
  if (name == "parsing") return figures.parsing();
  if (words[0] == "batches") return figures.batches(list(1));
  if (words[0] == "archives") return figures.archives(list(1));
  if (words[0] == "forms") return figures.forms(list(1));
  const core::Puzzle& puzzle = core::puzzle_named(words.at(1));
  if (words[0] == "summary") return figures.summary(puzzle, list(2));
  if (words[0] == "ladder") return figures.ladder(puzzle, words.size() > 2 ? words[2] : "");
  if (words[0] == "groups") return figures.groups(puzzle, Words(words).subspan(2));
  if (words[0] == "step") return figures.step(puzzle, words.at(2), words.back());
  if (words[0] == "shapes") return figures.shapes(puzzle, list(2));
  if (words[0] == "sizes") return figures.by_size(puzzle, words.at(2), list(3), list(4));
  if (words[0] == "families") return figures.by_family(puzzle, list(2), words.at(3), words.at(4));
  if (words[0] == "counters") return figures.counters(puzzle, words.at(2), list(3));
  throw RunError("there is no figure '{}'", name);
}

}  // namespace gridbfs::bench

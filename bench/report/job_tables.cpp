// The tables of parsing and of whole batches, and the README's headline.

#include "bench/report/figures.hpp"

namespace gridbfs::bench {
namespace {

std::string parsing(const Results& results) {
  Table table =
      Table::of({"over `from_chars`", "shark N=20", "with CRLF", "tiles N=500", "with CRLF"});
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
  return table.markdown();
}

double batch_seconds(const Results& results, std::string_view dataset, int threads,
                     std::string_view program) {
  const std::string name = fmt::format("batch/{}/{}/{}", dataset, threads, program);
  return results.seconds(name) * results.counter(name, "cases");
}

std::string batches(const Results& results) {
  Table table =
      Table::of({"files", "threads", "only reading", "`gridbfs batch`", "ratio", "files a second"});
  for (const auto& [dataset, label] : {std::pair("shark", "10,000 shark, N=20"),
                                       {"shark-crlf", "the same, CRLF"},
                                       {"tiles", "200 tiles, N=500"},
                                       {"tiles-crlf", "the same, CRLF"},
                                       {"tiles-search", "200 tiles that all search"}}) {
    if (!results.has(fmt::format("batch/{}/1/gridbfs", dataset))) continue;
    for (const int threads : {1, 2}) {
      const double reading = batch_seconds(results, dataset, threads, "read-only");
      const double solving = batch_seconds(results, dataset, threads, "gridbfs");
      table.add(
          {threads == 1 ? label : "", std::to_string(threads), duration(reading), duration(solving),
           times(solving / reading),
           amount(1 / results.seconds(fmt::format("batch/{}/{}/gridbfs", dataset, threads)))});
    }
  }
  return table.markdown();
}

std::string tasks(const Results& results) {
  Table table = Table::of({"on two threads", "10,000 shark files", "only reading or writing",
                           "ratio", "200 tiles files", "only reading or writing", "ratio"});
  for (const auto& [task, label] : {std::pair("cold", "`batch`, not cached"),
                                    {"check", "`batch --check`"},
                                    {"out", "`batch --out`"},
                                    {"validate", "`validate`"}}) {
    Cells row{label};
    for (const char* puzzle : {"shark", "tiles"}) {
      const std::string dataset = fmt::format("{}-{}", puzzle, task);
      if (!results.has(fmt::format("batch/{}/2/gridbfs", dataset))) {
        row.insert(row.end(), 3, kNotMeasured);
        continue;
      }
      const double plain = batch_seconds(results, dataset, 2, "read-only");
      const double whole = batch_seconds(results, dataset, 2, "gridbfs");
      row.insert(row.end(), {duration(whole), duration(plain), times(whole / plain)});
    }
    table.add(row);
  }
  return table.markdown();
}

std::string layouts(const Results& results) {
  Table table = Table::of({"shark, N=20, on two threads", "time", "cases a second"});
  for (const auto& [dataset, label] :
       {std::pair("shark-long", "one file of 100,000 boards"),
        {"shark-pipe", "the same through a pipe"},
        {"shark-fields", "the same file with `--fields values,route`"},
        {"shark-tree", "10,000 folders of one test each"},
        {"shark-tree-check", "the same with `--check`"}}) {
    const std::string name = fmt::format("batch/{}/2/gridbfs", dataset);
    if (results.has(name))
      table.add({label, duration(batch_seconds(results, dataset, 2, "gridbfs")),
                 amount(1 / results.seconds(name))});
  }
  return table.markdown();
}

std::string cores(const Results& results) {
  Table table = Table::of({"shark, N=20", "16 simulated cores over one"});
  for (const auto& [dataset, label] : {std::pair("shark", "20,000 files in one folder"),
                                       {"shark-check", "the same with `--check`"},
                                       {"shark-tree", "10,000 folders of one test each"},
                                       {"shark-tree-check", "the same with `--check`"}}) {
    const auto name = [own = dataset](int threads) {
      return fmt::format("cores/{}/{}/gridbfs", own, threads);
    };
    if (results.has(name(1)))
      table.add({label, times(results.seconds(name(1)) / results.seconds(name(16)))});
  }
  return table.markdown();
}

std::string headline(const Results& results) {
  std::string text;
  for (const auto& [name, dataset] : {std::pair("shark", "shark"), {"tiles", "tiles-search"}}) {
    const core::Puzzle& puzzle = core::puzzle_named(name);
    const int n = puzzle.syntax.contest_max_n;
    std::vector<std::pair<double, std::string_view>> ratios;
    for (const core::Family& family : puzzle.even_families()) {
      if (!searches(results, name, family.name)) continue;
      ratios.emplace_back(
          results.seconds(results.kernel(name, family.name, n, puzzle.baseline().name)) /
              results.seconds(results.kernel(name, family.name, n, "auto")),
          family.name);
    }
    const auto [worst, best] = std::ranges::minmax(ratios);
    text += fmt::format(
        "- **{}, N={}:** the search is from {} (`{}`) to {} (`{}`) as fast as the published "
        "strategy.\n",
        name, n, times(worst.first), worst.second, times(best.first), best.second);
    const std::string batch = fmt::format("batch/{}/2/gridbfs", dataset);
    if (!results.has(batch)) continue;
    const double solving = batch_seconds(results, dataset, 2, "gridbfs");
    text +=
        fmt::format("  {:.0f} files take {} on two threads, {} the time of only reading them.\n",
                    results.counter(batch, "cases"), duration(solving),
                    times(solving / batch_seconds(results, dataset, 2, "read-only")));
  }
  return text;
}

}  // namespace

std::optional<std::string> whole_job_figure(const Results& results, const std::string& name) {
  if (name == "machine") {
    return fmt::format("Measured on {}, whose widest instruction set is {}, with {}.\n",
                       results.context("cpu"), results.context("isa"), results.context("compiler"));
  }
  if (name == "headline") return headline(results);
  if (name == "parsing") return parsing(results);
  if (name == "batches") return batches(results);
  if (name == "layouts") return layouts(results);
  if (name == "cores") return cores(results);
  if (name == "tasks") return tasks(results);
  return std::nullopt;
}

}  // namespace gridbfs::bench

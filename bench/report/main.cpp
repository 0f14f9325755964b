// Updates the committed result and the documentation's figures. Run in the project's root:
//   bench-report record RUN COUNTS    make the run the committed result, and redraw the figures
//   bench-report update RUN COUNTS    the same for a run of only some benchmarks
//   bench-report draw                 redraw the figures from the committed result
//   bench-report verify               fail if `draw` would change anything
//   bench-report against OLD NEW...   compare pairs of runs of two builds; fail on a regression

#include "batch/system/source.hpp"
#include "batch/system/terminal.hpp"
#include "bench/report/results.hpp"

namespace gridbfs::bench {
namespace {

constexpr const char* kCommitted = "bench/result.json";

std::string read(const std::string& path) {
  batch::FileSource source(path);
  return batch::read_all(source);
}

Results load(const std::string& path) { return Results(read(path)); }

/// Regenerates each table between `<!-- figure: NAME -->` and `<!-- end -->`.
std::string with_tables(std::string page, const Results& results) {
  constexpr std::string_view kMarker = "<!-- figure: ";
  for (std::size_t at = 0; (at = page.find(kMarker, at)) != std::string::npos;) {
    at += kMarker.size();
    const std::string name = page.substr(at, page.find(" -->", at) - at);
    const std::size_t begin = page.find('\n', at) + 1;
    const std::size_t end = page.find("<!-- end -->", begin);
    if (end == std::string::npos) throw RunError("the figure {} has no end marker", name);
    page.replace(begin, end - begin, '\n' + figure(results, name) + '\n');
  }
  return page;
}

std::map<std::string, std::string> documents(const Results& results) {
  std::map<std::string, std::string> files;
  for (const std::string chart : {"ladders.svg", "batch-steps.svg", "batch-threads.svg"})
    files["docs/img/" + chart] = figure(results, chart);
  for (const char* page : {"README.md", "docs/performance.md", "docs/ladder.md",
                           "docs/batch-steps.md", "docs/copy-or-reset.md"}) {
    files[page] = with_tables(read(page), results);
  }
  return files;
}

int against(std::span<const std::string> paths) {
  BuildComparison comparison;
  for (std::size_t k = 0; k + 1 < paths.size(); k += 2)
    comparison.add(load(paths[k]), load(paths[k + 1]));
  batch::print(comparison.table());
  return comparison.regressions().empty() ? 0 : 1;
}

int run(const std::string& verb, std::span<const std::string> paths) {
  if (verb == "against") return against(paths);
  const bool has_run = verb == "record" || verb == "update";
  if (paths.size() != (has_run ? 2 : 0) || (!has_run && verb != "draw" && verb != "verify")) {
    throw std::runtime_error(
        "usage: bench-report record RUN COUNTS | update RUN COUNTS | draw | verify | against OLD "
        "NEW...");
  }
  Results results = load(verb == "record" ? paths[0] : kCommitted);
  if (verb == "update") results.update(load(paths[0]));
  if (has_run) results.add_counts(read(paths[1]));
  for (const auto& [file, text] : documents(results)) {
    if (verb != "verify") {
      batch::save(file, text);
    } else if (read(file) != text) {
      throw std::runtime_error(file + " differs from the committed result; run bench-report draw");
    }
  }
  if (has_run) batch::save(kCommitted, results.to_json());
  return 0;
}

}  // namespace
}  // namespace gridbfs::bench

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> paths(argv + std::min(argc, 2), argv + argc);
    return gridbfs::bench::run(argc > 1 ? argv[1] : "", paths);
  } catch (const std::exception& error) {
    gridbfs::batch::say(error.what());
    return 2;
  }
}

// Keeps the committed result and the documentation's figures. Run in the project's root:
//   bench-report record RUN.json   make the run the committed result, and redraw the figures
//   bench-report check RUN.json    fail if a rung has fallen clearly below the committed result
//   bench-report draw              redraw the figures from the committed result
//   bench-report verify            fail if `draw` would change anything
#include <fmt/format.h>

#include "batch/cli/terminal.hpp"
#include "bench/report/figures.hpp"

namespace gridbfs::bench {
namespace {

constexpr const char* kCommitted = "bench/result.json";

std::string read(const std::string& path) {
  batch::FileSource source(path);
  return batch::read_all(source);
}

Results load(const std::string& path) { return Results(read(path)); }

/// A table stands between `<!-- figure: NAME -->` and `<!-- end -->`.
std::string with_tables(std::string page, const std::map<std::string, std::string>& all) {
  for (const auto& [name, table] : all) {
    const std::string mark = fmt::format("<!-- figure: {} -->\n", name);
    const std::size_t at = page.find(mark);
    if (at == std::string::npos) continue;
    const std::size_t begin = at + mark.size();
    const std::size_t end = page.find("<!-- end -->", begin);
    if (end == std::string::npos)
      throw std::runtime_error("the figure " + name + " has no end mark");
    page.replace(begin, end - begin, '\n' + table + '\n');
  }
  return page;
}

std::map<std::string, std::string> documents(const Results& results) {
  std::map<std::string, std::string> files{
      {"docs/img/ladders.svg", ladder_chart(results)},
      {"docs/img/copy-or-reset.svg", copy_or_reset_chart(results)}};
  for (const char* page : {"README.md", "docs/performance.md", "docs/copy-or-reset.md"}) {
    files[page] = with_tables(read(page), tables(results));
  }
  return files;
}

int check(const Results& fresh) {
  const Results committed = load(kCommitted);
  if (committed.context("cpu") != fresh.context("cpu")) {
    cli::say(fmt::format("warning: the committed result is from another CPU, {}",
                         committed.context("cpu")));
  }
  const std::vector<std::string> fallen = regressions(committed, fresh);
  for (const std::string& line : fallen) cli::say(line);
  if (fallen.empty()) cli::say("no rung has fallen clearly below the committed result");
  return fallen.empty() ? 0 : 1;
}

int run(const std::string& verb, const std::string& path) {
  if (verb == "check") return check(load(path));
  if (verb != "record" && verb != "draw" && verb != "verify") {
    throw std::runtime_error("usage: bench-report record RUN | check RUN | draw | verify");
  }
  const Results results = load(verb == "record" ? path : kCommitted);
  for (const auto& [file, text] : documents(results)) {
    if (verb != "verify") {
      cli::save(file, text);
    } else if (read(file) != text) {
      throw std::runtime_error(file + " differs from the committed result; run bench-report draw");
    }
  }
  if (verb == "record") cli::save(kCommitted, results.to_json());
  return 0;
}

}  // namespace
}  // namespace gridbfs::bench

int main(int argc, char** argv) {
  try {
    return gridbfs::bench::run(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "");
  } catch (const std::exception& error) {
    gridbfs::cli::say(error.what());
    return 2;
  }
}

// Parsing alone, from memory: the reader on each instruction set, its tolerant path, and
// std::from_chars token by token.
#include <charconv>

#include "bench/forms.hpp"
#include "bench/suites.hpp"

namespace gridbfs::bench {
namespace {

/// Checks and times `parse(text, grids)`, which appends the text's case to the list.
void run(benchmark::State& state, const core::Puzzle& puzzle, const Form& form, auto parse) {
  const auto grids =
      cases_of(puzzle, puzzle.families.front(), puzzle.syntax.contest_max_n).grids.grids();
  std::vector<std::string> texts;
  core::GridList parsed;
  for (const core::Grid& grid : grids) {
    const std::string& text = texts.emplace_back(text_of(puzzle, grid, form));
    parsed.truncate(0);
    parse(text, parsed);
    if (!std::ranges::equal(parsed.grids().front().values, grid.values))
      fail("a parser misread its text");
  }
  for ([[maybe_unused]] auto iteration : state) {
    for (const std::string& text : texts) {
      parsed.truncate(0);
      parse(text, parsed);
    }
  }
  state.counters = {{"cases", static_cast<double>(texts.size())},
                    {"bytes", static_cast<double>(texts.front().size())}};
}

void by_reader(benchmark::State& state, const core::Puzzle* puzzle, const Form* form,
               std::optional<core::Isa> isa) {
  text::CaseReader reader(core::puzzles(), isa);
  run(state, *puzzle, *form, [&](const std::string& text, core::GridList& grids) {
    text::MemorySource source(text);
    reader.open(source);
    reader.read_all(grids);
  });
}

void by_from_chars(benchmark::State& state, const core::Puzzle* puzzle, const Form* form) {
  run(state, *puzzle, *form, [&](const std::string& text, core::GridList& grids) {
    const char* at = text.data();
    const char* const end = at + text.size();
    const auto next = [&] {
      int value = 0;
      while (at != end && *at <= ' ') ++at;
      const auto [stop, error] = std::from_chars(at, end, value);
      if (error != std::errc{}) fail("from_chars found no number");
      at = stop;
      return value;
    };
    const int n = next();
    const std::size_t count = puzzle->syntax.value_count(n);
    std::generate_n(grids.reserve(count), count, next);
    grids.commit(n, count);
  });
}

}  // namespace

void register_parsing() {
  for (const core::Puzzle& puzzle : core::puzzles()) {
    for (const Form& form : std::span(kForms).first<2>()) {
      const auto name = [&](std::string_view reader) {
        return fmt::format("parse/{}/{}/{}", puzzle.name, form.name, reader);
      };
      benchmark::RegisterBenchmark(name("from_chars").c_str(), by_from_chars, &puzzle, &form);
      benchmark::RegisterBenchmark(name("tolerant").c_str(), by_reader, &puzzle, &form,
                                   std::nullopt);
      for (const core::Isa isa : core::usable_isas()) {
        benchmark::RegisterBenchmark(name(name_of(isa)).c_str(), by_reader, &puzzle, &form, isa);
      }
    }
  }
}

}  // namespace gridbfs::bench

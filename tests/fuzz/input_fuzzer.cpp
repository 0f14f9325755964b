// Fuzzes the input reader: the lexer, the SIMD scans and the parallel reader must agree on any
// bytes. Accepted inputs are also solved, and compared with the baseline.
#include <cstdlib>

#include "gridbfs/gridbfs.hpp"
#include "kernels/text/contest_format.hpp"
#include "tests/support/split_read.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridbfs;
  std::string text(reinterpret_cast<const char*>(data), size);
  // A first byte of '~' pads the text, so that the rest crosses the reader's buffer boundary.
  if (text.starts_with('~')) text.replace(0, 1, text::Window::kCapacity - size % 1024 / 2, ' ');

  const test::ReadResult tolerant = test::read(text, std::nullopt);
  for (const core::Isa isa : core::usable_isas()) {
    if (test::read(text, isa) != tolerant) std::abort();
  }
  if (test::read_in_byte_ranges(text, 1 + text.size() / (2 + size % 7)) != tolerant) std::abort();
  text::MemorySource source(text);
  text::CaseReader reader(core::puzzles(), core::choose_isa());
  core::GridList grids;
  const bool in_form = text::is_contest_format(source, reader, grids);
  if (in_form && text != tolerant.cases) std::abort();
  if (!tolerant.error.empty()) return 0;

  const std::vector<Input> inputs = parse(text);
  static Solver fast;
  Solver plain(inputs[0].puzzle() == "shark" ? "copy-map" : "cell-grid");
  if (fast.solve(inputs) != plain.solve(inputs)) std::abort();
  try {
    text::require_contest_format(text, core::puzzles());
  } catch (const InputError&) {
    return 0;
  }
  if (text != tolerant.cases) std::abort();
  return 0;
}

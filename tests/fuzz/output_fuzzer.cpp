// Fuzzes the checker: it may accept only an output that starts with the correct number. Its SIMD
// paths must give the scalar path's verdicts, both on the raw bytes and on a correct output that
// those bytes mutate.
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "gridbfs/gridbfs.hpp"
#include "kernels/text/window.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/verdicts.hpp"

namespace {

using namespace gridbfs;

/// Each mutation takes four bytes: two for the offset, one for the operation, and the new byte.
std::string mutated(std::string output, std::span<const std::uint8_t> mutations) {
  for (; mutations.size() >= 4; mutations = mutations.subspan(4)) {
    const std::size_t offset = (mutations[0] * 256 + mutations[1]) % (output.size() + 1);
    const std::size_t erased = mutations[2] == 255 ? output.size() : mutations[2] % 4;
    output.replace(offset, erased, mutations[2] / 4 % 4, static_cast<char>(mutations[3]));
  }
  return output;
}

void require_scalar_verdicts(const test::SolvedFloors& floors, std::string_view output) {
  const std::string difference = floors.first_difference(output);
  if (difference.empty()) return;
  std::fputs(difference.c_str(), stderr);
  std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::vector<std::vector<Input>> kInputs{
      parse(test::kBoard), parse(test::repeated(test::kFloor, 2)), parse("1\n1 2\n"),
      parse(test::generated("tiles", "flat", 4)), parse(test::generated("tiles", "snake", 3))};
  std::string output(reinterpret_cast<const char*>(data), size);
  // A first byte of '~' pads the text, so that the rest crosses the reader's buffer boundary.
  if (output.starts_with('~')) output.replace(0, 1, text::Window::kCapacity - size % 1024 / 2, ' ');

  for (const std::vector<Input>& inputs : kInputs) {
    const Verdict verdict = check(inputs, output);
    if (verdict.accepted() != verdict.reason.empty()) std::abort();
    long long first = 0;
    if (verdict.accepted() && std::istringstream(output) >> first &&
        first != Solver().solve(inputs.front()).value) {
      std::abort();
    }
  }

  static const test::SolvedFloors kFloors{test::floor_of("flat", 4), test::floor_of("snake", 12),
                                          test::floor_of("flat", 2), test::floor_of("open", 110)};
  require_scalar_verdicts(kFloors, output);
  require_scalar_verdicts(kFloors, mutated(kFloors.correct_output(), {data, size % 32}));
  return 0;
}

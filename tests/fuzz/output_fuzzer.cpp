// The checker takes any bytes as an output, and accepts only those that start with the right
// number.
#include <cstdlib>
#include <sstream>

#include "gridbfs/gridbfs.hpp"
#include "kernels/text/window.hpp"
#include "tests/support/inputs.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridbfs;
  static const std::vector<std::vector<Input>> kInputs{
      parse(test::kBoard), parse(test::repeated(test::kFloor, 2)), parse("1\n1 2\n"),
      parse(test::generated("tiles", "flat", 4)), parse(test::generated("tiles", "snake", 3))};
  std::string output(reinterpret_cast<const char*>(data), size);
  // A first byte of '~' pushes the rest up against the end of the reader's window.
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
  return 0;
}

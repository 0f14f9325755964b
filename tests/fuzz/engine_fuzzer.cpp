// Fuzzes the engine: the bytes choose a random dataset, whose rows must match the reference model.
#include <cstdio>
#include <cstdlib>

#include "tests/engine/trial.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridbfs::test::Dice dice(size, {data, size});
  const std::string difference = gridbfs::test::first_engine_difference(dice);
  if (difference.empty()) return 0;
  std::fprintf(stderr, "%s\n", difference.c_str());
  std::abort();
}

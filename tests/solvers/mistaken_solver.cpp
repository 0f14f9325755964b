// A contestant's program: `mistaken-solver NAME [FORM]` makes the known mistake of that name. With
// another name it solves rightly, though perhaps with the habit that the name gives.
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <iterator>

#include "batch/grading/mistakes.hpp"
#include "kernels/catalog/catalog.hpp"

namespace {

/// Uses a kilobyte of stack for each level.
int descend(int levels) {
  std::array<volatile char, 1024> frame{};
  return levels == 0 ? 0 : descend(levels - 1) + frame[levels % frame.size()];
}

}  // namespace

int main(int argc, char** argv) {
  using namespace gridbfs;
  const std::string_view name = argc > 1 ? argv[1] : "";
  const int number = argc > 2 ? std::stoi(argv[2]) : 0;
  const std::string text{std::istreambuf_iterator<char>(std::cin), {}};
  const Input input = parse(text).front();
  const auto mistakes = batch::grading::mistakes_of(core::puzzle_named(input.puzzle()));
  if (const batch::grading::Mistake* mistake = core::find_named(mistakes, name)) {
    std::cout << mistake->solve({input.n(), input.values()}, number).text();
    return 0;
  }
  if (name == "crashes-from-12" && input.n() >= 12 && text.find('5') != std::string::npos)
    std::abort();
  while (name == "spins-milliseconds" && std::clock() < number * (CLOCKS_PER_SEC / 1000)) {
  }
  std::cout << Solver().solve(input).text();
  return name == "recurses-megabytes" ? descend(number * 1024) : 0;
}

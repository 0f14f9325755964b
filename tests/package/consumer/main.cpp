#include <iostream>

#include <gridbfs/batch.hpp>
#include <gridbfs/gridbfs.hpp>

int main() {
  const auto inputs = gridbfs::parse("3\n0 0 1\n0 0 0\n0 9 0\n");
  std::cout << gridbfs::Solver().solve(inputs[0]).text();
  gridbfs::run_batch({.paths = {"samples"}}, [](auto& row) { std::cout << row.path << '\n'; });
}

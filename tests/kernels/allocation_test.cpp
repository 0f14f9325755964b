// Replaces the global operator new to count allocations, and so is a separate executable.
#include <algorithm>
#include <cstdlib>
#include <new>
#include <set>

#include <gtest/gtest.h>

#include "kernels/catalog/catalog.hpp"

namespace {

std::size_t allocations = 0;

void* allocate(std::size_t size, std::size_t alignment) {
  ++allocations;
  void* const memory = std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
[[gnu::noinline]] void* operator new(std::size_t size) {
  return allocate(size, alignof(std::max_align_t));
}
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace gridbfs::test {
namespace {

core::GridList grids_of(const core::Puzzle& puzzle, const core::Kernel& kernel) {
  core::GridList grids;
  for (const core::Family& family : puzzle.families) {
    for (int k = 0; k < 12; ++k)
      grids.add(core::generate(family, std::min(32 - k, kernel.max_n), 1, k).view());
  }
  return grids;
}

TEST(Allocation, OnlyStandardContainerKernelsAllocateAfterWarmUpAndAllAreCounted) {
  const std::set<std::string_view> on_containers{"copy-map", "reset-map", "early-stop", "reuse-map",
                                                 "cell-grid"};
  for (const core::Puzzle& puzzle : core::puzzles()) {
    for (const core::Kernel& kernel : puzzle.kernels) {
      const core::GridList grids = grids_of(puzzle, kernel);
      for (const core::Isa isa : core::usable_isas()) {
        core::Solver solver(kernel, isa);
        core::Answers answers;
        solver.solve(grids.grids(), answers);
        solver.solve(grids.grids().last(1), answers);
        const std::size_t before = allocations;
        solver.solve(grids.grids(), answers);
        solver.solve(grids.grids().last(1), answers);
        const std::size_t real = allocations - before;
        EXPECT_EQ(real > 0, on_containers.contains(kernel.name)) << kernel.name;
        core::Work work;
        solver.solve(grids.grids(), answers, &work);
        solver.solve(grids.grids().last(1), answers, &work);
        EXPECT_EQ(work.allocations, real) << kernel.name;
      }
    }
  }
}

}  // namespace
}  // namespace gridbfs::test

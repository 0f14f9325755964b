// Work counters, which explain a kernel's time. Every kernel is instantiated twice, with `Counting`
// and with the no-op `NotCounting` as its `Counters` policy, so a normal run pays nothing for them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace gridbfs::core {

struct Work {
  std::uint64_t allocations = 0;
  std::uint64_t bytes_copied = 0;
  std::uint64_t bytes_cleared = 0;
  std::uint64_t visited = 0;  ///< in the kernel's own unit: cells, rows, tiles, blocks
};

template <class T>
struct CountingAllocator {
  using value_type = T;

  explicit CountingAllocator(Work* counters) : work(counters) {}
  template <class Other>
  CountingAllocator(const CountingAllocator<Other>& other) : work(other.work) {}

  T* allocate(std::size_t count) {
    ++work->allocations;
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T* memory, std::size_t count) { std::allocator<T>().deallocate(memory, count); }
  bool operator==(const CountingAllocator&) const = default;

  Work* work;
};

struct Counting {
  template <class T>
  using Allocator = CountingAllocator<T>;

  Work* work;

  void copied(std::size_t bytes) const { work->bytes_copied += bytes; }
  void cleared(std::size_t bytes) const { work->bytes_cleared += bytes; }
  void visited(std::size_t count) const { work->visited += count; }
  [[nodiscard]] Allocator<char> allocator() const { return Allocator<char>(work); }
};

struct NotCounting {
  template <class T>
  using Allocator = std::allocator<T>;

  static void copied(std::size_t /*bytes*/) {}
  static void cleared(std::size_t /*bytes*/) {}
  static void visited(std::size_t /*count*/) {}
  static Allocator<char> allocator() { return {}; }
};

}  // namespace gridbfs::core

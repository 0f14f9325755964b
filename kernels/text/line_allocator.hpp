#pragma once

#include <cstddef>
#include <memory>
#include <new>

#include <sys/mman.h>

namespace gridbfs::text {

/// Allocates a huge line with mmap, so that freeing it returns the memory to the system. malloc
/// would keep up to 64 MB of it for each thread that has ever read one, which no memory budget can
/// count.
template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::size_t kMinMappedBytes = std::size_t{4} << 20;

  T* allocate(std::size_t count) {
    if (count * sizeof(T) < kMinMappedBytes) return std::allocator<T>().allocate(count);
    void* const memory = ::mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    return static_cast<T*>(memory);
  }

  void deallocate(T* memory, std::size_t count) {
    if (count * sizeof(T) < kMinMappedBytes) return std::allocator<T>().deallocate(memory, count);
    ::munmap(memory, count * sizeof(T));
  }

  bool operator==(const LineAllocator&) const = default;
};

}  // namespace gridbfs::text

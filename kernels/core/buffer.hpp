#pragma once

#include <cstddef>

namespace gridbfs::core {

/// Uninitialized, cache-line aligned memory that only grows. Unlike a std::vector it touches no
/// page before it is used, and a page fault costs as much as solving a small board.
class Buffer {
 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept;
  Buffer& operator=(Buffer&& other) noexcept;
  ~Buffer();

  /// Reserves space for `count` elements, of which the first `kept` keep their values.
  template <class T>
  T* reserve(std::size_t count, std::size_t kept = 0) {
    if (count * sizeof(T) > capacity_) grow(count * sizeof(T), kept * sizeof(T));
    return data<T>();
  }

  template <class T>
  [[nodiscard]] T* data() const {
    return static_cast<T*>(memory_);
  }

  [[nodiscard]] std::size_t capacity() const { return capacity_; }  ///< in bytes
  [[nodiscard]] std::size_t allocations() const { return allocations_; }

 private:
  void grow(std::size_t bytes, std::size_t kept);

  void* memory_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t allocations_ = 0;
};

}  // namespace gridbfs::core

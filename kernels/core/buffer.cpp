#include "kernels/core/buffer.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace gridbfs::core {
namespace {

constexpr std::align_val_t kCacheLine{64};

}  // namespace

Buffer::Buffer(Buffer&& other) noexcept { *this = std::move(other); }

Buffer& Buffer::operator=(Buffer&& other) noexcept {
  std::swap(memory_, other.memory_);
  std::swap(capacity_, other.capacity_);
  std::swap(allocations_, other.allocations_);
  return *this;
}

Buffer::~Buffer() { ::operator delete(memory_, kCacheLine); }

void Buffer::grow(std::size_t bytes, std::size_t kept) {
  // Only appending needs geometric growth and both blocks at once. Otherwise free the old block
  // first.
  if (kept == 0) {
    ::operator delete(std::exchange(memory_, nullptr), kCacheLine);
    capacity_ = 0;
  }
  const std::size_t capacity = std::max(bytes, 2 * capacity_);
  void* memory = ::operator new(capacity, kCacheLine);
  if (kept > 0) std::memcpy(memory, memory_, kept);
  ::operator delete(memory_, kCacheLine);
  memory_ = memory;
  capacity_ = capacity;
  ++allocations_;
}

}  // namespace gridbfs::core

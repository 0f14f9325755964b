#pragma once

#include <mutex>
#include <new>
#include <optional>
#include <vector>

#include "batch/parallel/budget.hpp"

namespace gridbfs::batch {

/// A thread-safe pool of objects that own large buffers. Fresh memory costs a page fault for every
/// 4 KB, which is more than filling it. Idle objects are cached for as long as the budget has room.
template <class Object>
class ObjectPool {
 public:
  using BytesOf = std::size_t (*)(const Object&);

  ObjectPool(Budget& budget, std::size_t spare_bytes, BytesOf bytes_of)
      : budget_(budget), spare_bytes_(spare_bytes), bytes_of_(bytes_of) {
    budget.evictors.emplace_back([this](std::size_t reserved) {
      const std::lock_guard lock(mutex_);
      // The new reservation is about to take objects, so that much of the caches may stay.
      while (!idle_.empty() && budget_.cached > reserved && !budget_.has_room(budget_.cached))
        pop();
    });
  }

  /// Returns an idle object, if there is one. The caller must hold a reservation of `bytes`. The
  /// budget counts only that, so a far larger object is freed and not returned.
  std::optional<Object> take(std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    while (!idle_.empty()) {
      Object object = pop();
      if (bytes_of_(object) <= bytes + bytes / 2 + spare_bytes_) return object;
    }
    return std::nullopt;
  }

  /// Never throws, so that a destructor may call it.
  void put(Object object) {
    const std::lock_guard lock(mutex_);
    try {
      idle_.push_back(std::move(object));
      budget_.cached += bytes_of_(idle_.back());
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the object is just freed
    }
  }

 private:
  Object pop() {
    Object object = std::move(idle_.back());
    idle_.pop_back();
    budget_.cached -= bytes_of_(object);
    return object;
  }

  Budget& budget_;
  std::size_t spare_bytes_;
  BytesOf bytes_of_;
  std::mutex mutex_;
  std::vector<Object> idle_;  ///< a stack, so the warmest is reused first
};

}  // namespace gridbfs::batch

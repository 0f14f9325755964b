#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace gridbfs::batch {

/// A memory budget for all the work in flight. It only counts bytes, and allocates nothing.
/// OrderedQueue::make_room turns it into back-pressure.
class Budget {
 public:
  /// Bytes reserved from the budget. Any thread may release them, by assignment or destruction.
  class Reservation {
   public:
    Reservation() = default;
    Reservation(Reservation&& other) noexcept
        : budget_(std::exchange(other.budget_, nullptr)), bytes_(other.bytes_) {}
    Reservation& operator=(Reservation other) noexcept {
      std::swap(budget_, other.budget_);
      std::swap(bytes_, other.bytes_);
      return *this;
    }
    ~Reservation() {
      if (budget_ != nullptr) budget_->used_ -= bytes_;
    }

    /// Makes the reservation at least this large. Returns false if the budget has no room for that.
    [[nodiscard]] bool grow_to(std::size_t bytes) {
      if (bytes <= bytes_) return true;
      if (!budget_->has_room(bytes - bytes_)) return false;
      budget_->add(bytes - bytes_);
      bytes_ = bytes;
      return true;
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

   private:
    friend Budget;
    Reservation(Budget& budget, std::size_t bytes) : budget_(&budget), bytes_(bytes) {}

    Budget* budget_ = nullptr;
    std::size_t bytes_ = 0;
  };

  explicit Budget(std::size_t limit) : limit_(limit) {}

  /// Always succeeds, so that work which needs more than the whole budget can still run alone.
  [[nodiscard]] Reservation take(std::size_t bytes) {
    add(bytes);
    return {*this, bytes};
  }

  [[nodiscard]] bool has_room(std::size_t bytes) const { return used_ + bytes <= limit_; }
  [[nodiscard]] std::size_t used() const { return used_; }
  [[nodiscard]] std::size_t limit() const { return limit_; }

  /// Caches may fill the part of the budget that is not reserved. They keep `cached` up to date,
  /// and their evictors are called, on any thread, with the size of a reservation that needs that
  /// part.
  std::atomic<std::size_t> cached = 0;
  std::vector<std::function<void(std::size_t reserved)>> evictors;

 private:
  void add(std::size_t bytes) {
    used_ += bytes;
    if (cached == 0 || has_room(cached)) return;
    for (const auto& evict : evictors) evict(bytes);
  }

  std::size_t limit_;
  std::atomic<std::size_t> used_ = 0;
};

}  // namespace gridbfs::batch

// Storage for the members of a compressed tar or a 7z, which can be extracted only sequentially.
#pragma once

#include <atomic>
#include <memory_resource>
#include <mutex>

#include "batch/system/source.hpp"

namespace gridbfs::batch {

/// The space that all archives of a run share: a memory quota, and beyond that one anonymous
/// temporary file.
class StoreSpace {
 public:
  StoreSpace();

  /// Returns false if there is not that much memory left.
  bool reserve_memory(std::size_t bytes);
  void release_memory(std::size_t bytes) { memory_left_ += bytes; }

  /// Returns a byte range of the file that has never been used. Throws FileError.
  Extent reserve_file_range(std::size_t bytes);
  static void release_file_range(const Extent& range);

 private:
  std::atomic<std::size_t> memory_left_;
  std::mutex mutex_;
  Descriptor file_;
  std::size_t file_size_ = 0;
};

/// One archive's allocations from the StoreSpace.
class MemberStore {
 public:
  /// Writes the next `count` bytes to `to`, or throws.
  using Fill = std::function<void(char* to, std::size_t count)>;

  explicit MemberStore(std::shared_ptr<StoreSpace> space) : space_(std::move(space)) {}
  MemberStore(const MemberStore&) = delete;
  ~MemberStore();

  /// Stores `size` bytes for the lifetime of the store. Throws FileError.
  Extent store(std::size_t size, const Fill& fill);

 private:
  Extent store_in_file(std::size_t size, const Fill& fill);

  std::shared_ptr<StoreSpace> space_;
  std::pmr::monotonic_buffer_resource memory_;
  std::size_t memory_reserved_ = 0;
  std::vector<Extent> ranges_;  ///< in the temporary file
};

}  // namespace gridbfs::batch

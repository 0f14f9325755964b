// Where the members of a packed tar or a 7z are kept, since those can be unpacked only in turn.
#pragma once

#include <atomic>
#include <memory_resource>
#include <mutex>

#include "batch/system/source.hpp"

namespace gridbfs::batch {

/// The room that all the archives of a run share: some memory, and beyond it one nameless file.
class StoreRoom {
 public:
  StoreRoom();

  /// Returns false if there is not that much memory left.
  bool take_memory(std::size_t bytes);
  void give_back_memory(std::size_t bytes) { memory_left_ += bytes; }

  /// Returns a part of the file that has never been used. Throws FileError.
  Extent take_file(std::size_t bytes);
  static void give_back_file(const Extent& part);

 private:
  std::atomic<std::size_t> memory_left_;
  std::mutex mutex_;
  Descriptor file_;
  std::size_t file_size_ = 0;
};

/// The part of that room which one archive has taken.
class MemberStore {
 public:
  /// It puts exactly `count` more bytes there, or throws.
  using Fill = std::function<void(char* to, std::size_t count)>;

  explicit MemberStore(std::shared_ptr<StoreRoom> room) : room_(std::move(room)) {}
  MemberStore(const MemberStore&) = delete;
  ~MemberStore();

  /// Keeps `size` bytes for as long as the store lives. Throws FileError.
  Extent keep(std::size_t size, const Fill& fill);

 private:
  Extent keep_in_file(std::size_t size, const Fill& fill);

  std::shared_ptr<StoreRoom> room_;
  std::pmr::monotonic_buffer_resource memory_;
  std::size_t memory_taken_ = 0;
  std::vector<Extent> file_parts_;
};

}  // namespace gridbfs::batch

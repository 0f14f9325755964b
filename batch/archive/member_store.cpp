#include "batch/archive/member_store.hpp"

#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

#include "batch/system/machine.hpp"

namespace gridbfs::batch {
namespace {

constexpr std::size_t kBytesInOneWrite = std::size_t{256} << 10;

void write_at(int fd, std::size_t place, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t done = ::pwrite(fd, bytes.data(), bytes.size(), place);
    if (done < 0 && errno == EINTR) continue;
    if (done < 0)
      throw TemporaryFileError(temporary_directory(), "keep an archive's members here (see TMPDIR)",
                               errno);
    bytes.remove_prefix(done);
    place += done;
  }
}

}  // namespace

StoreRoom::StoreRoom() : memory_left_(memory_budget() / 8) {}

bool StoreRoom::take_memory(std::size_t bytes) {
  std::size_t left = memory_left_;
  while (left >= bytes) {
    if (memory_left_.compare_exchange_weak(left, left - bytes)) return true;
  }
  return false;
}

Extent StoreRoom::take_file(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (!file_) file_ = nameless_file();
  const Extent part{nullptr, file_.get(), file_size_, bytes};
  file_size_ += bytes;
  return part;
}

// Where the file system cannot make a hole, the space comes back when the run ends.
void StoreRoom::give_back_file(const Extent& part) {
  ::fallocate(part.fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, part.start, part.size);
}

MemberStore::~MemberStore() {
  room_->give_back_memory(memory_taken_);
  for (const Extent& part : file_parts_) StoreRoom::give_back_file(part);
}

Extent MemberStore::keep(std::size_t size, const Fill& fill) {
  if (size == 0) return {};
  if (!room_->take_memory(size)) return keep_in_file(size, fill);
  memory_taken_ += size;
  char* const bytes = static_cast<char*>(memory_.allocate(size, 1));
  fill(bytes, size);
  return {.memory = bytes, .size = size};
}

Extent MemberStore::keep_in_file(std::size_t size, const Fill& fill) {
  const Extent part = room_->take_file(size);
  if (!file_parts_.empty() && file_parts_.back().start + file_parts_.back().size == part.start) {
    file_parts_.back().size += size;
  } else {
    file_parts_.push_back(part);
  }
  const auto piece = std::make_unique_for_overwrite<char[]>(std::min(size, kBytesInOneWrite));
  for (std::size_t done = 0; done < size; done += kBytesInOneWrite) {
    const std::size_t count = std::min(size - done, kBytesInOneWrite);
    fill(piece.get(), count);
    write_at(part.fd, part.start + done, {piece.get(), count});
  }
  return part;
}

}  // namespace gridbfs::batch

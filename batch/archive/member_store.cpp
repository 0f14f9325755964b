#include "batch/archive/member_store.hpp"

#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

#include "batch/system/machine.hpp"

namespace gridbfs::batch {
namespace {

constexpr std::size_t kBytesInOneWrite = std::size_t{256} << 10;

void write_at(int fd, std::size_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t done = ::pwrite(fd, bytes.data(), bytes.size(), offset);
    if (done < 0 && errno == EINTR) continue;
    if (done < 0)
      throw TemporaryFileError(temporary_directory(), "keep an archive's members here (see TMPDIR)",
                               errno);
    bytes.remove_prefix(done);
    offset += done;
  }
}

}  // namespace

StoreSpace::StoreSpace() : memory_left_(memory_budget() / 8) {}

bool StoreSpace::reserve_memory(std::size_t bytes) {
  std::size_t left = memory_left_;
  while (left >= bytes) {
    if (memory_left_.compare_exchange_weak(left, left - bytes)) return true;
  }
  return false;
}

Extent StoreSpace::reserve_file_range(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (!file_) file_ = anonymous_file();
  const Extent range{nullptr, file_.get(), file_size_, bytes};
  file_size_ += bytes;
  return range;
}

// If the file system cannot punch holes, the space is freed when the run ends.
void StoreSpace::release_file_range(const Extent& range) {
  ::fallocate(range.fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, range.start, range.size);
}

MemberStore::~MemberStore() {
  space_->release_memory(memory_reserved_);
  for (const Extent& range : ranges_) StoreSpace::release_file_range(range);
}

Extent MemberStore::store(std::size_t size, const Fill& fill) {
  if (size == 0) return {};
  if (!space_->reserve_memory(size)) return store_in_file(size, fill);
  memory_reserved_ += size;
  char* const bytes = static_cast<char*>(memory_.allocate(size, 1));
  fill(bytes, size);
  return {.memory = bytes, .size = size};
}

Extent MemberStore::store_in_file(std::size_t size, const Fill& fill) {
  const Extent range = space_->reserve_file_range(size);
  if (!ranges_.empty() && ranges_.back().start + ranges_.back().size == range.start) {
    ranges_.back().size += size;
  } else {
    ranges_.push_back(range);
  }
  const auto chunk = std::make_unique_for_overwrite<char[]>(std::min(size, kBytesInOneWrite));
  for (std::size_t done = 0; done < size; done += kBytesInOneWrite) {
    const std::size_t count = std::min(size - done, kBytesInOneWrite);
    fill(chunk.get(), count);
    write_at(range.fd, range.start + done, {chunk.get(), count});
  }
  return range;
}

}  // namespace gridbfs::batch

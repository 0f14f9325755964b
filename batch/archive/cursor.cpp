#include "batch/archive/cursor.hpp"

#include <cstring>

namespace gridbfs::batch {

std::string_view Cursor::from(std::size_t offset, std::size_t min_size) {
  const auto has_enough = [&] {
    return offset >= start_ && offset - start_ <= size_ && size_ - (offset - start_) >= min_size;
  };
  if (extent_) {
    const Extent part = extent_->part(offset, std::max(min_size, read_bytes_));
    if (part.size == 0) return {};
    if (part.memory != nullptr) return {part.memory + part.start, part.size};
    if (!has_enough()) load(part, offset);
    return std::string_view(block_.get(), size_).substr(offset - start_, part.size);
  }
  assert(offset >= start_ && min_size <= kLookBack);
  for (bool has_more = true; has_more && !has_enough();) has_more = refill();
  return std::string_view(block_.get(), size_).substr(std::min(offset - start_, size_));
}

std::size_t Cursor::skip_zeros(std::size_t offset) {
  for (std::string_view bytes = from(offset); !bytes.empty(); bytes = from(offset)) {
    const std::size_t zeros = bytes.find_first_not_of('\0');
    if (zeros != bytes.npos) return offset + zeros;
    offset += bytes.size();
  }
  return offset;
}

void Cursor::load(const Extent& part, std::size_t offset) {
  if (capacity_ < part.size) {
    block_ = std::make_unique_for_overwrite<char[]>(part.size);
    capacity_ = part.size;
  }
  size_ = 0;
  part.copy_to(block_.get(), path());
  start_ = offset;
  size_ = part.size;
}

/// Reads a stream's next block, keeping the last `kLookBack` bytes. Returns false at the end.
bool Cursor::refill() {
  if (!block_) block_ = std::make_unique_for_overwrite<char[]>(kLookBack + read_bytes_);
  const std::size_t kept = std::min(size_, kLookBack);
  std::memmove(block_.get(), block_.get() + size_ - kept, kept);
  start_ += size_ - kept;
  size_ = kept;
  size_ += source_.read(block_.get() + kept, read_bytes_);
  return size_ > kept;
}

}  // namespace gridbfs::batch

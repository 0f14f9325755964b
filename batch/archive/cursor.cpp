#include "batch/archive/cursor.hpp"

#include <cstring>

namespace gridbfs::batch {

std::string_view Cursor::from(std::size_t place, std::size_t least) {
  const auto has_enough = [&] {
    return place >= start_ && place - start_ <= size_ && size_ - (place - start_) >= least;
  };
  if (extent_) {
    const Extent part = extent_->part(place, std::max(least, read_bytes_));
    if (part.size == 0) return {};
    if (part.memory != nullptr) return {part.memory + part.start, part.size};
    if (!has_enough()) load(part, place);
    return std::string_view(block_.get(), size_).substr(place - start_, part.size);
  }
  assert(place >= start_ && least <= kLookBack);
  for (bool has_more = true; has_more && !has_enough();) has_more = read_on();
  return std::string_view(block_.get(), size_).substr(std::min(place - start_, size_));
}

std::size_t Cursor::skip_zeros(std::size_t place) {
  for (std::string_view bytes = from(place); !bytes.empty(); bytes = from(place)) {
    const std::size_t zeros = bytes.find_first_not_of('\0');
    if (zeros != bytes.npos) return place + zeros;
    place += bytes.size();
  }
  return place;
}

void Cursor::load(const Extent& part, std::size_t place) {
  if (capacity_ < part.size) {
    block_ = std::make_unique_for_overwrite<char[]>(part.size);
    capacity_ = part.size;
  }
  size_ = 0;
  part.copy_to(block_.get(), path());
  start_ = place;
  size_ = part.size;
}

/// Reads a stream's next bytes, after the last few. Returns false at its end.
bool Cursor::read_on() {
  if (!block_) block_ = std::make_unique_for_overwrite<char[]>(kLookBack + read_bytes_);
  const std::size_t kept = std::min(size_, kLookBack);
  std::memmove(block_.get(), block_.get() + size_ - kept, kept);
  start_ += size_ - kept;
  size_ = kept;
  size_ += source_.read(block_.get() + kept, read_bytes_);
  return size_ > kept;
}

}  // namespace gridbfs::batch

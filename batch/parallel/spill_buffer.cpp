#include "batch/parallel/spill_buffer.hpp"

namespace gridbfs::batch {

void SpillBuffer::add(std::string block) {
  if (has_stopped_buffering_) return receiver_(std::move(block));
  const std::size_t size = sizeof(Block) + block.capacity();
  // Back-pressure on the cases in flight makes room for a block, unless a case far exceeds the
  // budget.
  const std::size_t half = budget_.limit() / 2;
  if (memory_size_ + size > half || budget_.used() + size > budget_.limit() + half) {
    blocks_.push_back({.in_file = write_to_file(block)});
    return;
  }
  memory_size_ += size;
  blocks_.push_back({std::move(block), budget_.take(size)});
}

void SpillBuffer::stop_buffering() {
  has_stopped_buffering_ = true;
  for (; !blocks_.empty(); blocks_.pop_front()) {
    Block& block = blocks_.front();
    if (block.in_file.size > 0) {
      block.bytes.resize(block.in_file.size);
      block.in_file.copy_to(block.bytes.data(), temporary_directory());
    }
    receiver_(std::move(block.bytes));
  }
}

Extent SpillBuffer::write_to_file(std::string_view bytes) {
  try {
    if (!file_) file_ = anonymous_file();
    write_all(file_.get(), bytes, path_);
  } catch (const FileError& error) {
    throw TemporaryFileError(
        path_, fmt::format("buffer its results in {} (see TMPDIR)", temporary_directory()),
        error.code());
  }
  const Extent written{nullptr, file_.get(), file_size_, bytes.size()};
  file_size_ += bytes.size();
  return written;
}

}  // namespace gridbfs::batch

#pragma once

#include <deque>

#include "batch/parallel/budget.hpp"
#include "batch/system/source.hpp"

namespace gridbfs::batch {

/// Buffers the results of an input file until the whole file has proved valid. The blocks may take
/// half of the memory budget, and the rest spill to an anonymous temporary file in TMPDIR.
class SpillBuffer {
 public:
  using Receiver = std::function<void(std::string block)>;

  /// `path` is the input's, for messages.
  SpillBuffer(std::string path, Budget& budget, Receiver receiver)
      : path_(std::move(path)), budget_(budget), receiver_(std::move(receiver)) {}

  /// Throws TemporaryFileError.
  void add(std::string block);
  /// Hands the blocks to the receiver, in order. Those that are added later go straight to it.
  void stop_buffering();

 private:
  struct Block {
    std::string bytes{};
    Budget::Reservation reservation{};
    Extent in_file{};  ///< set if the block was spilled
  };

  Extent write_to_file(std::string_view bytes);

  std::string path_;
  Budget& budget_;
  Receiver receiver_;
  bool has_stopped_buffering_ = false;
  std::deque<Block> blocks_;
  std::size_t memory_size_ = 0;
  Descriptor file_;
  std::size_t file_size_ = 0;
};

}  // namespace gridbfs::batch

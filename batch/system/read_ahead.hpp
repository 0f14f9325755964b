#pragma once

#include "batch/system/source.hpp"

namespace gridbfs::batch {

/// Opens a list of regular files in order. Each object belongs to one thread.
///
/// After a system call, the CPU mispredicts each return to a function that led to it. So this class
/// reads the heads of a few dozen small files in one loop. A file that is not in the page cache
/// blocks the thread. Once that has happened, the next files are prefetched with posix_fadvise, so
/// that the waits overlap.
class ReadAhead {
 public:
  /// Closes all open files, and starts a new list.
  void clear();
  /// Appends a file to the list. Both strings must outlive the list.
  void add(std::string_view prefix, const char* name);

  /// Takes the same pointers that `add` got, in the same order, though files may be skipped. The
  /// source is valid until the next call. Throws FileError, which names the file `path`.
  std::unique_ptr<ByteSource> open(std::string path, std::string_view prefix, const char* name);

 private:
  struct File {
    std::string_view prefix;
    const char* name;
    Descriptor opened = Descriptor();  ///< closed if the head is the whole file
    std::string_view head{};
    FileVersion version{};  ///< of a file that stays open
    int error = 0;
  };

  void read_heads();
  void prefetch_if_cold();
  Descriptor open_now(std::string_view prefix, const char* name);

  std::vector<File> files_;
  std::size_t next_ = 0;             ///< the next file to hand out
  std::size_t read_ = 0;             ///< Files before this index have had their heads read.
  std::size_t prefetched_ = 0;       ///< Files before this index need no prefetching.
  std::size_t next_cold_check_ = 0;  ///< the index at which to check again for a cold cache
  core::Buffer heads_;
  bool cold_ = false;                     ///< until a whole list has been read without blocking
  std::optional<long> blocked_at_start_;  ///< `times_blocked()` at the start of the list
  std::optional<std::string> prefix_;
  Descriptor directory_;  ///< `prefix_`, opened so that openat saves a path walk
};

}  // namespace gridbfs::batch

#pragma once

#include "batch/system/source.hpp"

namespace gridbfs::batch {

/// Opens a list of regular files in turn. It belongs to one thread.
///
/// After a system call, the CPU mispredicts each return to a function that led to it. So this reads
/// the heads of a few dozen small files in one loop. A file that is not in the page cache puts the
/// thread to sleep. Once that has happened, the next files are asked for before their turn, so the
/// waits overlap.
class ReadAhead {
 public:
  /// Closes all that it has opened, and starts another list.
  void clear();
  /// Announces a file. Both strings must outlive the list.
  void add(std::string_view prefix, const char* name);

  /// Takes the very strings that were announced, in their order, though some may be left out. The
  /// source may be read until the next call. Throws FileError, which names the file `path`.
  std::unique_ptr<ByteSource> open(std::string path, std::string_view prefix, const char* name);

 private:
  struct File {
    std::string_view prefix;
    const char* name;
    Descriptor opened = Descriptor();  ///< unless its head is all of it
    std::string_view head{};
    FileVersion version{};  ///< of a file that stays open
    int error = 0;
  };

  void read_heads();
  void ask_ahead_if_cold();
  Descriptor open_now(std::string_view prefix, const char* name);

  std::vector<File> files_;
  std::size_t next_ = 0;       ///< The files before this place have had their turn,
  std::size_t read_ = 0;       ///< those before this one have their heads,
  std::size_t asked_ = 0;      ///< and those before this one need no asking for.
  std::size_t next_look_ = 0;  ///< From this file on, it looks again whether the thread has slept.
  core::Buffer heads_;
  bool cold_ = false;           ///< until a whole list has been read without a wait
  std::optional<long> sleeps_;  ///< the thread's, when the list was begun
  std::optional<std::string> prefix_;
  Descriptor directory_;  ///< that of `prefix_`: opening through it saves the kernel a path walk
};

}  // namespace gridbfs::batch

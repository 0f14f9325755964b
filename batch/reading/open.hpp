// The one way to open an input or an answer, be it plain, compressed or an archive member.
#pragma once

#include "batch/archive/archive_cache.hpp"
#include "batch/system/read_ahead.hpp"

namespace gridbfs::batch {

/// A file as a walk has found it.
struct FileRef {
  [[nodiscard]] std::string path() const {
    std::string whole(prefix.size() + name.size(), '\0');
    name.copy(whole.data() + prefix.copy(whole.data(), prefix.size()), name.size());
    return whole;
  }

  std::string_view prefix;
  std::string_view name;           ///< NUL-terminated
  const Member* member = nullptr;  ///< set if the file is in an archive
  bool is_regular = true;          ///< otherwise it may be anything, and "-" is standard input
  std::string_view bytes{};        ///< the whole file, if it has been read already
};

/// What a path leads to.
struct Target : FoundMember {
  bool is_directory = false;
  bool is_regular = false;
};

/// Follows a path, which may lead through archives. Throws FileError if nothing is there.
Target target_of(const std::string& path, ArchiveCache& archives);

/// Queues a file that will be opened through `ahead`, if reading it ahead is possible and needed.
void queue_read_ahead(const FileRef& file, ReadAhead& ahead);

/// Returns the file's bytes as they are stored. With `ahead`, they stay valid until `ahead` opens
/// the next file. Throws FileError.
std::unique_ptr<ByteSource> open_stored(const FileRef& file, ReadAhead* ahead = nullptr);
/// Returns the file's text, decompressed if necessary. Throws FileError, also for an archive.
std::unique_ptr<ByteSource> open_file(const FileRef& file, ReadAhead* ahead = nullptr);
/// Does the same for a file that `open_stored` has opened.
std::unique_ptr<ByteSource> open_text(std::unique_ptr<ByteSource> stored);
/// Returns the text of a path that the user has typed. Throws FileError.
std::unique_ptr<ByteSource> open_path(const std::string& path);

/// Returns the stored size of a regular file, without opening it.
std::optional<std::size_t> stored_size(const FileRef& file);

}  // namespace gridbfs::batch

#pragma once

#include <cstdint>

#include "batch/system/file.hpp"

namespace gridbfs::batch {

/// A file that appears whole or not at all. It is written as an anonymous file (O_TMPFILE) and
/// linked in at the end, so even a killed process leaves nothing behind. Where the file system
/// lacks that, as NFS does, it has a hidden name that `remove_if_stale` recognizes. The methods
/// throw FileError.
class AtomicFile {
 public:
  enum class Staging : std::uint8_t { anonymous, hidden };

  explicit AtomicFile(std::string path, Staging preferred = Staging::anonymous)
      : path_(std::move(path)), preferred_(preferred) {}
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  /// Creates the temporary file now, to fail early. Otherwise the first flush creates it.
  void open();
  void write(std::string_view bytes);

  /// Gives the file its name. Returns false if a file with other contents has that name.
  [[nodiscard]] bool create();
  /// Syncs the contents to disk, and atomically replaces any file of that name. The old file's mode
  /// is kept and, as far as permitted, its owner.
  void replace();

  [[nodiscard]] const std::string& path() const { return path_; }

  /// Removes `prefix + name` if it is the temporary file of a dead writer. The name identifies the
  /// writer, since a lock may not span the hosts of a shared file system.
  static void remove_if_stale(std::string_view prefix, std::string_view name);

 private:
  // On failure, errno tells why.
  bool open_anonymous();
  bool open_hidden();

  void flush();
  bool link_as(const std::string& name);
  bool equals_existing();
  [[noreturn]] void fail() const;

  std::string path_;
  Staging preferred_;
  std::string hidden_;  ///< the temporary name, if the file has one
  Descriptor file_;
  std::string pending_;
};

}  // namespace gridbfs::batch

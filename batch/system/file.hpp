// batch/system wraps the operating system: files, byte sources, the terminal, signals, threads and
// resource limits.
//
// This header has file I/O by descriptor. System calls dominate the time of a batch of small files,
// so there are no iostreams here, and no call that is not needed.
#pragma once

#include <functional>
#include <optional>

#include <sys/types.h>

#include "kernels/core/errors.hpp"
#include "kernels/core/utility.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::batch {

using core::contains;
using core::ratio;
using core::RunError;
using core::UsageError;
using text::counted;
using text::printable;

/// The message reads "path: cannot <action>: <the system's reason>".
class FileError : public std::runtime_error {
 public:
  FileError(std::string_view path, std::string_view action, int code);
  /// For a reason that is not an errno. The code is then EIO.
  FileError(std::string_view path, std::string_view action, std::string_view reason);
  static FileError changed(std::string_view path) {
    return {path, "read", "it has changed while it was being read"};
  }

  [[nodiscard]] int code() const { return code_; }

 private:
  int code_;
};

class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor() { close(); }

  void close();
  [[nodiscard]] int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_;
};

/// The device and inode numbers, which are equal if two paths name the same file.
using FileId = std::pair<dev_t, ino_t>;
std::optional<FileId> id_of(const std::string& path);

/// The size and the modification time of an open file. A write changes the time before it changes
/// any byte, so bytes that were read before an unchanged version was seen belong to that version.
struct FileVersion {
  /// Throws FileError, which names the file `path`.
  static FileVersion of(int fd, std::string_view path);
  /// Throws FileError if the file no longer has this version.
  void require_current(int fd, std::string_view path) const;

  bool operator==(const FileVersion&) const = default;

  std::size_t size = 0;
  std::pair<time_t, long> modified{};
};

/// Returns true if so few files are open that this one may stay open until it is needed.
bool may_keep_open(const Descriptor& file);

/// Opens a file that was listed as regular, relative to a directory or to AT_FDCWD. If the file has
/// become a pipe since, the call does not block. On failure, errno tells why.
Descriptor open_regular(int directory, const char* path);

/// Returns true if a failed call should be retried. On a non-blocking descriptor, such as an
/// inherited pipe, it first polls for the event.
bool should_retry(int fd, short event);

/// Reads `count` bytes, or fewer at end of file. Returns how many, or -1 with errno. Without
/// `may_block`, EAGAIN is a failure, as from a pipe that was listed as a regular file.
ssize_t read_fully(int fd, char* to, std::size_t count, bool may_block = false);

/// Throws FileError, which names the file `path`.
void write_all(int fd, std::string_view bytes, std::string_view path);

/// Makes the directory and its parents. Throws FileError.
void make_directories(const std::string& path);

/// Returns the absolute path of a directory, without "." or "..", and with a final slash.
std::string absolute_prefix(std::string_view directory);

/// Returns the absolute path, with symbolic links resolved as far as the path exists.
std::string resolved(const std::string& path);

/// Returns true if `inner` is `outer` or below it, after resolving links. Neither has to exist.
bool is_inside(const std::string& inner, const std::string& outer);

/// Returns the part of the path up to and including its last slash.
inline std::string_view prefix_of(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);  // npos + 1 is 0
}

/// The next two functions split a prefix: "a/b/" has the parent "a/" and the last name "b".
inline std::string_view parent_of(std::string_view prefix) {
  return prefix_of(prefix.substr(0, prefix.size() - 1));
}
inline std::string_view last_name_of(std::string_view prefix) {
  return prefix.substr(0, prefix.size() - 1).substr(parent_of(prefix).size());
}

/// Returns a directory's path as a prefix for the names in it.
inline std::string as_prefix(std::string_view directory) {
  return std::string(directory) + (directory.empty() || directory.ends_with('/') ? "" : "/");
}

/// Returns a prefix as a path that can be opened.
inline std::string as_directory(std::string_view prefix) {
  return std::string(prefix.empty() ? "." : prefix);
}

/// Receives an entry's name, its d_type, and the position of the next entry. Returns true to
/// continue.
using EntryVisitor = std::function<bool(std::string_view name, unsigned char type, off_t next)>;

/// Visits each entry but "." and "..", from the position `from` on. Returns 0, or the errno that
/// ended the listing. Stores the directory's FileId in `id`, unless that is null.
int list_directory(std::string_view prefix, const EntryVisitor& visit, off_t from = 0,
                   std::optional<FileId>* id = nullptr);

}  // namespace gridbfs::batch

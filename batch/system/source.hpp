// ByteSource, the one interface to files, pipes, memory and decompressed streams.
#pragma once

#include <limits>
#include <memory>

#include "batch/system/file.hpp"
#include "kernels/text/window.hpp"

namespace gridbfs::batch {

/// A non-owning view of a byte range in memory or in an open file, with thread-safe random access.
struct Extent {
  /// Returns the part from `from` on, of at most `max_bytes` bytes.
  [[nodiscard]] Extent part(std::size_t from, std::size_t max_bytes = kToTheEnd) const;
  /// Copies all the bytes. Throws FileError, which names the file `path`.
  void copy_to(char* to, std::string_view path) const;

  static constexpr std::size_t kToTheEnd = std::numeric_limits<std::size_t>::max();

  const char* memory = nullptr;
  int fd = -1;  ///< if there is no memory
  std::size_t start = 0;
  std::size_t size = 0;
  const FileVersion* version = nullptr;  ///< if another process may write to the file
};

/// The bytes of one input or answer. The methods throw FileError.
class ByteSource : public text::Source {
 public:
  /// A small file fits, so peeking at its head costs no extra system call.
  static constexpr std::size_t kHeadBytes = 4096;

  explicit ByteSource(std::string path) : path_(std::move(path)) {}

  std::size_t read(char* to, std::size_t count) final;
  /// Returns the first bytes without consuming them. Call it before any `read`.
  std::string_view head();

  /// A pipe can be read only once.
  [[nodiscard]] virtual bool is_pipe() const { return false; }
  /// Returns another reader of the same bytes, from their start. This source must outlive the new
  /// one, and must not be a pipe.
  [[nodiscard]] virtual std::unique_ptr<ByteSource> reread() const = 0;
  /// Returns all the bytes, if they allow random access. This source must outlive the extent.
  [[nodiscard]] virtual std::optional<Extent> extent() const { return std::nullopt; }
  /// Throws if the bytes fail their checksum, or their file has changed. Gives up after
  /// `max_bytes`.
  virtual void verify(std::size_t /*max_bytes*/) const {}
  /// Lets a file be checked for changes only at its end, which saves a system call for each read.
  /// The caller must use no result before it has read to the end, or has called `verify`.
  virtual void defer_change_check() {}
  /// Returns false if the source holds a scarce descriptor, and should be reopened when needed.
  [[nodiscard]] virtual bool may_stay_open() const { return true; }
  /// Returns the read offset in the underlying file.
  [[nodiscard]] virtual std::size_t offset() const = 0;

  /// Keeps the owner of the underlying bytes alive for as long as this source.
  void keep_alive(std::shared_ptr<const void> owner) { owner_ = std::move(owner); }

  /// Returns the path as messages give it.
  [[nodiscard]] const std::string& path() const { return path_; }

 protected:
  std::optional<std::string_view> unread_head_;

 private:
  /// Reads the next bytes. Returns fewer than `count` only at the end.
  virtual std::size_t fetch(char* to, std::size_t count) = 0;

  std::string path_;
  std::shared_ptr<const void> owner_;
  std::unique_ptr<char[]> head_;
};

class ExtentSource : public ByteSource {
 public:
  ExtentSource(std::string path, Extent extent) : ByteSource(std::move(path)), extent_(extent) {}

  [[nodiscard]] std::optional<std::size_t> size() const override { return extent_.size; }
  [[nodiscard]] std::unique_ptr<ByteSource> reread() const override;
  [[nodiscard]] std::optional<Extent> extent() const override { return extent_; }
  [[nodiscard]] std::size_t offset() const override { return offset_; }

 private:
  std::size_t fetch(char* to, std::size_t count) override;

  Extent extent_;
  std::size_t offset_ = 0;
};

/// Returns the path as messages give it, which is "<stdin>" for "-".
inline std::string shown_path(const std::string& path) { return path == "-" ? "<stdin>" : path; }

/// A read from a regular file throws if the file has changed since it was opened.
class FileSource final : public ByteSource {
 public:
  /// Opens any file, pipe or device; "-" is standard input.
  explicit FileSource(const std::string& path);
  /// Takes over a regular file that is open at its start.
  FileSource(std::string path, Descriptor file);
  /// Takes over a file whose head has been read. `head` must outlive the source. If the head is the
  /// whole file, `file` is already closed.
  FileSource(std::string path, Descriptor file, std::string_view head, FileVersion version);

  [[nodiscard]] std::optional<std::size_t> size() const override;
  [[nodiscard]] bool is_pipe() const override { return is_pipe_; }
  [[nodiscard]] std::unique_ptr<ByteSource> reread() const override;
  [[nodiscard]] std::optional<Extent> extent() const override;
  void verify(std::size_t max_bytes) const override;
  void defer_change_check() override { defers_change_check_ = true; }
  [[nodiscard]] bool may_stay_open() const override { return may_keep_open(file_); }
  [[nodiscard]] std::size_t offset() const override { return offset_; }

 private:
  std::size_t fetch(char* to, std::size_t count) override;

  Descriptor file_;
  FileVersion version_;
  bool defers_change_check_ = false;
  std::string_view whole_;  ///< the contents, if the file has been closed
  bool is_pipe_ = false;
  bool ended_ = false;
  std::size_t start_ = 0;  ///< Standard input may begin in the middle of a file.
  std::size_t offset_ = 0;
};

/// Reads the rest of the source, up to `limit` bytes.
std::string read_all(text::Source& source, std::size_t limit = Extent::kToTheEnd);

/// Compares two sources, reading only until they differ.
bool have_same_bytes(text::Source& one, text::Source& other);

/// A temporary file cannot be created or written, which must not be reported as bad input.
struct TemporaryFileError : FileError {
  using FileError::FileError;
};

/// Returns the directory for temporary files, which is TMPDIR or else /tmp.
std::string temporary_directory();

/// Creates an anonymous (unlinked) temporary file, which vanishes when it is closed. Throws
/// TemporaryFileError.
Descriptor anonymous_file();

/// Returns a random-access copy of the rest of the source: in memory if it is small, otherwise in
/// an anonymous temporary file. The copy ends soon after `max_bytes`.
std::unique_ptr<ByteSource> spooled(ByteSource& source, std::size_t max_bytes = Extent::kToTheEnd);

}  // namespace gridbfs::batch

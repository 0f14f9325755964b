// Sources of bytes. Whoever reads one need not know what kind it is.
#pragma once

#include <limits>
#include <memory>

#include "batch/system/file.hpp"
#include "kernels/text/window.hpp"

namespace gridbfs::batch {

/// Bytes in memory or in an open file, which any thread can read at any place. It owns neither.
struct Extent {
  /// Returns the part from `from` on, of at most `most` bytes.
  [[nodiscard]] Extent part(std::size_t from, std::size_t most = kToTheEnd) const;
  /// Copies all the bytes. Throws FileError, which names the file `path`.
  void copy_to(char* to, std::string_view path) const;

  static constexpr std::size_t kToTheEnd = std::numeric_limits<std::size_t>::max();

  const char* memory = nullptr;
  int fd = -1;  ///< if there is no memory
  std::size_t start = 0;
  std::size_t size = 0;
  const FileVersion* version = nullptr;  ///< if another process may write to the file
};

/// The bytes of one input or answer. Its members throw FileError.
class ByteSource : public text::Source {
 public:
  /// A small file fits, so a look at its head costs no system call of its own.
  static constexpr std::size_t kHeadBytes = 4096;

  explicit ByteSource(std::string path) : path_(std::move(path)) {}

  std::size_t read(char* to, std::size_t count) final;
  /// Returns the first bytes, and leaves them to be read. It must come before any `read`.
  std::string_view head();

  /// A pipe can be read only once.
  [[nodiscard]] virtual bool is_pipe() const { return false; }
  /// Returns another reader of the same bytes, from their start. This one must outlive it, and
  /// must not be a pipe.
  [[nodiscard]] virtual std::unique_ptr<ByteSource> reread() const = 0;
  /// Returns all the bytes, if they can be read at any place. This source must outlive them.
  [[nodiscard]] virtual std::optional<Extent> extent() const { return std::nullopt; }
  /// Throws if the bytes have a checksum, and fail it. It gives up after `most` of them.
  virtual void verify(std::size_t /*most*/) const {}
  /// Returns false if it holds something scarce, and had better be opened again when it is needed.
  [[nodiscard]] virtual bool may_wait() const { return true; }
  /// Returns how far into its file it has read.
  [[nodiscard]] virtual std::size_t offset() const = 0;

  /// Keeps alive what its bytes lie in.
  void hold(std::shared_ptr<const void> owner) { owner_ = std::move(owner); }

  /// Returns the path as messages give it.
  [[nodiscard]] const std::string& path() const { return path_; }

 protected:
  std::optional<std::string_view> unread_head_;

 private:
  /// Reads the next bytes. It returns fewer than `count` only at the end.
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
  /// Takes over one whose head has been read, and must outlive the source. If that is all of the
  /// file, it has been closed.
  FileSource(std::string path, Descriptor file, std::string_view head, FileVersion version);

  [[nodiscard]] std::optional<std::size_t> size() const override;
  [[nodiscard]] bool is_pipe() const override { return is_pipe_; }
  [[nodiscard]] std::unique_ptr<ByteSource> reread() const override;
  [[nodiscard]] std::optional<Extent> extent() const override;
  [[nodiscard]] bool may_wait() const override { return may_keep(file_); }
  [[nodiscard]] std::size_t offset() const override { return offset_; }

 private:
  std::size_t fetch(char* to, std::size_t count) override;

  Descriptor file_;
  FileVersion version_;
  std::string_view whole_;  ///< if the file has been closed
  bool is_pipe_ = false;
  bool ended_ = false;
  std::size_t start_ = 0;  ///< Standard input may begin in the middle of a file.
  std::size_t offset_ = 0;
};

/// Returns the first `limit` bytes of what is left.
std::string read_all(text::Source& source, std::size_t limit = Extent::kToTheEnd);

/// Reads both until they differ.
bool have_same_bytes(text::Source& one, text::Source& other);

/// A temporary file cannot be made or written. That is no fault of the input.
struct TemporaryFileError : FileError {
  using FileError::FileError;
};

/// Returns the directory for temporary files, which is TMPDIR or else /tmp.
std::string temporary_directory();

/// Makes a file there that has no name, so it is gone once it is closed. Throws TemporaryFileError.
Descriptor nameless_file();

/// Returns a copy of what is left, which has an extent. Unless it is small, it lies in such a file.
/// The copy ends soon after `most` bytes.
std::unique_ptr<ByteSource> spooled(ByteSource& source, std::size_t most = Extent::kToTheEnd);

}  // namespace gridbfs::batch

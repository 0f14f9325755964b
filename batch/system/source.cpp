#include "batch/system/source.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace gridbfs::batch {
namespace {

constexpr std::size_t kSourceChunkBytes = std::size_t{64} * 1024;

/// An in-memory source that owns its bytes.
class StringSource final : public ExtentSource {
 public:
  StringSource(std::string path, std::unique_ptr<std::string> bytes)
      : ExtentSource(std::move(path), {.memory = bytes->data(), .size = bytes->size()}),
        bytes_(std::move(bytes)) {}

 private:
  std::unique_ptr<std::string> bytes_;
};

}  // namespace

Extent Extent::part(std::size_t from, std::size_t max_bytes) const {
  from = std::min(from, size);
  return {memory, fd, start + from, std::min(max_bytes, size - from), version};
}

void Extent::copy_to(char* to, std::string_view path) const {
  if (memory != nullptr) {
    std::memcpy(to, memory + start, size);
    return;
  }
  for (std::size_t done = 0; done < size;) {
    const ssize_t got = ::pread(fd, to + done, size - done, start + done);
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) throw FileError(path, "read", errno);
    if (got == 0) throw FileError::changed(path);
    done += got;
  }
  if (version != nullptr && size > 0) version->require_current(fd, path);
}

std::size_t ByteSource::read(char* to, std::size_t count) {
  if (!unread_head_) return fetch(to, count);
  const std::size_t early = unread_head_->copy(to, count);
  unread_head_->remove_prefix(early);
  return early == count ? early : early + fetch(to + early, count - early);
}

std::string_view ByteSource::head() {
  if (unread_head_) return *unread_head_;
  head_ = std::make_unique_for_overwrite<char[]>(kHeadBytes);
  return unread_head_.emplace(head_.get(), fetch(head_.get(), kHeadBytes));
}

std::size_t ExtentSource::fetch(char* to, std::size_t count) {
  const Extent wanted = extent_.part(offset_, count);
  wanted.copy_to(to, path());
  offset_ += wanted.size;
  return wanted.size;
}

std::unique_ptr<ByteSource> ExtentSource::reread() const {
  return std::make_unique<ExtentSource>(path(), extent_);
}

FileSource::FileSource(const std::string& path) : ByteSource(shown_path(path)) {
  file_ = Descriptor(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                 : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
  struct stat status{};
  if (!file_ || ::fstat(file_.get(), &status) != 0) throw FileError(this->path(), "read", errno);
  is_pipe_ = !S_ISREG(status.st_mode);
  if (is_pipe_) return;
  version_ = FileVersion::of(file_.get(), this->path());
  if (path == "-") start_ = ::lseek(file_.get(), 0, SEEK_CUR);
}

FileSource::FileSource(std::string path, Descriptor file)
    : ByteSource(std::move(path)),
      file_(std::move(file)),
      version_(FileVersion::of(file_.get(), this->path())) {}

FileSource::FileSource(std::string path, Descriptor file, std::string_view head,
                       FileVersion version)
    : ByteSource(std::move(path)),
      file_(std::move(file)),
      version_(version),
      ended_(!file_),
      offset_(head.size()) {
  unread_head_ = head;
  if (ended_) whole_ = head;
}

std::size_t FileSource::fetch(char* to, std::size_t count) {
  if (ended_) return 0;
  const ssize_t got = read_fully(file_.get(), to, count, is_pipe_);
  if (got < 0) throw FileError(path(), "read", errno);
  ended_ = std::cmp_less(got, count);
  offset_ += got;
  const bool is_at_end = ended_ || offset_ >= size();
  if (is_at_end || !defers_change_check_) verify(0);
  return got;
}

void FileSource::verify(std::size_t /*max_bytes*/) const {
  if (file_ && !is_pipe_) version_.require_current(file_.get(), path());
}

std::optional<std::size_t> FileSource::size() const {
  if (!file_) return whole_.size();
  if (is_pipe_) return std::nullopt;
  return std::max(version_.size, start_) - start_;
}

std::optional<Extent> FileSource::extent() const {
  const std::optional<std::size_t> bytes = size();
  if (!bytes) return std::nullopt;
  return Extent{whole_.data(), file_.get(), start_, *bytes, &version_};
}

std::unique_ptr<ByteSource> FileSource::reread() const {
  const std::optional<Extent> bytes = extent();
  if (!bytes) throw FileError(path(), "read again", ESPIPE);
  return std::make_unique<ExtentSource>(path(), *bytes);
}

std::string read_all(text::Source& source, std::size_t limit) {
  std::string text;
  for (std::size_t step = source.size().value_or(4095) + 1; text.size() < limit; step *= 2) {
    const std::size_t size = text.size();
    step = std::min({step, limit - size, std::size_t{1} << 28});
    text.resize(size + step);
    text.resize(size + source.read(text.data() + size, step));
    if (text.size() < size + step) break;
  }
  return text;
}

bool have_same_bytes(text::Source& one, text::Source& other) {
  for (;;) {
    const std::string chunk = read_all(one, kSourceChunkBytes);
    if (chunk != read_all(other, kSourceChunkBytes)) return false;
    if (chunk.empty()) return true;
  }
}

std::string temporary_directory() {
  const char* const chosen = std::getenv("TMPDIR");
  return chosen == nullptr || *chosen == '\0' ? "/tmp" : chosen;
}

Descriptor anonymous_file() {
  std::string name = temporary_directory() + "/gridbfs-XXXXXX";
  Descriptor file(::mkostemp(name.data(), O_CLOEXEC));
  if (!file)
    throw TemporaryFileError(temporary_directory(), "make a temporary file (see TMPDIR)", errno);
  ::unlink(name.c_str());
  return file;
}

std::unique_ptr<ByteSource> spooled(ByteSource& source, std::size_t max_bytes) {
  auto chunk = std::make_unique<std::string>(read_all(source, kSourceChunkBytes));
  if (chunk->size() < kSourceChunkBytes)
    return std::make_unique<StringSource>(source.path(), std::move(chunk));
  Descriptor file = anonymous_file();
  for (std::size_t done = 0; !chunk->empty() && done <= max_bytes; done += kSourceChunkBytes) {
    try {
      write_all(file.get(), *chunk, source.path());
    } catch (const FileError& error) {
      throw TemporaryFileError(temporary_directory(), "write a temporary file (see TMPDIR)",
                               error.code());
    }
    chunk->resize(source.read(chunk->data(), chunk->size()));
  }
  ::lseek(file.get(), 0, SEEK_SET);
  return std::make_unique<FileSource>(source.path(), std::move(file));
}

}  // namespace gridbfs::batch

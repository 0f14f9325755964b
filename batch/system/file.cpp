#include "batch/system/file.hpp"

#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "batch/system/machine.hpp"

namespace gridbfs::batch {

FileError::FileError(std::string_view path, std::string_view action, std::string_view reason)
    : std::runtime_error(fmt::format("{}: cannot {}: {}", path, action, reason)), code_(EIO) {}

FileError::FileError(std::string_view path, std::string_view action, int code)
    : FileError(path, action, std::generic_category().message(code)) {
  code_ = code;
}

void Descriptor::close() {
  if (fd_ >= 0) ::close(std::exchange(fd_, -1));
}

std::optional<FileId> id_of(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

FileVersion FileVersion::of(int fd, std::string_view path) {
  struct stat status{};
  if (::fstat(fd, &status) != 0) throw FileError(path, "read", errno);
  return {static_cast<std::size_t>(status.st_size),
          {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}};
}

void FileVersion::require_current(int fd, std::string_view path) const {
  if (of(fd, path) != *this) throw FileError::changed(path);
}

// A new descriptor gets the lowest free number, so its value shows how many the process has open.
bool may_keep_open(const Descriptor& file) {
  static const std::size_t limit = std::min<std::size_t>(max_open_files() / 4, 1000);
  return std::cmp_less(file.get(), limit);
}

Descriptor open_regular(int directory, const char* path) {
  Descriptor file(::openat(directory, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  // Only a file lease, as a file server holds, gives this error. A blocking open breaks the lease.
  if (file || errno != EWOULDBLOCK) return file;
  return Descriptor(::openat(directory, path, O_RDONLY | O_CLOEXEC));
}

bool should_retry(int fd, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd ready{.fd = fd, .events = event};
  ::poll(&ready, 1, -1);
  return true;
}

// Only a read of zero bytes means end of file: FUSE and Lustre may return short reads.
ssize_t read_fully(int fd, char* to, std::size_t count, bool may_block) {
  std::size_t done = 0;
  while (done < count) {
    const ssize_t got = ::read(fd, to + done, count - done);
    if (got < 0 && (errno == EINTR || (may_block && should_retry(fd, POLLIN)))) continue;
    if (got < 0) return -1;
    if (got == 0) break;
    done += got;
  }
  return static_cast<ssize_t>(done);
}

void write_all(int fd, std::string_view bytes, std::string_view path) {
  while (!bytes.empty()) {
    const ssize_t done = ::write(fd, bytes.data(), bytes.size());
    if (done < 0 && should_retry(fd, POLLOUT)) continue;
    if (done < 0) throw FileError(path, "write", errno);
    bytes.remove_prefix(static_cast<std::size_t>(done));
  }
}

std::string absolute_prefix(std::string_view directory) {
  std::filesystem::path path;
  for (const std::filesystem::path& part : std::filesystem::absolute(as_directory(directory))) {
    if (part == "..") path = resolved(path);  // After a link, ".." is the parent of its target.
    path /= part;
  }
  return as_prefix(path.lexically_normal().native());
}

std::string resolved(const std::string& path) {
  std::error_code unknown;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path), unknown);
}

bool is_inside(const std::string& inner, const std::string& outer) {
  const std::string prefix = as_prefix(resolved(outer));
  return !prefix.empty() && as_prefix(resolved(inner)).starts_with(prefix);
}

void make_directories(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw FileError(path, "make the directory", error.value());
}

int list_directory(std::string_view prefix, const EntryVisitor& visit, off_t from,
                   std::optional<FileId>* id) {
  // opendir would cost a second fstat and a heap buffer, which shows in a tree of tiny directories.
  const Descriptor directory(
      ::open(as_directory(prefix).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!directory) return errno;
  if (struct stat status{}; id != nullptr && ::fstat(directory.get(), &status) == 0)
    *id = {status.st_dev, status.st_ino};
  if (from != 0 && ::lseek(directory.get(), from, SEEK_SET) < 0) return errno;
  alignas(dirent64) std::array<char, std::size_t{32} << 10> buffer;
  for (;;) {
    const ssize_t size = ::getdents64(directory.get(), buffer.data(), buffer.size());
    if (size <= 0) return size == 0 ? 0 : errno;
    for (ssize_t offset = 0; offset < size;) {
      const auto* const entry = reinterpret_cast<const dirent64*>(buffer.data() + offset);
      const std::string_view name = entry->d_name;
      if (name != "." && name != ".." && !visit(name, entry->d_type, entry->d_off)) return 0;
      offset += entry->d_reclen;
    }
  }
}

}  // namespace gridbfs::batch

#include "batch/io/atomic_file.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <random>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace gridbfs::batch {
namespace {

constexpr std::size_t kPiece = std::size_t{64} * 1024;
constexpr std::string_view kHiddenStart = ".gridbfs-";
constexpr std::string_view kHiddenEnd = ".tmp";
constexpr std::size_t kHiddenDigits = 16;
constexpr mode_t kMode = 0666;

std::string hidden_name_beside(std::string_view path) {
  thread_local std::mt19937_64 random(std::random_device{}());
  return fmt::format("{}{}{:0{}x}{}", prefix_of(path), kHiddenStart, random(), kHiddenDigits,
                     kHiddenEnd);
}

}  // namespace

AtomicFile::~AtomicFile() {
  if (!hidden_.empty()) ::unlink(hidden_.c_str());
}

void AtomicFile::open() {
  if (file_) return;
  int error = open_nameless();
  if (error == ENOENT) {
    make_directories(as_directory(prefix_of(path_)));
    error = open_nameless();
  }
  if (error != 0) open_hidden();
}

int AtomicFile::open_nameless() {
  static const bool can_link = ::access("/proc/self/fd", F_OK) == 0;
  const std::string directory = as_directory(prefix_of(path_));
  if (!can_link || preferred_ == Staging::hidden) return id_of(directory) ? EOPNOTSUPP : ENOENT;
  file_ = Descriptor(::open(directory.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, kMode));
  return file_ ? 0 : errno;
}

// The lock tells a live writer's file from litter. A sweep can come between making and locking it.
void AtomicFile::open_hidden() {
  for (struct stat status{}; status.st_nlink == 0;) {
    const std::string name = hidden_name_beside(path_);
    file_ = Descriptor(::open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kMode));
    if (!file_) fail();
    hidden_ = name;
    ::flock(file_.get(), LOCK_EX);
    if (::fstat(file_.get(), &status) != 0) fail();
  }
}

void AtomicFile::write(std::string_view bytes) {
  pending_ += bytes;
  if (pending_.size() >= kPiece) flush();
}

void AtomicFile::flush() {
  open();
  write_all(file_.get(), pending_, path_);
  pending_.clear();
}

bool AtomicFile::link_as(const std::string& name) {
  const std::string own = hidden_.empty() ? fmt::format("/proc/self/fd/{}", file_.get()) : hidden_;
  return ::linkat(AT_FDCWD, own.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

bool AtomicFile::create() {
  flush();
  // A network file system reports a full disk only when a descriptor is closed.
  if (!hidden_.empty() && ::close(::dup(file_.get())) != 0) fail();
  if (link_as(path_)) return true;
  if (errno == EEXIST) return equals_existing();
  if (hidden_.empty()) fail();
  // The file system has no hard links.
  if (id_of(path_)) return equals_existing();
  replace();
  return true;
}

void AtomicFile::replace() {
  flush();
  if (::fdatasync(file_.get()) != 0 && errno != EINVAL) fail();
  if (hidden_.empty()) {
    const std::string name = hidden_name_beside(path_);
    ::flock(file_.get(), LOCK_EX);
    if (!link_as(name)) fail();
    hidden_ = name;
  }
  if (std::rename(hidden_.c_str(), path_.c_str()) != 0) fail();
  hidden_.clear();
}

bool AtomicFile::equals_existing() {
  const Descriptor other(::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::array<char, 4096> ours{};
  std::array<char, 4096> theirs{};
  for (off_t offset = 0;; offset += ours.size()) {
    const ssize_t size = ::pread(file_.get(), ours.data(), ours.size(), offset);
    if (size < 0 || ::pread(other.get(), theirs.data(), theirs.size(), offset) != size)
      return false;
    if (ours != theirs) return false;
    if (size == 0) return true;
  }
}

void AtomicFile::fail() const { throw FileError(path_, "write", errno); }

void AtomicFile::remove_if_litter(std::string_view prefix, std::string_view name) {
  if (!name.starts_with(kHiddenStart) || !name.ends_with(kHiddenEnd) ||
      name.size() != kHiddenStart.size() + kHiddenDigits + kHiddenEnd.size()) {
    return;
  }
  const std::string path = fmt::format("{}{}", prefix, name);
  const Descriptor file(::open(path.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW));
  if (file && ::flock(file.get(), LOCK_EX | LOCK_NB) == 0) ::unlink(path.c_str());
}

}  // namespace gridbfs::batch

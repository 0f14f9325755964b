#include "batch/system/atomic_file.hpp"

#include <cerrno>
#include <charconv>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <random>
#include <tuple>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "batch/system/source.hpp"

namespace gridbfs::batch {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{64} * 1024;
constexpr std::string_view kHiddenPrefix = ".gridbfs-";
constexpr std::string_view kHiddenSuffix = ".tmp";
constexpr mode_t kMode = 0666;
/// A writer on another host is presumed dead when its file has not changed for this long.
constexpr std::chrono::hours kStaleAfter{24};

/// Returns a tag that is the same for two processes only if each can see whether the other is
/// alive.
std::string host_tag() {
  std::string boot;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  const std::optional<FileId> processes = id_of("/proc/self/ns/pid");
  if (boot.empty() || !processes) return fmt::format("{:x}", std::random_device()());
  return fmt::format("{:x}", std::hash<std::string>()(boot) ^ processes->second);
}

/// Returns the prefix of this host's hidden files. The writer's process id and a random number
/// follow it.
const std::string& local_hidden_prefix() {
  static const std::string start = fmt::format("{}{}-", kHiddenPrefix, host_tag());
  return start;
}

std::string hidden_name_beside(std::string_view path) {
  thread_local std::mt19937_64 random(std::random_device{}());
  return fmt::format("{}{}{}-{:x}{}", prefix_of(path), local_hidden_prefix(), ::getpid(), random(),
                     kHiddenSuffix);
}

}  // namespace

AtomicFile::~AtomicFile() {
  if (!hidden_.empty()) ::unlink(hidden_.c_str());
}

void AtomicFile::open() {
  if (file_ || open_anonymous() || open_hidden()) return;
  if (errno != ENOENT) fail();
  make_directories(as_directory(prefix_of(path_)));
  if (!open_anonymous() && !open_hidden()) fail();
}

bool AtomicFile::open_anonymous() {
  static const bool can_link = ::access("/proc/thread-self/fd", F_OK) == 0;
  if (!can_link || preferred_ == Staging::hidden) return false;
  const std::string directory = as_directory(prefix_of(path_));
  file_ = Descriptor(::open(directory.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, kMode));
  return static_cast<bool>(file_);
}

bool AtomicFile::open_hidden() {
  const std::string name = hidden_name_beside(path_);
  file_ = Descriptor(::open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kMode));
  if (file_) hidden_ = name;
  return static_cast<bool>(file_);
}

void AtomicFile::write(std::string_view bytes) {
  pending_ += bytes;
  if (pending_.size() >= kBlockBytes) flush();
}

void AtomicFile::flush() {
  open();
  write_all(file_.get(), pending_, path_);
  pending_.clear();
}

bool AtomicFile::link_as(const std::string& name) {
  const std::string source =
      hidden_.empty() ? fmt::format("/proc/thread-self/fd/{}", file_.get()) : hidden_;
  return ::linkat(AT_FDCWD, source.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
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
  if (struct stat old{}; ::stat(path_.c_str(), &old) == 0) {
    // Only root may change the owner, but a member of the old file's group may keep the group.
    if (::fchown(file_.get(), old.st_uid, old.st_gid) != 0)
      std::ignore = ::fchown(file_.get(), -1, old.st_gid);
    ::fchmod(file_.get(), old.st_mode & ACCESSPERMS);
  }
  if (::fdatasync(file_.get()) != 0 && errno != EINVAL) fail();
  if (hidden_.empty()) {
    const std::string name = hidden_name_beside(path_);
    if (!link_as(name)) fail();
    hidden_ = name;
  }
  if (std::rename(hidden_.c_str(), path_.c_str()) != 0) fail();
  hidden_.clear();
}

bool AtomicFile::equals_existing() {
  Descriptor other = open_regular(AT_FDCWD, path_.c_str());
  if (!other) return false;
  FileSource theirs(path_, std::move(other));
  const std::size_t written = ::lseek(file_.get(), 0, SEEK_CUR);
  ExtentSource ours(path_, {.fd = file_.get(), .size = written});
  try {
    return have_same_bytes(ours, theirs);
  } catch (const FileError&) {
    return false;
  }
}

void AtomicFile::fail() const { throw FileError(path_, "write", errno); }

void AtomicFile::remove_if_stale(std::string_view prefix, std::string_view name) {
  if (!name.starts_with(kHiddenPrefix) || !name.ends_with(kHiddenSuffix)) return;
  const std::string_view numbers =
      name.substr(kHiddenPrefix.size(), name.size() - kHiddenPrefix.size() - kHiddenSuffix.size());
  if (numbers.size() < 16 ||
      numbers.find_first_not_of("0123456789abcdef-") != std::string_view::npos)
    return;

  const std::string path = fmt::format("{}{}", prefix, name);
  bool is_stale = false;
  if (name.starts_with(local_hidden_prefix())) {
    pid_t writer = 0;
    std::from_chars(name.data() + local_hidden_prefix().size(), name.data() + name.size(), writer);
    is_stale = writer > 0 && ::kill(writer, 0) != 0 && errno == ESRCH;
  } else if (struct stat status{}; ::lstat(path.c_str(), &status) == 0) {
    is_stale =
        std::chrono::system_clock::now() - std::chrono::system_clock::from_time_t(status.st_mtime) >
        kStaleAfter;
  }
  if (is_stale) ::unlink(path.c_str());
}

}  // namespace gridbfs::batch

#include "batch/system/read_ahead.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/resource.h>

namespace gridbfs::batch {
namespace {

constexpr std::size_t kFilesAhead = 128;
constexpr std::size_t kHeadsAtOnce = 32;
/// Beyond this size, the operating system's own read-ahead does better than posix_fadvise.
constexpr off_t kBytesAhead = off_t{64} << 10;

/// Returns how often the calling thread has blocked: its voluntary context switches.
long times_blocked() {
  rusage usage{};
  ::getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_nvcsw;
}

}  // namespace

void ReadAhead::clear() {
  if (blocked_at_start_) cold_ = times_blocked() > *blocked_at_start_;
  blocked_at_start_.reset();
  files_.clear();
  prefix_.reset();
  directory_.close();
  next_ = 0;
  read_ = 0;
  prefetched_ = 0;
  next_cold_check_ = 0;
}

void ReadAhead::add(std::string_view prefix, const char* name) { files_.push_back({prefix, name}); }

std::unique_ptr<ByteSource> ReadAhead::open(std::string path, std::string_view prefix,
                                            const char* name) {
  for (; next_ < files_.size() && files_[next_].name != name; ++next_) files_[next_].opened.close();
  if (next_ == files_.size()) add(prefix, name);
  if (next_ >= read_) read_heads();
  File& file = files_[next_];
  ++next_;
  if (file.error != 0) throw FileError(path, "read", file.error);
  return std::make_unique<FileSource>(std::move(path), std::move(file.opened), file.head,
                                      file.version);
}

/// Reads the heads of the next files, up to the first file that stays open. The first file of a
/// list is read alone, to find out whether the page cache is cold.
[[gnu::flatten]] void ReadAhead::read_heads() {
  const std::size_t count = blocked_at_start_ ? kHeadsAtOnce : 1;
  prefetch_if_cold();
  char* to = heads_.reserve<char>(count * ByteSource::kHeadBytes);
  for (read_ = next_; read_ < std::min(next_ + count, files_.size());) {
    File& file = files_[read_];
    ++read_;
    if (!file.opened) file.opened = open_now(file.prefix, file.name);
    const ssize_t got =
        file.opened ? read_fully(file.opened.get(), to, ByteSource::kHeadBytes) : -1;
    file.error = got < 0 ? errno : 0;
    file.head = {to, std::max<ssize_t>(got, 0) + to};
    to += file.head.size();
    if (file.head.size() == ByteSource::kHeadBytes) {
      file.version = FileVersion::of(file.opened.get(), file.name);
      return;
    }
    file.opened.close();
  }
}

// A prefetch continues even if its file is closed. Errors are ignored here, since they recur when
// the file is read.
void ReadAhead::prefetch_if_cold() {
  if (files_.size() == 1) return;
  if (blocked_at_start_ && !cold_ && next_ >= next_cold_check_) {
    cold_ = times_blocked() > *blocked_at_start_;
    next_cold_check_ = next_ + kHeadsAtOnce;
  }
  if (!blocked_at_start_) blocked_at_start_ = times_blocked();
  if (!cold_) return;
  const std::size_t end = std::min(next_ + kFilesAhead, files_.size());
  for (prefetched_ = std::max(prefetched_, next_); prefetched_ < end; ++prefetched_) {
    File& file = files_[prefetched_];
    Descriptor opened = open_now(file.prefix, file.name);
    if (opened) ::posix_fadvise(opened.get(), 0, kBytesAhead, POSIX_FADV_WILLNEED);
    if (may_keep_open(opened)) file.opened = std::move(opened);
  }
}

Descriptor ReadAhead::open_now(std::string_view prefix, const char* name) {
  // Opening the directory pays off from its second file on.
  if (prefix_ != prefix) {
    prefix_ = prefix;
    directory_.close();
  } else if (!directory_) {
    directory_ = Descriptor(::open(as_directory(prefix).c_str(), O_PATH | O_CLOEXEC));
    if (!may_keep_open(directory_)) directory_.close();
  }
  if (directory_) return open_regular(directory_.get(), name);
  return open_regular(AT_FDCWD, std::string(prefix).append(name).c_str());
}

}  // namespace gridbfs::batch

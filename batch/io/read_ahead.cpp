#include "batch/io/read_ahead.hpp"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <sys/resource.h>

namespace gridbfs::batch {
namespace {

constexpr std::size_t kFilesAhead = 24;
/// The system's own read-ahead takes over in a file that is longer.
constexpr off_t kBytesAhead = off_t{2} << 20;

/// A new descriptor has the lowest free number, which so tells how many are in use in the whole
/// process. Early ones get at most a quarter of the limit. They also stay below 64, since growing
/// the table past that stops a process with threads for milliseconds.
bool may_keep(const Descriptor& file) {
  static const rlim_t most = [] {
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    return std::min<rlim_t>(limit.rlim_cur / 4, 54);
  }();
  return static_cast<rlim_t>(file.get()) < most;
}

}  // namespace

void ReadAhead::clear() {
  close();
  files_.clear();
  cold_ = false;
  asked_ = 0;
}

std::size_t ReadAhead::add(std::string_view prefix, const char* name) {
  files_.push_back({prefix, name, Descriptor()});
  return files_.size() - 1;
}

FileSource& ReadAhead::open(std::size_t place) {
  close();
  if (cold_) {
    const std::size_t end = std::min(place + kFilesAhead, files_.size());
    for (asked_ = std::max(asked_, place); asked_ < end; ++asked_) ask_for(files_[asked_]);
  }
  File& file = files_[place];
  Descriptor opened = file.early ? std::move(file.early) : open_file(file);
  if (const int code = errno; !opened)
    throw FileError(std::string(file.prefix) + file.name, "read", code);
  return current_.emplace(std::move(opened), file.prefix, file.name);
}

void ReadAhead::close() {
  cold_ = cold_ || (current_ && current_->has_waited());
  current_.reset();
}

Descriptor ReadAhead::open_file(const File& file) {
  if (prefix_ != file.prefix) {
    prefix_ = file.prefix;
    directory_.close();
    directory_ = Descriptor(::open(as_directory(file.prefix).c_str(), O_PATH | O_CLOEXEC));
    if (!may_keep(directory_)) directory_.close();
  }
  constexpr int kFlags = O_RDONLY | O_CLOEXEC | O_NONBLOCK;  // in case it has become a pipe
  return Descriptor(directory_ ? ::openat(directory_.get(), file.name, kFlags)
                               : ::open((*prefix_ + file.name).c_str(), kFlags));
}

/// The read goes on even if the file is closed. Whatever fails here fails again in its turn.
void ReadAhead::ask_for(File& file) {
  Descriptor opened = open_file(file);
  if (!opened) return;
  ::posix_fadvise(opened.get(), 0, kBytesAhead, POSIX_FADV_WILLNEED);
  if (may_keep(opened)) file.early = std::move(opened);
}

}  // namespace gridbfs::batch

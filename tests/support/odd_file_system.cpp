// An LD_PRELOAD shim that makes every file system behave as some network and FUSE ones do: reads
// are short, directory entries have no type, O_TMPFILE is unsupported, every file has 0 links, and
// every lock is granted. CPU time advances in ticks of 10 ms, as under gVisor.
#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdarg>
#include <cstdlib>
#include <random>
#include <thread>

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

/// A random size from 1 byte up, roughly log-uniform.
std::size_t short_read_size(std::size_t count) {
  thread_local std::minstd_rand random(7);
  const std::size_t limit = std::size_t{1} << random() % 15;
  return std::min<std::size_t>(count, 1 + random() % limit);
}

/// With GRIDBFS_TEST_TRACE, the shim logs each read to that file, as a profiler would. The
/// descriptor belongs to the shim, and is opened before main().
const int trace_fd = [] {
  const char* const path = std::getenv("GRIDBFS_TEST_TRACE");
  return path == nullptr ? -1 : ::openat(AT_FDCWD, path, O_WRONLY | O_CREAT | O_APPEND, 0600);
}();

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

// AddressSanitizer's allocator calls clock_gettime, and dlsym allocates. A raw system call avoids
// the recursion.
int clock_gettime(clockid_t clock, timespec* time) {
  const auto status = static_cast<int>(::syscall(SYS_clock_gettime, clock, time));
  if (clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID)
    time->tv_nsec -= time->tv_nsec % 10'000'000;
  return status;
}

// With GRIDBFS_TEST_COLD, a read also sleeps, to simulate a cold page cache.
ssize_t read(int fd, void* to, std::size_t count) {
  static const auto next = real<decltype(read)>("read");
  static const bool cold = std::getenv("GRIDBFS_TEST_COLD") != nullptr;
  if (cold) std::this_thread::sleep_for(std::chrono::microseconds(50));
  if (trace_fd > 0 && ::write(trace_fd, "read\n", 5) != 5) std::abort();
  return next(fd, to, short_read_size(count));
}

ssize_t pread(int fd, void* to, std::size_t count, off_t offset) {
  static const auto next = real<decltype(pread)>("pread");
  return next(fd, to, short_read_size(count), offset);
}

// Prints '+' to standard error for each prefetch request, so that a test can count them.
int posix_fadvise(int /*fd*/, off_t /*offset*/, off_t /*length*/, int advice) noexcept {
  static const bool cold = std::getenv("GRIDBFS_TEST_COLD") != nullptr;
  return cold && advice == POSIX_FADV_WILLNEED && ::write(STDERR_FILENO, "+", 1) < 0 ? errno : 0;
}

ssize_t getdents64(int fd, void* entries, std::size_t capacity) noexcept {
  const ssize_t size = ::syscall(SYS_getdents64, fd, entries, capacity);
  for (ssize_t offset = 0; offset < size;) {
    auto* const entry = reinterpret_cast<dirent64*>(static_cast<char*>(entries) + offset);
    entry->d_type = DT_UNKNOWN;
    offset += entry->d_reclen;
  }
  return size;
}

int open(const char* path, int flags, ...) {
  if ((flags & O_TMPFILE) == O_TMPFILE) {
    errno = EOPNOTSUPP;
    return -1;
  }
  std::va_list rest;
  va_start(rest, flags);
  const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return ::openat(AT_FDCWD, path, flags, mode);
}

int fstat(int fd, struct stat* status) noexcept {
  const int result = ::fstatat(fd, "", status, AT_EMPTY_PATH);
  status->st_nlink = 0;
  return result;
}

// GRIDBFS_TEST_THREADS limits the number of threads that can be created.
int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                   void* argument) noexcept {
  static const auto next = real<decltype(pthread_create)>("pthread_create");
  static const char* const limit = std::getenv("GRIDBFS_TEST_THREADS");
  static std::atomic<int> requested = 0;
  if (limit != nullptr && requested++ >= std::atoi(limit)) return EAGAIN;
  return next(thread, attributes, run, argument);
}

int flock(int /*fd*/, int /*operation*/) noexcept { return 0; }
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

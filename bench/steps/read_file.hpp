// Reading a whole file with plain system calls, into a buffer that each thread reuses.
#pragma once

#include <algorithm>
#include <array>
#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include <fcntl.h>
#include <unistd.h>

namespace steps {

/// Returns the file's bytes, which last until the calling thread reads another. Throws
/// std::system_error.
inline std::string_view read_file(const std::string& file) {
  // Some CPUs copy seven times slower to an address just past the start of a page, which is what a
  // large malloc returns.
  struct alignas(4096) Page {
    std::array<char, 4096> bytes;
  };
  thread_local std::vector<Page> buffer(16);
  const int fd = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (fd < 0) throw std::system_error(errno, std::generic_category(), "cannot read");
  std::size_t size = 0;
  ssize_t count = 0;
  do {
    if (size == buffer.size() * sizeof(Page)) buffer.resize(2 * buffer.size());
    count = ::read(fd, reinterpret_cast<char*>(buffer.data()) + size,
                   buffer.size() * sizeof(Page) - size);
    size += std::max<ssize_t>(count, 0);
  } while (count > 0);
  const int error = errno;
  ::close(fd);
  if (count < 0) throw std::system_error(error, std::generic_category(), "cannot read");
  return {reinterpret_cast<const char*>(buffer.data()), size};
}

}  // namespace steps

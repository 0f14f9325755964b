// read-only DIRECTORY THREADS [OUT]: the I/O lower bound for a batch. It lists one directory and
// reads its files, unsorted and one after another, and does nothing with them. With OUT it also
// copies the .out files there.
#include <atomic>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

namespace {

/// Reads a file, and copies it into the directory `out` unless that is -1.
bool read_and_copy(int directory, const char* name, std::vector<char>& buffer, int out) {
  const int file = ::openat(directory, name, O_RDONLY);
  const int copy = out < 0 ? -1 : ::openat(out, name, O_WRONLY | O_CREAT, 0666);
  ssize_t size = 0;
  do {
    size = ::read(file, buffer.data(), buffer.size());
    if (out >= 0 && size > 0 && ::write(copy, buffer.data(), size) != size) size = -1;
  } while (size == std::ssize(buffer));
  ::close(file);
  if (copy >= 0) ::close(copy);
  return size >= 0;
}

}  // namespace

int main(int argc, char** argv) {
  DIR* const directory = argc == 3 || argc == 4 ? ::opendir(argv[1]) : nullptr;
  if (directory == nullptr) return 2;
  std::vector<std::string> names;
  while (const dirent* entry = ::readdir(directory)) {
    if (entry->d_name[0] != '.') names.emplace_back(entry->d_name);
  }

  const std::size_t threads = std::strtoul(argv[2], nullptr, 10);
  std::atomic<bool> failed = false;
  const auto read_slice = [&](std::size_t slice) {
    std::vector<char> buffer(std::size_t{64} * 1024);
    const int own = ::open(argv[1], O_PATH);
    const int out = argc == 4 ? ::open(argv[3], O_PATH) : -1;
    for (std::size_t k = names.size() * slice / threads; k < names.size() * (slice + 1) / threads;
         ++k) {
      const bool copied = argc == 4 && names[k].ends_with(".out");
      if (!read_and_copy(own, names[k].c_str(), buffer, copied ? out : -1)) failed = true;
    }
  };
  {
    std::vector<std::jthread> others;
    for (std::size_t slice = 1; slice < threads; ++slice) others.emplace_back(read_slice, slice);
    read_slice(0);
  }
  ::closedir(directory);
  return failed ? 1 : 0;
}

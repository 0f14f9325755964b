// read-only DIRECTORY THREADS: the least that a batch could cost. It lists one directory and reads
// its files, unsorted, with the same system calls as gridbfs, and does nothing with them.
#include <atomic>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

int main(int argc, char** argv) {
  DIR* const directory = argc == 3 ? ::opendir(argv[1]) : nullptr;
  if (directory == nullptr) return 2;
  std::vector<std::string> names;
  while (const dirent* entry = ::readdir(directory)) {
    if (entry->d_name[0] != '.') names.emplace_back(entry->d_name);
  }

  const std::size_t threads = std::strtoul(argv[2], nullptr, 10);
  std::atomic<bool> failed = false;
  const auto read_share = [&](std::size_t share) {
    std::vector<char> buffer(std::size_t{64} * 1024);
    const int own = ::open(argv[1], O_PATH);
    for (std::size_t k = names.size() * share / threads; k < names.size() * (share + 1) / threads;
         ++k) {
      const int file = ::openat(own, names[k].c_str(), O_RDONLY);
      ssize_t size = 0;
      do {
        size = ::read(file, buffer.data(), buffer.size());
      } while (size == std::ssize(buffer));
      if (size < 0) failed = true;
      ::close(file);
    }
  };
  {
    std::vector<std::jthread> others;
    for (std::size_t share = 1; share < threads; ++share) others.emplace_back(read_share, share);
    read_share(0);
  }
  ::closedir(directory);
  return failed ? 1 : 0;
}

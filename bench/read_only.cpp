// read-only DIRECTORY THREADS [OUT]: the least that a batch could cost. It lists one directory and
// reads its files, unsorted and one after another, and does nothing with them. With OUT it also
// copies those that end in .out there.
#include <atomic>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

int main(int argc, char** argv) {
  DIR* const directory = argc == 3 || argc == 4 ? ::opendir(argv[1]) : nullptr;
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
    const int out = argc == 4 ? ::open(argv[3], O_PATH) : -1;
    for (std::size_t k = names.size() * share / threads; k < names.size() * (share + 1) / threads;
         ++k) {
      const int file = ::openat(own, names[k].c_str(), O_RDONLY);
      const bool copied = argc == 4 && names[k].ends_with(".out");
      const int copy = copied ? ::openat(out, names[k].c_str(), O_WRONLY | O_CREAT, 0666) : -1;
      ssize_t size = 0;
      do {
        size = ::read(file, buffer.data(), buffer.size());
        if (copied && (size < 0 || ::write(copy, buffer.data(), size) != size)) failed = true;
      } while (size == std::ssize(buffer));
      if (size < 0) failed = true;
      ::close(file);
      if (copied) ::close(copy);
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

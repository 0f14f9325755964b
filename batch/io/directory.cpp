#include "batch/io/directory.hpp"

#include <cerrno>
#include <memory>

#include <dirent.h>

#include "batch/io/file.hpp"

namespace gridbfs::batch {

int list_directory(std::string_view prefix,
                   const std::function<void(std::string_view, unsigned char)>& visit) {
  const auto close = [](DIR* open) { ::closedir(open); };
  const std::unique_ptr<DIR, decltype(close)> directory(::opendir(as_directory(prefix).c_str()));
  if (!directory) return errno;
  for (;;) {
    errno = 0;
    const dirent* const entry = ::readdir(directory.get());
    if (entry == nullptr) return errno;
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") visit(name, entry->d_type);
  }
}

}  // namespace gridbfs::batch

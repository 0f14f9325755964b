#include "batch/sandbox/run_directory.hpp"

#include <cerrno>
#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "batch/system/source.hpp"

namespace gridbfs::batch {
namespace {

std::string make_unique_directory() {
  std::string path = absolute_prefix(temporary_directory()) + "gridbfs-run-XXXXXX";
  if (::mkdtemp(path.data()) == nullptr)
    throw FileError(temporary_directory(), "make a directory", errno);
  return path;
}

std::vector<std::string> entries_of(const std::string& directory) {
  std::vector<std::string> paths;
  list_directory(directory + '/',
                 [&](std::string_view name, unsigned char /*type*/, off_t /*next*/) {
                   paths.push_back(directory + '/' + std::string(name));
                   return true;
                 });
  return paths;
}

/// Returns true for a directory, and not for a link to one, after giving its owner every right.
bool unlock_directory(const std::string& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         ::chmod(path.c_str(), S_IRWXU) == 0;
}

/// A program may leave directories that cannot be read, or that lie deeper than any path reaches.
/// So each inner one is first moved to the top.
void remove_tree(const std::string& top) {
  unlock_directory(top);
  std::vector<std::string> left = entries_of(top);
  while (!left.empty()) {
    const std::string path = std::move(left.back());
    left.pop_back();
    if (::unlink(path.c_str()) == 0 || !unlock_directory(path)) continue;
    for (const std::string& inner : entries_of(path)) {
      if (::unlink(inner.c_str()) == 0 || !unlock_directory(inner)) continue;
      std::string moved = top + "/XXXXXX";
      if (::mkdtemp(moved.data()) != nullptr && ::rename(inner.c_str(), moved.c_str()) == 0)
        left.push_back(moved);
    }
    ::rmdir(path.c_str());
  }
  ::rmdir(top.c_str());
}

/// It copies in pieces, since the memory of this process counts towards the program's peak.
void copy_bytes(int from, std::size_t count, int to, const std::string& path) {
  constexpr std::size_t kBytesAtOnce = std::size_t{32} << 10;
  ExtentSource text(path, {.fd = from, .size = count});
  for (std::string piece = read_all(text, kBytesAtOnce); !piece.empty();
       piece = read_all(text, kBytesAtOnce))
    write_all(to, piece, path);
}

}  // namespace

const std::string& RunDirectory::prepare(const Furnishing& furnishing, int input) {
  if (furnishing == furnishing_ && is_untouched()) {
    rename();
  } else {
    remove();
    make(furnishing);
  }
  if (!rules_.input_file.empty()) write_input(input);
  // Any change to its entries sets this time, and a confined program cannot set it back.
  const std::array<timespec, 2> long_ago{};
  ::utimensat(AT_FDCWD, path_.c_str(), long_ago.data(), 0);
  return path_;
}

bool RunDirectory::is_untouched() const {
  // The directory's own time does not show a change to a copy, or within a folder.
  if (rules_.is_trusted || !furnishing_.copies.empty() || rules_.folders().size() > 1) return false;
  struct stat status{};
  return ::stat(path_.c_str(), &status) == 0 && status.st_mtime == 0;
}

void RunDirectory::make(const Furnishing& furnishing) {
  path_ = make_unique_directory();
  furnishing_ = furnishing;
  for (const std::string& folder : rules_.folders()) make_directories(path_ + '/' + folder);
  const std::string here = absolute_prefix("");
  for (const std::string& name : furnishing.links) {
    if (::symlink((here + name).c_str(), (path_ + '/' + name).c_str()) != 0)
      throw FileError(path_, "make a link", errno);
  }
  std::error_code unreadable;  // The program then finds no such file.
  for (const std::string& name : furnishing.copies)
    std::filesystem::copy_file(name, path_ + '/' + name, unreadable);
}

void RunDirectory::rename() {
  std::string fresh = make_unique_directory();
  if (::rename(path_.c_str(), fresh.c_str()) != 0) throw FileError(path_, "rename", errno);
  path_ = std::move(fresh);
}

void RunDirectory::write_input(int input) const {
  const std::string path = path_ + '/' + rules_.input_file;
  const Descriptor file(
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600));
  struct stat status{};
  if (!file || ::fstat(input, &status) != 0) throw FileError(path, "write", errno);
  copy_bytes(input, status.st_size, file.get(), path);
}

OutputFile RunDirectory::take_output(int to, std::size_t most) const {
  const std::string path = path_ + '/' + rules_.output_file;
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0) return OutputFile::missing;
  // A folder on the way may have become a link too.
  const bool is_in_place =
      !S_ISLNK(status.st_mode) && resolved(path) == resolved(path_) + '/' + rules_.output_file;
  if (!is_in_place || (S_ISREG(status.st_mode) && status.st_nlink > 1)) return OutputFile::link;
  const Descriptor file(
      S_ISREG(status.st_mode) ? ::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC) : -1);
  if (!file) return OutputFile::irregular;
  if (std::cmp_greater(status.st_size, most)) return OutputFile::too_large;
  copy_bytes(file.get(), status.st_size, to, path);
  return OutputFile::sound;
}

std::string RunDirectory::written_files() const {
  constexpr std::size_t kMostFiles = 8;
  constexpr int kDeepest = 3;
  if (path_.empty() || is_untouched()) return {};
  std::set<std::string> paths;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator each(path_, error), end;
       !error && each != end && paths.size() < kMostFiles; each.increment(error)) {
    if (each.depth() >= kDeepest) each.disable_recursion_pending();
    const std::string path = each->path().lexically_relative(path_);
    const bool is_ours = path == rules_.input_file || contains(furnishing_.copies, path);
    if (!is_ours && std::filesystem::is_regular_file(each->symlink_status(error)))
      paths.insert(path);
  }
  return fmt::format("{}", fmt::join(paths, "\n"));
}

void RunDirectory::remove() {
  if (!path_.empty()) remove_tree(path_);
  path_.clear();
}

}  // namespace gridbfs::batch

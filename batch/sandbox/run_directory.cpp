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

/// Gives the owner full access to a directory. Returns false for anything else, including a link.
bool unlock_directory(const std::string& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         ::chmod(path.c_str(), S_IRWXU) == 0;
}

/// A program may leave directories that are unreadable, or nested deeper than PATH_MAX. So each
/// inner directory is first moved to the top.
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

/// Copies in chunks, since the memory of this process counts towards the program's peak.
void copy_bytes(int from, std::size_t count, int to, const std::string& path) {
  constexpr std::size_t kBytesAtOnce = std::size_t{32} << 10;
  ExtentSource text(path, {.fd = from, .size = count});
  for (std::string chunk = read_all(text, kBytesAtOnce); !chunk.empty();
       chunk = read_all(text, kBytesAtOnce))
    write_all(to, chunk, path);
}

}  // namespace

const std::string& RunDirectory::prepare(const InitialFiles& initial_files, int input) {
  if (initial_files == initial_files_ && is_untouched()) {
    rename();
  } else {
    remove();
    make(initial_files);
  }
  if (!rules_.input_file.empty()) write_input(input);
  // Any change to the directory's entries updates its mtime, which a sandboxed program cannot
  // reset.
  const std::array<timespec, 2> epoch{};
  ::utimensat(AT_FDCWD, path_.c_str(), epoch.data(), 0);
  return path_;
}

bool RunDirectory::is_untouched() const {
  // The directory's mtime does not show a change to a copied file, or within a subdirectory.
  if (rules_.is_trusted || !initial_files_.copies.empty() || rules_.directories().size() > 1)
    return false;
  struct stat status{};
  return ::stat(path_.c_str(), &status) == 0 && status.st_mtime == 0;
}

void RunDirectory::make(const InitialFiles& initial_files) {
  path_ = make_unique_directory();
  initial_files_ = initial_files;
  for (const std::string& directory : rules_.directories())
    make_directories(path_ + '/' + directory);
  const std::string here = absolute_prefix("");
  for (const std::string& name : initial_files.links) {
    if (::symlink((here + name).c_str(), (path_ + '/' + name).c_str()) != 0)
      throw FileError(path_, "make a link", errno);
  }
  std::error_code unreadable;  // The program then finds no such file.
  for (const std::string& name : initial_files.copies)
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

OutputFile RunDirectory::take_output(int to, std::size_t max_bytes) const {
  const std::string path = path_ + '/' + rules_.output_file;
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0) return OutputFile::missing;
  // A parent directory may have been replaced by a link too.
  const bool is_in_place =
      !S_ISLNK(status.st_mode) && resolved(path) == resolved(path_) + '/' + rules_.output_file;
  if (!is_in_place || (S_ISREG(status.st_mode) && status.st_nlink > 1)) return OutputFile::link;
  const Descriptor file(
      S_ISREG(status.st_mode) ? ::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC) : -1);
  if (!file) return OutputFile::irregular;
  if (std::cmp_greater(status.st_size, max_bytes)) return OutputFile::too_large;
  copy_bytes(file.get(), status.st_size, to, path);
  return OutputFile::valid;
}

std::string RunDirectory::written_files() const {
  constexpr std::size_t kMaxFiles = 8;
  constexpr int kMaxDepth = 3;
  if (path_.empty() || is_untouched()) return {};
  std::set<std::string> paths;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator each(path_, error), end;
       !error && each != end && paths.size() < kMaxFiles; each.increment(error)) {
    if (each.depth() >= kMaxDepth) each.disable_recursion_pending();
    const std::string path = each->path().lexically_relative(path_);
    const bool is_ours = path == rules_.input_file || contains(initial_files_.copies, path);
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

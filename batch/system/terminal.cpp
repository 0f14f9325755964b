#include "batch/system/terminal.hpp"

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace gridbfs::batch {
namespace {

namespace fs = std::filesystem;

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_capable_terminal(int fd) { return ::isatty(fd) == 1 && environment("TERM") != "dumb"; }

void to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

/// Duplicates the descriptor that a path such as /dev/stderr or /dev/fd/3 stands for, if any.
/// Opening the path would lose the descriptor's file offset and its O_APPEND flag.
Descriptor inherited(std::string path) {
  if (path == "/dev/stdout") path = "/dev/fd/1";
  if (path == "/dev/stderr") path = "/dev/fd/2";
  const std::string_view directory = prefix_of(path);
  if (directory != "/dev/fd/" && directory != "/proc/self/fd/") return Descriptor();
  int fd = -1;
  std::from_chars(path.data() + directory.size(), path.data() + path.size(), fd);
  return Descriptor(::fcntl(fd, F_DUPFD_CLOEXEC, 0));
}

}  // namespace

void print(std::string_view text) {
  show_status({});
  write_all(STDOUT_FILENO, text, "standard output");
}

std::string path_of_stdout() {
  std::error_code none;
  return fs::read_symlink("/proc/self/fd/1", none).string();
}

void say(std::string_view line) {
  show_status({});
  to_stderr(printable(line) + '\n');
}

core::TextStyle style_of(int fd) {
  winsize size{};
  const bool has_size = ::ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return {.colour = is_capable_terminal(fd) && environment("NO_COLOR").empty(),
          .width = has_size ? size.ws_col : 130};
}

bool has_status_line() {
  static const bool has = is_capable_terminal(STDERR_FILENO);
  return has;
}

// Spaces erase the line, so that it needs no escape sequence.
void show_status(std::string_view text) {
  if (!has_status_line()) return;
  static std::size_t shown = 0;
  if (shown == 0 && text.empty()) return;
  const auto width = static_cast<std::size_t>(style_of(STDERR_FILENO).width - 1);
  text = text.substr(0, width);
  to_stderr(fmt::format("\r{:<{}}{}", text, std::min(shown, width), text.empty() ? "\r" : ""));
  shown = text.size();
}

Output::Output(const std::string& path) {
  if (path.empty() || path == "-" || path == "/dev/stdout") return;
  name_ = path;
  device_ = inherited(path);
  if (device_) return;
  std::error_code unknown;
  const fs::file_status status = fs::status(path, unknown);
  if (fs::exists(status) && !fs::is_regular_file(status)) {  // a device or pipe is not replaced
    device_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!device_) throw FileError(path, "write", errno);
    return;
  }
  const bool linked = fs::exists(status) && fs::is_symlink(path, unknown);
  file_.emplace(linked ? fs::canonical(path).string() : path).open();
}

void Output::write(std::string_view text) {
  constexpr std::size_t kBufferBytes = std::size_t{32} * 1024;
  if (pending_.size() + text.size() >= kBufferBytes) flush();
  if (text.size() >= kBufferBytes) return send(text);
  pending_ += text;
}

void Output::flush() {
  send(pending_);
  pending_.clear();
}

void Output::send(std::string_view text) {
  if (file_) return file_->write(text);
  if (!text.empty()) show_status({});
  write_all(device_ ? device_.get() : STDOUT_FILENO, text, name_);
}

void Output::finish() {
  flush();
  if (file_) file_->replace();
}

void save(const std::string& path, std::string_view text) {
  Output output(path);
  output.write(text);
  output.finish();
}

void save_new(const std::string& path, std::string_view text) {
  AtomicFile file(path);
  file.write(text);
  if (!file.create()) throw std::runtime_error(path + " exists with other contents; it was kept");
}

void save_in_place(const std::string& path, std::string_view text) {
  Descriptor file = inherited(path == "-" ? "/dev/stdout" : path);
  if (!file)
    file = Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) throw FileError(path, "write", errno);
  write_all(file.get(), text, path);
}

}  // namespace gridbfs::batch

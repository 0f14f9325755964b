#include "batch/cli/terminal.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "batch/cli/command.hpp"
#include "batch/dataset/layout.hpp"
#include "batch/run/answer_files.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::cli {
namespace {

namespace fs = std::filesystem;

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_capable_terminal(int fd) { return ::isatty(fd) == 1 && environment("TERM") != "dumb"; }

void to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

void print(std::string_view text) { batch::write_all(STDOUT_FILENO, text, "standard output"); }

std::string path_of_stdout() {
  std::error_code none;
  return fs::read_symlink("/proc/self/fd/1", none).string();
}

void say(std::string_view line) { to_stderr(text::printable(line) + '\n'); }

void say_error(std::string_view path, const InputError& error) {
  say(batch::describe(path, error));
}

std::string warning_line(std::string_view path, const Warning& warning) {
  return fmt::format("{}:{}:{}: warning: {}", path, warning.where.line, warning.where.column,
                     warning.message);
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
  const auto width = static_cast<std::size_t>(style_of(STDERR_FILENO).width - 1);
  text = text.substr(0, width);
  if (shown > 0 || !text.empty()) {
    to_stderr(fmt::format("\r{:<{}}{}", text, std::min(shown, width), text.empty() ? "\r" : ""));
  }
  shown = text.size();
}

Output::Output(const std::string& path) {
  if (path.empty() || path == "-" || path == "/dev/stdout") return;
  name_ = path;
  std::error_code unknown;
  const fs::file_status status = fs::status(path, unknown);
  if (fs::exists(status) && !fs::is_regular_file(status)) {  // a device or pipe is not replaced
    device_ = batch::Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!device_) throw batch::FileError(path, "write", errno);
    return;
  }
  const bool linked = fs::exists(status) && fs::is_symlink(path, unknown);
  file_.emplace(linked ? fs::canonical(path).string() : path).open();
}

void Output::flush() {
  if (file_) {
    file_->write(pending_);
  } else {
    batch::write_all(device_ ? device_.get() : STDOUT_FILENO, pending_, name_);
  }
  pending_.clear();
}

void Output::finish() {
  flush();
  if (file_) file_->replace();
}

void save(const std::string& path, std::string text) {
  Output output(path);
  output.pending() = std::move(text);
  output.finish();
}

void save_new(const std::string& path, std::string_view text) {
  batch::AtomicFile file(path);
  file.write(text);
  if (!file.create()) throw std::runtime_error(path + " exists with other contents; it was kept");
}

void save_in_place(const std::string& path, std::string_view text) {
  if (path == "-" || path == "/dev/stdout") return print(text);
  const batch::Descriptor file(
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) throw batch::FileError(path, "write", errno);
  batch::write_all(file.get(), text, path);
}

void refuse_to_overwrite_input(std::string_view option, const std::string& path) {
  if (path.empty() || !batch::holds_input(path)) return;
  throw UsageError(fmt::format("{} {} would overwrite a puzzle input", option, path));
}

void require_svg_path(std::string_view option, const std::string& path) {
  refuse_to_overwrite_input(option, path);
  const std::string ending = batch::lower_case(fs::path(path).extension().string());
  for (const char* other :
       {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".pdf", ".eps", ".ps"}) {
    if (ending == other)
      throw UsageError(fmt::format("{} writes only SVG, so its file cannot end in {}; use .svg",
                                   option, ending));
  }
}

}  // namespace gridbfs::cli

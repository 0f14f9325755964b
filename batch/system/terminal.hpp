// The program's output: results go to standard output or to a file, and everything else goes to
// standard error.
#pragma once

#include "batch/system/atomic_file.hpp"
#include "kernels/core/puzzle.hpp"

namespace gridbfs::batch {

/// Writes to standard output, unbuffered. Like `say`, it first erases the status line. Throws
/// FileError.
void print(std::string_view text);
template <class First, class... Args>
void print(fmt::format_string<First, Args...> text, First&& first, Args&&... args) {
  print(fmt::format(text, std::forward<First>(first), std::forward<Args>(args)...));
}

/// Returns the file that standard output is redirected to, which may lie among the inputs.
std::string path_of_stdout();

/// Writes a line to standard error, with its control characters made visible.
void say(std::string_view line);
template <class First, class... Args>
void say(fmt::format_string<First, Args...> line, First&& first, Args&&... args) {
  say(fmt::format(line, std::forward<First>(first), std::forward<Args>(args)...));
}

/// Returns the text style for a descriptor. There is colour only on a terminal and without
/// NO_COLOR. The width is the terminal's, or else enough for a contest board.
core::TextStyle style_of(int fd);

/// Returns true if standard error can show a line that is redrawn.
bool has_status_line();
/// Replaces the status line, if there is one; an empty text erases it.
void show_status(std::string_view text);

/// A result's destination: standard output, or a file that appears whole or not at all.
class Output {
 public:
  /// An empty path or "-" is standard output. Throws FileError if the file cannot be made.
  explicit Output(const std::string& path = {});

  /// Buffers short texts until the buffer is full or flushed.
  void write(std::string_view text);
  void flush();
  /// Flushes and commits. Without this call, a file never appears.
  void finish();

  [[nodiscard]] bool is_file() const { return file_.has_value(); }

 private:
  void send(std::string_view text);

  std::string name_ = "standard output";
  std::optional<AtomicFile> file_;
  Descriptor device_;
  std::string pending_;
};

void save(const std::string& path, std::string_view text);
/// Throws std::runtime_error if a file with other contents has the name.
void save_new(const std::string& path, std::string_view text);
/// Overwrites a file in place, for a file that a judge has created or holds open, and that a rename
/// must not replace.
void save_in_place(const std::string& path, std::string_view text);

}  // namespace gridbfs::batch

// The standard streams: results on one, everything else on the other.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "batch/io/atomic_file.hpp"
#include "gridbfs/diagnostics.hpp"
#include "kernels/core/puzzle.hpp"

namespace gridbfs::cli {

/// To standard output, at once. Throws FileError.
void print(std::string_view text);

/// The file that standard output is redirected to, which may lie among the inputs.
std::string path_of_stdout();

/// A line on standard error, with its control characters made visible.
void say(std::string_view line);

/// "path:line:column: cause".
void say_error(std::string_view path, const InputError& error);
std::string warning_line(std::string_view path, const Warning& warning);

/// Colour only on a terminal and without NO_COLOR; a terminal's width, or room for a contest board.
core::TextStyle style_of(int fd);

/// True if standard error can show a line that is redrawn.
bool has_status_line();
/// Replaces the status line, if there is one; an empty text erases it.
void show_status(std::string_view text);

/// A result's destination: standard output, or a file that appears whole or not at all.
class Output {
 public:
  /// An empty path or "-" is standard output. Throws FileError if the file cannot be made.
  explicit Output(const std::string& path = {});

  /// Text that is appended here goes out on a flush.
  std::string& pending() { return pending_; }
  [[nodiscard]] bool is_full() const { return pending_.size() >= std::size_t{32} * 1024; }
  void flush();
  /// Without this, a file never appears.
  void finish();

  [[nodiscard]] bool is_file() const { return file_.has_value(); }

 private:
  std::string name_ = "standard output";
  std::optional<batch::AtomicFile> file_;
  batch::Descriptor device_;
  std::string pending_;
};

void save(const std::string& path, std::string text);
/// Throws std::runtime_error if a file with other contents has the name.
void save_new(const std::string& path, std::string_view text);
/// For a file that a judge has made, or holds open, and so must not be replaced by another.
void save_in_place(const std::string& path, std::string_view text);

/// Throws UsageError if writing `path` would overwrite a puzzle input.
void refuse_to_overwrite_input(std::string_view option, const std::string& path);

/// The same, and also if its ending promises another kind of picture.
void require_svg_path(std::string_view option, const std::string& path);

}  // namespace gridbfs::cli

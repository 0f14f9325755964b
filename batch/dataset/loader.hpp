// From files to cases: the one place that decides how much of a file is read at once, and what is
// said about a bad one.
#pragma once

#include "batch/system/file.hpp"
#include "gridbfs/batch.hpp"
#include "kernels/catalog/catalog.hpp"
#include "kernels/text/case_reader.hpp"

namespace gridbfs::batch {

struct CaseLimit {
  std::size_t cases;
  std::size_t values;
};

/// A kernel gets this much at once. It is enough boards for the top rung, and still in the cache.
inline constexpr CaseLimit kSpan{512, std::size_t{256} << 10};
/// A file with more than this is long: its cases are not all held at once.
inline constexpr CaseLimit kShortFile{1024, std::size_t{1} << 20};

using Spans = std::vector<std::span<const core::Grid>>;
/// Cuts the grids into spans of that size.
Spans spans_of(std::span<const core::Grid> grids);

inline core::Selection selection_of(const BatchOptions& options) {
  return core::Selection(options.puzzle, options.kernel, options.isa);
}

/// Why a file gives no cases, or no more.
struct Refusal {
  std::string message;
  std::size_t case_number = 1;
  std::optional<Location> where{};  ///< of a fault in the text
  std::exception_ptr cause{};
};

/// Consecutive cases of one file.
struct LoadedCases {
  const std::string& path;
  const core::Puzzle& puzzle;
  std::span<const core::Grid> grids;
  std::size_t first_number;  ///< counted from 1 in the file
  double read_seconds;
  double parse_seconds;
};
using TakeCases = std::function<void(const LoadedCases&)>;

/// Reads one file after another, in pieces. Whatever reads may throw; `refusal` then explains.
class FileReader : public text::CaseReader {
 public:
  explicit FileReader(const core::Selection& selection)
      : CaseReader(selection.candidates(), selection.isa()), solvers_(selection.solvers()) {}

  /// Appends cases up to the limit, and returns true if more follow.
  bool read_some(core::GridList& grids, CaseLimit limit = kSpan);
  /// Appends the rest of a short file, and returns true. A long file is only checked, to its end.
  bool read_if_short(core::GridList& grids);
  /// Starts on a file and appends its first piece, which is all of a short one. Returns true if
  /// more follows. A long regular file is checked first, so that a bad one gives no case at all.
  bool read_first(FileSource& source, core::GridList& grids);

  /// Hands over all the cases of a file, a piece at a time. Returns why it was refused, if it was.
  std::optional<Refusal> load(const std::string& path, const TakeCases& take);

  /// Explains the exception that is being handled. Rethrows one that is not the file's fault.
  [[nodiscard]] Refusal refusal(std::string_view path) const;

 private:
  std::vector<core::Solver> solvers_;  ///< they only tell which sizes the kernels take
  core::GridList grids_;               ///< for `load`
};

Refusal out_of_memory(std::string_view path);
void say_warning(std::string_view path, const Warning& warning);
/// For a command that reads one file, returns what is wrong with its text. Any other cause of the
/// refusal is thrown again.
std::string fault_or_rethrow(const Refusal& refusal);
/// Returns the path as such a command gives it, which is "<stdin>" for "-".
inline std::string shown_path(const std::string& path) { return path == "-" ? "<stdin>" : path; }

/// Reads the inputs under the paths in bounded memory, and hands over their cases in order. It
/// passes over the file that standard output goes to, and says the warnings and the faults. Returns
/// false if a file was bad.
bool load_cases(BatchOptions options, const TakeCases& take);

/// Returns true if the file holds a valid input of some puzzle, with a case of N `least_n` or more.
bool holds_input(const std::string& path, int least_n = 1);
/// Throws UsageError if writing `path`, which `option` names, would overwrite a puzzle input.
void refuse_to_overwrite_input(std::string_view option, const std::string& path);

}  // namespace gridbfs::batch

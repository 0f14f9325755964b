// The one reader of inputs: the cases of a text, one at a time, in bounded memory. Clean lines take
// the vector fast path (clean_scan.hpp); whatever that declines goes through the tolerant lexer
// (lines.hpp), which alone decides what is an error. docs/inputs.md gives the grammar.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kernels/core/puzzle.hpp"
#include "kernels/text/clean_scan.hpp"
#include "kernels/text/lines.hpp"
#include "kernels/text/reading.hpp"

namespace gridbfs::text {

class CaseReader {
 public:
  /// The candidates must outlive the reader. Without an instruction set there is no fast path.
  CaseReader(std::span<const core::Puzzle> candidates, std::optional<core::Isa> isa);

  /// Starts on another text; the reader's memory is reused.
  void open(Source& source);

  /// True if a case follows. It and `read` throw InputError.
  bool more();
  /// Appends the next case. Only after `more` was true.
  void read(core::GridList& grids);
  /// Appends every case that is left.
  void read_all(core::GridList& grids) {
    while (more()) read(grids);
  }

  /// The text's puzzle: null until a case has been read.
  [[nodiscard]] const core::Puzzle* puzzle() const {
    return cases_ > 0 ? candidates_.data() : nullptr;
  }
  /// The number, from 1, of the case that the last error was in.
  [[nodiscard]] std::size_t failed_case() const { return cases_ + (row_too_many_ ? 0 : 1); }
  /// True if what is left of the text fits the window.
  [[nodiscard]] bool is_near_end() { return lines_.window().ended(); }
  /// The lines so far that the vector scan did not take.
  [[nodiscard]] std::size_t lexed_lines() const { return lines_.lexed(); }
  /// The lines passed over so far.
  [[nodiscard]] const std::vector<Warning>& warnings() const { return warnings_; }

 private:
  void warn(Location where, const std::string& message);
  void pass_notes(Line& line);
  void pass_bare_numbers();
  void require_all_cases(const Line& end) const;

  bool opens_case();
  bool is_count();
  [[nodiscard]] bool is_whole_case(const Line& line) const;
  /// True if some reading of the size in `head` takes `lines` as its first lines.
  [[nodiscard]] bool can_begin(const Line& head, std::initializer_list<const Line*> lines) const;

  bool read_clean_case(core::GridList& grids);
  void read_whole_line(core::GridList& grids);
  void read_lines(core::GridList& grids);
  /// Takes clean lines for as long as they come. Returns the values read so far.
  std::size_t read_clean_lines(Reading& reading, core::GridList& grids, std::size_t count);
  void begin_readings(const Line& head);
  [[noreturn]] void raise_likeliest() const;
  void accept(const core::Puzzle& puzzle, int n, std::size_t count, core::GridList& grids);

  std::span<const core::Puzzle> puzzles_;
  std::size_t max_tokens_ = 0;
  std::optional<CleanScanner> scanner_;
  Lines lines_;
  std::vector<Reading> readings_;

  std::span<const core::Puzzle> candidates_;
  std::optional<std::uint64_t> count_;  ///< the leading count of cases
  std::size_t cases_ = 0;
  std::size_t slow_lines_ = 0;  ///< left before the fast path is tried again
  bool row_too_many_ = false;
  std::vector<Warning> warnings_;
};

}  // namespace gridbfs::text

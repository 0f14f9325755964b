// The checker, which judges a program's output.
#pragma once

#include "kernels/core/cross_check.hpp"
#include "kernels/text/number_scan.hpp"
#include "kernels/text/window.hpp"

namespace gridbfs::text {

/// The checker's reader: parses an output as integers separated by white space. Like a judge, it
/// does not care where the lines break.
class NumberReader {
 public:
  /// Without an instruction set there is no fast path, and every number goes through `next`.
  explicit NumberReader(std::optional<core::Isa> isa = core::choose_isa()) : isa_(isa) {}

  /// Starts on another text; the reader's memory is reused.
  void open(Source& source);

  /// Returns the next integer, or nothing if the next token is not one. `malformed` then describes
  /// that token.
  std::optional<std::int64_t> next();
  /// Takes up to `most` of the next integers, as long as they share one NumberLayout. It may stop
  /// sooner or take none, and the caller then falls back to `next`. The result is valid until the
  /// next call.
  std::span<const std::uint32_t> take_run(std::size_t most);
  [[nodiscard]] std::optional<core::Isa> isa() const { return isa_; }
  /// Returns the verdict after `next` gave nothing, where `expected` was wanted.
  [[nodiscard]] Verdict malformed(std::string_view expected) const;
  /// Takes the integers that are left, or only those on this line, and returns how many.
  std::size_t take_rest(bool of_line);
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] bool is_at_end();
  /// Accepts the output if only white space is left.
  Verdict finish();

 private:
  void skip_space();

  std::optional<core::Isa> isa_;
  Window window_;
  std::array<std::uint32_t, kLongestRun + kSpareValues> run_;
  std::size_t line_ = 1;
  std::string found_;
};

/// Judges an output that answers the cases of one input in order.
class Checker {
 public:
  /// Starts on another output; the checker's memory is reused.
  void open(Source& output);

  [[nodiscard]] bool is_at_end() { return output_.is_at_end(); }

  /// Returns the verdict on the next case. After the `last` one the output must end. Before a
  /// rejection, `correct` is cross-checked by the reference solver, which may throw
  /// core::KernelError.
  Verdict judge(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView correct, bool last);

  /// Returns the first verdict that was not "accepted"; it names its case if there are several.
  [[nodiscard]] const Verdict& overall() const { return overall_; }

 private:
  NumberReader output_;
  Verdict overall_;
  std::size_t cases_ = 0;
};

/// Returns the verdict on an output that answers one case.
Verdict judge_one(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView correct,
                  std::string_view output);

/// Returns whether `judge_one` would accept the output, but skips the cross-check. Use it only
/// where a rejection blames no user's program.
bool is_accepted(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView correct,
                 std::string_view output);

}  // namespace gridbfs::text

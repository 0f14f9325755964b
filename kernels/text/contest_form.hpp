// The contest form of inputs and answers: writing it, and insisting on it.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "kernels/core/puzzle.hpp"
#include "kernels/text/clean_scan.hpp"
#include "kernels/text/window.hpp"

namespace gridbfs::text {

std::string format_input(const core::Puzzle& puzzle, core::Grid grid);

/// Hands the answer's text to `write` in pieces, so that a path of millions of labels needs no
/// memory of its own.
void write_answer(core::AnswerView answer, const std::function<void(std::string_view)>& write);

std::string format_answer(core::AnswerView answer);

/// The first bytes of a file that `require_contest_form` needs: far more than any contest input.
inline constexpr std::size_t kStrictPrefix = std::size_t{16} << 20;

/// Throws InputError unless the text is one case within the contest bounds, with single spaces, LF
/// line ends and a final newline.
void require_contest_form(std::string_view text, std::span<const core::Puzzle> candidates);

/// Tells the same of a clean text at the speed of the vector scan, but never says what is wrong.
class ContestForm {
 public:
  ContestForm(std::span<const core::Puzzle> candidates, core::Isa isa)
      : candidates_(candidates), scanner_(isa) {}

  bool matches(Source& source);

 private:
  bool body_matches(const core::Syntax& syntax, int n);

  std::span<const core::Puzzle> candidates_;
  CleanScanner scanner_;
  Window window_;
  core::Buffer values_;
};

}  // namespace gridbfs::text

// Writes and validates the contest format: the exact format in which the judge gives inputs and
// expects answers.
#pragma once

#include <functional>

#include "kernels/text/case_reader.hpp"

namespace gridbfs::text {

std::string format_input(const core::Puzzle& puzzle, core::Grid grid);

inline constexpr std::size_t kLongestLabel = 11;  ///< with its separator

/// Writes the labels of a path, each after the separator, and returns their end. `to` needs room
/// for kLongestLabel bytes per label.
char* write_labels(char* to, std::span<const std::uint32_t> labels, char separator);

/// Passes the answer's text to `write` in chunks, so that a path of millions of labels needs no
/// memory of its own.
void write_answer(core::AnswerView answer, const std::function<void(std::string_view)>& write);

std::string format_answer(core::AnswerView answer);

/// The first bytes of a file that `require_contest_format` needs: far more than any contest input.
inline constexpr std::size_t kStrictPrefix = std::size_t{16} << 20;

/// Throws InputError unless the text is one case within the contest bounds, with single spaces, LF
/// line ends and a final newline.
void require_contest_format(std::string_view text, std::span<const core::Puzzle> candidates);

/// The same test at the speed of the reader's fast path, but without a diagnosis. `grids` is
/// scratch memory.
bool is_contest_format(Source& source, CaseReader& reader, core::GridList& grids);

}  // namespace gridbfs::text

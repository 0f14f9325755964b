// Reading a case, once its start has been found.
#include <climits>
#include <numeric>

#include "kernels/text/case_reader.hpp"

namespace gridbfs::text {
namespace {

/// A scan that declines costs a third of lexing a short line. So where every line has a comment or
/// full-width digits, the scans are soon tried only now and then.
bool is_worth_a_scan(std::size_t declined_lines) {
  return declined_lines < 8 || declined_lines % 32 == 0;
}

}  // namespace

std::optional<CaseBody> CaseReader::whole_case(const Line& line) const {
  if (line.kind != Line::Kind::row) return std::nullopt;
  return find_body(line.numbers.first, [&](CaseBody& body) {
    return line.values.size() == 1 + body.needed && body.add(Values(line.values).subspan(1));
  });
}

/// If a line has the length of a whole case but is invalid, throws an error that names the wrong
/// value.
void CaseReader::reject_if_whole_case(const Line& line) const {
  const auto is_as_long = [&](const CaseBody& body) {
    return body.n > 1 && line.values.size() == 1 + body.needed;
  };
  const std::optional<CaseBody> body = find_body(line.numbers.first, is_as_long);
  if (body && line.first_word() > 0) throw body->error(line, line, 1);
}

std::size_t CaseReader::upcoming_values() {
  assert(is_found_);
  if (scanned_) return scanned_->needed;
  std::size_t most = 0;
  for (const core::Puzzle& puzzle : candidates_)
    most = std::max(most, CaseBody(puzzle, lexer_.peek().numbers.first).needed);
  return most;
}

void CaseReader::read(core::GridList& grids) {
  assert(is_found_);
  is_found_ = false;
  has_labelled_sizes_ = !scanned_ && lexer_.peek().has_brackets;
  was_one_line_ = !scanned_ && lexer_.peek().kind == Line::Kind::row;
  std::optional<CaseBody> body = std::exchange(scanned_, std::nullopt);
  if (body) {
    std::copy_n(scanned_values_.data<std::uint8_t>(), body->needed, grids.reserve(body->needed));
  } else if (body = whole_case(lexer_.peek()); body) {
    std::ranges::copy(Values(lexer_.peek().values).subspan(1), grids.reserve(body->needed));
    lexer_.pop();
  } else {
    body = read_lines(grids);
  }
  grids.commit(body->n, body->needed);
  candidates_ = {body->puzzle, 1};
  pasted_.follow(*body->puzzle, grids.grids().back());
  ++cases_;
}

/// Detects the puzzle of a first case: it is read as the puzzle that best matches its first two
/// lines. On an error, reading continues as another puzzle if all lines so far are valid for it. If
/// that fails too, the first error is reported.
CaseBody CaseReader::read_lines(core::GridList& grids) {
  const Line size = lexer_.peek();
  const std::uint64_t n = size.values[0] == Line::kWord ? 0 : size.numbers.first;
  const auto match_score = [&](const core::Puzzle& puzzle) {
    std::size_t score = 0;
    for (std::size_t ahead = 1; ahead <= 2 && candidates_.size() > 1; ++ahead) {
      const Values values = lexer_.peek(ahead).values;
      const bool is_as_wide =
          values.size() ==
          puzzle.syntax.line_values(static_cast<int>(std::min<std::uint64_t>(n, INT_MAX)));
      score += (3 - ahead) *
               (int{is_as_wide} + int{CaseBody(puzzle, n).count_valid(values) == values.size()});
    }
    return score;
  };
  // Unlike max_element, minmax_element picks the last candidate on a tie.
  CaseBody body(*std::ranges::minmax_element(candidates_, {}, match_score).max, n);
  lexer_.pop();
  std::optional<InputError> error;
  std::size_t declined = 0;  // consecutive lines that no scan has taken
  for (std::size_t width_gcd = 0; !body.is_complete();) {  // the GCD of the line lengths so far
    if (is_worth_a_scan(declined) &&
        (scan_fixed_width_lines(body, grids) || scan_spaced_lines(body, grids))) {
      width_gcd = std::gcd(width_gcd, body.width);
      declined = 0;
      continue;
    }
    ++declined;
    const Line& line = lexer_.peek();
    const CaseBody before = body;
    const std::size_t width = line.values.size();
    std::uint8_t* const values = grids.reserve(body.count + width, body.count);
    std::ranges::copy(line.values, values + body.count);
    if (width_gcd != width) width_gcd = std::gcd(width_gcd, width);
    if (!body.fits_line(width) || !body.add(line.values)) {
      if (!error) error = before.error(size, line);
      const auto other = find_body(n, [&](CaseBody& candidate) {
        return width > 0 && candidate.fits_line(width_gcd) &&
               candidate.add({values, before.count + width});
      });
      if (!other) throw InputError(*error);
      body = *other;
    }
    lexer_.pop();
  }
  return body;
}

}  // namespace gridbfs::text

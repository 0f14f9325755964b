// Reading one case: whole through the fast path if it can, otherwise line by line.
#include <algorithm>

#include "kernels/text/case_reader.hpp"

namespace gridbfs::text {
namespace {

std::size_t markers_wanted(const core::Syntax& syntax) {
  return syntax.marker == core::Syntax::kNoMarker ? 0 : 1;
}

}  // namespace

/// The usual small case: N was the last line lexed, and all its lines are clean and in the window.
bool CaseReader::read_clean_case(core::GridList& grids) {
  const Token& size = lines_.peek().first;
  if (!scanner_ || lines_.held() != 1 || size.kind != Token::Kind::whole) return false;
  if (size.value < 2) return false;  // its lone value may be a size after a count
  for (const core::Puzzle& puzzle : candidates_) {
    const core::Syntax& syntax = puzzle.syntax;
    if (size.value > static_cast<std::uint64_t>(syntax.max_n)) continue;
    const int n = static_cast<int>(size.value);
    const std::size_t count = syntax.value_count(n);
    const std::size_t line_values = syntax.line_values(n);
    const std::string_view text = lines_.window().view();
    if (2 * count > text.size()) continue;
    const std::size_t lines = count / line_values;
    const std::size_t bytes = lines * scanner_->prepare(syntax, line_values, text);
    if (bytes == 0 || bytes > text.size()) continue;
    const std::ptrdiff_t markers = scanner_->scan(text.data(), lines, grids.reserve(count));
    if (markers != static_cast<std::ptrdiff_t>(markers_wanted(syntax))) continue;
    lines_.pop();
    lines_.skip(lines, bytes);
    accept(puzzle, n, count, grids);
    return true;
  }
  return false;
}

void CaseReader::read_whole_line(core::GridList& grids) {
  const Line& line = lines_.peek();
  begin_readings(line);
  for (Reading& reading : readings_) {
    reading.add(line, true);
    if (!reading.is_complete()) continue;
    std::copy(line.values.begin() + 1, line.values.end(), grids.reserve(reading.needed()));
    lines_.pop();
    accept(reading.puzzle(), reading.n(), reading.needed(), grids);
    return;
  }
  const auto fits = [&](const Reading& reading) {
    return reading.needed() + 1 == line.values.size();
  };
  if (const auto found = std::ranges::find_if(readings_, fits); found != readings_.end())
    found->raise();
  throw InputError(line.start(),
                   "these values are too few or too many for a whole case; expected the size N "
                   "alone on its line, or followed by all the values");
}

void CaseReader::read_lines(core::GridList& grids) {
  begin_readings(lines_.peek());
  lines_.pop();
  slow_lines_ = 0;
  std::size_t count = 0;
  const Reading* complete = nullptr;
  for (int seen = 1; complete == nullptr; ++seen) {
    const Line& line = lines_.peek();
    Reading* open = nullptr;
    int open_count = 0;
    for (Reading& reading : readings_) {
      reading.add(line);
      if (reading.is_complete()) complete = &reading;
      if (!reading.is_open()) continue;
      open = &reading;
      ++open_count;
    }
    if (complete != nullptr || open != nullptr) {
      std::ranges::copy(line.values, grids.reserve(count + line.values.size(), count) + count);
      count += line.values.size();
    } else if (line.is_end() || seen >= Reading::kLinesOfEvidence) {
      raise_likeliest();
    }
    lines_.pop();

    if (complete != nullptr || open_count != 1 || seen < Reading::kLinesOfEvidence) continue;
    count = read_clean_lines(*open, grids, count);
    if (open->is_complete()) complete = open;
  }
  accept(complete->puzzle(), complete->n(), count, grids);
}

std::size_t CaseReader::read_clean_lines(Reading& reading, core::GridList& grids,
                                         std::size_t count) {
  if (!scanner_ || lines_.held() > 0) return count;
  if (slow_lines_ > 0) {
    --slow_lines_;
    return count;
  }
  const core::Syntax& syntax = reading.puzzle().syntax;
  const std::size_t line_values = syntax.line_values(reading.n());
  Window& window = lines_.window();
  while (reading.is_open()) {
    const std::string_view text = window.ahead(2 * line_values + 2);
    const std::size_t line_bytes = scanner_->prepare(syntax, line_values, text);
    if (line_bytes == 0) break;
    const std::size_t lines =
        std::min(text.size() / line_bytes, (reading.needed() - count) / line_values);
    const std::size_t total = count + lines * line_values;

    // Memory for the whole case is taken at once only if the file is long enough to hold it.
    const bool fits = count < Window::kCapacity && !window.ended() &&
                      window.source().size().value_or(0) >= 2 * reading.needed();
    std::uint8_t* const values = grids.reserve(fits ? reading.needed() : total, count);
    const std::ptrdiff_t found = scanner_->scan(text.data(), lines, values + count);
    const std::size_t markers = reading.markers() + static_cast<std::size_t>(found);
    if (found < 0 || markers > markers_wanted(syntax) ||
        (total == reading.needed() && markers < markers_wanted(syntax))) {
      slow_lines_ = lines;  // the lexer finds the place, or reads the odd line
      break;
    }
    reading.add_clean(total - count, static_cast<std::size_t>(found));
    lines_.skip(lines, lines * line_bytes);
    count = total;
  }
  return count;
}

void CaseReader::begin_readings(const Line& head) {
  readings_.clear();
  for (const core::Puzzle& puzzle : candidates_) {
    readings_.emplace_back(puzzle, head.first, head.number);
  }
}

void CaseReader::raise_likeliest() const {
  std::ranges::max_element(readings_, {}, &Reading::resemblance)->raise();
}

void CaseReader::accept(const core::Puzzle& puzzle, int n, std::size_t count,
                        core::GridList& grids) {
  grids.commit(n, count);
  candidates_ = {&puzzle, 1};
  ++cases_;
}

}  // namespace gridbfs::text

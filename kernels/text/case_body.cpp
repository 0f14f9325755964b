#include "kernels/text/case_body.hpp"

#include "kernels/text/characters.hpp"

namespace gridbfs::text {

CaseBody::CaseBody(const core::Puzzle& of, std::uint64_t size)
    : puzzle(&of),
      n(of.syntax.takes(size) ? static_cast<int>(size) : 0),
      width(of.syntax.line_values(std::max(n, 1))),
      needed(of.syntax.value_count(std::max(n, 1))) {}

std::size_t CaseBody::count_valid(Values values) {
  const core::Syntax& syntax = puzzle->syntax;
  std::uint8_t highest = 0;  // relative to min_value; the loop is auto-vectorized
  for (const std::uint8_t value : values)
    highest = std::max<std::uint8_t>(highest, value - syntax.min_value);
  if (highest <= syntax.max_value - syntax.min_value) return values.size();
  const auto fits = [&](int value) {
    return (value >= syntax.min_value && value <= syntax.max_value) ||
           (value == syntax.marker && ++markers == 1);
  };
  return std::ranges::find_if_not(values, fits) - values.begin();
}

bool CaseBody::add(Values values) {
  count += values.size();
  return n > 0 && count <= needed && count_valid(values) == values.size() &&
         (count < needed || markers == puzzle->syntax.markers());
}

InputError CaseBody::error(const Line& size, const Line& line, std::size_t from) const {
  const core::Syntax& syntax = puzzle->syntax;
  if (n == 0) {
    return {size.location(),
            fmt::format("the size {} is out of range; expected N from 1 to {} for {}",
                        size.quoted(), syntax.max_n, puzzle->name)};
  }
  const std::size_t found = line.values.size() - from;
  if (const std::size_t at = from + CaseBody(*this).count_valid(Values(line.values).subspan(from));
      at < line.values.size()) {
    const int value = line.values[at];
    if (value == syntax.marker)
      return {line.location(at),
              fmt::format("a second {}; expected exactly one {}", syntax.marker_name, value)};
    std::string what = fmt::format("the value {} is out of range", value);
    if (value == Line::kLongNumber)
      what = line.quoted(at) + " is out of range, or digits run together";
    if (value == Line::kWord) what = line.quoted(at) + " is not a value";
    return {line.location(at),
            fmt::format("{}; expected a {} value, {} to {}{}", what, puzzle->name, syntax.min_value,
                        syntax.max_value,
                        syntax.markers() > 0 ? fmt::format(" or {}", syntax.marker) : "")};
  }
  // A line that ends inside a row has lost or gained a value, even if the total comes out right.
  if (found % width != 0) {
    return {line.location(found < width ? found : 0),
            fmt::format("too {} values on this line; expected {} for a {} ({} with N={}), found {}",
                        found < width ? "few" : "many", width, syntax.line_name, puzzle->name, n,
                        found)};
  }
  if (count + found != needed) {
    return {line.location(),
            fmt::format("too {} values; expected {} for {} with N={}, found {}",
                        found == 0 ? "few" : "many", needed, puzzle->name, n, count + found)};
  }
  return {size.location(),
          fmt::format("no {}; expected exactly one {} among the {}", syntax.marker_name,
                      syntax.marker, counted(needed, "value"))};
}

}  // namespace gridbfs::text

// kernels/picture has the drawing primitives of all pictures and charts: a few SVG shapes, and
// styled text for a terminal.
#pragma once

#include <iterator>

#include "kernels/core/puzzle.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::draw {

struct Point {
  double x;
  double y;
};

using Rgb = std::uint32_t;  ///< 0xRRGGBB

inline constexpr Rgb kInk = 0x1F2933;
inline constexpr Rgb kFaintInk = 0x66727F;
inline constexpr Rgb kRule = 0xD9DEE4;
inline constexpr Rgb kPaper = 0xFFFFFF;

/// Interpolates a gradient of evenly spaced colour stops at `t`, from 0 to 1.
Rgb blend(std::span<const Rgb> stops, double t);

struct Font {
  double size = 13;
  Rgb colour = kInk;
  std::string_view anchor = "start";
  bool bold = false;
};

/// SVG path data as relative moves between integer coordinates, which keeps a large picture small.
class Path {
 public:
  void move_to(int x, int y);
  /// Steps in one direction merge into one segment.
  void line_to(int x, int y);
  /// Adds a horizontal run of `length` from (x, y).
  void run(int x, int y, int length) {
    move_to(x, y);
    line_to(x + length, y);
  }
  [[nodiscard]] std::string data() const { return data_ + segment(); }

 private:
  [[nodiscard]] std::string segment() const;
  void flush();

  std::string data_;
  int x_ = 0;
  int y_ = 0;
  int dx_ = 0;
  int dy_ = 0;
};

class Svg {
 public:
  template <class... Args>
  void add(fmt::format_string<Args...> element, Args&&... args) {
    fmt::format_to(std::back_inserter(body_), element, std::forward<Args>(args)...);
    body_ += '\n';
  }

  void rect(Point corner, Point size, Rgb fill, double radius = 0);
  void circle(Point centre, double radius, Rgb fill, Rgb outline, double outline_width);
  void line(std::span<const Point> points, Rgb colour, double width);
  void line(Point from, Point to, Rgb colour, double width);
  /// The text is centred vertically on `at`. It is escaped, so any bytes are safe.
  void text(Point at, std::string_view text, Font font = {});
  /// Strokes a path whose unit is `scale` pixels and whose (0, 0) is `origin`.
  void stroke(const Path& path, Point origin, double scale, Rgb colour, double pixels, bool round);

  [[nodiscard]] std::string finish(Point size) const;

 private:
  std::string body_;
};

/// The board's top left corner, below the heading.
inline constexpr Point kBoardCorner{24, 76};
/// A picture is never narrower than its captions.
inline constexpr double kMinPictureWidth = 560;

inline void heading(Svg& svg, std::string_view title, std::string_view facts) {
  svg.text({kBoardCorner.x, 26}, title, {.size = 17, .bold = true});
  svg.text({kBoardCorner.x, 51}, facts, {.colour = kFaintInk});
}

/// Calls `run(first, length, key)` for each run of equal `key(k)` in [0, count).
void for_each_run(int count, auto key, auto run) {
  for (int first = 0, end = 0; first < count; first = end) {
    const auto value = key(first);
    while (end < count && key(end) == value) ++end;
    run(first, end - first, value);
  }
}

/// Returns `text` wrapped in the ANSI escape sequence for the SGR `code`, if colour is on.
inline std::string styled(core::TextStyle style, std::string_view code, std::string_view text) {
  return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

inline void end_line(std::string& out) {
  out.erase(out.find_last_not_of(' ') + 1);
  out += '\n';
}

}  // namespace gridbfs::draw

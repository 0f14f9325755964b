#include "kernels/picture/picture.hpp"

#include <cmath>

namespace gridbfs::draw {

Rgb blend(std::span<const Rgb> stops, double t) {
  const double position = std::clamp(t, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(position), stops.size() - 2);
  Rgb colour = 0;
  for (const int shift : {0, 8, 16}) {
    const double channel = std::lerp((stops[stop] >> shift) & 255, (stops[stop + 1] >> shift) & 255,
                                     position - static_cast<double>(stop));
    colour |= static_cast<Rgb>(std::lround(channel)) << shift;
  }
  return colour;
}

void Path::move_to(int x, int y) {
  flush();
  fmt::format_to(std::back_inserter(data_), "m{} {}", x - x_, y - y_);
  x_ = x;
  y_ = y;
}

void Path::line_to(int x, int y) {
  const int dx = x - x_;
  const int dy = y - y_;
  if (dx * dy_ != dy * dx_ || dx * dx_ + dy * dy_ < 0) flush();
  dx_ += dx;
  dy_ += dy;
  x_ = x;
  y_ = y;
}

std::string Path::segment() const {
  if (dy_ == 0) return dx_ == 0 ? "" : fmt::format("h{}", dx_);
  return dx_ == 0 ? fmt::format("v{}", dy_) : fmt::format("l{} {}", dx_, dy_);
}

void Path::flush() {
  data_ += segment();
  dx_ = dy_ = 0;
}

void Svg::rect(Point corner, Point size, Rgb fill, double radius) {
  add(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:g}" fill="#{:06x}"/>)",
      corner.x, corner.y, size.x, size.y, radius, fill);
}

void Svg::circle(Point centre, double radius, Rgb fill, Rgb outline, double outline_width) {
  add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="#{:06x}" stroke="#{:06x}" )"
      R"(stroke-width="{:g}"/>)",
      centre.x, centre.y, radius, fill, outline, outline_width);
}

void Svg::line(std::span<const Point> points, Rgb colour, double width) {
  std::string list;
  for (const Point& point : points) list += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  add(R"(<polyline points="{}" fill="none" stroke="#{:06x}" stroke-width="{:g}" )"
      R"(stroke-linejoin="round"/>)",
      list, colour, width);
}

void Svg::line(Point from, Point to, Rgb colour, double width) {
  line(std::array{from, to}, colour, width);
}

void Svg::text(Point at, std::string_view text, Font font) {
  add(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.3g}" fill="#{:06x}" text-anchor="{}"{}>{}</text>)",
      at.x, at.y + 0.36 * font.size, font.size, font.colour, font.anchor,
      font.bold ? R"( font-weight="bold")" : "", text::xml_text(text));
}

void Svg::stroke(const Path& path, Point origin, double scale, Rgb colour, double pixels,
                 bool round) {
  const std::string data = path.data();
  if (data.empty()) return;
  add(R"svg(<path transform="translate({:.2f} {:.2f}) scale({:.5g})" fill="none" )svg"
      R"(stroke="#{:06x}" stroke-width="{:.4g}" {} d="{}"/>)",
      origin.x, origin.y, scale, colour, pixels / scale,
      round ? R"(stroke-linecap="round" stroke-linejoin="round")"
            : R"(shape-rendering="crispEdges")",
      data);
}

std::string Svg::finish(Point size) const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0:.0f} {1:.0f}" font-family="Helvetica, Arial, sans-serif">)"
                     "\n"
                     R"(<rect width="100%" height="100%" fill="#fff"/>)"
                     "\n{2}</svg>\n",
                     size.x, size.y, body_);
}

}  // namespace gridbfs::draw

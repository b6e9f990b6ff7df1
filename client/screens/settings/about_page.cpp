#include "client/screens/settings/about_page.hpp"

#include "client/engine/text/fonts.hpp"
#include "client/screens/parts.hpp"
#include "common/core/text.hpp"
#include "common/core/version.hpp"

namespace orbcade::client {

void draw_about(ui::Ui& ui, Rect area) {
  constexpr float line_height = 20;
  gfx::Canvas& canvas = ui.canvas();
  const Rect top = area.cut_top(44, 12);
  draw_logo(canvas, top.at(0, 0.5F), 40, 0);
  canvas.text(version(), top.at(1, 0.5F), {18, theme::muted, Weight::bold, Align::right});
  draw_note(canvas, area,
            tr("All art and sound is made by code. Built with SFML, FreeType, HarfBuzz and "
               "OpenSSL. The typefaces are Inter and Lobster Two, and these are their licences:"));
  const TextStyle style{ui.compact() ? 13.0F : 14.0F, theme::muted};
  const Rect inside = area.inset(16, 12);
  const float width = inside.w - 14;
  std::vector<std::pair<std::string_view, float>> lines;
  float height = 0;
  static const std::string licences =
      fmt::format("{}\n\n{}", gfx::inter_licence, gfx::lobster_two_licence);
  for (std::string_view rest = licences; !rest.empty();) {
    const std::string_view line = trimmed(take_line(rest));
    // Debian writes an empty line as a full stop.
    lines.emplace_back(line == "." ? "" : line,
                       std::max(line_height, canvas.paragraph_height(line, width, style)));
    height += lines.back().second;
  }
  canvas.box(area, theme::control_radius, theme::well.faded(0.6F));
  ui.scroll("licence", inside, height, [&](Rect rest) {
    for (const auto& [line, tall] : lines) {
      if (const Rect row = rest.cut_top(tall); row.overlap(area).h > 0) {
        canvas.paragraph(line, {row.x, row.y, width, row.h}, style);
      }
    }
  });
}

}  // namespace orbcade::client

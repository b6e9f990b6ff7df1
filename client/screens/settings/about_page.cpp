#include "client/screens/settings/about_page.hpp"

#include "client/engine/text/inter.hpp"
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
               "OpenSSL. The typeface is Inter, and this is its licence:"));
  std::vector<std::string_view> lines;
  for (std::string_view rest = gfx::inter_licence; !rest.empty();) {
    const std::string_view line = take_line(rest);
    // Debian writes an empty line as a full stop.
    lines.push_back(trimmed(line) == "." ? "" : line);
  }
  canvas.box(area, theme::control_radius, theme::well.faded(0.6F));
  ui.scroll("licence", area.inset(16, 12), line_height * static_cast<float>(lines.size()),
            [&](Rect rest) {
              for (const std::string_view line : lines) {
                if (const Rect row = rest.cut_top(line_height); area.contains(row.centre())) {
                  canvas.text(line, row.at(0, 0.5F),
                              {.size = 14, .colour = theme::muted, .max_width = row.w});
                }
              }
            });
}

}  // namespace orbcade::client

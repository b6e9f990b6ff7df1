#include "client/games/blobs/menus/drill_menu.hpp"

#include "client/engine/ui/panes.hpp"
#include "client/games/blobs/scene/panels.hpp"

namespace orbcade::client::blobs {
namespace {

constexpr float tile_gap = 12;
constexpr int thumbnail_rows = 7;

class DrillMenu final : public Screen {
 public:
  explicit DrillMenu(Setup setup) : setup_(std::move(setup)) {}

  void frame(Shell& shell, Rect area) override {
    Rect rest = shell.header(area, ui::tr("Drill"));
    Rect top = rest.cut_top(52, 18);
    if (shell.ui().button("Endless board", top.cut_left(shell.ui().upright() ? 180 : 260, 20),
                          {.look = ui::Look::primary, .icon = gfx::Icon::play})) {
      play_drill(shell, setup_, 0);
    }
    int solved = 0;
    const int across = shell.ui().compact() ? std::max(1, static_cast<int>(rest.w / 250)) : 5;
    const int rows = (rules::puzzle_count + across - 1) / across;
    const float least = shell.ui().compact() ? 112.0F * static_cast<float>(rows) : 0;
    ui::scroll_if_short(shell.ui(), "puzzles", rest, least, [&](Rect grid) {
      const float height = (grid.h + tile_gap) / static_cast<float>(rows) - tile_gap;
      Rect strip;
      for (int position = 0; position < rules::puzzle_count; ++position) {
        strip = position % across == 0 ? grid.cut_top(height, tile_gap) : strip;
        const bool done = shell.progress().value(puzzle_key(position + 1)) != 0;
        solved += done ? 1 : 0;
        draw_tile(shell, strip.column(position % across, across, tile_gap), position + 1, done);
      }
    });
    shell.canvas().text(
        shell.ui().upright() ? ui::tr("{} of {}", solved, rules::puzzle_count)
                             : ui::tr("{} of {} puzzles solved", solved, rules::puzzle_count),
        top.at(1, 0.5F), {19, gfx::theme::muted, gfx::Weight::bold, gfx::Align::right, top.w});
  }

  std::string_view name() const override { return "blobs-drill"; }
  std::string_view game() const override { return "blobs"; }

 private:
  void draw_tile(Shell& shell, Rect area, int puzzle, bool done) const {
    const rules::Exercise& exercise = rules::puzzles()[puzzle - 1];
    gfx::Canvas& canvas = shell.canvas();
    const ui::Touch touch = shell.ui().touch(exercise.title, area);
    canvas.box(area, 14, mix(gfx::theme::panel, gfx::theme::raised, touch.warmth));
    canvas.outline(area, 14, 1.5F, done ? gfx::theme::good.faded(0.6F) : gfx::theme::edge);
    shell.ui().focus_ring(touch, area, 14);
    if (touch.clicked) {
      play_drill(shell, setup_, puzzle);
    }

    Rect words = area.inset(10);
    const Rect picture = words.cut_left(words.w * 0.38F, 10);
    canvas.box(picture, 8, gfx::theme::well);
    canvas.text(std::to_string(puzzle), words.at(0, 0.12F),
                {15, gfx::theme::faint, gfx::Weight::bold});
    if (done) {
      gfx::draw_icon(canvas, gfx::Icon::check, words.at(0.92F, 0.12F), 20, gfx::theme::good);
    }
    canvas.text(ui::tr(exercise.title), words.at(0, 0.38F),
                {17, gfx::theme::text, gfx::Weight::bold, gfx::Align::left, words.w});
    words.cut_top(words.h * 0.54F);
    canvas.paragraph(goal_text(exercise), words, {13, gfx::theme::muted});

    const Rect inside = picture.inset(3);
    const float scale = std::min(inside.w / well_area.w, inside.h / (thumbnail_rows * cell_size));
    const auto scope =
        canvas.transformed({scale, inside.at(0.5F, 1) - well_area.at(0.5F, 1) * scale});
    draw_field(canvas, starting_field(exercise), shell.preferences().colour_shapes);
  }

  Setup setup_;
};

}  // namespace

std::string puzzle_key(int puzzle) {
  return fmt::format("blobs.puzzle.{}", puzzle);
}

void play_drill(Shell& shell, Setup setup, int puzzle) {
  setup.settings["puzzle"] = puzzle;
  shell.play({.setup = std::move(setup)});
}

std::unique_ptr<Screen> open_drill_menu(Shell& /*shell*/, const Setup& setup) {
  return std::make_unique<DrillMenu>(setup);
}

}  // namespace orbcade::client::blobs

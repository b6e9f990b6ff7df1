// The first start asks for a name, and nothing else.
#include "client/screens/screens.hpp"
#include "common/core/error.hpp"
#include "common/protocol/user_text.hpp"

namespace orbcade::client {
namespace {

class NameScreen final : public Screen {
 public:
  NameScreen(Shell& shell, Profile& profile, std::function<void()> then)
      : shell_(shell), profile_(profile), then_(std::move(then)) {}

  std::string_view name() const override { return "name"; }

  bool back(Shell& /*shell*/) override {
    finish();
    return false;
  }

  void frame(Shell& /*shell*/, Rect area) override {
    ui::Ui& ui = shell_.ui();
    gfx::Canvas& canvas = shell_.canvas();
    Rect column =
        Rect::around(area.centre(), {std::min(460.0F, area.w - 20), ui.flat() ? 340 : 420});
    if (ui.upright()) {
      // High up, clear of a phone's keyboard.
      column.y = area.y + 16;
      draw_posters_in({area.x, column.y + 390, area.w, area.h - 416});
    } else if (area.w > 780) {
      draw_posters_around(area);
    }
    const float logo_size = ui.compact() ? 52 : 76;
    const Rect logo = ui.compact() ? column.cut_top(62, 8) : column.cut_top(90, 40);
    draw_logo(canvas, logo.centre() - Vec2{logo_width(canvas, logo_size) / 2, 0}, logo_size, 0);
    Rect inside =
        open_panel(ui, column.cut_top(ui.compact() ? 236 : 262, ui.compact() ? 6 : 12)).inset(8);
    draw_heading(canvas, inside, tr("What should we call you?"));
    draw_note(canvas, inside, tr("Other players will see this name."));
    Rect row = inside.cut_top(54);
    draw_avatar(canvas, row.cut_left(54, 12).centre(), 27, {.name = name_});
    const bool entered = ui.field(
        "Name", row, name_,
        {.hint = "Your name", .max_characters = protocol::max_name_characters, .focus = true});
    if (ui.button("Let's play", inside.cut_bottom(54), {.look = Look::primary}) || entered) {
      accept();
    }
    canvas.paragraph(problem_, column, {16, theme::danger, Weight::regular, Align::centre});
  }

 private:
  void draw_posters_around(const Rect& area) {
    int corner = 0;
    for (const GameEntry* entry :
         game_entries().first(std::min<std::size_t>(4, game_entries().size()))) {
      const Vec2 away{corner % 2 == 0 ? -1 : 1,
                      (corner < 2 ? -0.36F : 0.4F) * (shell_.ui().flat() ? 0.65F : 1)};
      const float width = std::min(250.0F, area.w / 2 - 270);
      const Vec2 at = area.centre() + away * (270 + width / 2);
      shell_.canvas().glow(at, width * 0.7F, entry->mood().light.faded(0.16F));
      draw_poster(shell_.canvas(), *entry, Rect::around(at, {width, width}));
      ++corner;
    }
  }

  void draw_posters_in(Rect area) {
    Rect row;
    for (int position = 0; position < std::min<int>(4, std::ssize(game_entries())) && area.h > 40;
         ++position) {
      row = position == 0 ? area.cut_top(area.h / 2) : position == 2 ? area : row;
      draw_poster(shell_.canvas(), *game_entries()[position],
                  row.inset(24, 4).column(position % 2, 2, 12));
    }
  }

  void accept() {
    try {
      profile_.settings.name = protocol::clean_name(name_.empty() ? profile_.player_name() : name_);
      finish();
    } catch (const BadInput& error) {
      problem_ = sentence(error.message());
    }
  }

  void finish() {
    if (then_) {
      shell_.pop();
      shell_.later(std::exchange(then_, nullptr));
    }
  }

  Shell& shell_;
  Profile& profile_;
  std::function<void()> then_;
  std::string name_;
  std::string problem_;
};

}  // namespace

ScreenPtr name_screen(Shell& shell, Profile& profile, std::function<void()> then) {
  return std::make_unique<NameScreen>(shell, profile, std::move(then));
}

}  // namespace orbcade::client

// The settings, in tabs. Every change takes effect and is saved at once.
#include "client/engine/audio/cues.hpp"
#include "client/games/career/journey.hpp"
#include "client/games/catalogue/entries.hpp"
#include "client/screens/grid.hpp"
#include "client/screens/screens.hpp"
#include "client/screens/settings/about_page.hpp"
#include "client/screens/settings/key_table.hpp"
#include "common/core/error.hpp"
#include "common/protocol/user_text.hpp"

namespace orbcade::client {
namespace {

constexpr std::array frame_caps{30, 60, 75, 90, 120, 144, 165, 240, 360};

std::string in_milliseconds(int ticks) {
  return fmt::format("{} ms", (ticks * 1000 + ticks_per_second / 2) / ticks_per_second);
}

class SettingsScreen final : public Screen {
 public:
  SettingsScreen(Shell& shell, Profile& profile, std::string_view game)
      : shell_(shell),
        profile_(profile),
        keys_(shell.ui(), profile.settings, game),
        name_(profile.settings.name) {}

  std::string_view name() const override { return "settings"; }
  const Venue* venue() const override { return listening_to_; }

  void frame(Shell& /*shell*/, Rect area) override {
    struct Tab {
      std::string_view label;
      Icon icon;
      void (SettingsScreen::*draw)(Rect);
      float height;  // 0 for all that there is
      float compact_height;
    };
    constexpr std::array<Tab, 6> tabs{
        {{"Sound", Icon::speaker, &SettingsScreen::draw_sound, 0, 0},
         {"Display", Icon::monitor, &SettingsScreen::draw_display, 376, 264},
         {"Controls", Icon::gamepad, &SettingsScreen::draw_controls, 0, 0},
         {"Comfort", Icon::eye, &SettingsScreen::draw_comfort, 400, 432},
         {"Player", Icon::person, &SettingsScreen::draw_player, 376, 400},
         {"About", Icon::info, &SettingsScreen::draw_credits, 0, 0}}};
    constexpr int count = tabs.size();
    ui::Ui& ui = shell_.ui();
    Rect page = shell_.header(area, tr("Settings"));
    Rect side = ui.upright() ? page.cut_top(row_height, 8)
                : ui.flat()  ? page.cut_left(150, 10)
                             : page.cut_left(page.w > 1000 ? 250 : 190, 20);
    tab_ = (tab_ + count + ui.pressed(Key::pad_r) - ui.pressed(Key::pad_l)) % count;
    for (int tab = 0; tab < count; ++tab) {
      const Rect place = ui.upright() ? side.column(tab, count, 6)
                         : ui.flat()  ? side.cut_top(ui::fingertip, 5)
                                      : side.cut_top(56, 8);
      // Upright, there is room only for the icons.
      if (ui.button(tabs.at(tab).label,
                    Rect::around(place.centre(),
                                 {ui.upright() ? std::min(place.w, 64.0F) : place.w, place.h}),
                    {.icon = tabs.at(tab).icon, .selected = tab == tab_})) {
        tab_ = tab;
      }
    }
    const Tab& shown = tabs.at(tab_);
    const Rect inside =
        open_panel(ui, shown.height > 0 && !ui.compact() ? page.cut_top(shown.height) : page);
    ui::scroll_if_short(ui, shown.label, inside, ui.compact() ? shown.compact_height : 0,
                        [&](Rect content) { (this->*shown.draw)(content); });
    keys_.draw_prompt();
    if (imported_) {
      confirm_import();
    }
  }

 private:
  void percent(std::string_view label, Rect& area, int& value, Limits limits) {
    shell_.ui().slider(label, next_row(area), value, limits.low, limits.high,
                       fmt::format("{}%", value));
  }

  void draw_sound(Rect area) {
    ui::Ui& ui = shell_.ui();
    std::vector<const Venue*> venues;
    for (const GameEntry* entry : game_entries()) {
      std::ranges::transform(entry->venues, std::back_inserter(venues),
                             [](const Venue& venue) { return &venue; });
    }
    const Grid grid(area.w - 12, ui.compact() ? 130 : 136, 112);
    const std::string_view note =
        tr("Choose a scene to hear its music. It falls silent while another window has the focus.");
    const float height = 3 * (row_height + row_gap) + 60 +
                         ui.canvas().paragraph_height(note, area.w - 12, {16}) +
                         grid.height_of(venues.size());
    ui::scroll_if_short(ui, "music", area, height, [&](Rect rest) {
      percent("Effects", rest, profile_.settings.effects_volume, volume_limits);
      percent("Music", rest, profile_.settings.music_volume, volume_limits);
      if (ui.button("Test the effects", next_row(rest).column(0, ui.compact() ? 1 : 3, 0),
                    {.icon = Icon::play})) {
        ui.audio().play(audio::cue::victory);
      }
      rest.cut_top(8);
      draw_heading(ui.canvas(), rest, tr("Jukebox"));
      draw_note(ui.canvas(), rest, note);
      for (std::size_t position = 0; const Venue* venue : venues) {
        const auto draw = [venue](gfx::Canvas& canvas) {
          draw_venue(canvas, *venue, Rect::around({}, tip_picture_size));
        };
        if (press_card(ui, grid.cell(rest, position++),
                       {venue->title, draw, venue == listening_to_})) {
          listening_to_ = venue == listening_to_ ? nullptr : venue;
        }
      }
    });
  }

  void draw_display(Rect area) {
    ui::Ui& ui = shell_.ui();
    Settings& settings = profile_.settings;
    ui.toggle("Fullscreen (F11)", next_row(area), settings.fullscreen);
    int scale = settings.interface_scale / 10;
    if (!ui.compact() &&
        ui.stepper("Interface size", next_row(area), scale, scale_limits.low / 10,
                   scale_limits.high / 10, fmt::format("{}%", settings.interface_scale))) {
      settings.interface_scale = scale * 10;
    }
    if (shell_.platform().abilities().pace_frames) {
      draw_pacing(area);
    }
    ui.toggle("Frame time and ping (F3)", next_row(area), settings.overlay);
  }

  void draw_pacing(Rect& area) {
    ui::Ui& ui = shell_.ui();
    Settings& settings = profile_.settings;
    ui.toggle("Vertical sync", next_row(area), settings.vsync);
    int cap = static_cast<int>(std::ranges::lower_bound(frame_caps, settings.frame_cap) -
                               frame_caps.begin());
    if (ui.stepper("Frame rate limit", next_row(area), cap, 0, frame_caps.size() - 1,
                   fmt::format("{} Hz", settings.frame_cap))) {
      settings.frame_cap = frame_caps.at(cap);
    }
    ui.toggle("Constant frame rate", next_row(area), settings.constant_frame_rate);
  }

  void draw_repeat(const Rect& delay, const Rect& interval) {
    ui::Ui& ui = shell_.ui();
    Preferences& play = profile_.settings.play;
    ui.stepper("Repeat delay", delay, play.repeat_delay_ticks, repeat_delay_limits.low,
               repeat_delay_limits.high, in_milliseconds(play.repeat_delay_ticks));
    ui.stepper("Repeat interval", interval, play.repeat_interval_ticks, repeat_interval_limits.low,
               repeat_interval_limits.high, in_milliseconds(play.repeat_interval_ticks));
  }

  void draw_controls(Rect area) {
    if (shell_.ui().compact()) {
      keys_.draw(area);
      return;
    }
    const Rect row = area.cut_bottom(row_height, 12);
    keys_.draw(area);
    draw_repeat(row.column(0, 2, 10), row.column(1, 2, 10));
  }

  void draw_comfort(Rect area) {
    ui::Ui& ui = shell_.ui();
    Preferences& play = profile_.settings.play;
    ui.toggle("Reduced motion", next_row(area), play.reduced_motion);
    ui.toggle("Reduced flashing", next_row(area), play.reduced_flashing);
    ui.toggle("Gamepad rumble", next_row(area), profile_.settings.rumble);
    ui.toggle("A shape on each colour", next_row(area), play.colour_shapes);
    if (ui.compact()) {
      draw_repeat(Rect{area}.moved({0, 110}).cut_top(row_height),
                  Rect{area}.moved({0, 110 + row_height + row_gap}).cut_top(row_height));
    }
    const Rect sample = area.cut_top(110).inset(ui.compact() ? 0 : area.w * 0.1F, 0);
    constexpr int count = theme::pieces.size();
    for (int piece = 0; piece < count; ++piece) {
      const Vec2 at = sample.column(piece, count, 0).centre();
      const float radius = std::min(28.0F, sample.w / count / 2 - 2);
      draw_orb(shell_.canvas(), at, radius, theme::pieces.at(piece));
      if (play.colour_shapes) {
        draw_colour_shape(shell_.canvas(), piece, at, radius - 2,
                          piece == count - 1 ? gfx::white.faded(0.8F) : theme::night.faded(0.7F));
      }
    }
  }

  void draw_name(Rect row) {
    shell_.canvas().text(tr("Name"), row.cut_left(row.w * 0.4F).inset(16, 0).at(0, 0.5F), {18});
    const std::string before = name_;
    shell_.ui().field("Name", row, name_, {"Your name", protocol::max_name_characters});
    try {
      profile_.settings.name =
          name_ != before ? protocol::clean_name(name_) : profile_.settings.name;
    } catch (const BadInput& error) {
      shell_.trace(error.what());  // half typed: the last good name stays
    }
  }

  void draw_player(Rect area) {
    constexpr std::array<std::string_view, ui::language_codes.size()> languages{
        "English", "Deutsch", "Español", "Français", "Português", "日本語"};
    ui::Ui& ui = shell_.ui();
    gfx::Canvas& canvas = shell_.canvas();
    draw_name(next_row(area));
    auto language = static_cast<int>(profile_.settings.language);
    ui.choice("Language", next_row(area), language, languages);
    profile_.settings.language = static_cast<ui::Language>(language);
    draw_note(canvas, area, tr("The translations were made by a language model."));
    draw_heading(canvas, area, tr("Your key"));
    if (!shell_.platform().abilities().carry_key) {
      draw_note(canvas, area,
                tr("It stays in this browser. To play as yourself on another device, open Play "
                   "online, Profile, Devices."));
      return;
    }
    draw_note(canvas, area,
              tr("It is your whole account. Copy it to play as yourself on another computer, and "
                 "show it to nobody."));
    const Rect strip = next_row(area);
    if (ui.button("Copy my key", strip.column(0, ui.compact() ? 2 : 3, 10))) {
      ui.clipboard.write(profile_.identity().export_text());
      shell_.toast(std::string(tr("Your key is on the clipboard.")));
    }
    if (ui.button("Paste a key", strip.column(1, ui.compact() ? 2 : 3, 10))) {
      try {
        imported_ = protocol::Identity::import_text(ui.clipboard.read());
      } catch (const BadInput& error) {
        shell_.toast(sentence(error.message()));
      }
    }
  }

  void draw_credits(Rect area) { draw_about(shell_.ui(), area); }

  void confirm_import() {
    constexpr std::array<std::string_view, 2> answers{"Use this key", "Cancel"};
    const int answer = shell_.ui().dialog(
        "Use the pasted key?",
        "It applies from the next server that you join. Your old key stays in the profile folder.",
        answers);
    if (answer == 0) {
      shell_.later([&profile = profile_, key = *imported_] { profile.replace_identity(key); });
    }
    if (answer >= 0) {
      imported_.reset();
    }
  }

  Shell& shell_;
  Profile& profile_;
  KeyTable keys_;
  std::string name_;
  std::optional<protocol::Identity> imported_;
  int tab_ = 0;
  const Venue* listening_to_ = nullptr;
};

}  // namespace

ScreenPtr settings_screen(Shell& shell, Profile& profile, std::string_view controls_of_game) {
  return std::make_unique<SettingsScreen>(shell, profile, controls_of_game);
}

}  // namespace orbcade::client

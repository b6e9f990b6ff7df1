// A game's journey: a map of its places and rivals, and a card for the one who is chosen.
#include "client/engine/audio/cues.hpp"
#include "client/games/career/journey.hpp"
#include "client/screens/career/speech.hpp"
#include "client/screens/career/unfinished.hpp"
#include "client/screens/screens.hpp"

namespace orbcade::client {
namespace {

class JourneyScreen final : public Screen {
 public:
  JourneyScreen(const Online& online, const GameEntry& entry)
      : shell_(online.shell),
        connections_(online.connections),
        entry_(entry),
        rivals_(entry.career.journey.rivals) {}

  std::string_view name() const override { return "journey"; }
  std::string_view game() const override { return entry_.game; }

  void frame(Shell& /*shell*/, Rect area) override {
    ui::Ui& ui = shell_.ui();
    if (const int beaten = rivals_beaten(shell_.progress(), entry_.game);
        std::exchange(beaten_, beaten) != beaten) {
      choose(std::min(beaten, count() - 1));
    }
    speech_.advance(shell_);
    Rect page = shell_.header(area, beaten_ >= count() ? tr("Journey complete!") : tr("Journey"));
    const Rect card = ui.flat() ? page.cut_right(276, 8)
                                : page.cut_bottom(ui.upright() ? 226 : 196, ui.compact() ? 8 : 18);
    draw_map(page);
    draw_card(open_panel(ui, card));
  }

 private:
  int count() const { return static_cast<int>(rivals_.size()); }

  void choose(int step) {
    chosen_ = step;
    speech_.say(rivals_[step], rivals_[step].lines.greeting);
  }

  // The way runs down a map that is tall, to and fro, and else across it.
  static bool is_tall(const Rect& map) { return map.w < 1.9F * map.h; }

  Rect region_of(const Rect& map, int venue) const {
    const auto venues = static_cast<int>(entry_.venues.size());
    const Rect band = Rect{map.y, map.x, map.h, map.w}.column(venue, venues, 4);
    return is_tall(map) ? Rect{band.y, band.x, band.h, band.w} : map.column(venue, venues, 6);
  }

  Vec2 place_of(const Rect& map, int step) const {
    const int in_each = count() / static_cast<int>(entry_.venues.size());
    const int venue = step / in_each;
    const float along = (static_cast<float>(step % in_each) + 0.5F) / static_cast<float>(in_each);
    const Rect region = region_of(map, venue);
    return is_tall(map)
               ? region.inset(region.w * 0.06F, 0).at(venue % 2 == 0 ? along : 1 - along, 0.5F)
               : region.at(along, step % 2 == 0 ? 0.62F : 0.4F);
  }

  void draw_map(const Rect& map) {
    gfx::Canvas& canvas = shell_.canvas();
    const bool compact = shell_.ui().compact();
    for (int position = 0; const Venue& venue : entry_.venues) {
      const Rect region = region_of(map, position++);
      draw_venue(canvas, venue, region);
      canvas.outline(region.inset(-2), 8, 3, mix(theme::raised, venue.mood.light, 0.45F));
      canvas.text(tr(venue.title), region.corner() + (compact ? Vec2{8, 11} : Vec2{16, 26}),
                  {compact ? 12.0F : 26.0F, venue.mood.light.lighter(0.5F), Weight::heavy,
                   Align::left, region.w - 32, 1, true});
    }
    const Rect region = region_of(map, 0);
    const float radius = is_tall(map) ? std::clamp(region.h * 0.26F, 22.0F, 54.0F)
                                      : std::min(54.0F, region.w * 0.16F);
    for (int step = 1; step < count(); ++step) {
      const Vec2 from = place_of(map, step - 1);
      const Vec2 to = place_of(map, step);
      const float stones = std::floor(length(to - from) / 15);
      for (int stone = 1; stone < static_cast<int>(stones); ++stone) {
        const float share = static_cast<float>(stone) / stones;
        canvas.circle({gfx::mix(from.x, to.x, share), gfx::mix(from.y, to.y, ease::smooth(share))},
                      compact ? 2.5F : 3.5F,
                      step <= beaten_ ? theme::gold : gfx::white.faded(0.3F));
      }
    }
    for (int step = 0; step < count(); ++step) {
      draw_stop(step, place_of(map, step), radius);
    }
  }

  void draw_stop(int step, Vec2 centre, float radius) {
    ui::Ui& ui = shell_.ui();
    gfx::Canvas& canvas = ui.canvas();
    const Rival& rival = rivals_[step];
    const Rect place = Rect::around(centre, Vec2{2, 2} * radius);
    const ui::Touch touch = step <= beaten_ ? ui.touch(rival.name, place) : ui::Touch{};
    if (step == chosen_) {
      canvas.glow(centre, radius * 2.2F, theme::gold.faded(0.45F));
    }
    canvas.circle(centre, radius + 4, step == chosen_ ? theme::gold : theme::night.faded(0.85F));
    canvas.circle(centre, radius + 1, {theme::raised, theme::well});
    {
      const auto dimmed = canvas.faded(step <= beaten_ ? 1 : 0.22F);
      draw_face(canvas, centre, radius * (0.86F + 0.08F * touch.warmth), rival.looks);
    }
    ui.focus_ring(touch, place, radius);
    if (step != beaten_) {
      draw_badge_of_honour(canvas, centre + Vec2{0.85F, 0.55F} * radius,
                           std::max(10.0F, radius * 0.34F),
                           step < beaten_ ? Icon::check : Icon::lock, step < beaten_);
    }
    const float size = ui.compact() ? 13 : 19;
    const Vec2 tag = centre + Vec2{0, radius + size * 0.8F};
    canvas.box(
        Rect::around(tag, {canvas.text_width(rival.name, {size}) + size * 1.4F, size * 1.45F}),
        size * 0.7F, theme::night.faded(0.85F));
    canvas.text(rival.name, tag,
                {size, step <= beaten_ ? theme::text : theme::muted, Weight::bold, Align::centre, 0,
                 1, true});
    if (touch.clicked) {
      ui.audio().play(audio::cue::press);
      choose(step);
    }
  }

  // Empty if beating the chosen rival unlocks nothing new.
  std::string prize_text() const {
    for (const Wardrobe& wardrobe : wardrobes_of(entry_)) {
      for (const Prize& prize : wardrobe.prizes) {
        if (prize.rivals == chosen_ + 1 && chosen_ >= beaten_) {
          return tr("Win to unlock: {}",
                    fmt::format("{} · {}", tr(wardrobe.title), tr(prize.title)));
        }
      }
    }
    return {};
  }

  void draw_card(Rect area) {
    ui::Ui& ui = shell_.ui();
    gfx::Canvas& canvas = ui.canvas();
    const Rival& rival = rivals_[chosen_];
    draw_buttons(ui.compact() ? area.cut_bottom(48, 6) : area.cut_right(250, 20));
    const Rect prize = ui.compact() ? area.cut_bottom(20, 2) : Rect{};
    const Vec2 face =
        ui.compact() ? area.corner() + Vec2{36, 42} : area.cut_left(area.h, 24).centre();
    draw_face(canvas, face, ui.compact() ? 36 : area.h * 0.5F, rival.looks,
              {.mouth_open = speech_.mouth_open()});

    Rect words = ui.compact() ? area.cut_top(84) : area;
    words.cut_left(ui.compact() ? 88 : 0);
    canvas.text(rival.name, words.cut_top(ui.compact() ? 26 : 40, 4).at(0, 0.5F),
                {ui.compact() ? 24.0F : 36.0F, rival.looks.colour().lighter(0.3F), Weight::heavy,
                 Align::left, words.w, 1, true});
    const float size = ui.compact() ? 13 : 18;
    const Vec2 extent = speech_.bubble_size(canvas, words.w, size);
    speech_.draw(canvas, words.cut_top(extent.y, 8).cut_left(extent.x), face, size);
    Rect rest = ui.compact() ? area : words;
    rest.cut_top(ui.compact() ? std::max(0.0F, words.y - area.y - 4) : 0);
    rest.cut_top(
        canvas.paragraph(tr(rival.manner), rest, {ui.compact() ? 14.0F : 17.0F, theme::text}), 2);
    canvas.text(prize_text(), (ui.compact() ? prize : rest.cut_top(22)).at(0, 0.5F),
                {.size = ui.compact() ? 13.0F : 15.0F, .colour = theme::gold, .max_width = rest.w});
  }

  void draw_buttons(Rect area) {
    ui::Ui& ui = shell_.ui();
    const std::string key = unfinished_key(entry_.game, journey_mode);
    const bool can_continue = shell_.progress().memento(key) != nullptr;
    if (!ui.compact()) {
      area = Rect::around(area.centre(), {area.w, can_continue ? 124 : 60});
    }
    if (can_continue) {
      if (ui.button("Continue",
                    ui.compact() ? area.cut_left(area.w / 2 - 4, 8) : area.cut_top(60, 12),
                    {Look::primary, Icon::step_on})) {
        continue_match(shell_, connections_, key);
      }
      ui.prefer_last();
    }
    if (ui.button("Play", area, {can_continue ? Look::plain : Look::primary, Icon::play})) {
      shell_.play(match_against(entry_, rivals_[chosen_]));
    }
    if (!can_continue) {
      ui.prefer_last();
    }
  }

  Shell& shell_;
  Connections& connections_;
  const GameEntry& entry_;
  std::span<const Rival> rivals_;
  Speech speech_;
  int beaten_ = -1;
  int chosen_ = 0;
};

}  // namespace

ScreenPtr journey_screen(const Online& online, const GameEntry& entry) {
  return std::make_unique<JourneyScreen>(online, entry);
}

}  // namespace orbcade::client

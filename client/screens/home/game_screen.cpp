// One game: its modes, the settings of the chosen one, and the ways to start it.
#include <numeric>

#include "client/connections/connections.hpp"
#include "client/engine/audio/cues.hpp"
#include "client/screens/home/how_to_play.hpp"
#include "client/screens/screens.hpp"
#include "client/screens/setup_form.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/messages.hpp"

namespace orbcade::client {
namespace {

constexpr int gentle_bot_level = 2;

class GameScreen final : public Screen {
 public:
  GameScreen(const Online& online, const Settings& settings, const GameEntry& entry,
             std::optional<int> bot_level)
      : shell_(online.shell),
        navigator_(online.navigator),
        connections_(online.connections),
        settings_(settings),
        entry_(entry),
        game_(find_game(catalogue(), entry.game)) {
    for (const Mode& mode : game_.modes) {
      const auto own = std::ranges::find(entry.extras, mode.name, &Extra::mode);
      items_.push_back(
          {mode.title, mode.blurb, &mode, own == entry.extras.end() ? nullptr : &*own});
    }
    for (const Extra& extra : entry.extras) {
      if (extra.mode.empty()) {
        items_.push_back({extra.title, extra.blurb, nullptr, &extra});
      }
    }
    choose(modes_by_age().at(recall("mode", 0, static_cast<int>(game_.modes.size()) - 1, 0)));
    bot_level_ = bot_level.value_or(recall("bot", 1, max_bot_level, gentle_bot_level));
  }

  std::string_view name() const override { return "game"; }
  std::string_view game() const override { return entry_.game; }

  void frame(Shell& /*shell*/, Rect area) override {
    Rect page = shell_.header(area, tr(game_.title));
    if (shell_.ui().compact()) {
      draw_mode_buttons(page);
      draw_compact_setup(open_panel(shell_.ui(), page));
    } else {
      draw_columns(page);
    }
    if (teaching_) {
      const bool shared = versus() && two_people_ != 0 && mode().pacing != Pacing::turns;
      teaching_ =
          show_how_to_play(shell_.ui(), entry_, settings_.bindings(entry_.game, entry_.actions),
                           shared) == Lesson::showing;
    }
  }

 private:
  struct Item {
    std::string_view title;
    std::string_view blurb;
    const Mode* mode;
    const Extra* extra;
  };

  const Mode& mode() const { return *items_[chosen_].mode; }
  bool versus() const { return mode().max_seats > 1; }

  std::string memory_key(std::string_view what) const {
    return fmt::format("menu.{}.{}", game_.name, what);
  }

  int recall(std::string_view what, int low, int high, int otherwise) const {
    const auto& values = shell_.progress().values;
    const auto found = values.find(memory_key(what));
    const bool usable = found != values.end() && found->second >= low && found->second <= high;
    return usable ? static_cast<int>(found->second) : otherwise;
  }

  // The profile counts them in this order, so that a new mode shifts none.
  std::vector<int> modes_by_age() const {
    std::vector<int> positions(game_.modes.size());
    std::iota(positions.begin(), positions.end(), 0);
    std::ranges::stable_sort(positions, {},
                             [this](int position) { return game_.modes[position].since; });
    return positions;
  }

  void remember_choices() {
    const std::vector<int> positions = modes_by_age();
    shell_.progress().set(memory_key("mode"),
                          std::ranges::find(positions, chosen_) - positions.begin());
    shell_.progress().set(memory_key("bot"), bot_level_);
    for (const auto& [key, value] : setup_.settings) {
      shell_.progress().set(memory_key(fmt::format("{}.{}", mode().name, key)), value);
    }
  }

  void choose(int position) {
    chosen_ = position;
    setup_ = {.game = std::string(game_.name), .mode = std::string(mode().name)};
    setup_.seats = mode().min_seats;
    for (const SettingSpec& spec : mode().settings) {
      setup_.settings.emplace(spec.key, recall(fmt::format("{}.{}", mode().name, spec.key),
                                               spec.min, spec.max, spec.standard));
    }
    const Extra* own = items_[chosen_].extra;
    form_.emplace(shell_, entry_, mode(),
                  own != nullptr ? own->own_settings : std::span<const std::string_view>{});
  }

  void draw_columns(Rect page) {
    const bool roomy = page.w > 1100;
    draw_modes(page.cut_left(roomy ? 290 : 250, 20));
    const Rect aside = page.w > 730 ? page.cut_right(roomy ? 340 : 280, 20) : Rect{};
    draw_setup(open_panel(shell_.ui(), page));
    if (aside.w > 0) {
      draw_aside(aside);
    }
  }

  void pick(int position) {
    if (items_[position].mode != nullptr) {
      choose(position);
    } else {
      open_extra(*items_[position].extra, {.game = std::string(game_.name)});
    }
  }

  // Takes their room off the page.
  void draw_mode_buttons(Rect& page) {
    ui::Ui& ui = shell_.ui();
    const int count = static_cast<int>(items_.size());
    const bool fits_one_column = 52.0F * static_cast<float>(count) - 6 <= page.h;
    const int across = ui.upright() ? (count == 4 ? 2 : 3) : (fits_one_column ? 1 : 2);
    const int rows = (count + across - 1) / across;
    Rect room = ui.upright() ? page.cut_top(52.0F * static_cast<float>(rows), 2)
                             : page.cut_left(across == 1 ? 150 : 236, 10);
    Rect row;
    for (int position = 0; position < count; ++position) {
      row = position % across == 0 ? room.cut_top(row_height, 6) : row;
      if (ui.button(items_[position].title, row.column(position % across, across, 6),
                    {.selected = position == chosen_})) {
        pick(position);
      }
    }
  }

  void draw_modes(Rect area) {
    ui::Ui& ui = shell_.ui();
    gfx::Canvas& canvas = shell_.canvas();
    const auto count = static_cast<float>(items_.size());
    const float height = std::min(108.0F, (area.h - 12 * (count - 1)) / count);
    for (int position = 0; position < std::ssize(items_); ++position) {
      const Item& item = items_[position];
      const Rect tile = area.cut_top(height, 12);
      const ui::Touch touch = ui.touch(item.title, tile);
      const bool chosen = position == chosen_;
      const Colour face =
          mix(theme::panel, ui.accent, (chosen ? 0.3F : 0.03F) + 0.07F * touch.warmth);
      canvas.shadow(tile.moved({0, 6}), 16, 24,
                    chosen ? ui.accent.faded(0.25F) : gfx::black.faded(0.3F), tile.inset(8));
      canvas.box(tile, 16, {face, mix(face, theme::panel, 0.7F), true});
      canvas.outline(tile, 16, chosen ? 2 : 1, chosen ? ui.accent : theme::edge);
      ui.focus_ring(touch, tile, 16);
      const TextStyle small{14, chosen ? theme::text.darker(0.1F) : theme::muted};
      const float blurb = canvas.paragraph_height(tr(item.blurb), tile.w - 36, small);
      const bool fits = blurb + 40 < tile.h;
      Rect words = Rect::around(tile.centre(), {tile.w - 36, 28 + (fits ? blurb : 0)});
      const Rect title = words.cut_top(28);
      canvas.text(tr(item.title), title.at(0, 0.5F),
                  {.size = 21, .weight = Weight::heavy, .max_width = title.w - 20});
      canvas.paragraph(fits ? tr(item.blurb) : "", words, small);
      if (item.mode == nullptr) {
        draw_icon(canvas, Icon::right, title.at(1, 0.5F) - Vec2{6, 0}, 16, theme::muted);
      }
      if (touch.clicked) {
        ui.audio().play(audio::cue::press);
        pick(position);
      }
    }
  }

  void draw_opponents(Rect& area) {
    constexpr std::array<std::string_view, 2> kinds{"Computer", "Same computer"};
    ui::Ui& ui = shell_.ui();
    ui.choice("Opponent", next_row(area), two_people_, kinds);
    if (mode().max_seats > mode().min_seats) {
      ui.stepper("Players", next_row(area), setup_.seats, mode().min_seats, mode().max_seats);
    }
    if (setup_.seats > 1 + two_people_) {
      ui.stepper("Difficulty", next_row(area), bot_level_, 1, max_bot_level,
                 bot_level_name(bot_level_));
    }
  }

  float form_height() const {
    const int opponent_rows =
        1 + (mode().max_seats > mode().min_seats) + (setup_.seats > 1 + two_people_);
    const auto rows = static_cast<float>(form_->rows() + (versus() ? opponent_rows : 0));
    return rows * (row_height + row_gap) - row_gap;
  }

  void draw_form(Rect& area) {
    if (versus()) {
      draw_opponents(area);
    }
    form_->edit(shell_.ui(), area, setup_);
  }

  auto high_scores() const {
    return shell_.progress().table(fmt::format("{}.{}", game_.name, mode().name));
  }

  void draw_setup(Rect area) {
    draw_heading(shell_.canvas(), area, tr(mode().title));
    area.cut_top(6);
    const Rect online = versus() ? area.cut_bottom(row_height, 12) : Rect{};
    const Rect start = area.cut_bottom(58, 20);
    shell_.ui().scroll(mode().name, area, form_height(), [this](Rect rest) { draw_form(rest); });
    draw_starts(start, online);
  }

  void draw_compact_setup(Rect area) {
    constexpr float table_height = 300;
    ui::Ui& ui = shell_.ui();
    gfx::Canvas& canvas = shell_.canvas();
    Rect online = versus() && ui.upright() ? area.cut_bottom(row_height, 8) : Rect{};
    Rect start = area.cut_bottom(52, 14);
    teaching_ |= ui.button("How to play", start.cut_right(52, 8), {.icon = Icon::question});
    online = versus() && ui.flat() ? start.cut_right(start.w * 0.72F, 8) : online;
    const auto scores = high_scores();
    const float height = canvas.paragraph_height(tr(mode().blurb), area.w - 8, {16}) + 14 +
                         form_height() + (scores.empty() ? 0 : table_height);
    ui.scroll(mode().name, area, height, [&](Rect rest) {
      draw_note(canvas, rest, tr(mode().blurb));
      draw_form(rest);
      if (!scores.empty()) {
        draw_heading(canvas, rest, tr("High scores"));
        draw_high_scores(canvas, rest, scores);
      }
    });
    if (area.cut_top(height, 10); area.h > 110) {
      draw_poster(canvas, entry_, area);
    }
    draw_starts(start, online);
  }

  void draw_starts(const Rect& start, const Rect& online) {
    ui::Ui& ui = shell_.ui();
    if (ui.button("Play", start, {Look::primary, Icon::play})) {
      play_offline();
    }
    ui.prefer_last();
    if (!versus()) {
      return;
    }
    if (ui.button("Quick match", online.column(0, 2, 12),
                  {.icon = Icon::globe, .enabled = !mode().teams})) {
      go_online(
          [&navigator = navigator_, setup = setup_] {
            navigator.go(route::Queue{setup.game, setup.mode});
          },
          MatchRequest{setup_, 1, {bot_level_}});
    }
    if (ui.button("Private room", online.column(1, 2, 12), {.icon = Icon::lock})) {
      go_online([&connections = connections_, setup = setup_] {
        v1::ClientMessage message;
        to_message(setup, *message.mutable_create_room()->mutable_setup());
        connections.online()->session->send(message);
      });
    }
  }

  void draw_aside(Rect area) {
    const auto scores = high_scores();
    gfx::Canvas& canvas = shell_.canvas();
    teaching_ |=
        shell_.ui().button("How to play", area.cut_bottom(52, 14), {.icon = Icon::question});
    if (!scores.empty()) {
      Rect table = open_panel(shell_.ui(), area.cut_bottom(std::min(area.h, 340.0F), 8));
      draw_heading(canvas, table, tr("High scores"));
      draw_high_scores(canvas, table, scores);
    } else {
      area = Rect::around(area.centre(), {area.w, std::min(area.h, area.w + 96)});
      const Rect words = area.cut_bottom(96).inset(10, 0);
      canvas.paragraph(tr(game_.blurb), words,
                       {20, theme::text, Weight::bold, Align::centre, 0, 1, true});
    }
    if (area.h > 90) {
      const float reach = std::min(area.w, area.h) * 0.78F;
      gfx::draw_sunburst(canvas, area.centre(), reach, 0.1F, entry_.mood().light.faded(0.3F));
      draw_poster(canvas, entry_, area);
    }
  }

  void open_extra(const Extra& extra, const Setup& setup) {
    shell_.later([&shell = shell_, &extra, setup] {
      if (ScreenPtr screen = extra.open(shell, setup)) {
        shell.push(std::move(screen));
      }
    });
  }

  void play_offline() {
    remember_choices();
    if (const Extra* own = items_[chosen_].extra) {
      open_extra(*own, setup_);
      return;
    }
    const int people = versus() ? 1 + two_people_ : 1;
    shell_.play({setup_, people, std::vector<int>(std::max(0, setup_.seats - people), bot_level_)});
  }

  void go_online(std::function<void()> then, std::optional<MatchRequest> instead = {}) {
    remember_choices();
    if (connections_.online()) {
      then();
    } else {
      navigator_.go(route::Servers{std::move(then), std::move(instead)});
    }
  }

  Shell& shell_;
  Navigator& navigator_;
  Connections& connections_;
  const Settings& settings_;
  const GameEntry& entry_;
  const Game& game_;
  std::vector<Item> items_;
  int chosen_ = 0;
  Setup setup_;
  std::optional<SetupForm> form_;
  bool teaching_ = false;
  int two_people_ = 0;
  int bot_level_ = gentle_bot_level;
};

}  // namespace

ScreenPtr game_screen(const Online& online, const Settings& settings, const GameEntry& entry,
                      std::optional<int> bot_level) {
  return std::make_unique<GameScreen>(online, settings, entry, bot_level);
}

}  // namespace orbcade::client

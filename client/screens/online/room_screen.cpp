// A room between matches: its code, who sits where, bots, settings and ready marks.
#include "client/screens/community/hub.hpp"
#include "client/screens/setup_form.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/messages.hpp"

namespace orbcade::client {
namespace {

// How long the owner's own change is shown in place of the server's word.
constexpr auto echo_wait = std::chrono::milliseconds(700);
constexpr float onlooker_height = 48;

class RoomScreen final : public OnlineScreen {
 public:
  RoomScreen(const Online& online, community::Hub& hub)
      : OnlineScreen(online), hub_(hub), shown_(connection().room_shown) {}

  ~RoomScreen() override { connection().leave_room(); }

  std::string_view name() const override { return "room"; }
  std::string_view game() const override { return setup_.game; }

 private:
  const v1::Room& room() const { return *session().room(); }
  const std::string& me() const { return session().welcome().you().id(); }
  bool may_change() const { return room().owner() == me() && room().match().empty(); }

  const v1::Member* member(const std::string& id) const {
    const auto found = std::ranges::find(room().members(), id, &v1::Member::id);
    return found == room().members().end() ? nullptr : &*found;
  }

  bool seated(const std::string& id) const {
    return std::ranges::any_of(
        room().seats(), [&id](const v1::RoomSeat& seat) { return seat.player().id() == id; });
  }

  void follow_setup() {
    if (unsent_ || shell().now() < changed_at_ + echo_wait) {
      return;
    }
    Setup setup = from_message(room().setup());
    const Mode& mode = complete_setup(catalogue(), setup);
    if (&mode != mode_) {
      form_.emplace(shell(), find_entry(setup.game), mode);
    }
    mode_ = &mode;
    setup_ = std::move(setup);
    options_ = room().options();
  }

  void draw(Rect area) override {
    // The room of a tie that has been decided has nothing more to show.
    if (session().room() == nullptr ||
        (room().kind() == v1::Room::KIND_TOURNAMENT && room().tournament().empty())) {
      shell().pop();
      return;
    }
    follow_setup();
    Rect page = shell().header(area, mode_title(setup_.game, setup_.mode));
    shell().ui().compact() ? draw_panes(page) : draw_columns(page);
    // A slider is sent when it is let go.
    if (unsent_ && !shell().ui().pointer_down()) {
      v1::ClientMessage message;
      to_message(setup_, *message.mutable_configure_room()->mutable_setup());
      *message.mutable_configure_room()->mutable_options() = options_;
      session().send(message);
      unsent_ = false;
      changed_at_ = shell().now();
    }
  }

  void draw_columns(Rect page) {
    Rect side = page.cut_right(std::min(480.0F, page.w * 0.44F), 20);
    draw_code(open_panel(shell().ui(), page.cut_top(100, 14)));
    draw_ready(page.cut_bottom(58, 14));
    // The chat takes the space that two seats leave, or else some of the settings'.
    const bool roomy = room().seats_size() <= 2 && page.h > 380;
    const bool watched = room().spectators() > 0 || room().members_size() > room().seats_size();
    const Rect chat =
        roomy ? page.cut_bottom(page.h - (watched ? 236 : 200), 8) : side.cut_bottom(180, 14);
    draw_people(page);
    draw_settings(open_panel(shell().ui(), side));
    hub_.chat().draw_panel(chat, ChatChannel::room);
  }

  void draw_panes(const Rect& page) {
    ui::Ui& ui = shell().ui();
    const auto players = [&](Rect pane) {
      draw_code(open_panel(ui, pane.cut_top(76, 10)));
      draw_ready(pane.cut_bottom(52, 10));
      draw_people(pane);
    };
    ui::show_panes(
        ui, page, pane_,
        {{"Players", players},
         {"Settings", [&](Rect pane) { draw_settings(open_panel(ui, pane)); }},
         {"Chat", [this](Rect pane) { hub_.chat().draw_panel(pane, ChatChannel::room); }}});
  }

  void draw_code(Rect area) {
    if (shell().ui().button("Copy invite",
                            area.cut_right(area.w > 330 ? 170 : 140, 12).inset(0, 3))) {
      copy_invite(room().code());
    }
    shell().canvas().text(tr("Room code"), area.at(0, 0.08F), {14, theme::muted, Weight::bold});
    shell().canvas().text(room().code(), area.at(0, 0.72F),
                          {34, shell().ui().accent, Weight::heavy, Align::left, area.w});
  }

  void draw_people(Rect area) {
    constexpr float height = 68;
    std::vector<std::pair<const std::string*, std::string>> onlookers;
    for (const v1::Member& other : room().members()) {
      if (!seated(other.id())) {
        onlookers.emplace_back(&other.id(), tr("Waiting for a seat: {}", other.name()));
      }
    }
    for (const v1::Player& watcher : room().watchers()) {
      onlookers.emplace_back(&watcher.id(), tr("Watching: {}", watcher.name()));
    }
    const int unnamed = static_cast<int>(room().spectators()) - room().watchers_size();
    const int seats = std::min(room().seats_size(), max_seats);
    const auto lines = static_cast<float>(onlookers.size() + (unnamed > 0 ? 1 : 0));
    shell().ui().scroll(
        "seats", area, (height + 8) * static_cast<float>(seats) + onlooker_height * lines,
        [&](Rect rest) {
          for (int seat = 0; seat < seats; ++seat) {
            draw_seat(seat, rest.cut_top(height, 8));
          }
          for (const auto& [id, text] : onlookers) {
            draw_onlooker(*id, text, rest.cut_top(onlooker_height));
          }
          if (unnamed > 0) {
            draw_onlooker("",
                          tr("Watching: {}",
                             fmt::format("{}{}", room().watchers().empty() ? "" : "+", unnamed)),
                          rest.cut_top(onlooker_height));
          }
        });
  }

  void draw_onlooker(const std::string& id, const std::string& text, Rect row) {
    row = row.inset(14, 2);
    draw_icon(shell().canvas(), Icon::eye, row.cut_left(44, 14).centre(), 20, theme::muted);
    if (room().owner() == me() && !id.empty() && id != me() &&
        shell().ui().button("Send away##" + id, row.cut_right(row.w > 300 ? 150 : 100, 8),
                            {Look::quiet})) {
      kick(id);
    }
    shell().canvas().text(text, row.at(0, 0.5F), {.size = 17, .max_width = std::max(1.0F, row.w)});
  }

  void set_bot(int seat, int level) {
    v1::ClientMessage message;
    message.mutable_set_bot()->set_seat(static_cast<std::uint32_t>(seat));
    message.mutable_set_bot()->set_level(level);
    session().send(message);
  }

  void draw_seat(int position, Rect row) {
    ui::Ui& ui = shell().ui();
    gfx::Canvas& canvas = shell().canvas();
    const v1::RoomSeat& seat = room().seats(position);
    const v1::Player& player = seat.player();
    canvas.box(row, 16, theme::panel.faded(seat.has_player() ? 1 : 0.45F));
    canvas.outline(row, 16, 1, theme::edge);
    row = row.inset(14, 12);
    const Vec2 face = row.cut_left(44, 14).centre();
    if (!seat.has_player()) {
      canvas.ring(face, 21, 2, theme::faint);
      if (may_change() && ui.button("Add a bot", row.cut_right(row.w > 280 ? 170 : 140, 8),
                                    {.icon = Icon::robot})) {
        set_bot(position, default_bot_level);
      }
      canvas.text(tr("Free seat"), row.at(0, 0.5F),
                  {.size = 18, .colour = theme::faint, .max_width = row.w});
      return;
    }
    draw_avatar(canvas, face, 21, theme::seats.at(position), player.name(), player.has_bot_level());
    if (player.id() == room().owner()) {
      draw_icon(canvas, Icon::crown, face + Vec2{17, -17}, 18, theme::gold);
    }
    if (may_change() && player.id() != me() &&
        ui.button("Remove", row.cut_right(44, 8), {Look::quiet, Icon::close})) {
      remove(position);
    }
    const v1::Member* person = member(player.id());
    if (int level = std::clamp(player.bot_level(), 1, max_bot_level); person == nullptr) {
      if (may_change() && ui.stepper("##level", row.cut_right(180, 8), level, 1, max_bot_level,
                                     bot_level_name(level))) {
        set_bot(position, level);
      }
    } else {
      const float width = row.w > 260 ? 110 : 74;
      canvas.text(
          !person->online() ? tr("Away")
          : person->ready() ? tr("Ready")
                            : tr("Not ready"),
          row.cut_right(width, 8).at(0.92F, 0.5F),
          {16, person->ready() ? theme::good : theme::muted, Weight::bold, Align::right, width});
    }
    if (row.w < 50) {
      return;  // a bot, whose level says it all
    }
    canvas.text(shown_name(from_message(player)), row.at(0, seat.wins() > 0 ? 0.28F : 0.5F),
                {.size = 19, .weight = Weight::bold, .max_width = std::max(1.0F, row.w)});
    canvas.text(seat.wins() > 0 ? tr("Wins: {}", seat.wins()) : "", row.at(0, 0.8F),
                {14, theme::muted});
  }

  void remove(int position) {
    const v1::Player& player = room().seats(position).player();
    if (player.has_bot_level()) {
      set_bot(position, 0);
    } else {
      kick(player.id());
    }
  }

  void kick(const std::string& id) {
    v1::ClientMessage message;
    message.mutable_kick()->set_player(id);
    session().send(message);
  }

  void draw_ready(Rect area) {
    ui::Ui& ui = shell().ui();
    if (!room().match().empty() && session().match()) {
      if (ui.button("Watch", area, {Look::primary, Icon::eye})) {
        navigator().go(route::OnlineMatch{});
      }
    } else if (const v1::Member* self = member(me()); self != nullptr && seated(me())) {
      const bool rated = room().options().rated();
      if (ui.button(self->ready() ? "Waiting for the others…##ready"
                    : rated       ? "Ready for a rated match"
                                  : "Ready",
                    area, {self->ready() ? Look::plain : Look::primary, Icon::check})) {
        session().set_ready(!self->ready(), rated);
      }
    } else {
      draw_note(shell().canvas(), area, tr("You will watch the next match."), Align::centre);
      return;
    }
    ui.prefer_last();
  }

  void edit_mode(Rect& area) {
    std::vector<const Mode*> modes;
    std::vector<std::string_view> titles;
    for (const Mode& mode : find_game(catalogue(), setup_.game).modes) {
      if (mode.max_seats > 1) {
        modes.push_back(&mode);
        titles.push_back(mode.title);
      }
    }
    int position = static_cast<int>(std::ranges::find(modes, mode_) - modes.begin());
    if (modes.size() > 1 && shell().ui().choice("Mode", next_row(area), position, titles)) {
      setup_ = {.game = setup_.game, .mode = std::string(modes[position]->name)};
      mode_ = &complete_setup(catalogue(), setup_);
      form_.emplace(shell(), find_entry(setup_.game), *mode_);
      unsent_ = true;
    }
  }

  void draw_settings(Rect area) {
    ui::Ui& ui = shell().ui();
    draw_heading(shell().canvas(), area,
                 may_change() ? tr("Settings") : tr("The owner's settings"));
    const auto rows = static_cast<float>(form_->rows() + 7);
    ui.scroll("settings", area, rows * (row_height + row_gap), [&](Rect rest) {
      const bool enabled = std::exchange(ui.enabled, may_change());
      edit_mode(rest);
      if (mode_->max_seats > mode_->min_seats) {
        unsent_ |=
            ui.stepper("Players", next_row(rest), setup_.seats, mode_->min_seats, mode_->max_seats);
      }
      bool rated = options_.rated();
      bool spectators = !options_.no_spectators();
      unsent_ |= ui.toggle("Rated", next_row(rest), rated);
      unsent_ |= form_->edit(ui, rest, setup_);
      bool listed = options_.listed();
      bool winner_stays = options_.winner_stays();
      int delay = static_cast<int>(options_.spectator_delay_seconds());
      unsent_ |= ui.toggle("Public room", next_row(rest), listed);
      unsent_ |= ui.toggle("Winner stays on", next_row(rest), winner_stays);
      unsent_ |= ui.toggle("Allow spectators", next_row(rest), spectators);
      unsent_ |= ui.slider("Spectator delay", next_row(rest), delay, 0, 120, tr("{} s", delay));
      options_.set_rated(rated);
      options_.set_no_spectators(!spectators);
      options_.set_listed(listed);
      options_.set_winner_stays(winner_stays);
      options_.set_spectator_delay_seconds(static_cast<std::uint32_t>(delay));
      ui.enabled = enabled;
    });
  }

  community::Hub& hub_;
  ScopedFlag shown_;
  Setup setup_;
  const Mode* mode_ = nullptr;
  v1::RoomOptions options_;
  std::optional<SetupForm> form_;
  bool unsent_ = false;
  int pane_ = 0;
  Instant changed_at_;
};

}  // namespace

ScreenPtr room_screen(const Online& online, community::Hub& hub) {
  return std::make_unique<RoomScreen>(online, hub);
}

}  // namespace orbcade::client

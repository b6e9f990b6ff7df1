// The public rooms and the matches being played, to join or to watch.
#include "client/screens/community/page.hpp"

namespace orbcade::client::community {
namespace {

class RoomsScreen final : public Page {
 public:
  explicit RoomsScreen(Hub& owner) : Page(owner, "rooms", std::chrono::seconds(2)) {}

 private:
  enum Filter : std::uint8_t { any, free_seat, playing };

  void ask(v1::ClientMessage& request) override {
    v1::ListRooms& filter = *request.mutable_list_rooms();
    filter.set_game(game_ == 0 ? "" : std::string(game_entries()[game_ - 1]->game));
    filter.set_with_free_seat(filter_ == free_seat);
    filter.set_playing(filter_ == playing);
  }

  void hear(const v1::ServerMessage& message) override {
    if (message.has_room_list()) {
      rooms_.clear();
      std::ranges::copy_if(message.room_list().rooms(), std::back_inserter(rooms_),
                           [](const v1::Room& room) { return is_playable(room.setup()); });
      answered(static_cast<int>(rooms_.size()));
    }
  }

  void show(Rect window) override {
    constexpr std::array<std::string_view, 3> filters{"Every room", "With a free seat",
                                                      "Being played"};
    Rect page = shell().header(window, tr("Rooms"));
    Rect strip = ui.compact() ? page.cut_top(ui::fingertip, 8) : page.cut_top(52, 14);
    const Rect filter =
        ui.upright() ? page.cut_top(ui::fingertip, 8) : strip.cut_right(ui.flat() ? 210 : 250, 12);
    Rect list = open_panel(ui, page);
    if (ui.button("New public room", list.cut_bottom(50, 14).cut_right(ui.upright() ? list.w : 250),
                  {Look::primary, Icon::plus})) {
      v1::ClientMessage message;
      v1::CreateRoom& creation = *message.mutable_create_room();
      creation.mutable_setup()->set_game(std::string(game_entries()[std::max(0, game_ - 1)]->game));
      creation.mutable_options()->set_listed(true);
      session().send(message);
    }
    const bool filtered = ui.choice("##filter", filter, filter_, filters);
    if (choose_game_or_all(ui, strip, game_) || filtered) {
      reload();
    }
    if (!loaded(list)) {
      return;
    }
    if (rooms_.empty()) {
      draw_empty(canvas, list, Icon::eye,
                 game_ == 0 && filter_ == any
                     ? tr("No public room is open. Open one, and others can join you.")
                     : tr("No room fits these filters."));
    }
    draw_list(
        ui, "rooms", list, static_cast<int>(rooms_.size()),
        [this](int at, Rect row) { draw_room(rooms_[at], row); },
        list_row_height + (ui.upright() ? 52.0F : 0));
  }

  void draw_room(const v1::Room& room, Rect row) {
    const bool is_party = room.kind() == v1::Room::KIND_PARTY;
    const auto taken =
        static_cast<int>(std::ranges::count_if(room.seats(), &v1::RoomSeat::has_player));
    open_row(canvas, row);
    Rect own_row = ui.upright() ? row.cut_bottom(ui::fingertip, 8) : Rect{};
    Rect& buttons = ui.upright() ? own_row : row;
    const bool live = !room.match().empty();
    const bool free = is_party || (!live && taken < room.seats_size());
    if (ui.button("Watch##" + room.code(), buttons.cut_right(130, 10), {.icon = Icon::eye})) {
      session().join_room(room.code(), true);
    }
    // Only a room that somebody opened has a line for its seats.
    if ((room.kind() == v1::Room::KIND_CUSTOM || is_party) &&
        ui.button((free ? "Join##" : "Wait in line##") + room.code(), buttons.cut_right(130, 10),
                  {free ? Look::primary : Look::plain})) {
      session().join_room(room.code());
    }
    draw_tag(canvas, row,
             is_party ? tr("Players: {}", room.crowd())
             : live   ? std::string(tr("Live"))
                      : ui::tr_count("{} of {} seat", "{} of {} seats", room.seats_size(), taken,
                                     room.seats_size()),
             live   ? theme::danger
             : free ? theme::good
                    : theme::muted);
    if (room.kind() != v1::Room::KIND_CUSTOM && !is_party) {
      draw_tag(canvas, row,
               room.kind() == v1::Room::KIND_QUICK ? tr("Quick match") : tr("Tournament"),
               theme::accent);
    }
    if (room.options().rated()) {
      draw_tag(canvas, row, tr("Rated"), theme::accent);
    }
    if (room.options().winner_stays()) {
      draw_tag(canvas, row, tr("Winner stays on"), theme::gold);
    }
    std::string detail = title_of(room.setup());
    if (room.spectators() > 0) {
      detail += " · " + tr("Watching: {}", room.spectators());
    }
    if (const auto delay = room.options().spectator_delay_seconds(); delay > 0) {
      detail += " · " + tr("Shown {} s late", delay);
    }
    draw_game_mark(canvas, row, room.setup().game());
    draw_lines(canvas, row, players_text(room), detail);
  }

  int game_ = 0;
  int filter_ = any;
  std::vector<v1::Room> rooms_;
};

}  // namespace

ScreenPtr rooms_screen(Hub& hub) {
  return std::make_unique<RoomsScreen>(hub);
}

}  // namespace orbcade::client::community

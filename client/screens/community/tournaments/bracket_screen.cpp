// One tournament: its entrants until it starts, and then its ties, beside its chat.
#include <bit>

#include "client/screens/community/page.hpp"
#include "client/screens/community/tournaments/ties.hpp"

namespace orbcade::client::community {
namespace {

constexpr int least_entrants = 3;

class BracketScreen final : public Page {
 public:
  BracketScreen(Hub& owner, std::string id) : Page(owner, "bracket"), id_(std::move(id)) {}

  std::string_view game() const override { return state_.setup().game(); }

  // For the countdown.
  bool poll() override {
    const std::int64_t left =
        std::max<std::int64_t>(0, state_.starts() - shell().platform().calendar_seconds());
    return std::exchange(seconds_left_, left) != left;
  }

 private:
  bool is_league() const { return state_.format() != v1::FORMAT_KNOCK_OUT; }

  void ask(v1::ClientMessage& request) override {
    hub.chat().follow(id_);
    request.mutable_tournament_action()->set_tournament(id_);
  }

  void act(v1::TournamentAction::Verb verb) {
    v1::ClientMessage message;
    ask(message);
    message.mutable_tournament_action()->set_verb(verb);
    session().send(message);
  }

  void hear(const v1::ServerMessage& message) override {
    const v1::Tournament& news = message.tournament();
    if (news.id() == id_ && is_playable(news.setup()) &&
        (news.format() != v1::FORMAT_KNOCK_OUT ||
         std::has_single_bit(static_cast<unsigned>(news.ties_size()) + 1))) {
      state_ = news;
      answered(state_.entrants_size());
      if (state_.has_champion()) {
        shell().trace(fmt::format("champion {}", entrant_of(state_, state_.champion()).name()));
      }
    }
  }

  void show(Rect window) override {
    Rect page = shell().header(window, state_.name().empty() ? tr("Tournament") : state_.name());
    if (!loaded(page)) {
      return;
    }
    if (state_.entrants().empty()) {
      shell().pop();  // the last entrant has withdrawn, which ends it
      return;
    }
    const auto chat = [this](Rect area) { hub.chat().draw_panel(area, ChatChannel::tournament); };
    const auto main = [this](Rect area) { draw_main(open_panel(ui, area)); };
    if (!ui.compact()) {
      chat(page.cut_right(page.w * 0.26F, 14));
      main(page);
    } else if (is_league() && !state_.ties().empty()) {
      const auto round = [this](Rect area) {
        draw_league_round(hub, state_, open_panel(ui, area), chosen_round_);
      };
      show_panes(page, {{"Standings", main}, {"Rounds", round}, {"Chat", chat}});
    } else {
      show_panes(page, {{"Tournament", main}, {"Chat", chat}});
    }
  }

  void draw_main(Rect area) {
    Rect row = area.cut_top(row_height, ui.compact() ? 10 : 16);
    Rect below = ui.upright() && can_act() ? area.cut_bottom(row_height, row_gap) : Rect{};
    if (can_act()) {
      draw_buttons(ui.upright() ? below : row);
    }
    draw_game_mark(canvas, row, game());
    draw_lines(canvas, row,
               fmt::format("{} · {}", state_.rated() ? tr("Rated match") : tr("Casual match"),
                           title_of(state_.setup())),
               state_text(state_, shell().platform().calendar_seconds()));
    if (!ui.compact()) {
      canvas.text(advice(), area.cut_bottom(16, 10).at(0, 0.9F),
                  {14, theme::muted, Weight::regular, Align::left, area.w});
    }
    if (state_.ties().empty()) {
      draw_entrants(area);
    } else if (!is_league()) {
      draw_knock_out(hub, state_, area, chosen_round_);
    } else {
      if (!ui.compact()) {
        draw_league_round(hub, state_, area.cut_right(area.w * 0.42F, 16), chosen_round_);
      }
      draw_league_table(hub, state_, area);
    }
  }

  std::string_view advice() const {
    return !state_.ties().empty()
               ? tr("Click a live tie to watch it, or a finished one for its replay.")
           : state_.starts() == 0 ? tr("It starts when it is full, or when its owner says so. You "
                                       "are called to each tie.")
                                  : tr("It starts at its time, once it has three players. You are "
                                       "called to each tie.");
  }

  std::optional<std::uint32_t> own_position() const {
    const auto found = std::ranges::find(state_.entrants(), hub.me(), &v1::Player::id);
    return found != state_.entrants().end()
               ? std::optional<std::uint32_t>(found - state_.entrants().begin())
               : std::nullopt;
  }

  bool can_act() const {
    return state_.ties().empty() || (is_league() && own_position() && !state_.has_champion());
  }

  void draw_buttons(Rect& row) {
    const float width = ui.flat() ? 110 : 150;
    if (state_.ties().empty() && state_.owner() == hub.me() &&
        ui.button("Start", row.cut_right(width, 10),
                  {Look::primary, Icon::play, state_.entrants_size() >= least_entrants})) {
      act(v1::TournamentAction::VERB_START);
    }
    const std::optional<std::uint32_t> position = own_position();
    const bool entered = position && std::ranges::count(state_.withdrawn(), *position) == 0;
    if (ui.button(entered ? "Withdraw" : "Take part",
                  row.cut_right(ui.upright() ? row.w : width, 14),
                  {entered ? Look::plain : Look::primary})) {
      act(entered ? v1::TournamentAction::VERB_WITHDRAW : v1::TournamentAction::VERB_ENTER);
    }
  }

  void draw_entrants(Rect area) {
    const int columns = std::max(2, static_cast<int>(area.w / 200));
    const int places = static_cast<int>(std::min(state_.capacity(), 64U));
    draw_list(ui, "entrants", area, (places + columns - 1) / columns, [&](int line, Rect strip) {
      for (int at = line * columns; at < std::min(places, (line + 1) * columns); ++at) {
        Rect cell = strip.column(at % columns, columns, row_gap);
        if (at >= state_.entrants_size()) {
          canvas.outline(cell, theme::control_radius, 1, theme::edge);
          canvas.text(tr("Free place"), cell.centre(), {16, theme::faint, {}, Align::centre});
          continue;
        }
        const v1::Player& player = state_.entrants(at);
        if (press_row(ui, player.name(), cell, player.id() == hub.me())) {
          shell().push(profile_screen(hub, player.id()));
        }
        draw_face(canvas, cell, player);
        draw_lines(canvas, cell, player.name(), player.id() == state_.owner() ? tr("Owner") : "");
      }
    });
  }

  std::string id_;
  v1::Tournament state_;
  std::optional<int> chosen_round_;
  std::int64_t seconds_left_ = 0;
};

}  // namespace

ScreenPtr bracket_screen(Hub& hub, const std::string& tournament) {
  return std::make_unique<BracketScreen>(hub, tournament);
}

}  // namespace orbcade::client::community

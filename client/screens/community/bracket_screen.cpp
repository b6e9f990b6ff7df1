// One tournament: its entrants until it starts, and then its live bracket.
#include <bit>

#include "client/screens/community/page.hpp"

namespace orbcade::client::community {
namespace {

constexpr int least_entrants = 3;
constexpr float tie_height = 64;

class BracketScreen final : public Page {
 public:
  BracketScreen(Hub& owner, std::string id) : Page(owner, "bracket"), id_(std::move(id)) {}

  std::string_view game() const override { return state_.setup().game(); }

 private:
  void ask(v1::ClientMessage& request) override {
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
        std::has_single_bit(static_cast<unsigned>(news.ties_size()) + 1)) {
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
    page = open_panel(ui, page);
    draw_status(
        page.cut_top(ui.upright() && state_.ties().empty() ? 2 * row_height + row_gap : row_height,
                     ui.compact() ? 12 : 20));
    state_.ties().empty() ? draw_entrants(page)
    : ui.compact()        ? draw_round(page)
                          : draw_bracket(page);
  }

  void draw_status(Rect row) {
    const bool entered = std::ranges::count(state_.entrants(), hub.me(), &v1::Player::id) > 0;
    std::string_view advice = tr("Click a live tie to watch it, or a finished one for its replay.");
    if (state_.ties().empty()) {
      Rect own_row = ui.upright() ? row.cut_bottom(row_height, row_gap) : Rect{};
      Rect& buttons = ui.upright() ? own_row : row;
      advice =
          tr("It starts when it is full, or when its owner says so. You are called to each tie.");
      if (state_.owner() == hub.me() &&
          ui.button("Start", buttons.cut_right(150, 10),
                    {Look::primary, Icon::play, state_.entrants_size() >= least_entrants})) {
        act(v1::TournamentAction::VERB_START);
      }
      if (ui.button(entered ? "Withdraw" : "Take part", buttons.cut_right(150, 14),
                    {entered ? Look::plain : Look::primary})) {
        act(entered ? v1::TournamentAction::VERB_WITHDRAW : v1::TournamentAction::VERB_ENTER);
      }
    }
    draw_game_mark(canvas, row, game());
    draw_lines(canvas, row,
               tr("{} · Players: {}", title_of(state_.setup()), state_.entrants_size()),
               ui.compact() ? "" : advice);
  }

  void draw_entrants(Rect area) {
    const int columns = ui.upright() ? 2 : ui.flat() ? 3 : 4;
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

  int first_ties() const { return (state_.ties_size() + 1) / 2; }
  int round_count() const { return std::bit_width(static_cast<unsigned>(first_ties())); }

  std::string round_title(int round) const {
    constexpr std::array<std::string_view, 4> last_rounds{"Champion", "Final", "Semi-finals",
                                                          "Quarter-finals"};
    const int to_go = round_count() - round;
    return to_go < std::ssize(last_rounds) ? std::string(tr(last_rounds.at(to_go)))
                                           : tr("Round {}", round + 1);
  }

  // A compact screen shows one round, at first the one being played.
  void draw_round(Rect area) {
    const auto first_of = [this](int round) {
      return 2 * first_ties() - (2 * first_ties() >> round);
    };
    int round = round_count();
    for (int tie = state_.ties_size() - 1; tie >= 0; --tie) {
      while (!state_.ties(tie).has_winner() && first_of(round) > tie) {
        --round;
      }
    }
    round = std::min(chosen_round_.value_or(round), round_count());
    if (ui.stepper("##round", next_row(area), round, 0, round_count(), round_title(round))) {
      chosen_round_ = round;
    }
    if (round == round_count()) {
      draw_champion(Rect::around(area.centre() + Vec2{0, 30}, {260, tie_height}));
      return;
    }
    draw_list(
        ui, "ties", area, first_ties() >> round,
        [&](int at, Rect row) { draw_tie(first_of(round) + at, row); }, tie_height);
  }

  void draw_bracket(Rect area) {
    const int rounds = round_count();
    const float gap = rounds > 4 ? 18 : 44;
    const Rect titles = area.cut_top(20, 12);
    for (int round = 0; round <= rounds; ++round) {
      const Rect cell = titles.column(round, rounds + 1, gap);
      canvas.text(round_title(round), cell.centre(),
                  {14, theme::muted, Weight::bold, Align::centre, cell.w});
    }
    const float height = std::max(area.h, (tie_height + 12) * static_cast<float>(first_ties()));
    ui.scroll("bracket", area, height, [&](Rect sheet) {
      const auto place = [&](int round, int at) {
        const Rect column = sheet.column(round, rounds + 1, gap);
        const auto count = static_cast<float>(std::max(1, first_ties() >> round));
        return Rect::around(column.at(0.5F, (static_cast<float>(at) + 0.5F) / count),
                            {column.w, tie_height});
      };
      for (int round = 0, tie = 0; round < rounds; ++round) {
        for (int at = 0; at < first_ties() >> round; ++at, ++tie) {
          draw_path(place(round, at).at(1, 0.5F), place(round + 1, at / 2).at(0, 0.5F),
                    state_.ties(tie).has_winner());
          draw_tie(tie, place(round, at));
        }
      }
      draw_champion(place(rounds, 0));
    });
  }

  void draw_path(Vec2 from, Vec2 to, bool travelled) {
    const Colour colour = travelled ? mix(theme::panel, ui.accent, 0.6F) : theme::raised;
    const float middle = (from.x + to.x) / 2;
    canvas.capsule(from, {middle, from.y}, 2, colour);
    canvas.capsule({middle, from.y}, {middle, to.y}, 2, colour);
    canvas.capsule({middle, to.y}, to, 2, colour);
  }

  void draw_tie(int position, Rect card) {
    const v1::Tie& tie = state_.ties(position);
    const bool live = !tie.room().empty() && !tie.has_winner();
    if (live) {
      canvas.outline(card, theme::control_radius, 2, theme::danger);
    }
    if (!live && tie.match().empty()) {
      open_row(canvas, card);
    } else if (press_row(ui, fmt::format("{} {}", live ? "live" : "played", position), card)) {
      live ? session().join_room(tie.room(), true) : hub.open_replay(tie.match());
    }
    if (live || !tie.match().empty()) {
      draw_icon(canvas, live ? Icon::eye : Icon::play, card.cut_right(20, 4).centre(),
                live ? 20 : 14, live ? theme::danger : theme::muted);
    }
    for (const int side : {0, 1}) {
      const bool known = side == 0 ? tie.has_first() : tie.has_second();
      const std::uint32_t seed = side == 0 ? tie.first() : tie.second();
      const v1::Player& player = entrant_of(state_, seed);
      const bool out = !known || (tie.has_winner() && tie.winner() != seed);
      const Vec2 at = card.at(0, side == 0 ? 0.2F : 0.8F);
      canvas.text(known ? std::to_string(seed + 1) : "", at + Vec2{14, 0},
                  {12, theme::faint, Weight::bold, Align::right});
      canvas.text(known              ? std::string_view(player.name())
                  : tie.has_winner() ? tr("Bye")
                                     : "…",
                  at + Vec2{22, 0},
                  {16,
                   out                       ? theme::faint
                   : player.id() == hub.me() ? ui.accent
                                             : theme::text,
                   out ? Weight::regular : Weight::bold, Align::left, card.w - 22});
    }
  }

  void draw_champion(Rect card) {
    const bool crowned = state_.has_champion();
    if (crowned) {
      canvas.glow(card.at(0.5F, 0) - Vec2{0, 30}, 90, theme::gold.faded(0.25F));
    }
    draw_icon(canvas, Icon::crown, card.at(0.5F, 0) - Vec2{0, 34}, 52,
              crowned ? theme::gold : theme::raised);
    canvas.box(card, theme::control_radius, theme::gold.faded(crowned ? 0.16F : 0.04F));
    canvas.outline(card, theme::control_radius, 1.5F, crowned ? theme::gold : theme::edge);
    canvas.text(
        crowned ? entrant_of(state_, state_.champion()).name() : "?", card.centre(),
        {22, crowned ? theme::gold : theme::faint, Weight::heavy, Align::centre, card.w - 16});
  }

  std::string id_;
  v1::Tournament state_;
  std::optional<int> chosen_round_;
};

}  // namespace

ScreenPtr bracket_screen(Hub& hub, const std::string& tournament) {
  return std::make_unique<BracketScreen>(hub, tournament);
}

}  // namespace orbcade::client::community

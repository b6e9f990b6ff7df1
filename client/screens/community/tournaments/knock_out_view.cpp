#include <bit>

#include "client/screens/community/pieces.hpp"
#include "client/screens/community/tournaments/ties.hpp"

namespace orbcade::client::community {
namespace {

struct Bracket {
  Hub& hub;
  const v1::Tournament& state;
  std::optional<int>& chosen_round;
  ui::Ui& ui = hub.online.shell.ui();
  gfx::Canvas& canvas = ui.canvas();

  int first_ties() const { return (state.ties_size() + 1) / 2; }
  int round_count() const { return std::bit_width(static_cast<unsigned>(first_ties())); }

  std::string round_title(int round) const {
    constexpr std::array<std::string_view, 4> last_rounds{"Champion", "Final", "Semi-finals",
                                                          "Quarter-finals"};
    const int to_go = round_count() - round;
    return to_go < std::ssize(last_rounds) ? std::string(tr(last_rounds.at(to_go)))
                                           : tr("Round {}", round + 1);
  }

  // Where there is no room for more, one round shows, at first the one being played.
  void draw_round(Rect area) {
    const auto first_of = [this](int round) {
      return 2 * first_ties() - (2 * first_ties() >> round);
    };
    int round = round_count();
    for (int tie = state.ties_size() - 1; tie >= 0; --tie) {
      while (!state.ties(tie).has_winner() && first_of(round) > tie) {
        --round;
      }
    }
    round = std::min(chosen_round.value_or(round), round_count());
    if (ui.stepper("##round", next_row(area), round, 0, round_count(), round_title(round))) {
      chosen_round = round;
    }
    if (round == round_count()) {
      draw_champion(Rect::around(area.centre() + Vec2{0, 30}, {260, tie_height}));
      return;
    }
    draw_list(
        ui, "ties", area, first_ties() >> round,
        [&](int at, Rect row) { draw_tie(hub, state, first_of(round) + at, row); }, tie_height);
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
                    state.ties(tie).has_winner());
          draw_tie(hub, state, tie, place(round, at));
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

  void draw_champion(Rect card) {
    const bool crowned = state.has_champion();
    if (crowned) {
      canvas.glow(card.at(0.5F, 0) - Vec2{0, 30}, 90, theme::gold.faded(0.25F));
    }
    draw_icon(canvas, Icon::crown, card.at(0.5F, 0) - Vec2{0, 34}, 52,
              crowned ? theme::gold : theme::raised);
    canvas.box(card, theme::control_radius, theme::gold.faded(crowned ? 0.16F : 0.04F));
    canvas.outline(card, theme::control_radius, 1.5F, crowned ? theme::gold : theme::edge);
    canvas.text(
        crowned ? entrant_of(state, state.champion()).name() : "?", card.centre(),
        {22, crowned ? theme::gold : theme::faint, Weight::heavy, Align::centre, card.w - 16});
  }
};

}  // namespace

void draw_knock_out(Hub& hub, const v1::Tournament& tournament, const Rect& area,
                    std::optional<int>& round) {
  constexpr float narrowest_column = 125;
  Bracket bracket{hub, tournament, round};
  const bool fits = !bracket.ui.compact() &&
                    area.w > narrowest_column * static_cast<float>(bracket.round_count() + 1);
  fits ? bracket.draw_bracket(area) : bracket.draw_round(area);
}

}  // namespace orbcade::client::community

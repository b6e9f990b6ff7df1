#include "client/screens/community/tournaments/ties.hpp"

#include "client/screens/community/page.hpp"

namespace orbcade::client::community {
namespace {

bool is_decided(const v1::Tie& tie) {
  return tie.has_winner() || tie.drawn() || tie.forfeit();
}

// As chess writes them: "2½".
std::string points_text(double points) {
  const auto whole = static_cast<int>(points);
  return points == whole ? std::to_string(whole) : whole == 0 ? "½" : fmt::format("{}½", whole);
}

void draw_side(Hub& hub, const v1::Tournament& tournament, const v1::Tie& tie, int side,
               Rect card) {
  ui::Ui& ui = hub.online.shell.ui();
  const bool known = side == 0 ? tie.has_first() : tie.has_second();
  const std::uint32_t seed = side == 0 ? tie.first() : tie.second();
  const v1::Player& player = entrant_of(tournament, seed);
  const bool won = tie.has_winner() && tie.winner() == seed;
  const bool out = !known || (is_decided(tie) && !won && !tie.drawn());
  const float line = side == 0 ? 0.2F : 0.8F;
  if (tournament.format() != v1::FORMAT_KNOCK_OUT && is_decided(tie) && tie.has_second()) {
    ui.canvas().text(tie.forfeit() ? (won ? "+" : "−")
                                   : points_text(won           ? 1
                                                 : tie.drawn() ? 0.5
                                                               : 0),
                     card.cut_right(22).at(0.5F, line),
                     {16, out ? theme::faint : theme::text, Weight::bold, Align::centre});
  }
  ui.canvas().text(known ? std::to_string(seed + 1) : "", card.at(0, line) + Vec2{14, 0},
                   {12, theme::faint, Weight::bold, Align::right});
  ui.canvas().text(known             ? std::string_view(player.name())
                   : is_decided(tie) ? tr("Bye")
                                     : "…",
                   card.at(0, line) + Vec2{22, 0},
                   {16,
                    out                       ? theme::faint
                    : player.id() == hub.me() ? ui.accent
                                              : theme::text,
                    out ? Weight::regular : Weight::bold, Align::left, card.w - 22});
}

}  // namespace

void draw_tie(Hub& hub, const v1::Tournament& tournament, int position, Rect card) {
  ui::Ui& ui = hub.online.shell.ui();
  const v1::Tie& tie = tournament.ties(position);
  const bool live = !tie.room().empty() && !is_decided(tie);
  if (live) {
    ui.canvas().outline(card, theme::control_radius, 2, theme::danger);
  }
  if (!live && tie.match().empty()) {
    open_row(ui.canvas(), card);
  } else if (press_row(ui, fmt::format("{} {}", live ? "live" : "played", position), card)) {
    live ? hub.session().join_room(tie.room(), true) : hub.open_replay(tie.match());
  }
  if (live || !tie.match().empty()) {
    draw_icon(ui.canvas(), live ? Icon::eye : Icon::play, card.cut_right(20, 4).centre(),
              live ? 20 : 14, live ? theme::danger : theme::muted);
  }
  draw_side(hub, tournament, tie, 0, card);
  draw_side(hub, tournament, tie, 1, card);
}

void draw_league_round(Hub& hub, const v1::Tournament& tournament, Rect area,
                       std::optional<int>& round) {
  ui::Ui& ui = hub.online.shell.ui();
  const auto latest = static_cast<int>(tournament.ties().rbegin()->round());
  int shown = std::min(round.value_or(latest), latest);
  if (ui.stepper("##round", next_row(area), shown, 0, latest,
                 tr("Round {} of {}", shown + 1, tournament.rounds()))) {
    round = shown < latest ? std::optional(shown) : std::nullopt;
  }
  std::vector<int> ties;
  for (int tie = 0; tie < tournament.ties_size(); ++tie) {
    if (std::cmp_equal(tournament.ties(tie).round(), shown)) {
      ties.push_back(tie);
    }
  }
  draw_list(
      ui, "ties", area, static_cast<int>(ties.size()),
      [&](int at, Rect row) { draw_tie(hub, tournament, ties[at], row); }, tie_height);
}

void draw_league_table(Hub& hub, const v1::Tournament& tournament, const Rect& area) {
  ui::Ui& ui = hub.online.shell.ui();
  draw_list(ui, "standings", area, tournament.standings_size(), [&](int place, Rect row) {
    const v1::Standing& standing = tournament.standings(place);
    const v1::Player& player = entrant_of(tournament, standing.entrant());
    const std::string detail =
        std::ranges::count(tournament.withdrawn(), standing.entrant()) > 0
            ? std::string(tr("Withdrawn"))
        : tournament.format() == v1::FORMAT_SWISS
            ? tr("Tie-break: {} · {}", standing.buchholz_cut(), standing.buchholz())
            : tr("Tie-break: {} · {}", standing.wins(), standing.sonneborn_berger());
    if (press_rank(ui, row, place, player, player.id() == hub.me(), detail,
                   points_text(standing.points()))) {
      hub.online.shell.push(profile_screen(hub, player.id()));
    }
  });
}

}  // namespace orbcade::client::community

#include "client/screens/match_ending.hpp"

#include "client/link/session.hpp"
#include "client/screens/bug_report.hpp"
#include "common/core/text.hpp"

namespace orbcade::client {
namespace {

SoloEnding solo_ending(const link::LiveMatch& match, const std::optional<MatchRequest>& request,
                       Progress& progress) {
  const Setup& setup = match.info().setup;
  if (request && request->take_over) {
    return {};
  }
  if (request && request->end_solo) {
    return request->end_solo(match.confirmed(), setup, progress);
  }
  const GameEntry& entry = find_entry(setup.game);
  return entry.end_solo != nullptr
             ? entry.end_solo(match.confirmed(), setup, progress)
             : SoloEnding{.score_table = fmt::format("{}.{}", setup.game, setup.mode)};
}

}  // namespace

ResultsPanel conclude_match(App& app, const std::shared_ptr<const link::LiveMatch>& match,
                            const std::optional<MatchRequest>& request) {
  const Result& result = *match->result();
  app.log(fmt::format("match end winner={} reason={} hash={} corrections={}",
                      result.outcome.winner ? number(*result.outcome.winner) : -1,
                      name(result.outcome.reason), to_hex(result.hash), match->corrections()));
  std::optional<SoloEnding> solo;
  std::optional<int> place;
  if (match->info().setup.seats == 1 && !match->info().local_seats.empty()) {
    solo = solo_ending(*match, request, app.progress());
    if (!solo->score_table.empty()) {
      place = app.progress().add_score(
          solo->score_table,
          {app.player_name(), result.seats.at(0).at(0).second, utc_day(std::time(nullptr))});
    }
  }
  return {app, match, std::move(solo), place};
}

ResultsPanel::Rematch rematch_in(const v1::Room& room, std::string_view me, bool asked) {
  ResultsPanel::Rematch state{.possible = room.kind() != v1::Room::KIND_TOURNAMENT, .asked = asked};
  for (const v1::RoomSeat& seat : room.seats()) {
    if (!seat.has_player()) {
      return {.possible = false, .note = std::string(ui::tr("An opponent has left."))};
    }
    state.wins.push_back(static_cast<int>(seat.wins()));
  }
  for (const v1::Member& member : room.members()) {
    if (member.ready() && member.id() != me) {
      state.note = ui::tr("{} wants a rematch.", member.name());
    }
  }
  return state;
}

void open_replay_of(App& app, std::string_view match, studio::Opening opening) {
  if (const auto file = find_replay(app.folder(), match)) {
    app.later([&app, file, opening] { app.push(studio::viewer(app, *file, opening)); });
  } else {
    app.toast(std::string(ui::tr("The replay is not here yet.")));
  }
}

}  // namespace orbcade::client

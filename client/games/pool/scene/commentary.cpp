#include "client/games/pool/scene/commentary.hpp"

#include "common/games/pool/rules/drills.hpp"

namespace orbcade::client::pool {
namespace {

using rules::Cause;
using rules::Verdict;
using ui::tr;

std::string cause_words(const rules::Report& report, const std::string& name) {
  switch (report.cause) {
    case Cause::no_hit:
      return tr("Foul: {} hit no ball.", name);
    case Cause::wrong_ball_first:
      return tr("Foul: {} hit the wrong ball first.", name);
    case Cause::no_rail:
      return tr("Foul by {}: no ball reached a cushion after the hit.", name);
    case Cause::stayed_in_kitchen:
      return tr("Foul by {}: the cue ball had to cross the head string first.", name);
    case Cause::missed_call:
      return tr("{} did not make the called shot.", name);
    case Cause::safety:
      return tr("{} played a safety.", name);
    case Cause::only_theirs:
      return tr("{} potted only the opponent's balls.", name);
    case Cause::weak_break:
      return tr("Illegal break by {}: fewer than four balls reached a cushion.", name);
    case Cause::eight_on_break:
      return rules::is_foul(report.verdict)
                 ? tr("{} fouled, and potted the 8 on the break. It is spotted.", name)
                 : tr("{} potted the 8 on the break. It is spotted.", name);
    case Cause::out_of_time:
      return tr("Foul: {} ran out of time.", name);
    case Cause::stalemate:
      return std::string(tr("Stalemate: the balls are racked again."));
    case Cause::off_table:
      return tr("Foul: {} knocked a ball off the table.", name);
    case Cause::push_out:
      return tr("{} pushed out.", name);
    default:
      return {};
  }
}

std::string_view clearance_words(const rules::Report& report) {
  return report.verdict == Verdict::win   ? tr("The table is clear!")
         : rules::is_foul(report.verdict) ? tr("Foul: that costs ten seconds.")
                                          : "";
}

std::string nine_ball_turn_words(const rules::State& state, const std::string& name) {
  const int lowest = *rules::Each(rules::targets(rules::situation_of(state)));
  if (state.fouls_in_a_row[index(state.turn)] == rules::fouls_to_lose - 1) {
    return tr("{} is on two fouls: a third loses the rack.", name);
  }
  return state.may_push ? tr("{} is on the {}, or may push out.", name, lowest)
                        : tr("{} is on the {}.", name, lowest);
}

std::string_view drill_words(const rules::Report& report) {
  switch (report.cause) {
    case Cause::drill_not_potted:
      return tr("The 1 must drop in the marked pocket.");
    case Cause::drill_wrong_route:
      return tr("It dropped, but not by the route that the drill asks for.");
    case Cause::drill_out_of_position:
      return tr("Potted, but the cue ball must stop in the circle.");
    case Cause::off_table:
      return tr("A ball left the table.");
    case Cause::no_hit:
    case Cause::wrong_ball_first:
      return tr("The cue ball must hit the 1 first.");
    default:
      return report.verdict == Verdict::win       ? tr("Drill passed!")
             : report.verdict == Verdict::scratch ? tr("The cue ball dropped.")
                                                  : "";
  }
}

}  // namespace

std::string last_shot_words(const rules::State& state, const Names& names) {
  if (!state.report || state.phase == rules::Phase::rolling) {
    return {};
  }
  const rules::Report& report = *state.report;
  if (state.style == rules::Style::practice) {
    return std::string(drill_words(report));
  }
  if (state.style == rules::Style::clearance) {
    return std::string(clearance_words(report));
  }
  const std::string& name = names[index(state.doubles ? state.doubles->reported : report.seat)];
  if (report.verdict == Verdict::third_foul) {
    return tr("That was the third foul in a row by {}.", name);
  }
  if (report.verdict == Verdict::foul_on_eight && report.cause == Cause::off_table) {
    return tr("{} knocked a ball off the table, and the 8 is gone.", name);
  }
  if (report.verdict == Verdict::foul_on_eight) {
    return report.cause == Cause::wrong_pocket
               ? tr("{} potted the 8 in a pocket that was not called.", name)
               : tr("{} potted the 8 with a foul.", name);
  }
  if (std::string words = cause_words(report, name); !words.empty()) {
    return words;
  }
  switch (report.verdict) {
    case Verdict::scratch:
      return tr("Foul: {} potted the cue ball.", name);
    case Verdict::scratch_on_eight:
      return tr("{} potted the cue ball along with the 8.", name);
    case Verdict::premature_eight:
      return tr("{} potted the 8 too early.", name);
    case Verdict::win:
      return tr("{} potted the {}.", name, rules::money_ball(state.style));
    case Verdict::go_again:
      if (!report.took_group) {
        return tr("Good pot, {}!", name);
      }
      return state.players[index(report.seat)].group == rules::Group::solids
                 ? tr("{} takes the solids.", name)
                 : tr("{} takes the stripes.", name);
    default:
      return tr("Nothing down for {}.", name);
  }
}

std::string turn_words(const rules::State& state, const Names& names) {
  if (state.style == rules::Style::practice) {
    return std::string(state.drill != 0 ? tr(rules::drill_numbered(state.drill).lesson)
                                        : tr("Free table."));
  }
  if (state.style == rules::Style::clearance) {
    return std::string(state.phase == rules::Phase::over ? "" : tr("Pot them all, in any order."));
  }
  const std::string& name = names[index(state.striker())];
  switch (state.phase) {
    case rules::Phase::racking:
      return std::string(tr("Racking the balls."));
    case rules::Phase::rolling:
      return tr("{}'s shot.", name);
    case rules::Phase::choosing:
      return tr("{} chooses how play goes on.", name);
    case rules::Phase::pausing:
    case rules::Phase::over: {
      const bool striker_won = state.report && state.report->verdict == Verdict::win;
      const Seat side = striker_won ? state.turn : rules::opponent(state.turn);
      return state.doubles
                 ? tr("{} and {} win the rack.", names[index(side)], names[index(partner_of(side))])
                 : tr("{} wins the rack.", names[index(side)]);
    }
    case rules::Phase::aiming:
      break;
  }
  if (state.breaking) {
    return tr("{} to break.", name);
  }
  if (state.style == rules::Style::nine_ball &&
      (state.hand == rules::Hand::none || state.fouls_in_a_row[index(state.turn)] > 1)) {
    return nine_ball_turn_words(state, name);
  }
  if (state.hand != rules::Hand::none) {
    return state.hand == rules::Hand::kitchen
               ? tr("{} has ball in hand behind the head string.", name)
               : tr("{} has ball in hand.", name);
  }
  const rules::Situation situation = rules::situation_of(state);
  if (rules::targets(situation) == rules::only(rules::eight_ball)) {
    return tr("{} is on the {}.", name, rules::eight_ball);
  }
  return situation.group == rules::Group::open     ? tr("{} to play; the table is open.", name)
         : situation.group == rules::Group::solids ? tr("{} to play, on solids.", name)
                                                   : tr("{} to play, on stripes.", name);
}

std::string_view hint_words(const Striker& striker, const rules::State& state) {
  switch (striker.doing()) {
    case Striker::Doing::aiming:
      if (state.may_push && striker.call().safety) {
        return tr("Pushing out: hit anything or nothing. Your opponent then chooses who plays.");
      }
      if (rules::check_call(rules::situation_of(state), striker.call())) {
        return tr("No shot is called: aim a ball at a pocket, or press Call or Safety.");
      }
      return striker.looks_from_behind()
                 ? tr("Drag sideways to aim. Pull down and let go to strike.")
                 : tr("Click or drag to aim; the wheel is finer. Pull the cue back and let go.");
    case Striker::Doing::charging:
      return tr("Let go to strike. Escape cancels.");
    case Striker::Doing::pulling:
      return tr("Let go to strike, or push the cue home to cancel.");
    case Striker::Doing::placing:
      return tr("Click to put the ball down.");
    case Striker::Doing::arranging:
      return tr("Drag any ball to a new place, or off the table.");
    case Striker::Doing::calling_ball:
      return tr("Click the ball that you will pot.");
    case Striker::Doing::calling_pocket:
      return tr("Click the pocket that it will drop in.");
    default:
      return {};
  }
}

std::string_view touch_hint_words(const Striker& striker, const rules::State& state) {
  switch (striker.doing()) {
    case Striker::Doing::aiming:
      return rules::check_call(rules::situation_of(state), striker.call()) ||
                     striker.looks_from_behind() || (state.may_push && striker.call().safety)
                 ? hint_words(striker, state)
                 : tr("Drag to aim. Pull the cue or the bar to strike.");
    case Striker::Doing::placing:
      return tr("Drag anywhere to move the ball, or tap to leave it.");
    case Striker::Doing::calling_ball:
      return tr("Tap the ball that you will pot.");
    case Striker::Doing::calling_pocket:
      return tr("Tap the pocket that it will drop in.");
    default:
      return hint_words(striker, state);
  }
}

std::string_view option_label(const rules::State& state, rules::Option option) {
  const bool eight_was_down = state.report && state.report->cause == Cause::eight_on_break;
  switch (option) {
    case rules::Option::play_on:
      return eight_was_down ? "Spot the 8, play on" : "Play as it lies";
    case rules::Option::take_in_hand:
      return "Take ball in hand";
    case rules::Option::break_again:
      return "Re-rack and break";
    case rules::Option::hand_back:
      return "Hand it back";
    default:
      return "Make them break";
  }
}

std::string as_sentence(std::string_view refusal) {
  std::string sentence(tr(refusal));
  if (!sentence.empty() && sentence[0] >= 'a' && sentence[0] <= 'z') {
    sentence[0] = static_cast<char>(sentence[0] - 'a' + 'A');
  }
  return sentence + ".";
}

}  // namespace orbcade::client::pool

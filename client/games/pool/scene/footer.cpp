#include "client/games/pool/scene/dials.hpp"

namespace orbcade::client::pool {
namespace {

constexpr float button_gap = 8;

// Takes its room off the right of the footer.
bool footer_button(const Stage& stage, Rect& room, std::string_view label,
                   const ui::ButtonStyle& style) {
  const float words =
      stage.canvas.text_width(ui::tr(label), {.size = 17, .weight = gfx::Weight::bold});
  return stage.ui.button(label, room.cut_right(words + 30, button_gap), style);
}

void practice_buttons(const Stage& stage, Rect& room, const rules::State& state, Striker& striker) {
  if (footer_button(stage, room, "Rack", {})) {
    striker.send(stage, {rules::action::set_up, {0}});
  }
  if (footer_button(stage, room, "Move",
                    {.selected = striker.doing() == Striker::Doing::arranging})) {
    striker.toggle_arranging();
  }
  if (footer_button(stage, room, "Undo", {.enabled = !state.history.empty()})) {
    striker.send(stage, {rules::action::undo});
  }
  if (footer_button(stage, room, "Retry",
                    {.enabled = std::ranges::any_of(state.history, &rules::Layout::struck)})) {
    striker.retry(stage);
  }
}

void tournament_buttons(const Stage& stage, Rect& room, const rules::State& state,
                        Striker& striker) {
  const Striker::Doing doing = striker.doing();
  const bool ours = doing != Striker::Doing::waiting && doing != Striker::Doing::choosing;
  const bool may_call = ours && doing != Striker::Doing::placing && !state.breaking;
  if (footer_button(stage, room, "+30 s",
                    {.enabled = ours && !state.players[index(state.turn)].extended})) {
    striker.send(stage, {rules::action::extend});
  }
  if (footer_button(stage, room, "Safety",
                    {.enabled = may_call, .selected = may_call && striker.call().safety})) {
    striker.toggle_safety();
  }
  const bool calling =
      doing == Striker::Doing::calling_ball || doing == Striker::Doing::calling_pocket;
  if (footer_button(stage, room, "Call", {.enabled = may_call, .selected = calling})) {
    striker.begin_call();
  }
}

// Low on the table, so that the balls can be seen while choosing.
void option_buttons(const Stage& stage, const rules::State& state, Striker& striker) {
  const auto offered = rules::options(state);
  const int count = static_cast<int>(offered.size());
  const Rect panel = Rect::around(bed_area.at(0.5F, 0.95F), {230 * count + 18, 72});
  stage.ui.panel(panel);
  for (int option = 0; option < count; ++option) {
    const ui::Look look =
        option == striker.highlighted_option() ? ui::Look::primary : ui::Look::plain;
    if (stage.ui.button(option_label(state, offered[option]),
                        panel.inset(14).column(option, count, 10), {look})) {
      striker.send(stage, {rules::action::choose, {static_cast<int>(offered[option])}});
    }
  }
}

void draw_status(const Stage& stage, const Rect& room, const Show& show, const Striker& striker,
                 const Names& names) {
  const rules::State& state = show.state();
  const bool practice = state.style == rules::Style::practice;
  const std::string happened = last_shot_words(state, names);
  const std::string next = turn_words(state, names);
  std::string headline = happened.empty() ? next : practice ? happened : happened + " " + next;
  std::string hint(hint_words(striker, state));
  if (show.repeating()) {
    headline = ui::tr("The last shot, slowly.");
    hint = ui::tr("Click to return to the match.");
  } else if (!striker.notice().empty()) {
    hint = as_sentence(striker.notice());
  }
  const bool foul = !happened.empty() && !show.repeating() && rules::is_foul(state.report->verdict);
  stage.canvas.text(headline, room.at(0, hint.empty() ? 0.5F : 0.27F),
                    {.size = 17,
                     .colour = foul ? gfx::theme::danger.lighter(0.45F) : gfx::theme::text,
                     .weight = gfx::Weight::bold,
                     .max_width = room.w});
  stage.canvas.text(hint, room.at(0, 0.78F),
                    {.size = 14,
                     .colour = striker.notice().empty() ? gfx::theme::muted : gfx::theme::gold,
                     .max_width = room.w});
}

}  // namespace

void draw_footer(const Stage& stage, Show& show, Striker& striker, const Names& names) {
  const rules::State& state = show.state();
  Rect room = footer_area;
  // Dims a cue that passes under the words.
  stage.canvas.box(room.inset(-4), 14, gfx::theme::well.faded(0.7F));
  stage.canvas.outline(room.inset(-4), 14, 1, gfx::theme::edge);
  // A recording has its own controls; a live match has this one, for spectators too.
  const bool playing = !stage.source.info().local_seats.empty();
  if (playing || stage.shell != nullptr) {
    const ui::ButtonStyle style{.enabled = show.can_repeat() || show.repeating(),
                                .selected = show.repeating()};
    if (footer_button(stage, room, "Watch that again", style)) {
      show.repeating() ? show.stop_repeating() : show.repeat();
    }
  }
  if (playing && state.style == rules::Style::practice) {
    practice_buttons(stage, room, state, striker);
  } else if (playing && state.style == rules::Style::tournament) {
    tournament_buttons(stage, room, state, striker);
  }
  if (striker.doing() == Striker::Doing::choosing) {
    option_buttons(stage, state, striker);
  }
  draw_status(stage, room.inset(12, 0), show, striker, names);
}

}  // namespace orbcade::client::pool

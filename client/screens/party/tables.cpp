#include "client/screens/party/tables.hpp"

#include "client/screens/community/pieces.hpp"
#include "client/screens/studio/replay_scene.hpp"
#include "common/replay/messages.hpp"

namespace orbcade::client::party {
namespace {

constexpr float gap = 8;
constexpr float caption_height = 24;

float cell_width(const Rect& area, int count, int columns) {
  const int rows = (count + columns - 1) / columns;
  return std::min(
      area.column(0, columns, gap).w,
      ((area.h + gap) / static_cast<float>(rows) - gap - caption_height) * table_aspect);
}

}  // namespace

void Tables::draw(const Rect& area, float least_width) {
  hub_.feeds().want_tables();
  const v1::Party& party = hub_.session().room()->party();
  const int count = party.tables_size();
  if (count == 0 || !community::is_playable(party.played())) {
    return;
  }
  while (std::ssize(views_) < count) {
    views_.emplace_back(hub_.online.shell);
  }
  int columns = 1;
  for (int other = 2; other <= count; ++other) {
    columns = cell_width(area, count, other) > cell_width(area, count, columns) ? other : columns;
  }
  float width = cell_width(area, count, columns);
  if (width < least_width) {
    columns = std::clamp(static_cast<int>(area.w / least_width), 1, count);
    width = area.column(0, columns, gap).w;
  }
  const int rows = (count + columns - 1) / columns;
  const Vec2 step{width + gap, width / table_aspect + caption_height + gap};
  const Vec2 size{step.x * static_cast<float>(columns) - gap,
                  step.y * static_cast<float>(rows) - gap};
  ui::scroll_if_short(hub_.online.shell.ui(), "tables", area, size.y - 1, [&](Rect sheet) {
    const Rect grid = Rect::around(sheet.centre(), size);
    for (int table = 0; table < count; ++table) {
      const int row = table / columns;
      const Rect cell{grid.x + step.x * static_cast<float>(table % columns),
                      grid.y + step.y * static_cast<float>(row), width, step.y - gap};
      if (cell.bottom() > area.y && cell.y < area.bottom()) {
        draw_table(table, cell);
      }
    }
  });
}

void Tables::draw_table(int position, Rect cell) {
  gfx::Canvas& canvas = hub_.online.shell.canvas();
  const v1::Party& party = hub_.session().room()->party();
  const v1::Party::Table& table = party.tables(position);
  std::vector<Player> players;
  for (const v1::Player& player : table.players()) {
    players.push_back(from_message(player));
  }
  canvas.text(studio::players_text(players), cell.cut_bottom(caption_height).centre(),
              {15, theme::muted, Weight::bold, Align::centre, cell.w});
  views_.at(position).draw(cell, find_entry(party.played().game()),
                           hub_.session().table(table.match()));
  if (!table.has_result()) {
    return;
  }
  const Outcome outcome = outcome_of(table.result());
  const bool is_won = outcome.winner && index(*outcome.winner) < players.size() &&
                      (!outcome.teams || players.size() == max_seats);
  canvas.box(cell, theme::control_radius, theme::night.faded(0.72F));
  draw_icon(canvas, is_won ? Icon::trophy : Icon::flag, cell.at(0.5F, 0.38F), cell.h * 0.3F,
            is_won ? theme::gold : theme::muted);
  canvas.text(is_won ? winner_name(players, outcome)
                     : std::string(outcome.reason == Reason::played ? tr("Draw") : tr("No result")),
              cell.at(0.5F, 0.72F),
              {std::clamp(cell.h / 7, 15.0F, 36.0F), theme::text, Weight::heavy, Align::centre,
               cell.w - 16});
}

}  // namespace orbcade::client::party

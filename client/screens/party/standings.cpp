#include "client/screens/party/standings.hpp"

#include "client/screens/community/page.hpp"
#include "common/replay/messages.hpp"

namespace orbcade::client::party {
namespace {

constexpr std::array medals{theme::gold, gfx::rgb(0xcdd6ee), gfx::rgb(0xe39a62)};
constexpr float rising_seconds = 0.6F;
constexpr int confetti_volleys = 5;

struct Status {
  std::string_view text;
  Colour colour = theme::muted;
};

Status status_of(const v1::Room& room, const Guest& guest) {
  const std::string& id = guest.player().id();
  const v1::Member* member = member_of(room, id);
  const bool is_playing =
      std::ranges::any_of(room.party().tables(), [&id](const v1::Party::Table& table) {
        return !table.has_result() && std::ranges::count(table.players(), id, &v1::Player::id) > 0;
      });
  return member == nullptr   ? Status{tr("Has left"), theme::faint}
         : !member->online() ? Status{tr("Away"), theme::faint}
         : is_playing        ? Status{tr("Playing"), theme::accent}
         : guest.sits_out()  ? Status{tr("Sitting out")}
         : member->ready()   ? Status{tr("Ready"), theme::good}
                             : Status{};
}

// Laid out for a row 44 high, and scaled to the one given.
void draw_row(gfx::Canvas& canvas, const Rect& place, const v1::Room& room, const Guest& guest) {
  const gfx::Transform scaled{place.h / 44, {}};
  const auto view = canvas.transformed(scaled);
  Rect row = scaled.to_local(place).inset(6, 0);
  const bool has_medal = guest.points() > 0 && guest.place() - 1 < medals.size();
  const Colour metal = has_medal ? medals.at(guest.place() - 1) : theme::muted;
  canvas.text(guest.played() > 0 ? std::to_string(guest.place()) : "", row.cut_left(24, 4).centre(),
              {16, metal, Weight::heavy, Align::centre});
  const Vec2 face = row.cut_left(32, 10).centre();
  draw_avatar(canvas, face, 16, from_message(guest.player()));
  if (guest.player().id() == room.owner()) {
    draw_icon(canvas, Icon::crown, face + Vec2{13, -13}, 14, theme::gold);
  }
  canvas.text(std::to_string(guest.points()), row.cut_right(40, 2).at(0.9F, 0.5F),
              {22, has_medal ? metal : theme::text, Weight::heavy, Align::right, 40});
  if (guest.gained() > 0) {
    canvas.text(fmt::format("+{}", guest.gained()), row.cut_right(24).centre(),
                {14, theme::good, Weight::bold, Align::centre});
  }
  const Status status = status_of(room, guest);
  const float width = std::max(1.0F, row.w);
  canvas.text(guest.player().name(), row.at(0, status.text.empty() ? 0.5F : 0.34F),
              {17, theme::text, Weight::bold, Align::left, width});
  canvas.text(status.text, row.at(0, 0.76F),
              {13, status.colour, Weight::regular, Align::left, width});
}

// Equals share a step.
void draw_step(gfx::Canvas& canvas, Rect column, std::span<const Guest* const> guests,
               float risen) {
  constexpr std::size_t most_named = 4;
  const std::uint32_t place = guests.front()->place();
  const Colour metal = medals.at(place - 1);
  const Rect step = column.cut_bottom((200 - 45 * static_cast<float>(place)) * risen, 10);
  canvas.box(step, 12, {mix(theme::raised, metal, 0.6F), mix(theme::panel, metal, 0.15F)});
  const auto fade = canvas.faded(ease::between(risen, 0.7F, 1));
  canvas.text(std::to_string(place), step.centre(),
              {46, metal.lighter(0.5F), Weight::heavy, Align::centre, 0, 1, true});
  canvas.text(tr("Points: {}", guests.front()->points()), column.cut_bottom(22).centre(),
              {17, metal, Weight::bold, Align::centre});
  const std::size_t named = std::min(guests.size(), most_named);
  for (std::size_t at = named; at-- > 0;) {
    const bool is_last = at + 1 == named && guests.size() > named;
    canvas.text(is_last ? fmt::format("+{}", guests.size() - at) : guests[at]->player().name(),
                column.cut_bottom(named > 2 ? 21 : 30).centre(),
                {named > 2 ? 17.0F : 25.0F, theme::text, Weight::heavy, Align::centre, column.w});
  }
  const float radius = named > 2 ? 22 : named > 1 ? 36 : 46;
  const Vec2 middle = column.cut_bottom(2 * radius + 12).centre();
  canvas.glow(middle, 130, metal.faded(0.25F));
  for (std::size_t at = 0; at < named; ++at) {
    const float aside =
        (static_cast<float>(at) - static_cast<float>(named - 1) / 2) * radius * 1.9F;
    draw_avatar(canvas, middle + Vec2{aside, 0}, radius, from_message(guests[at]->player()));
  }
  if (place == 1) {
    draw_icon(canvas, Icon::crown, middle - Vec2{0, radius + 20}, 46, metal);
  }
}

}  // namespace

std::vector<const Guest*> ranked(const v1::Party& party) {
  std::vector<const Guest*> guests;
  for (const Guest& guest : party.guests()) {
    guests.push_back(&guest);
  }
  std::ranges::stable_sort(guests, {}, [](const Guest* guest) {
    return std::pair(guest->place(), guest->played() == 0);
  });
  return guests;
}

const v1::Member* member_of(const v1::Room& room, const std::string& id) {
  const auto found = std::ranges::find(room.members(), id, &v1::Member::id);
  return found != room.members().end() ? &*found : nullptr;
}

std::optional<v1::Player> draw_standings(community::Hub& hub, Rect area) {
  std::optional<v1::Player> unwanted;
  ui::Ui& ui = hub.online.shell.ui();
  const v1::Room& room = *hub.session().room();
  const std::vector<const Guest*> guests = ranked(room.party());
  if (room.spectators() > 0) {
    ui.canvas().text(community::watchers_text(room), area.cut_bottom(22, 4).at(0, 0.5F),
                     {14, theme::muted, Weight::regular, Align::left, area.w});
  }
  community::draw_list(
      ui, "standings", area, static_cast<int>(guests.size()),
      [&](int at, Rect row) {
        const v1::Player& player = guests[at]->player();
        if (room.owner() == hub.me()) {
          const Rect place = row.cut_right(row.h);
          if (player.id() != hub.me() && member_of(room, player.id()) != nullptr &&
              ui.button("Send away##" + player.name(), place, {Look::quiet, Icon::close})) {
            unwanted = player;
          }
        }
        if (Rect inside = row;
            community::press_row(ui, player.name(), inside, player.id() == hub.me())) {
          hub.online.shell.push(community::profile_screen(hub, player.id()));
        }
        draw_row(ui.canvas(), row, room, *guests[at]);
      },
      46);
  return unwanted;
}

void draw_scoreboard(gfx::Canvas& canvas, Rect area, const v1::Room& room) {
  constexpr std::size_t most = 32;
  std::vector<const Guest*> guests = ranked(room.party());
  guests.resize(std::min(guests.size(), most));
  const auto count = static_cast<int>(guests.size());
  const int columns = area.h < 24.0F * static_cast<float>(count) ? 2 : 1;
  const int rows = std::max(1, (count + columns - 1) / columns);
  const float height = std::min(
      {48.0F, area.h / static_cast<float>(rows), area.w / static_cast<float>(columns) / 5.5F});
  for (int at = 0; at < count; ++at) {
    Rect row =
        area.column(at / rows, columns, 6).moved({0, height * static_cast<float>(at % rows)});
    row.h = height;
    canvas.box(row, 8, theme::edge.faded(at % rows % 2 == 0 ? 0.35F : 0));
    draw_row(canvas, row, room, *guests[at]);
  }
}

void Podium::celebrate(Shell& shell, const Rect& area) {
  if (age_ == 0) {
    shell.ui().audio().conclude(true);
  }
  age_ += shell.preferences().reduced_motion ? 10 : std::max(0.001F, shell.ui().seconds());
  if (volleys_ < confetti_volleys && !shell.preferences().reduced_motion &&
      age_ > 3 * rising_seconds + 0.4F * static_cast<float>(volleys_)) {
    const float side = volleys_++ % 2 == 0 ? -1 : 1;
    for (const Colour colour : {theme::gold, theme::accent, theme::danger, theme::good}) {
      confetti_.emit({area.at(0.5F + side * 0.5F, 0.9F), colour, 22, gfx::Speck::confetti, 1300, 7,
                      3, 420, 2.4F, -gfx::pi / 2 - side * 0.55F, 0.9F});
    }
  }
  confetti_.advance(shell.ui().seconds());
  if (age_ < 4 * rising_seconds || confetti_.size() > 0) {
    shell.ui().animate();
  }
}

void Podium::draw(Shell& shell, const Rect& area, const v1::Party& party) {
  const Rect stage{0, 0, std::clamp(390 * area.w / area.h, 460.0F, 600.0F), 390};
  gfx::Canvas& canvas = shell.canvas();
  const auto clip = canvas.clipped(area);
  const auto view = canvas.transformed(gfx::Transform::fit({stage.w, stage.h}, area));
  celebrate(shell, stage);
  confetti_.draw(canvas);
  std::array<std::vector<const Guest*>, medals.size()> steps;
  for (const Guest* guest : ranked(party)) {
    if (guest->played() > 0 && guest->place() - 1 < steps.size()) {
      steps.at(guest->place() - 1).push_back(guest);
    }
  }
  constexpr std::array columns{1, 0, 2};
  for (std::size_t step = 0; step < steps.size(); ++step) {
    const Rect column = stage.inset(6).column(columns.at(step), 3, 10);
    const float risen =
        ease::out(std::max(0.0F, age_ / rising_seconds - static_cast<float>(2 - step)));
    if (steps.at(step).empty()) {
      canvas.box(Rect(column).cut_bottom(155 - 45 * static_cast<float>(step)), 12,
                 theme::edge.faded(0.5F));
    } else if (risen > 0) {
      draw_step(canvas, column, steps.at(step), risen);
    }
  }
}

}  // namespace orbcade::client::party

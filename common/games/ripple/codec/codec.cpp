// Ripple's states to and from their protobuf messages. Ranges are left to broken().
#include "common/core/error.hpp"
#include "common/games/ripple/rules/rules.hpp"
#include "common/games/ripple/rules/sandbox.hpp"
#include "orbcade/v1/ripple.pb.h"

namespace orbcade::ripple {
namespace {

namespace pb = v1::ripple;

void write(const Click& click, pb::Click& message) {
  message.set_x(click.centre.x);
  message.set_y(click.centre.y);
  message.set_born(number(click.born));
}

void write(const Dot& dot, pb::Dot& message) {
  message.set_x(dot.path.origin.x);
  message.set_y(dot.path.origin.y);
  message.set_vx(dot.path.velocity.x);
  message.set_vy(dot.path.velocity.y);
  if (dot.hit != never) {
    message.set_hit(number(dot.hit));
  }
  message.set_owner(number(dot.owner));
  message.set_depth(dot.depth);
}

void write(const Player& player, pb::Player& message) {
  if (player.click) {
    write(*player.click, *message.mutable_click());
  }
  message.set_caught(player.caught);
  message.set_points(player.points);
  message.set_score(player.score);
  message.set_best_chain(player.best_chain);
  if (player.leaves != never) {
    message.set_leaves(number(player.leaves));
  }
  message.mutable_rounds()->Add(player.rounds.begin(), player.rounds.end());
  player.click_delay.write(*message.mutable_click_delay());
}

template <class Message>
Message parse(std::string_view view) {
  Message message;
  if (!message.ParseFromArray(view.data(), static_cast<int>(view.size()))) {
    throw BadInput("the view is not a Ripple message");
  }
  return message;
}

void read_list(const auto& messages, auto& list, std::string_view what, auto read_one) {
  if (static_cast<std::size_t>(messages.size()) > list.capacity()) {
    throw BadInput("the Ripple view has too many " + std::string(what));
  }
  for (const auto& message : messages) {
    list.push_back(read_one(message));
  }
}

Click read_click(const pb::Click& message) {
  return {{message.x(), message.y()}, Tick{message.born()}};
}

Dot read_dot(const pb::Dot& message) {
  if (message.owner() >= max_seats) {
    throw BadInput("a dot in the Ripple view belongs to no seat");
  }
  return {.path = {{message.x(), message.y()}, {message.vx(), message.vy()}},
          .hit = message.has_hit() ? Tick{message.hit()} : never,
          .owner = seat_at(message.owner()),
          .depth = message.depth()};
}

Player read_player(const pb::Player& message) {
  Player player{.caught = message.caught(),
                .points = message.points(),
                .score = message.score(),
                .best_chain = message.best_chain(),
                .leaves = message.has_leaves() ? Tick{message.leaves()} : never,
                .click_delay = FittedDelay::read(message.click_delay())};
  if (message.has_click()) {
    player.click = read_click(message.click());
  }
  read_list(message.rounds(), player.rounds, "rounds", [](int dots) { return dots; });
  return player;
}

}  // namespace

void encode(const State& state, std::string& view) {
  pb::Field message;
  message.set_tick(number(state.tick));
  message.set_version(state.version);
  message.set_delay(state.delay);
  message.set_rounds(state.rounds);
  message.set_round(state.round);
  message.set_field_dots(state.field_dots);
  message.set_phase(static_cast<pb::Field::Phase>(state.phase));
  message.set_phase_began(number(state.phase_began));
  message.set_fields_laid(state.fields_laid);
  message.set_field_began(number(state.field_began));
  if (state.next_field) {
    message.set_next_field(*state.next_field);
  }
  message.set_last_circle_gone(number(state.last_circle_gone));
  if (state.goal_met != never) {
    message.set_goal_met(number(state.goal_met));
  }
  for (const Player& player : state.seats) {
    write(player, *message.add_seats());
  }
  for (const Dot& dot : state.dots) {
    write(dot, *message.add_dots());
  }
  message.SerializeToString(&view);
}

void decode(std::string_view view, State& state) {
  const auto message = parse<pb::Field>(view);
  if (!pb::Field::Phase_IsValid(message.phase())) {
    throw BadInput("the Ripple view has an unknown phase");
  }
  state.tick = Tick{message.tick()};
  state.version = std::max(message.version(), 1);
  state.delay = message.delay();
  state.rounds = message.rounds();
  state.round = message.round();
  state.field_dots = message.field_dots();
  state.phase = static_cast<Phase>(message.phase());
  state.phase_began = Tick{message.phase_began()};
  state.fields_laid = message.fields_laid();
  state.field_began = Tick{message.field_began()};
  if (message.has_next_field()) {
    state.next_field = message.next_field();
  }
  state.last_circle_gone = Tick{message.last_circle_gone()};
  state.goal_met = message.has_goal_met() ? Tick{message.goal_met()} : never;
  read_list(message.seats(), state.seats, "seats", read_player);
  for (int seat = 0; seat < message.seats_size(); ++seat) {
    if (!message.seats(seat).has_click_delay() && is_versus(state)) {
      state.seats[seat].click_delay = {version_1_click_delay(state.delay)};
    }
  }
  read_list(message.dots(), state.dots, "dots", read_dot);
}

void encode(const Sandbox& sandbox, std::string& view) {
  pb::Sandbox message;
  message.set_tick(number(sandbox.tick));
  message.set_dealt(sandbox.dealt);
  message.set_seed(sandbox.scatter.seed);
  message.set_dots(sandbox.scatter.sliders.dots);
  message.set_size(sandbox.scatter.sliders.size);
  message.set_speed(sandbox.scatter.sliders.speed);
  message.set_began(number(sandbox.scatter.began));
  message.set_head_start(sandbox.scatter.head_start);
  for (const Click& click : sandbox.clicks) {
    write(click, *message.add_clicks());
  }
  message.set_ripples(sandbox.ripples);
  if (sandbox.ends != never) {
    message.set_ends(number(sandbox.ends));
  }
  message.SerializeToString(&view);
}

void decode(std::string_view view, Sandbox& sandbox) {
  const auto message = parse<pb::Sandbox>(view);
  sandbox.tick = Tick{message.tick()};
  sandbox.dealt = message.dealt();
  sandbox.scatter = {.seed = message.seed(),
                     .sliders = {message.dots(), message.size(), message.speed()},
                     .began = Tick{message.began()},
                     .head_start = message.head_start()};
  read_list(message.clicks(), sandbox.clicks, "clicks", read_click);
  sandbox.ripples = message.ripples();
  sandbox.ends = message.has_ends() ? Tick{message.ends()} : never;
}

}  // namespace orbcade::ripple

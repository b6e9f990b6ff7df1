// The one canonical state of a match, and the inputs waiting to be played into it.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "common/replay/replay.hpp"
#include "common/sim/bot_driver.hpp"

namespace orbcade::server {

class Timeline {
 public:
  struct Refused {
    Seat seat{};
    std::string_view reason;
  };

  // What has happened since the last snapshot.
  struct News {
    std::vector<TimedInput> inputs;
    std::vector<Refused> refused;
    std::array<std::optional<Input>, max_seats> gestures;
    bool revealed = false;
  };

  // Goes on from the end of `so_far`, with a bot in each seat whose player has a bot level.
  // With a `script`, its inputs play every seat instead.
  Timeline(Catalogue games, const replay::Replay& so_far, const Jobs& thinker,
           std::shared_ptr<const replay::Replay> script);

  const World& world() const { return *world_; }
  bool plays_itself() const;

  // An input with a `refusal` is queued too, and refused at its place, so that the count of handled
  // inputs stays in order. False if the seat has too many waiting.
  bool enqueue(const TimedInput& timed, Refusal refusal);
  void forget_queue(Seat seat);
  std::uint32_t handled(Seat seat) const { return seats_.at(index(seat)).handled; }
  // The tick by which the earliest waiting input will have been played.
  Tick next_input_played() const;

  // For the server's own inputs, such as a resignation or a drop.
  void apply_now(Seat seat, const Input& input);
  // From then on, play stops at a tick for which a bot is not ready.
  void wait_for_bots() { waits_for_bots_ = true; }
  bool is_waiting_for_bot() const;
  // Stops early if the match ends, or waits for a bot.
  void play_to(Tick tick);

  News& news() { return news_; }
  // What the journal does not have yet. It never holds part of a tick whose rules threw.
  replay::Events take_unjournalled();
  void note_chat(const std::string& name, const std::string& text);

 private:
  struct Waiting {
    Tick tick{};
    Input input;
    Refusal refusal;
  };
  struct SeatInputs {
    std::vector<Waiting> waiting;
    std::uint32_t handled = 0;
    int spent = 0;  // of its burst of inputs
    std::optional<BotDriver> bot;
  };

  void play_tick();
  void play_waiting(Seat seat, SeatInputs& inputs);
  void play_bots();
  void play_script();
  Refusal take(Seat seat, const Input& input);
  void keep_taken();

  Dealer dealer_;
  std::unique_ptr<World> world_;
  std::vector<SeatInputs> seats_;
  std::shared_ptr<const replay::Replay> script_;
  std::size_t next_scripted_ = 0;
  std::vector<TimedInput> taken_;
  News news_;
  replay::Events unjournalled_;
  std::size_t chat_lines_;
  bool waits_for_bots_ = false;
};

}  // namespace orbcade::server

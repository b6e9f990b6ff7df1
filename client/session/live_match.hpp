// A match on a server, as one client sees it: its own seats predicted, the others played back.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "client/session/match_source.hpp"
#include "common/core/clock.hpp"

namespace orbcade::v1 {
class ClientMessage;
class Input;
class Lines;
class MatchEnd;
class MatchStart;
class Snapshot;
}  // namespace orbcade::v1

namespace orbcade::session {

class Prediction;
class Pacer;
class ClientClock;

struct RatingChange {
  double before = 0;
  double after = 0;
};

// Why a match that began as rated moved no rating.
enum class Voided : std::uint8_t { unfinished, unplayed, outage };

// What the player was shown against what the server then confirmed, for a bug report.
struct Correction {
  Tick tick{};  // the first that differed; both worlds are at it
  std::shared_ptr<const World> predicted;
  std::shared_ptr<const World> corrected;
  std::vector<TimedInput> inputs;  // the local seats' recent ones
};

class LiveMatch final : public MatchSource {
 public:
  // Called on each tick of the predicted world, for a bot to play the local seat.
  using Autopilot = std::function<TickInputs(const World&)>;

  // Throws BadInput if this release cannot play the match.
  LiveMatch(Catalogue games, const v1::MatchStart& start);
  ~LiveMatch() override;

  const MatchInfo& info() const override { return info_; }
  const World& predicted() const override;
  const World& confirmed() const override;
  float predicted_fraction() const override;
  float confirmed_fraction() const override;
  std::optional<Input> gesture(Seat seat) const override { return gestures_.at(index(seat)); }
  SeatLine line(Seat seat) const override { return lines_.at(index(seat)); }
  int jumps() const override { return jumps_; }
  Refusal send(Seat seat, const Input& input) override;

  void resign();
  bool has_resigned() const { return has_resigned_; }
  // The server allows it where this computer's players are the only people in the match.
  void pause(bool paused);
  void set_autopilot(Autopilot autopilot) { autopilot_ = std::move(autopilot); }

  bool paused() const;
  // False from a lost connection until the next snapshot.
  bool connected() const { return connected_; }
  // Seconds until play starts or goes on; 0 while it runs or is paused.
  double countdown() const;
  // For a seat whose player has dropped: the seconds that they have left to come back.
  std::optional<double> absence(Seat seat) const;
  // Set once the match is over.
  const std::optional<Result>& result() const { return result_; }
  std::optional<RatingChange> rating_change(Seat seat) const { return ratings_.at(index(seat)); }
  std::optional<Voided> voided() const { return voided_; }

  // Times that a snapshot changed what the player had already been shown of their own seats.
  int corrections() const { return corrections_; }
  const std::optional<Correction>& last_correction() const { return last_correction_; }
  // How often it has had to wait at the last safe tick, and for how long in all.
  int stalls() const { return stalls_; }
  Duration stalled() const { return stalled_; }

  // The rest is for the Session. Those that take a message throw BadInput for a malformed one.
  bool started() const;
  void rejoin(const v1::MatchStart& start);
  void receive(const v1::Snapshot& snapshot, Instant when, Duration round_trip);
  void receive(const v1::Input& gesture);
  void receive(const v1::Lines& lines);
  void receive(const v1::MatchEnd& end);
  void disconnect() { connected_ = false; }
  struct Outgoing {
    std::vector<v1::ClientMessage> messages;
    // They have a move that nothing will follow for a while.
    bool is_urgent = false;
  };
  // Plays up to `now`.
  Outgoing update(Instant now);

 private:
  bool playing() const { return !info_.local_seats.empty() && !result_; }
  // A spectator of boards has nothing to predict.
  bool predicts() const;
  void advance_prediction(double elapsed);
  std::unique_ptr<World> world_of(const v1::Snapshot& snapshot,
                                  std::span<const TimedInput> inputs) const;
  void start_again(std::unique_ptr<World> world);
  void add_inputs(Outgoing& outgoing);

  MatchInfo info_;
  std::unique_ptr<ClientClock> clock_;
  std::unique_ptr<Prediction> prediction_;
  std::unique_ptr<Pacer> pacer_;
  Autopilot autopilot_;

  Instant now_;
  std::uint32_t first_serial_ = 0;
  bool connected_ = false;
  bool has_resigned_ = false;
  Tick safe_tick_{};
  Tick confirmed_{};
  std::optional<bool> pause_request_;
  std::map<Seat, Tick> resigning_;

  std::array<std::optional<Input>, max_seats> gestures_;
  std::array<std::optional<Input>, max_seats> own_gestures_;
  std::array<std::optional<Input>, max_seats> sent_gestures_;
  Instant next_gesture_;
  std::array<std::optional<Instant>, max_seats> forfeit_times_;
  std::array<std::optional<RatingChange>, max_seats> ratings_;
  std::array<SeatLine, max_seats> lines_;
  std::optional<Voided> voided_;
  std::optional<Result> result_;

  int jumps_ = 0;
  int corrections_ = 0;
  std::optional<Correction> last_correction_;
  int stalls_ = 0;
  bool stalling_ = false;
  Duration stalled_{};
};

}  // namespace orbcade::session

// The blobs screen inside the whole client, with no window.
#include "client/games/blobs/scene/motion.hpp"
#include "common/games/blobs/rules/chains/links.hpp"
#include "tests/client/shell/headless.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {
namespace {

using blobs::Phase;

// Keeps a copy of the predicted match as each frame drew it.
class BlobsPlayer : public Headless {
 public:
  void begin(const std::string& mode, int own_seats = 1) {
    client::MatchRequest request = WatchedScene::request(
        {.game = "blobs", .mode = mode}, {},
        [this](const auto& stage) { state = state_of<blobs::State>(stage.source.predicted()); });
    request.own_seats = own_seats;
    app->play(std::move(request));
    run_to(Phase::steering);
  }
  // What is drawn runs a tick ahead, so it waits until the phase has begun for certain.
  void run_to(Phase phase) {
    run_until([&] { return !state.boards.empty() && board().phase == phase && board().age > 1; });
  }
  void drop() {
    frame({tap(Key::down).front()});
    run_to(Phase::landing);
    frame({tap(Key::down).back()});
  }
  const blobs::Board& board(int seat = 0) const { return state.boards[seat]; }

  blobs::State state;
};

TEST_CASE("two at one computer each move their own pair, in the frame of the press") {
  BlobsPlayer game;
  game.app->settings().play.repeat_delay_ticks = 5;
  game.begin("versus", 2);
  // The clock stands still, so no tick passes.
  game.frame(tap(Key::a) + tap(Key::w) + tap(Key::right) + tap(Key::right_shift), game.now);
  CHECK(game.board(0).piece.placement() == blobs::Placement{1, blobs::Facing::right});
  CHECK(game.board(1).piece.placement() == blobs::Placement{3, blobs::Facing::left});
  CHECK(game.board(1).controls.repeat_delay == 5);

  game.frame({tap(Key::s).front()});
  REQUIRE(game.board(0).controls.holds(blobs::Key::down));
  game.frame({{.kind = ui::Event::Kind::focus_lost}});
  game.run_until([&] { return game.board(0).controls.held == 0; });
  CHECK(game.board(0).record.pieces == 0);
}

TEST_CASE("drill's undo works from the key and from the button") {
  BlobsPlayer game;
  game.begin("drill");
  const blobs::Pair first = game.board().piece.pair;
  for (const bool by_key : {true, false}) {
    game.drop();
    by_key ? game.frame(tap(Key::u)) : game.click("Undo");
    game.run_to(Phase::steering);
    CAPTURE(by_key);
    CHECK_FALSE(game.board().field.occupied().any());
    CHECK(game.board().piece.pair == first);
  }
}

TEST_CASE("the first lesson is passed by holding each arrow key to its wall") {
  BlobsPlayer game;
  game.begin("tutorial");
  for (const auto& move : {std::pair{Key::left, 0}, {Key::right, 5}}) {
    game.frame({tap(move.first).front()});
    game.run_until([&] {
      return game.board().phase == Phase::steering && game.board().piece.column == move.second;
    });
    game.run_until([&, shown_at = game.state.tick] { return game.state.tick > shown_at; });
    game.frame({tap(move.first).back()});
    game.drop();
  }
  game.run_until([&] { return game.state.stage == blobs::Stage::result; });
  CHECK(game.state.round_winner == 0);
}

TEST_CASE("blobs fall from where they stood, and are at rest when their phase ends") {
  blobs::Board board{.field = blobs::parse_field(std::array<std::string_view, 5>{
                         "G.....", "R.....", "B.....", "R.....", "YY...."})};
  board.touched = blobs::Bits::at(0, 1) | blobs::Bits::at(0, 3);
  collapse(board.field, board.touched);
  board.phase = Phase::collapsing;
  const auto start = client::blobs::motion_of(board, 0);
  CHECK(start.poses[0][0].lift == 0);
  CHECK(start.poses[0][1].lift == 1);
  CHECK(start.poses[0][2].lift == 2);
  CHECK(client::blobs::joins_at(board.field, 0, 0, start.still) == client::blobs::join::right);
  const auto end = client::blobs::motion_of(board, blobs::collapse_ticks(2));
  CHECK(end.poses[0][2].lift == Approx(0).margin(1e-4));
  CHECK(end.still == blobs::all_cells);
}

}  // namespace
}  // namespace orbcade::testing

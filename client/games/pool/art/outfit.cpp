#include "client/games/pool/art/outfit.hpp"

#include "client/games/pool/art/ball_art.hpp"
#include "client/games/pool/art/table_art.hpp"

namespace orbcade::client::pool {
namespace {

constexpr std::string_view cloth_key = "pool.cloth";
constexpr std::string_view cue_key = "pool.cue";
constexpr std::string_view balls_key = "pool.balls";

constexpr std::array ball_sets{Prize{"Classic"}, Prize{"Marble", {}, 2},
                               Prize{"Pearl", "pool.combination"}, Prize{"Neon", {}, 5}};

template <class Things>
std::vector<Prize> prizes_in(const Things& things) {
  std::vector<Prize> prizes(things.size());
  std::ranges::transform(things, prizes.begin(), &Things::value_type::prize);
  return prizes;
}

void show_cloth(gfx::Canvas& canvas, int cloth) {
  const Cloth& shown = cloths.at(cloth);
  canvas.box({-96, -58, 192, 116}, 14, {shown.wood.lighter(0.1F), shown.wood.darker(0.2F)});
  canvas.box({-84, -46, 168, 92}, 4, {shown.colour.lighter(0.08F), shown.colour.darker(0.15F)});
  for (const float x : {-82.0F, 0.0F, 82.0F}) {
    canvas.circle({x, -45}, 8, gfx::theme::night);
    canvas.circle({x, 45}, 8, gfx::theme::night);
  }
}

void show_cue(gfx::Canvas& canvas, int cue) {
  const gfx::Sprite sprite = cue_sprite(canvas, cue, false);
  canvas.draw(sprite, Rect::around({}, {215, 20}), gfx::white, 0.5F);
}

void show_balls(gfx::Canvas& canvas, int set) {
  const auto view = canvas.transformed({29 / ball_size, {}});
  std::vector<BallLook> looks;
  for (float x = -2.15F; const int ball : {3, 10, 1}) {
    looks.push_back({ball, {x * ball_size, 0}, as_racked(ball)});
    x += 2.15F;
  }
  draw_balls(canvas, looks, static_cast<Finish>(set));
}

}  // namespace

Outfit outfit_of(const Progress& progress) {
  return {chosen_prize(progress, cloth_key, cloths.size()),
          chosen_prize(progress, cue_key, cue_woods.size()),
          static_cast<Finish>(chosen_prize(progress, balls_key, ball_sets.size()))};
}

std::vector<Wardrobe> wardrobes() {
  return {{std::string(cloth_key), "Cloth", prizes_in(cloths), show_cloth},
          {std::string(cue_key), "Cue", prizes_in(cue_woods), show_cue},
          {std::string(balls_key), "Ball set", {ball_sets.begin(), ball_sets.end()}, show_balls}};
}

}  // namespace orbcade::client::pool

// Pictures of a game's scene while bots play it, for whoever is working on its look.
#include <set>

#include "tests/client/shell/bot_scene.hpp"

namespace orbcade::client {
namespace {

constexpr std::string_view usage = R"(usage: xvfb-run -a scene_shot GAME[:MODE] PREFIX WORD...
Writes PREFIX-TICK.png. Each word is a tick, or one of: card, player, shapes, width=N, height=N,
seats=N, seed=N, bot=LEVEL, SETTING=N.
)";

struct Order {
  Setup setup;
  std::set<int> ticks;
  std::map<std::string, int, std::less<>> options{{"width", 1280}, {"height", 720}, {"seats", 0},
                                                  {"seed", 1},     {"bot", 3},      {"card", 0},
                                                  {"player", 0},   {"shapes", 0}};
};

Order read_order(const std::string& game, std::span<char*> words) {
  Order order;
  const std::size_t colon = game.find(':');
  order.setup.game = game.substr(0, colon);
  order.setup.mode = colon == std::string::npos ? "" : game.substr(colon + 1);
  for (const std::string word : words) {
    const std::size_t equals = word.find('=');
    const std::string key = word.substr(0, equals);
    const int value = equals == std::string::npos ? 1 : std::stoi(word.substr(equals + 1));
    if (order.options.contains(key)) {
      order.options[key] = value;
    } else if (equals != std::string::npos) {
      order.setup.settings[key] = value;
    } else {
      order.ticks.insert(std::stoi(word));
    }
  }
  order.setup.seats = order.options["seats"];
  return order;
}

void shoot(Order order, std::string_view prefix) {
  auto& option = order.options;
  testing::BotScene scene(order.setup,
                          {option["width"], option["height"], option["seed"], option["bot"],
                           option["card"] != 0, option["player"] != 0, option["shapes"] != 0});
  for (const int tick : order.ticks) {
    const std::string file = fmt::format("{}-{}.png", prefix, tick);
    save_picture(scene.picture_at(tick), file);
    fmt::print("{}\n", file);
  }
}

}  // namespace
}  // namespace orbcade::client

int main(int count, char** words) {
  if (count < 4) {
    fmt::print(stderr, "{}", orbcade::client::usage);
    return 2;
  }
  try {
    orbcade::client::shoot(orbcade::client::read_order(words[1], {words + 3, words + count}),
                           words[2]);
  } catch (const std::exception& error) {
    fmt::print(stderr, "scene_shot: {}\n", error.what());
    return 2;
  }
}

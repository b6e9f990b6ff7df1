// Pictures of a game's scene while bots play it, for whoever is working on its look.
#include <set>

#include "client/games/catalogue/entries.hpp"
#include "client/games/selfplay_source.hpp"
#include "client/gfx/renderer.hpp"
#include "common/games/catalogue/catalogue.hpp"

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
  const GameEntry& entry = find_entry(order.setup.game);
  SelfplaySource source(catalogue(), order.setup, option["seed"], option["bot"]);
  std::vector<Binding> bindings;
  if (option["player"] != 0) {
    source.pose_as_player();
    for (const ActionSpec& action : entry.actions) {
      bindings.push_back(action.standard);
    }
  }
  const std::unique_ptr<Scene> scene = entry.make_scene(source.info());
  gfx::Offscreen screen(option["width"], option["height"]);
  audio::Audio silence;
  ui::Ui ui(screen.begin(), silence);
  ui.accent = entry.mood.light;
  const Preferences preferences{.colour_shapes = option["shapes"] != 0};
  const Progress progress;
  const gfx::Rect area{0, 0, option["width"], option["height"]};
  constexpr float seconds = 1.0F / ticks_per_second;
  for (int tick = 0; !order.ticks.empty() && tick <= *order.ticks.rbegin(); ++tick) {
    gfx::Canvas& canvas = screen.begin();
    ui.begin({}, seconds);
    draw_backdrop(canvas, area, entry.mood, 0);
    scene->draw({source, canvas, ui, silence, preferences, progress, area, seconds,
                 option["card"] != 0 ? Showing::card : Showing::full, bindings});
    ui.end();
    if (order.ticks.contains(tick)) {
      const std::string file = fmt::format("{}-{}.png", prefix, tick);
      screen.finish().save(file);
      fmt::print("{}: {} draw calls\n", file, canvas.draw_calls());
    }
    source.step();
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

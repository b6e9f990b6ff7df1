// A game's scene, drawn off screen while bots play it.
#pragma once

#include "client/games/catalogue/entries.hpp"
#include "client/games/selfplay_source.hpp"
#include "client/platform/desktop/offscreen.hpp"
#include "common/games/catalogue/catalogue.hpp"

namespace orbcade::testing {

class BotScene {
 public:
  struct Options {
    int width = 1280;
    int height = 720;
    int seed = 1;
    int bot_level = 3;
    bool as_card = false;
    bool as_player = false;
    bool colour_shapes = false;
    gfx::Dialect dialect = gfx::Dialect::desktop;
  };

  BotScene(const Setup& setup, const Options& options)
      : options_(options),
        entry_(client::find_entry(setup.game)),
        source_(catalogue(), setup, options.seed, options.bot_level),
        screen_(options.width, options.height, options.dialect) {
    if (options.as_player) {
      source_.pose_as_player();
      for (const client::ActionSpec& action : entry_.actions) {
        bindings_.push_back(action.standard);
      }
    }
    scene_ = entry_.make_scene(source_.info());
    ui_.accent = entry_.mood().light;
  }

  // Ticks must not go back.
  gfx::Picture picture_at(int tick) {
    for (; tick_ < tick; ++tick_) {
      draw(1.0F / ticks_per_second);
      source_.step();
    }
    while (draw(0).is_painting()) {
    }
    return screen_.finish();
  }

 private:
  gfx::Canvas& draw(float seconds) {
    const gfx::Rect area{0, 0, options_.width, options_.height};
    gfx::Canvas& canvas = screen_.begin();
    ui_.begin({}, seconds);
    draw_backdrop(canvas, area, entry_.mood(), 0);
    scene_->draw({source_, canvas, ui_, silence_, preferences_, progress_, area, seconds,
                  options_.as_card ? client::Showing::card : client::Showing::full, bindings_});
    ui_.end();
    return canvas;
  }

  Options options_;
  const client::GameEntry& entry_;
  client::SelfplaySource source_;
  gfx::Offscreen screen_;
  audio::Audio silence_;
  ui::Ui ui_{screen_.begin(), silence_};
  client::Preferences preferences_{.colour_shapes = options_.colour_shapes};
  client::Progress progress_;
  std::vector<client::Binding> bindings_;
  std::unique_ptr<client::Scene> scene_;
  int tick_ = 0;
};

}  // namespace orbcade::testing

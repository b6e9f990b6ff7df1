#include "client/games/bubbles/entry.hpp"

#include "client/games/bubbles/art/pictures.hpp"
#include "client/games/bubbles/art/venues.hpp"
#include "client/games/bubbles/career.hpp"
#include "client/games/bubbles/editor/editor.hpp"
#include "client/games/bubbles/menus/picker.hpp"
#include "client/games/bubbles/menus/puzzle.hpp"
#include "client/games/bubbles/scene/aiming.hpp"
#include "client/games/bubbles/scene/scene.hpp"
#include "common/core/error.hpp"
#include "common/games/bubbles/levels/campaign.hpp"
#include "common/os/files.hpp"
#include "common/os/paths.hpp"

namespace orbcade::client::bubbles {
namespace {

constexpr std::size_t max_own_choices = 500;

constexpr std::array bubble_tips{
    Tip{"Aim and fire",
        "Point with the mouse and release the button to fire. Shots bank off the walls, and the "
        "right button swaps your next two bubbles.",
        picture_bank,
        "Drag on the board to aim, and let go to fire; or slide sideways below the line, where "
        "your finger hides nothing. Tap the launcher to swap."},
    Tip{"Three of a colour pop",
        "Whatever hung from them falls, scores more, and in versus rises on your rivals' boards.",
        picture_three},
    Tip{"Mind the line",
        "The ceiling keeps coming down. Clear the board to win; a bubble over the red line loses.",
        picture_line},
    Tip{"Special bubbles",
        "A bomb clears its neighbours, a rainbow matches any colour, and a stone can only be "
        "dropped.",
        picture_specials},
};

constexpr std::array<std::string_view, 2> picked_settings{"level", "seed"};
constexpr std::array bubble_extras{
    Extra{
        .mode = "puzzle", .title = "Levels", .open = open_picker, .own_settings = picked_settings},
    Extra{.title = "Level editor", .open = open_editor},
};

std::vector<LevelChoice> versus_levels(Shell& shell, std::string_view mode) {
  if (mode != "versus" && mode != "teams") {
    return {};
  }
  std::vector<LevelChoice> choices{{std::string(ui::tr("Random")), ""}};
  for (const LoadedLevelFile& file : load_level_folder(shell.folder())) {
    for (std::size_t position = 0; position < file.levels.size(); ++position) {
      const rules::Level& level = file.levels[position];
      const std::string numbered =
          fmt::format("{} {}", file.path.stem().string(), file.numbers[position]);
      if (rules::is_playable(level.board) && choices.size() <= max_own_choices) {
        choices.push_back({level.name.empty() ? numbered : level.name, write_level(level)});
      }
    }
  }
  for (const rules::Level& level : rules::shipped_levels()) {
    choices.push_back({level.name, write_level(level)});
  }
  return choices;
}

bool holds_levels(const std::filesystem::path& path) {
  const LoadedLevelFile file = load_level_file(path);
  return !file.levels.empty() || !file.left_out.empty();
}

void open_level_file(Shell& shell, const std::filesystem::path& path) {
  LoadedLevelFile file = load_level_file(path);
  const std::string problem = file.error.empty() ? file.warning : file.trouble();
  const auto first = std::ranges::find_if(file.levels, rules::is_playable, &rules::Level::board);
  if (first == file.levels.end()) {
    throw BadInput(problem);
  }
  if (!problem.empty()) {
    shell.log(problem);
    shell.toast(problem);
  }
  // With no folder to put it in, this is how a file comes to be listed and edited.
  const std::filesystem::path kept = levels_folder(shell.folder()) / path.filename();
  if (!shell.platform().abilities().reach_folder && load_level_file(kept).text != file.text) {
    if (exists(kept)) {
      keep_copy(kept);
    }
    write_file_atomically(kept, file.text);
  }
  play_own_level(shell, {}, std::make_shared<std::vector<rules::Level>>(first, file.levels.end()),
                 0);
}

constexpr std::array mode_pictures{
    ModePicture{"versus", picture_three},
    ModePicture{"teams", picture_bank, gfx::Icon::people},
    ModePicture{"endless", picture_line, gfx::Icon::flag},
    ModePicture{"puzzle", picture_puzzle, gfx::Icon::star},
    ModePicture{"Level editor", picture_specials, gfx::Icon::plus},
};

bool is_out(const World& world, Seat seat) {
  const auto& state = state_of<rules::State>(world);
  return state.stage == rules::Stage::playing &&
         state.players[index(seat)].phase == rules::Phase::out;
}

}  // namespace

const GameEntry& entry() {
  static const GameEntry bubble_entry{.game = "bubbles",
                                      .venues = venues(),
                                      .make_scene = make_scene,
                                      .actions = action_specs(),
                                      .tips = bubble_tips,
                                      .extras = bubble_extras,
                                      .card_mode = "versus",
                                      .card_bot_level = 3,
                                      .end_solo = end_solo,
                                      .levels = versus_levels,
                                      .file_extension = ".lvl",
                                      .knows_file = holds_levels,
                                      .open_file = open_level_file,
                                      .draw_emblem = draw_emblem,
                                      .draw_poster = draw_poster,
                                      .is_out = is_out,
                                      .mode_pictures = mode_pictures,
                                      .career = career()};
  return bubble_entry;
}

}  // namespace orbcade::client::bubbles

#include "client/profile/settings.hpp"

#include <algorithm>

namespace orbcade::client {
namespace {

std::string binding_id(std::string_view game, std::string_view action) {
  return fmt::format("{}.{}", game, action);
}

// If every one is taken, the menu shares Start.
ui::Key free_button(const std::vector<Binding>& bindings) {
  for (ui::Key key = ui::Key::pad_r3; key >= ui::Key::pad_a; key = key_after(key, -1)) {
    if (std::ranges::count(bindings, key, &Binding::pad) == 0) {
      return key;
    }
  }
  return ui::Key::pad_start;
}

}  // namespace

ui::Key& slot_of(Binding& binding, int slot) {
  return slot == 4 ? binding.pad : (slot < 2 ? binding.alone : binding.shared).at(slot % 2);
}

std::vector<ActionSpec> with_shell_actions(std::span<const ActionSpec> actions) {
  std::vector<ActionSpec> all(actions.begin(), actions.end());
  all.insert(all.end(), {menu_action, browse_action});
  return all;
}

Binding Settings::binding(std::string_view game, const ActionSpec& action) const {
  const auto own = keys.find(binding_id(game, action.id));
  return own == keys.end() ? action.standard : own->second;
}

std::vector<Binding> Settings::bindings(std::string_view game,
                                        std::span<const ActionSpec> actions) const {
  std::vector<Binding> result;
  for (const ActionSpec& action : actions) {
    result.push_back(binding(game, action));
  }
  return result;
}

void Settings::rebind(std::string_view game, std::span<const ActionSpec> actions,
                      std::size_t action, int slot, ui::Key key) {
  std::vector<Binding> all = bindings(game, actions);
  const ui::Key old = slot_of(all.at(action), slot);
  for (std::size_t other = 0; other < all.size(); ++other) {
    for (int rival = 0; rival < binding_slots; ++rival) {
      ui::Key& held = slot_of(all[other], rival);
      if (other == action && rival == slot) {
        held = key;
      } else if (rival / 2 == slot / 2 && held == key && key != ui::Key::none) {
        held = old;
      }
    }
  }
  for (std::size_t other = 0; other < all.size(); ++other) {
    if (actions[other].id == menu_action.id && all[other].pad == ui::Key::none) {
      all[other].pad = free_button(all);
    }
    const std::string id = binding_id(game, actions[other].id);
    keys.erase(id);
    if (all[other] != actions[other].standard) {
      keys[id] = all[other];
    }
  }
}

void Settings::reset_keys(std::string_view game) {
  const std::string prefix = binding_id(game, "");
  std::erase_if(keys, [&prefix](const auto& entry) { return entry.first.starts_with(prefix); });
}

}  // namespace orbcade::client

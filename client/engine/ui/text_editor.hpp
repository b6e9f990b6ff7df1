// The editing of one line of text: caret, selection, clipboard, and a letter picker for gamepads.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "client/engine/ui/event.hpp"

namespace orbcade::ui {

struct Clipboard {
  std::function<std::string()> read = [] { return std::string(); };
  std::function<void(std::string_view)> write = [](std::string_view) {};
};

inline constexpr std::string_view picker_letters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.:-_/# ";

class TextEditor {
 public:
  TextEditor() = default;
  TextEditor(int max_characters, const Clipboard& clipboard)
      : max_characters_(max_characters), clipboard_(&clipboard) {}

  // True if Enter was pressed.
  bool edit(std::string& text, std::span<const Event> events);

  // The selection runs between these two bytes.
  std::size_t caret = 0;
  std::size_t anchor = 0;
  bool picking = false;  // the gamepad's letter picker is open
  int pick = 0;

 private:
  void insert(std::string& text, std::string_view added);
  void edit_key(const Event& event, std::string& text);
  void pick_letter(Key key, std::string& text);

  int max_characters_ = 0;
  const Clipboard* clipboard_ = nullptr;
};

}  // namespace orbcade::ui

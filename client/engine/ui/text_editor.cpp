#include "client/engine/ui/text_editor.hpp"

#include <algorithm>

#include "client/engine/text/utf8.hpp"

namespace orbcade::ui {
namespace {

bool is_control(char32_t character) {
  return character < U' ' || (character >= 0x7f && character < 0xa0) || character == U'\uFEFF' ||
         character == U'\uFFFD';
}

std::size_t caret_step(std::string_view text, std::size_t from, bool forward, bool by_word) {
  do {
    from = forward ? gfx::next_character(text, from) : gfx::previous_character(text, from);
  } while (by_word && from > 0 && from < text.size() &&
           (text[from - 1] != ' ' || text[from] == ' '));
  return from;
}

}  // namespace

void TextEditor::insert(std::string& text, std::string_view added) {
  const auto [from, to] = std::minmax({caret, anchor});
  text.erase(from, to - from);
  caret = from;
  for (int room = max_characters_ - gfx::count_characters(text); room > 0 && !added.empty();) {
    const char32_t character = gfx::take_character(added);
    if (!is_control(character)) {
      const std::string bytes = gfx::to_utf8(character);
      text.insert(caret, bytes);
      caret += bytes.size();
      --room;
    }
  }
  anchor = caret;
}

void TextEditor::edit_key(const Event& event, std::string& text) {
  const auto [from, to] = std::minmax({caret, anchor});
  const auto move_caret = [&](std::size_t position) {
    caret = position;
    anchor = event.shift ? anchor : position;
  };
  const Key key = event.shortcut();
  if (key == Key::left || key == Key::right) {
    const bool forward = key == Key::right;
    move_caret(from != to && !event.shift ? (forward ? to : from)
                                          : caret_step(text, caret, forward, event.control));
  } else if (key == Key::home || key == Key::end) {
    move_caret(key == Key::home ? 0 : text.size());
  } else if (key == Key::backspace || key == Key::del) {
    if (from == to) {
      anchor = caret_step(text, from, key == Key::del, event.control);
    }
    insert(text, {});
  } else if ((event.control && key == Key::v) || (event.shift && key == Key::insert)) {
    insert(text, clipboard_->read());
  } else if (event.control && key == Key::a) {
    anchor = 0;
    caret = text.size();
  } else if (event.control && (key == Key::c || key == Key::x) && from != to) {
    clipboard_->write(std::string_view(text).substr(from, to - from));
    if (key == Key::x) {
      insert(text, {});
    }
  }
}

void TextEditor::pick_letter(Key key, std::string& text) {
  constexpr int count = picker_letters.size();
  const int move = (key == Key::pad_right) - (key == Key::pad_left) +
                   13 * ((key == Key::pad_down) - (key == Key::pad_up));
  pick = (pick + move + count) % count;
  if (key == Key::pad_a) {
    insert(text, picker_letters.substr(pick, 1));
  } else if (key == Key::pad_x) {
    edit_key({.key = Key::backspace}, text);
  } else if (key == Key::pad_y) {
    insert(text, clipboard_->read());
  } else if (key == Key::pad_b || key == Key::pad_start) {
    picking = false;
  }
}

bool TextEditor::edit(std::string& text, std::span<const Event> events) {
  bool entered = false;
  for (const Event& event : events) {
    if (event.kind == Event::Kind::text && !is_control(event.character)) {
      insert(text, gfx::to_utf8(event.character));
    } else if (event.kind != Event::Kind::key_down) {
      continue;
    } else if (!is_pad(event.key)) {
      picking = false;
      entered |= event.key == Key::enter && !event.repeat;
      edit_key(event, text);
    } else if (picking) {
      pick_letter(event.key, text);
    } else {
      picking = event.key == Key::pad_a;
    }
  }
  return entered;
}

}  // namespace orbcade::ui

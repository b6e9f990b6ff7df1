#include "client/games/saved_positions.hpp"

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/os/files.hpp"

namespace orbcade::client {

using gfx::Rect;

SavedPositions::SavedPositions(Shell& shell, std::string_view game)
    : shell_(shell), game_(game), file_(shell.folder() / "positions" / (game_ + ".txt")) {
  report_failure([this] { load(); });
}

void SavedPositions::report_failure(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::runtime_error& error) {
    shell_.toast(ui::tr_message(message_of(error)).value_or(error.what()));
  }
}

void SavedPositions::load() {
  const std::string text =
      exists(file_) ? to_utf8_text(read_file(file_, most * max_level_bytes)) : "";
  texts_.clear();
  for (std::string_view rest = text; !rest.empty();) {
    if (const std::string_view line = trimmed(take_line(rest)); !line.empty()) {
      texts_.emplace_back(line);
    }
  }
}

// It reads the file again first, so that one that cannot be read is not written over.
void SavedPositions::change(const std::function<void(std::vector<std::string>&)>& edit) {
  report_failure([&] {
    load();
    std::vector<std::string> changed = texts_;
    edit(changed);
    std::string text;
    for (const std::string& line : changed) {
      text += line + "\n";
    }
    write_file_atomically(file_, text);
    texts_ = changed;
  });
}

void SavedPositions::replace_screen(const std::string& text, Open open) {
  shell_.pop();
  shell_.later([&shell = shell_, text, open] { open(shell, text); });
}

bool SavedPositions::buttons(Rect& area, const std::string& current, Open open,
                             ReadLink read_link) {
  ui::Ui& ui = shell_.ui();
  // A page opens a link by going to it.
  const int count = shell_.platform().abilities().choose_server ? 3 : 2;
  const Rect row = area.cut_top(46, 12);
  if (ui.button("Save", row.column(0, count, 8),
                {.enabled = std::ranges::count(texts_, current) == 0})) {
    change([&current](std::vector<std::string>& texts) {
      if (texts.size() >= most) {
        throw BadInput("at most {} positions can be saved; remove one first", most);
      }
      texts.insert(texts.begin(), current);
    });
  }
  if (ui.button("Copy link", row.column(1, count, 8))) {
    const std::string link = shell_.link_to({game_, current});
    ui.clipboard.write(link);
    shell_.log("link " + link);
    shell_.toast(std::string(ui::tr("The link is on the clipboard.")));
  }
  if (count < 3 || !ui.button("Paste link", row.column(2, count, 8))) {
    return false;
  }
  if (read_link != nullptr) {
    std::string text;
    report_failure([&] { text = read_link(ui.clipboard.read()); });
    if (!text.empty()) {
      replace_screen(text, open);
    }
    return !text.empty();
  }
  const std::optional<protocol::Position> pasted = protocol::position_in(ui.clipboard.read());
  if (!pasted || pasted->game != game_) {
    shell_.toast(std::string(ui::tr("The clipboard has no link to a position of this game.")));
    return false;
  }
  replace_screen(pasted->text, open);
  return true;
}

bool SavedPositions::list(const Rect& area, float shape, Picture picture, Open open) {
  ui::Ui& ui = shell_.ui();
  gfx::Canvas& canvas = ui.canvas();
  if (texts_.empty()) {
    canvas.text(ui::tr("The positions that you save show here."), area.centre(),
                {15, gfx::theme::muted, gfx::Weight::regular, gfx::Align::centre, area.w});
  }
  const int across = std::max(1, static_cast<int>(area.w / (shape < 1   ? 210
                                                            : shape < 2 ? 140
                                                                        : 108)));
  const float pitch = (area.w / static_cast<float>(across) - ui::fingertip - 16) * shape + 10;
  const int rows = (static_cast<int>(texts_.size()) + across - 1) / across;
  std::string chosen;
  std::string removed;
  ui.scroll("positions", area, pitch * static_cast<float>(rows), [&](Rect inside) {
    Rect row;
    for (int place = 0; place < std::ssize(texts_); ++place) {
      row = place % across == 0 ? inside.cut_top(pitch - 10, 10) : row;
      if (row.overlap(area).h <= 0) {
        continue;
      }
      Rect cell = row.column(place % across, across, 8);
      const Rect cross = cell.cut_right(ui::fingertip, 2).cut_top(ui::fingertip);
      const ui::Touch touch = ui.touch(fmt::format("Open##position {}", place), cell);
      chosen = touch.clicked ? texts_[place] : chosen;
      if (ui.button(fmt::format("Remove##position {}", place), cross,
                    {ui::Look::quiet, gfx::Icon::close})) {
        removed = texts_[place];
      }
      try {
        picture(canvas, texts_[place], cell.inset(2 - 2 * touch.warmth));
      } catch (const BadInput& fault) {
        canvas.paragraph(fault.what(), cell, {13, gfx::theme::muted});
      }
      ui.focus_ring(touch, cell, 8);
    }
  });
  if (!removed.empty()) {
    change([&removed](std::vector<std::string>& texts) { std::erase(texts, removed); });
  }
  if (!chosen.empty()) {
    replace_screen(chosen, open);
  }
  return !chosen.empty();
}

}  // namespace orbcade::client

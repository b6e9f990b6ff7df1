// What the window tests read in the log: where the widgets are, and that a frame has been shown.
#pragma once

#include <string>

#include "client/engine/ui/ui.hpp"

namespace orbcade::client {

class WidgetTrace {
 public:
  // The next frame shown is logged, with the count of these calls.
  void ask_for_frame() { ++frames_asked_; }
  // No widget is listed until the screen has `arrived` and nothing slides.
  void note_frame_shown(const ui::Ui& ui, bool arrived);
  void forget_widgets() { list(""); }

 private:
  void list(const std::string& widgets);

  std::string listed_;
  int frames_asked_ = 0;
  int frames_answered_ = 0;
};

}  // namespace orbcade::client

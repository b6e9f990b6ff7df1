#include "client/app/widget_trace.hpp"

#include <fmt/format.h>

#include <utility>

#include "client/reports/log.hpp"

namespace orbcade::client {

void WidgetTrace::list(const std::string& widgets) {
  if (std::exchange(listed_, widgets) != widgets) {
    write_log("widgets" + widgets);
  }
}

void WidgetTrace::note_frame_shown(const ui::Ui& ui, bool arrived) {
  std::string widgets;
  for (const ui::Placed& widget : ui.placed()) {
    if (arrived && !ui.settling() && widget.clip.contains(widget.pixels.centre())) {
      widgets += fmt::format("\t{}@{:.0f},{:.0f},{:.0f},{:.0f}", widget.label, widget.pixels.x,
                             widget.pixels.y, widget.pixels.w, widget.pixels.h);
    }
  }
  list(widgets);
  if (std::exchange(frames_answered_, frames_asked_) != frames_asked_) {
    write_log(fmt::format("frame shown {}.", frames_asked_));
  }
}

}  // namespace orbcade::client

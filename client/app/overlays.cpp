#include "client/app/overlays.hpp"

#include "client/screens/parts.hpp"
#include "client/session/live_match.hpp"

namespace orbcade::client {
namespace {

constexpr float toast_seconds = 4.5F;
constexpr float toast_fade_seconds = 0.25F;
constexpr std::size_t max_toasts = 3;

}  // namespace

float Toasts::Toast::presence(Instant now) const {
  const auto age = static_cast<float>(to_seconds(now - since));
  return ease::unit(std::min(age, toast_seconds - age) / toast_fade_seconds);
}

void Toasts::add(std::string message, Instant now) {
  std::erase_if(shown_, [&message](const Toast& toast) { return toast.message == message; });
  if (shown_.size() == max_toasts) {
    shown_.pop_back();
  }
  shown_.push_front({std::move(message), now});
}

bool Toasts::moving(Instant now) const {
  return std::ranges::any_of(shown_, [now](const Toast& toast) { return toast.presence(now) < 1; });
}

void Toasts::draw(ui::Ui& ui, Rect area, Instant now) {
  std::erase_if(
      shown_, [now](const Toast& toast) { return to_seconds(now - toast.since) > toast_seconds; });
  gfx::Canvas& canvas = ui.canvas();
  float bottom = area.y + 16;
  for (const Toast& toast : shown_) {
    const TextStyle style{.size = 17, .align = Align::centre};
    const float width = std::min(canvas.text_width(toast.message, style) + 2, area.w * 0.7F);
    const float height = canvas.paragraph_height(toast.message, width, style) + 22;
    const float presence = ease::out(toast.presence(now));
    bottom += (height + 10) * presence;
    const Rect plate{area.centre().x - width / 2 - 35, bottom - height, width + 70, height};
    const auto fade = canvas.faded(presence);
    draw_plate(canvas, plate, theme::raised);
    canvas.outline(plate, 14, 1.5F, ui.accent.faded(0.6F));
    draw_icon(canvas, Icon::info, plate.at(0, 0.5F) + Vec2{25, 0}, 22, ui.accent);
    canvas.paragraph(toast.message, plate.inset(34, 11).moved({13, 0}), style);
  }
}

void FrameOverlay::record(float interval, float work) {
  intervals_[next_] = interval;
  next_ = (next_ + 1) % intervals_.size();
  interval_ = gfx::mix(interval_, std::min(interval, 0.25F), 0.1F);
  work_ = gfx::mix(work_, work, 0.1F);
}

void FrameOverlay::draw(ui::Ui& ui, const session::LiveMatch* match, Duration round_trip) const {
  gfx::Canvas& canvas = ui.canvas();
  ui.animate();
  const std::array<std::pair<std::string_view, std::string>, 5> rows{
      {{tr("Frame time"), fmt::format("{:.1f} ms", interval_ * 1000)},
       {tr("CPU time"), fmt::format("{:.2f} ms", work_ * 1000)},
       {tr("Draw calls"), std::to_string(canvas.draw_calls())},
       {tr("Ping"), match != nullptr ? fmt::format("{} ms", to_milliseconds(round_trip)) : "–"},
       {tr("Corrections"), match != nullptr ? std::to_string(match->corrections()) : "–"}}};
  Rect area{10, 10, 204, 150};
  canvas.box(area, 10, theme::night.faded(0.94F));
  area = area.inset(12, 10);
  for (const auto& [label, value] : rows) {
    const Rect line = area.cut_top(19);
    canvas.text(label, line.at(0, 0.5F), {13, theme::muted});
    canvas.text(value, line.at(1, 0.5F), {.size = 13, .align = Align::right, .tabular = true});
  }
  for (std::size_t bar = 0; bar < intervals_.size(); ++bar) {
    const float interval = intervals_[(next_ + bar) % intervals_.size()];
    const float height = std::min(area.h - 4, interval * 600);
    canvas.box({area.x + 2 * static_cast<float>(bar), area.bottom() - height, 1.5F, height}, 0,
               interval > 1.5F * interval_ ? theme::danger : theme::good);
  }
}

}  // namespace orbcade::client

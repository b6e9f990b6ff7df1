// The Ui's behaviour: reading events, focus, scrolling and modals. widgets.cpp has the looks.
#include "client/engine/ui/ui.hpp"

#include <utf8proc.h>

#include <limits>

#include "client/engine/audio/cues.hpp"
#include "client/engine/effects/easing.hpp"
#include "client/engine/text/utf8.hpp"
#include "common/core/fields.hpp"

namespace orbcade::ui {
namespace {

constexpr float wheel_notch = 64;
constexpr std::size_t max_motions = 4096;
constexpr std::uint64_t modal_motion = 1;
constexpr float modal_margin = 32;
constexpr float compact_modal_margin = 16;
constexpr float compact_modal_gap = 8;
// A list that is let go moves on as far as it would in this time.
constexpr float fling_seconds = 0.3F;

unsigned button_bit(Button button) {
  return 1U << static_cast<unsigned>(button);
}

Vec2 direction_of(Key key) {
  const auto either = [key](Key first, Key second) {
    return key == first || key == second ? 1 : 0;
  };
  return {either(Key::right, Key::pad_right) - either(Key::left, Key::pad_left),
          either(Key::down, Key::pad_down) - either(Key::up, Key::pad_up)};
}

float gap_between(float from, float from_end, float to, float to_end) {
  return std::max({0.0F, to - from_end, from - to_end});
}

}  // namespace

void Ui::begin(std::span<const Event> events, float seconds, float unit, Form form) {
  events_ = events;
  seconds_ = seconds;
  unit_ = unit;
  form_ = form;
  time_ += seconds;
  animating_ = !events.empty();
  enabled = true;
  press_at_ = release_at_ = std::nullopt;
  settling_ = activate_ = cancel_ = focus_moved_ = modal_shown_ = editing_.seen = false;
  wheel_ = 0;
  step_ = 0;
  typing_.reset();
  rumbles.clear();
  for (const Event& event : events) {
    if (event.finger > 1) {
      continue;
    }
    switch (event.kind) {
      case Event::Kind::pointer_down:
        buttons_ |= button_bit(event.button);
        press_at_ = event.button == Button::left ? event.at : press_at_;
        focus_shown_ = gamepad_in_use_ = false;
        touch_in_use_ = event.finger != 0;
        pointer_ = last_press_ = event.at;
        pressed_list_ = 0;
        break;
      case Event::Kind::pointer_up:
        buttons_ &= ~button_bit(event.button);
        release_at_ = event.button == Button::left ? event.at : release_at_;
        pointer_ = event.at;
        break;
      case Event::Kind::pointer_move:
      case Event::Kind::wheel:
        wheel_ += event.wheel;
        pointer_ = event.at;
        break;
      case Event::Kind::key_down:
        gamepad_in_use_ = is_pad(event.key);
        read_key(event);
        break;
      case Event::Kind::focus_lost:
        buttons_ = 0;
        break;
      default:
        break;
    }
  }
}

void Ui::read_key(const Event& event) {
  pad_make_ = is_pad(event.key) ? event.make : pad_make_;
  if ((!navigation && !modal_was_open_) || editing_.picking) {
    return;
  }
  const Vec2 direction = direction_of(event.key);
  const Placed* focused = find_placed(focus_);
  if (event.key == Key::tab) {
    cycle_focus(event.shift ? -1 : 1);
  } else if (direction.x != 0 && focused != nullptr && focused->sideways) {
    step_ += static_cast<int>(direction.x);
    focus_shown_ = true;
  } else if (direction != Vec2{}) {
    move_focus(direction);
  } else if (!event.repeat) {
    activate_ |= event.key == Key::enter || event.key == Key::pad_a ||
                 (event.key == Key::space && !typing());
    cancel_ |= event.key == Key::escape || event.key == Key::pad_b;
  }
}

void Ui::end() {
  placed_.swap(placing_);
  placing_.clear();
  if (modal_shown_ != modal_was_open_) {
    focus_ = modal_shown_ ? (focus_under_modal_ = focus_, 0) : focus_under_modal_;
    motion_[modal_motion] = 0;
    modal_was_open_ = modal_shown_;
    animating_ = true;
  } else if (find_placed(focus_) == nullptr) {
    const auto preferred = std::ranges::find_if(placed_, &Placed::preferred);
    focus_ = preferred != placed_.end() ? preferred->id : 0;
  }
  if ((buttons_ & button_bit(Button::left)) == 0) {
    held_ = 0;
    // A finger that has lifted hovers over nothing.
    pointer_ = touch_in_use_ ? Vec2{-1, -1} : pointer_;
  }
  if (!editing_.seen) {
    editing_ = {};
  }
  if (motion_.size() > max_motions) {
    motion_.clear();
  }
  events_ = {};
}

void Ui::reset() {
  placed_.clear();
  motion_.clear();
  held_ = hovered_ = focus_ = focus_under_modal_ = 0;
  modal_was_open_ = in_modal_ = false;
  editing_ = {};
  typing_.reset();
}

const Placed* Ui::find_placed(std::uint64_t id) const {
  const auto found = std::ranges::find(placed_, id, &Placed::id);
  return found == placed_.end() ? nullptr : &*found;
}

void Ui::cycle_focus(int step) {
  if (placed_.empty()) {
    return;
  }
  const Placed* from = find_placed(focus_);
  const std::size_t next = from == nullptr ? 0 : from - placed_.data() + placed_.size() + step;
  focus_ = placed_[next % placed_.size()].id;
  focus_shown_ = focus_moved_ = true;
  audio_.play(audio::cue::hover);
}

void Ui::move_focus(Vec2 direction) {
  const Placed* from = find_placed(focus_);
  if (from == nullptr) {
    cycle_focus(1);
    return;
  }
  float best = std::numeric_limits<float>::max();
  for (const Placed& to : placed_) {
    const Rect& a = from->pixels;
    const Rect& b = to.pixels;
    const Vec2 gap{gap_between(a.x, a.right(), b.x, b.right()),
                   gap_between(a.y, a.bottom(), b.y, b.bottom())};
    const Vec2 apart = b.centre() - a.centre();
    const float ahead = gfx::dot(apart, direction);
    // Staying in the same scrolling list comes first, so that its hidden rows can be reached.
    const float cost = (direction.x != 0 ? gap.x + 4 * gap.y : gap.y + 1.5F * gap.x) +
                       0.05F * gfx::length(apart) + (to.clip == from->clip ? 0.0F : 200 * unit_);
    if (ahead > std::abs(gfx::dot(a.size(), direction)) / 2 && cost < best) {
      best = cost;
      focus_ = to.id;
    }
  }
  focus_shown_ = focus_moved_ = true;
  audio_.play(audio::cue::hover);
}

std::uint64_t Ui::identify(std::string_view label) const {
  std::uint64_t id = hash_of(label, in_modal_);
  while (std::ranges::find(placing_, id, &Placed::id) != placing_.end()) {
    id = scramble(id);
  }
  return id;
}

float Ui::eased(std::uint64_t id, float target, float rate) {
  float& value = motion_.try_emplace(id, target).first->second;
  if (std::abs(value - target) < 0.004F) {
    return value = target;
  }
  animate();
  return value = gfx::ease::approach(value, target, rate, seconds_);
}

Touch Ui::touch(std::string_view label, const Rect& area, bool takes_sideways) {
  Touch result{.id = identify(label)};
  if (reachable() && enabled) {
    const Rect pixels = canvas_.transform().to_outer(area);
    const Rect visible = pixels.overlap(canvas_.clip_pixels());
    placing_.push_back(
        {result.id, std::string(label), pixels, canvas_.clip_pixels(), false, takes_sideways});
    if (press_at_ && visible.contains(*press_at_)) {
      held_ = focus_ = result.id;
    }
    result.held = held_ == result.id;
    result.hovered = visible.contains(pointer_) && (held_ == 0 || result.held);
    result.focused = steering() && focus_ == result.id;
    result.clicked = (result.held && release_at_ && visible.contains(*release_at_)) ||
                     (result.focused && activate_);
    result.step = result.focused ? step_ : 0;
  }
  if (result.hovered && hovered_ != result.id) {
    audio_.play(audio::cue::hover);
  }
  hovered_ = result.hovered ? result.id : hovered_ == result.id ? 0 : hovered_;
  result.warmth = eased(result.id, result.hovered || (result.focused && focus_shown_) ? 1 : 0);
  return result;
}

void Ui::focus_ring(const Touch& touch, const Rect& area, float radius) {
  if (touch.focused && focus_shown_) {
    canvas_.outline(area.inset(-4), radius + 4, 2, gfx::theme::text);
  }
}

void Ui::show_focus() {
  if (find_placed(focus_) == nullptr) {
    cycle_focus(1);
  }
  focus_shown_ = true;
}

std::string_view Ui::focus_label() const {
  const Placed* focused = focus_shown_ ? find_placed(focus_) : nullptr;
  if (focused == nullptr) {
    return {};
  }
  const std::string_view label = focused->label;
  return label.starts_with("##") ? label.substr(2) : tr(label.substr(0, label.find("##")));
}

void Ui::prefer_last() {
  if (reachable() && !placing_.empty()) {
    placing_.back().preferred = true;
  }
}

std::span<const Event> Ui::events() const {
  return reachable() ? events_ : std::span<const Event>{};
}

void Ui::label_key(Key key, char32_t character) {
  // No keyboard shows the capital ß.
  const auto capital =
      static_cast<char32_t>(utf8proc_toupper(static_cast<utf8proc_int32_t>(character)));
  printed_[key] = is_digit(key) ? 0 : character == U'ß' ? character : capital;
}

std::string Ui::label_of(Key key) const {
  const auto found = printed_.find(key);
  return key != Key::none && found != printed_.end() && found->second > U' '
             ? gfx::to_utf8(found->second)
             : key_label(key, pad_make_);
}

bool Ui::pressed(Key key, bool control) const {
  return !typing() && std::ranges::any_of(events(), [&](const Event& event) {
    return event.kind == Event::Kind::key_down && event.shortcut() == key && !event.repeat &&
           event.control == control;
  });
}

bool Ui::pointer_down(Button button) const {
  return reachable() && (buttons_ & button_bit(button)) != 0;
}

bool Ui::covers(Vec2 pixel) const {
  return std::ranges::any_of(placed_, [pixel](const Placed& widget) {
    return widget.pixels.overlap(widget.clip).contains(pixel);
  });
}

// A finger scrolls by dragging the content, and the widget that it came down on lets go.
float Ui::dragged(std::uint64_t id, const Rect& area, float offset) {
  if (press_at_ && reachable() && canvas_.transform().to_outer(area).contains(*press_at_)) {
    pressed_list_ = id;
    motion_[id] = offset;
    drag_speed_ = 0;
  }
  if (pressed_list_ != id || !reachable() || !(pointer_down() || release_at_)) {
    return offset;
  }
  const Vec2 moved = pointer() - last_press();
  if (std::abs(moved.y) > std::max(tap_slack, std::abs(moved.x))) {
    held_ = id;
  }
  if (held_ != id) {
    return offset;
  }
  animate();
  const float next = motion_[id] - moved.y;
  if (release_at_) {
    return next + (touch_in_use_ ? drag_speed_ * fling_seconds : 0);
  }
  drag_speed_ = gfx::mix(drag_speed_, (next - offset) / std::max(seconds_, 0.004F), 0.4F);
  return next;
}

void Ui::scroll(std::string_view label, const Rect& area, float height,
                const std::function<void(Rect)>& content) {
  const float bar_room = compact() ? 8 : 14;
  constexpr float ring_room = 6;
  const std::uint64_t id = hash_of(label, 1);
  const float range = std::max(0.0F, height - area.h);
  const Rect track{area.right() - bar_room, area.y, bar_room + ring_room, area.h};
  float wanted = motion_[id];
  if (reachable() && area.contains(pointer())) {
    wanted -= wheel_ * wheel_notch;
  }
  if (steering()) {
    wanted += area.h * 0.8F *
              static_cast<float>((pressed(Key::page_down) || pressed(Key::pad_x)) -
                                 (pressed(Key::page_up) || pressed(Key::pad_y)));
  }
  if (range > 0 && reachable() && press_at_ && !touch_in_use_ &&
      canvas_.transform().to_outer(track).contains(*press_at_)) {
    held_ = id;
  }
  if (held_ == id) {
    wanted = (pointer().y - area.y) / area.h * height - area.h / 2;
  } else if (range > 0) {
    // A finger stops a list that is still moving.
    wanted = dragged(id + 2, area, press_at_ && touch_in_use_ ? motion_[id + 1] : wanted);
  }
  wanted = std::clamp(wanted, 0.0F, range);
  if (held_ == id + 2 && pointer_down()) {
    motion_[id + 1] = wanted;
  }
  const float offset = eased(id + 1, wanted, touch_in_use_ ? 6 : 16);
  settling_ |= offset != wanted;
  const std::size_t first = placing_.size();
  {
    const auto clip = canvas_.clipped(area.inset(-ring_room));
    content({area.x, area.y - offset, area.w - (range > 0 ? bar_room : 0), height});
  }
  for (const Placed& widget : std::span(placing_).subspan(std::min(first, placing_.size()))) {
    if (focus_moved_ && widget.id == focus_) {
      const Rect at = canvas_.transform().to_local(widget.pixels).moved({0, offset - area.y});
      wanted = std::max(std::min(wanted, at.y - at.h), at.bottom() + at.h - area.h);
      animate();
    }
  }
  motion_[id] = wanted;
  if (range > 0) {
    // Rows pass into shade where there are more of them.
    constexpr float depth = 22;
    const Rect view = area.inset(-ring_room);
    const auto shade = [](float hidden) {
      return gfx::theme::night.faded(0.7F * gfx::ease::unit(hidden / depth));
    };
    canvas_.box({view.x, view.y, view.w - bar_room, depth}, 6, {shade(offset), shade(0)});
    canvas_.box({view.x, view.bottom() - depth, view.w - bar_room, depth}, 6,
                {shade(0), shade(range - offset)});
    const float thumb = std::max(24.0F, area.h * area.h / height);
    canvas_.box({area.right() - 5, area.y + (area.h - thumb) * offset / range, 5, thumb}, 3,
                gfx::theme::faint);
  }
}

Vec2 Ui::modal_room(float width) const {
  constexpr float border = 2 * (compact_modal_margin + compact_modal_gap);
  const Vec2 room = canvas_.list().size / unit_ - Vec2{border, border};
  const float inside = width - 2 * modal_margin;
  return compact() ? Vec2{std::min(inside, room.x), room.y} : Vec2{inside, gfx::boundless};
}

void Ui::modal(Vec2 size, const std::function<void(Rect)>& content,
               const std::function<void(Rect)>& behind) {
  const float margin = compact() ? compact_modal_margin : modal_margin;
  const float height = size.y - 2 * modal_margin;
  const Vec2 room = modal_room(size.x);
  size = Vec2{room.x, std::min(height, room.y)} + Vec2{margin, margin} * 2;
  const auto pixels = canvas_.in_pixels();
  const Rect window{0, 0, canvas_.list().size.x, canvas_.list().size.y};
  motion_.try_emplace(modal_motion, 0);
  const float shown = eased(modal_motion, 1, 14);
  settling_ |= shown < 1;
  const auto fade = canvas_.faded(shown);
  canvas_.box(window.inset(-2), 0, gfx::theme::night.faded(0.72F));
  const float scale =
      compact() ? unit_
                : std::min({unit_, window.w / (size.x + margin), window.h / (size.y + margin)});
  const auto view = canvas_.transformed({scale, window.centre() + Vec2{0, 16 * (1 - shown)}});
  const Rect area = Rect::around({}, size);
  if (behind) {
    behind(area);
  }
  panel(area);
  // The press that opened it must not also answer it.
  if (!modal_was_open_) {
    activate_ = cancel_ = false;
    press_at_.reset();
    events_ = {};
  }
  placing_.clear();
  in_modal_ = modal_shown_ = true;
  if (height > room.y + 1) {
    scroll("modal", area.inset(margin), height, content);
  } else {
    content(area.inset(margin));
  }
  in_modal_ = false;
}

}  // namespace orbcade::ui

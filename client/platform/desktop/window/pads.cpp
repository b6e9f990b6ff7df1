#include "client/platform/desktop/window/pads.hpp"

#include <SDL.h>

#include <algorithm>

namespace orbcade::client {
namespace {

using PadAxis = ui::Gamepads::Axis;

// In the order of ui::Key. The triggers are axes.
constexpr std::array<int, ui::Gamepads::button_count> pad_buttons{
    SDL_CONTROLLER_BUTTON_A,
    SDL_CONTROLLER_BUTTON_B,
    SDL_CONTROLLER_BUTTON_X,
    SDL_CONTROLLER_BUTTON_Y,
    SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
    SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
    SDL_CONTROLLER_BUTTON_BACK,
    SDL_CONTROLLER_BUTTON_START,
    SDL_CONTROLLER_BUTTON_INVALID,
    SDL_CONTROLLER_BUTTON_INVALID,
    SDL_CONTROLLER_BUTTON_LEFTSTICK,
    SDL_CONTROLLER_BUTTON_RIGHTSTICK};
constexpr unsigned left_trigger = 8;
// A trigger is pressed beyond the first, and released within the second.
constexpr float trigger_press = 0.5F;
constexpr float trigger_release = 0.3F;

float cross_lean(SDL_GameController* pad, SDL_GameControllerButton less,
                 SDL_GameControllerButton more) {
  return static_cast<float>(SDL_GameControllerGetButton(pad, more) -
                            SDL_GameControllerGetButton(pad, less));
}

}  // namespace

Pads::Pads() {
  slots_.fill(vacant);
  SDL_SetHint(SDL_HINT_APP_NAME, "Orbcade");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // The window is not SDL's, so it would never seem to have the focus.
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  // These pads rumble over Bluetooth only when asked to.
  SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, "1");
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

Pads::~Pads() {
  SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

bool Pads::any() const {
  return std::ranges::count(slots_, vacant) != std::ssize(slots_);
}

void Pads::rumble(const ui::Rumble& rumble) const {
  if (const std::optional<unsigned> slot = pads_.id_of(rumble.pad)) {
    const auto motor = [&rumble](float share) {
      return static_cast<Uint16>(rumble.strength * share * SDL_MAX_UINT16);
    };
    // The heavy motor is for hard knocks.
    SDL_GameControllerRumble(SDL_GameControllerFromInstanceID(slots_.at(*slot)),
                             motor(rumble.strength), motor(1), rumble.milliseconds());
  }
}

void Pads::open(int device, Instant now, std::vector<ui::Event>& events) {
  const int id = SDL_JoystickGetDeviceInstanceID(device);
  const auto slot = static_cast<unsigned>(std::ranges::find(slots_, vacant) - slots_.begin());
  SDL_GameController* pad = slot < slots_.size() && std::ranges::count(slots_, id) == 0
                                ? SDL_GameControllerOpen(device)
                                : nullptr;
  if (pad == nullptr) {
    return;
  }
  slots_.at(slot) = id;
  pads_.plug(slot, SDL_GameControllerGetVendor(pad));
  SDL_GameControllerUpdate();
  for (const SDL_GameControllerAxis axis : {SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY}) {
    read_axis(slot, axis, SDL_GameControllerGetAxis(pad, axis), now, events);
  }
  pads_.read_axis(slot, PadAxis::cross_x, 0, now, events);
  pads_.read_axis(slot, PadAxis::cross_y, 0, now, events);
}

void Pads::read_axis(unsigned slot, int axis, int value, Instant now,
                     std::vector<ui::Event>& events) {
  const float lean = std::max(-1.0F, static_cast<float>(value) / SDL_JOYSTICK_AXIS_MAX);
  if (axis == SDL_CONTROLLER_AXIS_LEFTX || axis == SDL_CONTROLLER_AXIS_LEFTY) {
    pads_.read_axis(slot, axis == SDL_CONTROLLER_AXIS_LEFTX ? PadAxis::stick_x : PadAxis::stick_y,
                    lean, now, events);
  } else if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT &&
             (lean > trigger_press || lean < trigger_release)) {
    pads_.read_button(slot, left_trigger + (axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT),
                      lean > trigger_press, events);
  }
}

void Pads::read_event(const SDL_Event& event, Instant now, std::vector<ui::Event>& events) {
  // Every event of a pad has its id in the same place.
  const int id = event.cdevice.which;
  const auto slot = static_cast<unsigned>(std::ranges::find(slots_, id) - slots_.begin());
  if (slot == slots_.size()) {
    return;
  }
  SDL_GameController* pad = SDL_GameControllerFromInstanceID(id);
  if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    pads_.unplug(slot, now, events);
    SDL_GameControllerClose(pad);
    slots_.at(slot) = vacant;
  } else if (event.type == SDL_CONTROLLERAXISMOTION) {
    read_axis(slot, event.caxis.axis, event.caxis.value, now, events);
  } else if (const int button = event.cbutton.button; button >= SDL_CONTROLLER_BUTTON_DPAD_UP &&
                                                      button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
    pads_.read_axis(
        slot, PadAxis::cross_x,
        cross_lean(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT), now,
        events);
    pads_.read_axis(slot, PadAxis::cross_y,
                    cross_lean(pad, SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_BUTTON_DPAD_DOWN),
                    now, events);
  } else {
    pads_.read_button(slot, std::ranges::find(pad_buttons, button) - pad_buttons.begin(),
                      event.type == SDL_CONTROLLERBUTTONDOWN, events);
  }
}

void Pads::read(Instant now, std::vector<ui::Event>& events) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
      open(event.cdevice.which, now, events);
    } else if (event.type >= SDL_CONTROLLERAXISMOTION &&
               event.type <= SDL_CONTROLLERDEVICEREMOVED) {
      read_event(event, now, events);
    }
  }
  pads_.repeat(now, events);
}

}  // namespace orbcade::client

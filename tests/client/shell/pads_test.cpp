// Virtual pads, each with the mapping that SDL's database has for a real one.
#include <SDL.h>

#include <map>

#include "client/platform/desktop/window/pads.hpp"
#include "tests/client/shell/events.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {
namespace {

// The numbers are those that Linux's driver gives each button.
struct PadModel {
  const char* guid;
  Uint16 vendor;
  int bottom;
  int left;
  int start;
  const char* bottom_label;
};

constexpr std::array pad_models{
    PadModel{"050000005e040000e002000003090000", 0x045e, 0, 2, 7, "Pad A"},   // Xbox One
    PadModel{"050000005e040000fd02000003090000", 0x045e, 0, 3, 11, "Pad A"},  // its later firmware
    PadModel{"030000004c050000cc09000011810000", 0x054c, 0, 3, 9, "Cross"},   // DualShock 4
    PadModel{"030000004c050000e60c000011010000", 0x054c, 1, 0, 9, "Cross"},   // DualSense
    PadModel{"050000007e0500000920000001800000", 0x057e, 0, 3, 10, "Pad B"},  // Switch Pro
};

struct PadBench {
  SDL_Joystick* plug(const PadModel& model, Sint16 resting_at = 0) {
    SDL_VirtualJoystickDesc wanted{};
    wanted.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    wanted.naxes = 6;
    wanted.nbuttons = 16;
    wanted.nhats = 1;
    wanted.vendor_id = model.vendor;
    wanted.product_id = ++products;
    wanted.userdata = &motors[products];
    wanted.Rumble = [](void* speeds, Uint16 heavy, Uint16 light) {
      *static_cast<std::pair<int, int>*>(speeds) = {heavy, light};
      return 0;
    };
    SDL_Joystick* device = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&wanted));
    char* known = SDL_GameControllerMappingForGUID(SDL_JoystickGetGUIDFromString(model.guid));
    REQUIRE(known != nullptr);
    std::string mapping = known;
    SDL_free(known);
    std::array<char, 33> guid{};
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(device), guid.data(), guid.size());
    REQUIRE(SDL_GameControllerAddMapping(mapping.replace(0, 32, guid.data()).c_str()) >= 0);
    for (int axis = 2; axis < wanted.naxes; ++axis) {
      SDL_JoystickSetVirtualAxis(device, axis, SDL_JOYSTICK_AXIS_MIN);
    }
    SDL_JoystickSetVirtualAxis(device, 0, resting_at);
    SDL_Event added{.cdevice = {SDL_CONTROLLERDEVICEADDED, 0, SDL_NumJoysticks() - 1}};
    SDL_PushEvent(&added);
    CHECK(read().empty());
    return device;
  }

  // Keys only.
  Events read(Instant now = {}) {
    Events events;
    pads.read(now, events);
    std::erase_if(events, [](const ui::Event& event) { return event.key == Key::none; });
    return events;
  }

  ui::Event press(SDL_Joystick* device, int button) {
    SDL_JoystickSetVirtualButton(device, button, 1);
    const Events events = read();
    REQUIRE(events.size() == 1);
    return events[0];
  }

  std::map<Uint16, std::pair<int, int>> motors;  // by product
  client::Pads pads;
  Uint16 products = 0xf000;
};

TEST_CASE_METHOD(PadBench,
                 "each make of pad has its buttons in their places, under its own names") {
  const PadModel model = GENERATE(from_range(pad_models));
  CAPTURE(model.guid);
  SDL_Joystick* device = plug(model);
  const ui::Event bottom = press(device, model.bottom);
  CHECK(bottom.key == Key::pad_a);
  CHECK(key_label(bottom.key, bottom.make) == model.bottom_label);
  CHECK(press(device, model.left).key == Key::pad_x);
  CHECK(press(device, model.start).key == Key::pad_start);
  SDL_JoystickSetVirtualHat(device, 0, SDL_HAT_UP);
  CHECK(read().at(0).key == Key::pad_up);
}

TEST_CASE_METHOD(
    PadBench,
    "a stick presses directions, and a pad that is unplugged lets go and frees its number") {
  SDL_Joystick* first = plug(pad_models[0]);
  SDL_JoystickSetVirtualAxis(first, 0, -30000);
  CHECK(read().at(0).key == Key::pad_left);
  SDL_JoystickSetVirtualAxis(first, 0, -16000);
  CHECK(read().empty());
  CHECK(read(Instant{} + std::chrono::seconds(1)).at(0).repeat);
  SDL_JoystickSetVirtualAxis(first, 2, SDL_JOYSTICK_AXIS_MAX);
  CHECK(read().at(0).key == Key::pad_l2);
  CHECK(press(plug(pad_models[2]), 0).pad == 1);

  SDL_JoystickDetachVirtual(0);
  CHECK(std::ranges::count(read(), ui::Event::Kind::key_up, &ui::Event::kind) == 2);
  CHECK(press(plug(pad_models[4]), 0).pad == 0);
}

TEST_CASE_METHOD(PadBench, "a rumble reaches the pad of that number, and none that has gone") {
  SDL_Joystick* idle = plug(pad_models[0]);
  SDL_Joystick* used = plug(pad_models[2]);
  pads.rumble({press(used, 0).pad, 0.5F});
  CHECK(motors[SDL_JoystickGetProduct(used)] == std::pair(16383, 32767));
  SDL_JoystickDetachVirtual(1);
  read();
  pads.rumble({0, 1});
  CHECK(motors[SDL_JoystickGetProduct(idle)] == std::pair(0, 0));
}

TEST_CASE_METHOD(PadBench, "an axis counts only once it has been at rest") {
  SDL_Joystick* device = plug(pad_models[0], 30000);
  SDL_JoystickSetVirtualAxis(device, 0, 25000);
  CHECK(read(Instant{} + std::chrono::seconds(1)).empty());
  SDL_JoystickSetVirtualAxis(device, 0, 0);
  CHECK(read().empty());
  SDL_JoystickSetVirtualAxis(device, 0, 25000);
  CHECK(read().at(0).key == Key::pad_right);
}

}  // namespace
}  // namespace orbcade::testing

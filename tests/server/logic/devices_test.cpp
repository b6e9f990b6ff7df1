// A second device joins an account by a code.
#include "server/store/tables/devices.hpp"

#include "common/core/text.hpp"
#include "tests/server/logic/scenario.hpp"

namespace orbcade::testing {
namespace {

using Link = v1::LinkDevice;

// Bob is Ann's phone.
struct Linking : TwoPlayers {
  const v1::Devices& act(SimulatedClient& client, Link::Verb verb, const std::string& text = {}) {
    client.ask([&](Request& request) {
      request.mutable_link_device()->set_verb(verb);
      request.mutable_link_device()->set_code(text);
      request.mutable_link_device()->set_device(text);
    });
    world.settle();
    return client.count(Body::kDevices) > 0 ? client.last(Body::kDevices).devices()
                                            : v1::Devices::default_instance();
  }

  v1::Player logs_in_as(const SimulatedClient& client) {
    return world.join("Phone", client.identity).session.welcome().you();
  }

  std::string code = act(ann, Link::VERB_OFFER).code();
};

TEST_CASE_METHOD(Linking, "a device is the account once it is confirmed, and until it is removed") {
  CHECK(act(bob, Link::VERB_CLAIM, " " + ascii_lower(code).insert(4, "-")).waiting());
  CHECK(act(ann, Link::VERB_LOOK).claimant().name() == "Bob");
  CHECK(act(ann, Link::VERB_CONFIRM, bob.id()).linked_size() == 1);
  CHECK(act(bob, Link::VERB_LOOK).joined());
  SimulatedClient& phone = world.join("Phone", bob.identity);
  CHECK(phone.session.welcome().you().id() == ann.id());
  CHECK(phone.session.welcome().you().name() == "Ann");
  CHECK(act(phone, Link::VERB_UNLINK, bob.id()).linked().empty());
  CHECK(logs_in_as(bob).id() == bob.id());
}

TEST_CASE_METHOD(Linking, "a claim is nothing without its confirmation") {
  act(bob, Link::VERB_CLAIM, code);
  SECTION("the claimant cannot confirm") {
    act(bob, Link::VERB_CONFIRM, bob.id());
  }
  SECTION("it was refused") {
    act(ann, Link::VERB_CANCEL);
    act(ann, Link::VERB_CONFIRM, bob.id());
  }
  SECTION("the confirmation is late") {
    world.run_for(5min);
    act(ann, Link::VERB_CONFIRM, bob.id());
  }
  CHECK(logs_in_as(bob).id() == bob.id());
}

TEST_CASE_METHOD(Linking, "a code takes one claim, within five minutes") {
  SECTION("used") {
    act(world.join("Cy"), Link::VERB_CLAIM, code);
  }
  SECTION("old") {
    world.run_for(5min);
  }
  SECTION("replaced") {
    act(ann, Link::VERB_OFFER);
  }
  act(bob, Link::VERB_CLAIM, code);
  CHECK_THAT(bob.last_error(), ContainsSubstring("wrong, used or out of date"));
}

TEST_CASE_METHOD(Linking, "an account has at most eight other devices, and then joins no other") {
  for (int device = 0; device <= server::max_devices; ++device) {
    SimulatedClient& other = world.join("Device");
    act(other, Link::VERB_CLAIM, act(ann, Link::VERB_OFFER).code());
    act(ann, Link::VERB_CONFIRM, other.id());
  }
  CHECK_THAT(ann.last_error(), ContainsSubstring("8 other devices"));
  act(ann, Link::VERB_CLAIM, act(bob, Link::VERB_OFFER).code());
  CHECK_THAT(ann.last_error(), ContainsSubstring("devices of its own"));
}

TEST_CASE_METHOD(Linking, "a ban on the account holds for its devices") {
  act(bob, Link::VERB_CLAIM, code);
  act(ann, Link::VERB_CONFIRM, bob.id());
  world.store().accounts().set_banned(ann.id(), true);
  const SimulatedClient& phone = world.dial({bob.identity, "Phone"});
  world.settle();
  CHECK(phone.session.failure().code == v1::Error::CODE_BANNED);
}

}  // namespace
}  // namespace orbcade::testing

// Friends, requests in both directions, and the players who are muted or blocked.
#include "client/screens/community/page.hpp"
#include "common/core/text.hpp"
#include "common/protocol/user_text.hpp"

namespace orbcade::client::community {
namespace {

using Contact = v1::Contacts::Contact;

// What wants an answer comes first, then whoever can play now.
int urgency(const Contact* contact) {
  return contact->relation() == v1::Contacts::RELATION_ASKS_YOU ? -2
         : contact->online()                                    ? -1
                                                                : contact->relation();
}

class FriendsScreen final : public Page {
 public:
  explicit FriendsScreen(Hub& owner) : Page(owner, "friends") {}

 private:
  void hear(const v1::ServerMessage& message) override {
    // A name that the server refuses stays in the field, to be corrected.
    if ((message.has_contacts() || message.has_error()) && std::exchange(adding_, false) &&
        message.has_contacts()) {
      name_.clear();
    }
  }

  void show(Rect window) override {
    Rect page = shell().header(window, tr("Friends"));
    if (ui.compact()) {
      show_panes(page, {{"Friends", [this](Rect area) { draw_contacts(open_panel(ui, area)); }},
                        {"Add a friend", [this](Rect area) { draw_side(area); }, 400}});
      return;
    }
    const Rect side = page.cut_right(std::min(400.0F, page.w * 0.36F), 20);
    draw_contacts(open_panel(ui, page));
    draw_side(side);
  }

  void draw_side(Rect side) {
    draw_adding(open_panel(ui, side.cut_top(ui.compact() ? 212 : 236, 14)));
    side = open_panel(ui, side);
    draw_heading(canvas, side, tr("Challenges"));
    choose_duel(ui, side.cut_top(row_height, 14), hub.challenges().mode);
    draw_note(canvas, side, tr("The match starts as soon as your friend accepts."));
  }

  void draw_adding(Rect area) {
    draw_heading(canvas, area, tr("Add a friend"));
    const Rect button = area.cut_bottom(row_height, 10);
    const bool entered = ui.field("Their name", area.cut_bottom(50), name_,
                                  {"Their name", protocol::max_name_characters});
    canvas.text(tr("On this server you are {}.", session().welcome().you().name()),
                area.at(0, 0.35F), {.size = 16, .colour = theme::muted, .max_width = area.w});
    const bool named = !trimmed(name_).empty();
    if ((ui.button("Send a request", button, {Look::plain, Icon::plus, named}) || entered) &&
        named) {
      hub.relate(std::string(trimmed(name_)), v1::Relate::VERB_BEFRIEND);
      adding_ = true;
    }
  }

  void draw_contacts(Rect area) {
    std::vector<const Contact*> order;
    for (const Contact& contact : session().contacts().contacts()) {
      order.push_back(&contact);
    }
    std::ranges::stable_sort(order, {}, urgency);
    if (order.empty()) {
      draw_empty(canvas, area, Icon::person,
                 tr("No friends here yet. Add one by name, or click a name in the chat."));
    }
    draw_list(ui, "contacts", area, static_cast<int>(order.size()),
              [&](int at, Rect row) { draw_contact(*order[at], row); });
  }

  void draw_contact(const Contact& contact, Rect row) {
    // By relation: what it is called, and the button that answers or ends it.
    constexpr std::array<std::array<std::string_view, 2>, 5> words{
        {{"Offline", "Challenge"},
         {"Request sent", "Cancel"},
         {"Wants to be your friend", "Accept"},
         {"Muted", "Unmute"},
         {"Blocked", "Unblock"}}};
    const v1::Player& player = contact.player();
    const auto [status, action] =
        words.at(std::clamp<int>(contact.relation(), 0, words.size() - 1));
    const bool is_friend = contact.relation() == v1::Contacts::RELATION_FRIEND;
    const bool asks = contact.relation() == v1::Contacts::RELATION_ASKS_YOU;
    if (ui.button(fmt::format("{}##{}", action, player.name()),
                  row.cut_right(ui.upright() ? 100 : 150, 10).inset(0, 8),
                  {.look = contact.online() || asks ? Look::primary : Look::plain,
                   .enabled = !is_friend || contact.online()})) {
      is_friend
          ? hub.challenges().send(player.id())
          : hub.relate(player.id(), asks ? v1::Relate::VERB_BEFRIEND : v1::Relate::VERB_FORGET);
    }
    if (asks && ui.button("Decline##" + player.name(),
                          row.cut_right(ui.upright() ? 44 : 120, 10).inset(0, 8),
                          {.icon = ui.upright() ? Icon::close : Icon::none})) {
      hub.relate(player.id(), v1::Relate::VERB_FORGET);
    }
    if (press_row(ui, player.name(), row)) {
      shell().push(profile_screen(hub, player.id()));
    }
    const Vec2 mark = row.at(0, 0.5F) + Vec2{33, 14};
    draw_face(canvas, row, player);
    if (is_friend) {
      canvas.circle(mark, 9, theme::panel);
      canvas.circle(mark, 6, contact.online() ? theme::good : theme::faint);
    }
    draw_lines(canvas, row, player.name(), contact.online() ? tr("Online") : tr(status));
  }

  std::string name_;
  bool adding_ = false;
};

}  // namespace

ScreenPtr friends_screen(Hub& hub) {
  return std::make_unique<FriendsScreen>(hub);
}

}  // namespace orbcade::client::community

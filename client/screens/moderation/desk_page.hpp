// The base of the moderators' screens: the cards that they list, and the form for an order.
#pragma once

#include <optional>

#include "client/screens/community/page.hpp"

namespace orbcade::client::community {

class DeskPage : public Page {
 public:
  using Page::Page;

 protected:
  using Verb = v1::Moderate::Verb;

  // One item of a list whose items differ in height.
  struct Card {
    float height = 0;
    std::function<void(Rect)> draw;
  };

  virtual v1::Consult question() const = 0;
  // Called once the moderator is known to be one. `page` is below the header.
  virtual void show_desk(Rect page) = 0;

  // Opens the form. `name` is what the target is called.
  void prepare(Verb verb, const std::string& target, const std::string& name);
  void send(Verb verb, const std::string& target);

  // `width` is that of the list.
  Card report_card(const v1::FiledReport& report, float width, bool leads_to_player);
  Card action_card(const v1::Action& action, float width);
  Card heading_card(std::string_view title);
  void draw_cards(const Rect& area, const std::function<std::vector<Card>(float width)>& make,
                  std::string_view label = "cards");

  v1::Desk desk;

 private:
  struct Form {
    v1::Moderate order;
    std::string name;
    int span = 0;
    int role = 0;
  };

  void ask(v1::ClientMessage& request) final { *request.mutable_consult() = question(); }
  void hear(const v1::ServerMessage& message) final;
  void show(Rect window) final;
  void draw_form();
  void offer_invitation();
  void fill_form(Rect area, std::string_view note);
  void send(const v1::Moderate& order);
  void draw_report_buttons(const v1::FiledReport& report, const Rect& strip, bool leads_to_player);

  std::optional<Form> form_;
  std::string invitation_;
  bool awaits_answer_ = false;
};

}  // namespace orbcade::client::community

// What people do besides playing: chat, friends, challenges, browsing, reports and moderating.
#include "tests/system/faults/ideas.hpp"

namespace orbcade::faults {

v1::ClientMessage Ideas::to_chat() {
  v1::ClientMessage request;
  v1::Chat& line = *request.mutable_chat();
  line.set_channel(
      static_cast<v1::Chat::Channel>(stage.random.below(gossip.tournament.empty() ? 2 : 3)));
  line.set_tournament(gossip.tournament);
  line.set_text("Says " + session.welcome().you().id());
  return request;
}

v1::ClientMessage Ideas::to_browse() {
  v1::ClientMessage request;
  switch (stage.random.below(6)) {
    case 0:
      request.mutable_get_profile()->set_player(any_of(gossip.people));
      break;
    case 1:
      request.mutable_get_leaderboard()->set_game(std::string(any_game().name));
      break;
    case 2:
      request.mutable_list_rooms();
      break;
    case 3:
      request.mutable_share_replay()->set_match(any_of(gossip.matches));
      request.mutable_share_replay()->set_verb(stage.one_in(4) ? v1::ShareReplay::VERB_WITHDRAW
                                                               : v1::ShareReplay::VERB_SHARE);
      break;
    default:
      request.mutable_get_replay()->set_match(any_of(gossip.matches));
  }
  return request;
}

v1::ClientMessage Ideas::to_be_sociable() {
  const std::string other = any_of(gossip.people);
  const int idea = stage.random.below(20);
  v1::ClientMessage request;
  if (idea < 5) {
    return to_chat();
  }
  if (idea < 9) {
    return to_browse();
  }
  if (idea < 13) {
    const auto& contacts = session.contacts().contacts();
    const auto asks = std::ranges::find(contacts, v1::Contacts::RELATION_ASKS_YOU,
                                        &v1::Contacts::Contact::relation);
    request.mutable_relate()->set_player(asks != contacts.end() ? asks->player().id() : other);
    request.mutable_relate()->set_verb(static_cast<v1::Relate::Verb>(
        stage.one_in(2) ? 0 : stage.random.below(v1::Relate::Verb_ARRAYSIZE)));
  } else if (idea < 15) {
    request.mutable_challenge()->set_player(other);
    if (session.room() == nullptr || (!session.match() && stage.one_in(2))) {
      *request.mutable_challenge()->mutable_setup() = short_setup(2);
    }
  } else if (idea < 16) {
    request.mutable_set_presence()->set_hidden(!session.contacts().hidden());
  } else if (idea < 18) {
    request.mutable_watch_lobby()->set_watching(!stage.one_in(3));
  } else if (idea < 19 || gossip.tournament.empty()) {
    request.mutable_report()->set_player(other);
    request.mutable_report()->set_reason("rude");
  } else {
    return for_the_tournament(static_cast<v1::TournamentAction::Verb>(
        stage.random.below(v1::TournamentAction::Verb_ARRAYSIZE)));
  }
  return request;
}

v1::ClientMessage Ideas::to_moderate() {
  v1::ClientMessage request;
  if (stage.one_in(5)) {
    request.mutable_consult()->set_page(
        static_cast<v1::Consult::Page>(stage.random.below(v1::Consult::Page_ARRAYSIZE)));
    request.mutable_consult()->set_text(any_of(gossip.people));
    return request;
  }
  v1::Moderate& order = *request.mutable_moderate();
  order.set_verb(stage.one_in(8) ? v1::Moderate::VERB_UNDO
                                 : static_cast<v1::Moderate::Verb>(
                                       stage.random.between(1, v1::Moderate::Verb_MAX)));
  order.set_reason("because");
  order.set_seconds(stage.one_in(2) ? 0 : stage.random.between(1, 20));
  order.set_role(static_cast<v1::Role>(stage.random.below(v1::Role_ARRAYSIZE)));
  order.set_target(order.verb() == v1::Moderate::VERB_CLOSE_TOURNAMENT ? gossip.tournament
                   : order.verb() == v1::Moderate::VERB_CLOSE_REPORT   ? any_of(gossip.reports)
                   : order.verb() == v1::Moderate::VERB_UNDO
                       ? std::to_string(gossip.last_action - stage.random.below(3))
                       : any_of(gossip.people));
  return request;
}

}  // namespace orbcade::faults

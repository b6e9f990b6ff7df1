// Players among themselves: chat, friends, challenges, muting, blocking and reports.
// Requests throw Denied or BadInput.
#pragma once

#include "server/logic/rooms/rooms.hpp"

namespace orbcade::server {

class Community {
 public:
  Community(Context& context, Directory& directory, Rooms& rooms)
      : context_(context), directory_(directory), rooms_(rooms) {}

  void chat(Visitor& sender, const v1::Chat& request);
  void relate(Visitor& visitor, const v1::Relate& request);
  void challenge(Visitor& challenger, const v1::Challenge& request);
  void report(const Visitor& reporter, const v1::Report& request);

  // To the players here who are `within` reach and have not shut the sender out.
  void deliver(const v1::Chat& line, const std::function<bool(const Visitor&)>& within);
  void reload_contacts(const v1::Notice::Players& players);
  // For one who has been deleted.
  void forget_player(const std::string& id);
  void send_contacts(const Visitor& visitor);
  // Tells the friends among these contacts that somebody has come or gone. With several nodes,
  // the store does that.
  void tell_friends(const v1::Contacts& contacts);

 private:
  void spend_message(Visitor& visitor) const;
  bool is_online(const v1::Contacts::Contact& contact);

  Context& context_;
  Directory& directory_;
  Rooms& rooms_;
};

}  // namespace orbcade::server

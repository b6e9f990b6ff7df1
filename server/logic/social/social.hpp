// Players among themselves: chat, friends, challenges, muting, blocking and reports.
// Requests throw Denied or BadInput.
#pragma once

#include "server/logic/rooms/rooms.hpp"

namespace orbcade::server {

class Social {
 public:
  Social(Context& context, Directory& directory, Rooms& rooms)
      : context_(context), directory_(directory), rooms_(rooms) {}

  void chat(Session& sender, const v1::Chat& request);
  void relate(Session& session, const v1::Relate& request);
  void challenge(Session& challenger, const v1::Challenge& request);
  void report(const Session& reporter, const v1::Report& request);

  // To the players here who are `within` reach and have not shut the sender out.
  void deliver(const v1::Chat& line, const std::function<bool(const Session&)>& within);
  void reload_contacts(const v1::Notice::Players& players);
  // For one who has been deleted.
  void forget_player(const std::string& id);
  void send_contacts(const Session& session);

 private:
  void spend_message(Session& session) const;
  bool is_online(const v1::Contacts::Contact& contact);

  Context& context_;
  Directory& directory_;
  Rooms& rooms_;
};

}  // namespace orbcade::server

// Players and their own accounts: their standing, recovery codes, data and deletion.
#pragma once

#include "server/logic/context/directory.hpp"

namespace orbcade::server {

class OwnAccounts {
 public:
  OwnAccounts(Context& context, Directory& directory) : context_(context), directory_(directory) {}

  void manage(const Session& session, const v1::ManageAccount& request);
  // Reads their name, mute and ratings again and sends their AccountStatus, if they are on this
  // node.
  void refresh(const std::string& id);
  // Goes on with any that was begun, here or on a node that has gone.
  void resume_deletions() { deletion_alarm_.set(context_.now); }

 private:
  // `change` returns a new recovery code, or nothing.
  void send_standing(const Session& session, const std::function<std::string(Store&)>& change);
  void begin_deletion(const Session& session, const std::string& code);
  void delete_some_more();

  Context& context_;
  Directory& directory_;
  bool is_deleting_ = false;
  Alarm deletion_alarm_{context_.alarms, [this] { delete_some_more(); }};
};

}  // namespace orbcade::server

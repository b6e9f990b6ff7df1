// What players have reported of each other.
#pragma once

#include <string>
#include <vector>

#include "orbcade/v1/moderation.pb.h"
#include "server/store/database.hpp"

namespace orbcade::server {

inline constexpr int max_report_lines = 10;

struct NewReport {
  std::string id;
  std::string reporter;
  std::string player;
  std::string reason;
  std::int64_t made = 0;
  // Anybody's, oldest first. Only the last lines of the two are kept.
  std::vector<v1::Chat> chat;
  // The one that they are playing. Empty: the last that they finished together.
  std::string match;
};

class Reports {
 public:
  explicit Reports(Database& database) : database_(database) {}

  // A later report by the same player replaces the earlier, which bounds the table.
  void add(const NewReport& report);

  // Those that are open, newest first: all of them, or those about one player.
  std::vector<v1::FiledReport> open(int count = 1000, const std::string& player = {});
  std::int64_t count_open();
  // Returns who was reported. Throws BadInput if there is no such report.
  v1::Player set_closed(const std::string& id, bool closed);
  bool names_match(const std::string& match);

 private:
  Database& database_;
};

}  // namespace orbcade::server

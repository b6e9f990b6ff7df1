// The journal files of running matches.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "common/replay/replay.hpp"

namespace orbcade::server {

class Journals {
 public:
  explicit Journals(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Replaces any journal of that match.
  void begin(const std::string& match, std::string_view bytes);
  // If the disk refuses, this throws but keeps the bytes, and writes them with the next.
  void append(const std::string& match, std::string_view bytes, bool durable);
  // Up to the last whole block, with whatever the disk has not yet taken.
  replay::Replay read(const std::string& match) const;
  void remove(const std::string& match);
  // Renames it out of the way, for a person to look at.
  void set_aside(const std::string& match);

  std::vector<std::string> matches() const;

 private:
  std::filesystem::path file_of(const std::string& match) const;

  std::filesystem::path folder_;
  std::map<std::string, std::string> unwritten_;
};

}  // namespace orbcade::server

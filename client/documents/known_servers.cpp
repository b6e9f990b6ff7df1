#include "client/documents/known_servers.hpp"

#include <algorithm>

#include "client/documents/tables.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/protocol/invite.hpp"

namespace orbcade::client {
namespace {

toml::table to_table(const KnownServers& servers) {
  toml::array rows;
  for (const KnownServer& server : servers) {
    rows.push_back(toml::table{{"address", server.address},
                               {"name", server.name},
                               {"fingerprint", server.fingerprint},
                               {"favourite", server.favourite}});
  }
  return toml::table{{"server", std::move(rows)}};
}

// A row that was typed by hand may have capitals, or leave out the usual port.
auto is_at(std::string_view address) {
  return [address](const KnownServer& server) {
    try {
      return server.address == address ||
             to_text(protocol::parse_address(server.address)) == address;
    } catch (const BadInput&) {
      return false;
    }
  };
}

}  // namespace

std::string pinned_fingerprint(const KnownServers& servers, std::string_view address) {
  const auto known = std::ranges::find_if(servers, is_at(address));
  return known == servers.end() ? "" : ascii_lower(trimmed(known->fingerprint));
}

void remember(KnownServers& servers, KnownServer server) {
  if (const auto old = std::ranges::find_if(servers, is_at(server.address)); old != servers.end()) {
    server.favourite = old->favourite;
    servers.erase(old);
  }
  servers.insert(servers.begin(), std::move(server));
  if (servers.size() > max_known_servers) {
    const auto oldest =
        std::ranges::find(servers.rbegin(), servers.rend() - 1, false, &KnownServer::favourite);
    servers.erase(oldest.base() - 1);
  }
}

void from_toml(std::string_view text, KnownServers& servers, Complaints& complaints) {
  const toml::table document = parse_document(text);
  for_each_row(document.get("server"), [&](auto row) {
    if (row["address"].is_string()) {
      servers.push_back({row["address"].value_or(""), row["name"].value_or(""),
                         row["fingerprint"].value_or(""), row["favourite"].value_or(false)});
    } else {
      complain(complaints, *row.node(), "address", "text in quotes");
    }
  });
}

template <>
std::string revise_toml(std::string_view text, const KnownServers& before,
                        const KnownServers& after) {
  return revise_tables(text, to_table(before), to_table(after));
}

}  // namespace orbcade::client

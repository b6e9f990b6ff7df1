// Reading and revising a profile's documents as TOML tables.
#pragma once

#include <toml++/toml.h>

#include "client/documents/format.hpp"

namespace orbcade::client {

// Throws BadInput, naming the line.
toml::table parse_document(std::string_view bytes);

// As revise_toml().
std::string revise_tables(std::string_view text, const toml::table& before,
                          const toml::table& after);

void complain(Complaints& complaints, const toml::node& node, std::string_view key,
              std::string_view wanted);

void for_each_row(const toml::node* list, const auto& visit) {
  if (list != nullptr && list->is_array()) {
    for (const toml::node& row : *list->as_array()) {
      visit(toml::node_view<const toml::node>(row));
    }
  }
}

}  // namespace orbcade::client

#include "client/profile/documents.hpp"

#include <toml++/toml.h>

#include <sstream>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/core/toml_depth.hpp"
#include "common/wire/user_text.hpp"

namespace orbcade::client {
namespace {

constexpr std::array<std::string_view, 3> language_codes{"en", "de", "es"};

// The one list of the settings, for reading and for writing.
void visit_settings(auto& settings, auto&& visit) {
  visit("player", "name", settings.name);
  visit("player", "language", settings.language);
  visit("sound", "effects", settings.effects_volume, volume_limits);
  visit("sound", "music", settings.music_volume, volume_limits);
  visit("display", "fullscreen", settings.fullscreen);
  visit("display", "vsync", settings.vsync);
  visit("display", "frame_cap", settings.frame_cap, frame_cap_limits);
  visit("display", "constant_frame_rate", settings.constant_frame_rate);
  visit("display", "overlay", settings.overlay);
  visit("display", "interface_scale", settings.interface_scale, scale_limits);
  visit("comfort", "colour_shapes", settings.play.colour_shapes);
  visit("comfort", "reduced_motion", settings.play.reduced_motion);
  visit("comfort", "reduced_flashing", settings.play.reduced_flashing);
  visit("repeat", "delay_ticks", settings.play.repeat_delay_ticks, repeat_delay_limits);
  visit("repeat", "interval_ticks", settings.play.repeat_interval_ticks, repeat_interval_limits);
}

// Progress has a quoted key for each level cleared. Their dots nest nothing, so they are not
// limited.
std::string without_quoted_keys(std::string_view text) {
  std::string rest;
  while (!text.empty()) {
    const std::string_view line = trimmed(take_line(text));
    const std::size_t end = line.find_first_of("\"'\\", 1);
    const bool quoted = line.starts_with('"') && end != line.npos && line[end] == '"';
    rest += line.substr(quoted ? end : 0);
  }
  return rest;
}

toml::table parse_document(std::string_view bytes) {
  const std::string text = to_utf8_text(bytes);
  check_toml_depth(without_quoted_keys(text));
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw BadInput(fmt::format("line {}: {}", error.source().begin.line, error.description()));
  }
}

toml::table& section_of(toml::table& document, std::string_view name) {
  return *document.insert(name, toml::table{}).first->second.as_table();
}

void complain(Complaints& complaints, const toml::node& node, std::string_view key,
              std::string_view wanted) {
  complaints.push_back(
      fmt::format("line {}: {} must be {}", node.source().begin.line, key, wanted));
}

// Each of these returns what the value should have been, or nothing if it was taken.
std::string take_value(const toml::node& node, std::string& name) {
  try {
    name = node.value<std::string>() == "" ? "" : wire::clean_name(node.value_or(""));
    return "";
  } catch (const BadInput&) {
    return fmt::format("up to {} visible characters in quotes", wire::max_name_characters);
  }
}

std::string take_value(const toml::node& node, bool& value) {
  value = node.value_exact<bool>().value_or(value);
  return node.is_boolean() ? "" : "true or false";
}

std::string take_value(const toml::node& node, int& value, Limits limits) {
  const std::optional<int> number = node.is_number() ? node.value<int>() : std::nullopt;
  if (!number || *number < limits.low || *number > limits.high) {
    return fmt::format("a whole number from {} to {}", limits.low, limits.high);
  }
  value = *number;
  return "";
}

std::string take_value(const toml::node& node, ui::Language& value) {
  const auto* code = std::ranges::find(language_codes, ascii_lower(node.value_or("")));
  if (code == language_codes.end()) {
    return R"("en", "de" or "es")";
  }
  value = static_cast<ui::Language>(code - language_codes.begin());
  return "";
}

std::optional<Binding> binding_from(const toml::node& node) {
  const toml::array* names = node.as_array();
  if (names == nullptr || names->size() > binding_slots) {
    return std::nullopt;
  }
  Binding binding;
  for (std::size_t slot = 0; slot < names->size(); ++slot) {
    const std::optional<ui::Key> key = ui::key_named((*names)[slot].value_or("?"));
    if (!key) {
      return std::nullopt;
    }
    slot_of(binding, static_cast<int>(slot)) = *key;
  }
  return binding;
}

void for_each_entry(const toml::table& document, std::string_view section, const auto& visit) {
  if (const toml::table* table = document[section].as_table()) {
    for (const auto& [key, node] : *table) {
      visit(std::string(key.str()), node);
    }
  }
}

void for_each_row(const toml::node* list, const auto& visit) {
  if (list != nullptr && list->is_array()) {
    for (const toml::node& row : *list->as_array()) {
      visit(toml::node_view<const toml::node>(row));
    }
  }
}

toml::table to_table(const Settings& settings) {
  toml::table document;
  visit_settings(settings, [&document]<class Value>(std::string_view section, std::string_view key,
                                                    const Value& value, auto... /*limits*/) {
    if constexpr (std::is_enum_v<Value>) {
      section_of(document, section).insert(key, language_codes.at(static_cast<std::size_t>(value)));
    } else {
      section_of(document, section).insert(key, value);
    }
  });
  for (auto [id, binding] : settings.keys) {
    toml::array names;
    for (int slot = 0; slot < binding_slots; ++slot) {
      names.push_back(key_name(slot_of(binding, slot)));
    }
    section_of(document, "keys").insert(id, std::move(names));
  }
  return document;
}

toml::table to_table(const Progress& progress) {
  toml::table document;
  for (const auto& [key, value] : progress.values) {
    section_of(document, "values").insert(key, value);
  }
  for (const auto& [name, scores] : progress.tables) {
    toml::array rows;
    for (const HighScore& row : scores) {
      rows.push_back(toml::table{{"name", row.name}, {"score", row.score}, {"day", row.day}});
    }
    section_of(document, "scores").insert(name, std::move(rows));
  }
  return document;
}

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

bool same_value(const toml::node* one, const toml::node& other) {
  return one != nullptr && other.visit([one]<class Value>(const Value& value) {
    return one->is<Value>() && *one->as<Value>() == value;
  });
}

// A row that has not changed keeps the keys that only the file has.
toml::array revised_rows(const toml::array& in_file, const toml::array& wanted) {
  toml::array rows;
  for (const toml::node& row : wanted) {
    const auto kept = std::find_if(in_file.begin(), in_file.end(), [&row](const toml::node& old) {
      return old.is_table() &&
             std::all_of(row.as_table()->begin(), row.as_table()->end(), [&old](const auto& entry) {
               return same_value(old.as_table()->get(entry.first), entry.second);
             });
    });
    rows.push_back(kept != in_file.end() ? *kept : row);
  }
  return rows;
}

void revise(toml::table& file, const toml::table& before, const toml::table& after) {
  const toml::table nothing;
  const auto table_at = [&nothing](const toml::table& table, std::string_view key) -> const auto& {
    return table[key].is_table() ? *table[key].as_table() : nothing;
  };
  for (const auto& [key, node] : before) {
    if (after.contains(key)) {
      continue;
    }
    if (node.is_table() && file[key].is_table()) {
      revise(*file[key].as_table(), *node.as_table(), nothing);
    } else {
      file.erase(key);
    }
  }
  for (const auto& [key, node] : after) {
    if (node.is_table() && file[key].is_table()) {
      revise(*file[key].as_table(), table_at(before, key), *node.as_table());
    } else if (file.contains(key) && same_value(before.get(key), node)) {
      continue;
    } else if (node.is_array_of_tables() && file[key].is_array()) {
      file.insert_or_assign(key, revised_rows(*file[key].as_array(), *node.as_array()));
    } else {
      file.insert_or_assign(key, node);
    }
  }
}

}  // namespace

bool is_of_later_format(std::string_view text) {
  return parse_document(text)["format"].value_or(std::int64_t{profile_format}) > profile_format;
}

template <class Document>
std::string revise_toml(std::string_view text, const Document& before, const Document& after) {
  toml::table file = parse_document(text);
  revise(file, to_table(before), to_table(after));
  file.insert_or_assign("format", profile_format);
  std::ostringstream revised;
  revised << toml::toml_formatter(file, toml::format_flags::allow_unicode_strings) << '\n';
  return revised.str();
}

template std::string revise_toml(std::string_view, const Settings&, const Settings&);
template std::string revise_toml(std::string_view, const Progress&, const Progress&);
template std::string revise_toml(std::string_view, const KnownServers&, const KnownServers&);

void from_toml(std::string_view text, Settings& settings, Complaints& complaints) {
  const toml::table document = parse_document(text);
  visit_settings(settings,
                 [&](std::string_view section, std::string_view key, auto& value, auto... limits) {
                   if (const toml::node* node = document[section][key].node()) {
                     const std::string wanted = take_value(*node, value, limits...);
                     if (!wanted.empty()) {
                       complain(complaints, *node, key, wanted);
                     }
                   }
                 });
  for_each_entry(document, "keys", [&](const std::string& id, const toml::node& node) {
    if (const std::optional<Binding> binding = binding_from(node)) {
      settings.keys[id] = *binding;
    } else {
      complain(complaints, node, id, "a list of up to five key names");
    }
  });
}

void from_toml(std::string_view text, Progress& progress, Complaints& complaints) {
  const toml::table document = parse_document(text);
  for_each_entry(document, "values", [&](const std::string& key, const toml::node& node) {
    if (const std::optional<std::int64_t> value = node.value<std::int64_t>()) {
      progress.set(key, *value);
    } else {
      complain(complaints, node, key, "a whole number");
    }
  });
  for_each_entry(document, "scores", [&](const std::string& name, const toml::node& rows) {
    for_each_row(&rows, [&](auto row) {
      progress.add_score(name, {row["name"].value_or(""), row["score"].value_or(std::int64_t{0}),
                                row["day"].value_or("")});
    });
  });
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

}  // namespace orbcade::client

#include "server/ops/config/variables.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <numeric>
#include <regex>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/os/files.hpp"

namespace orbcade::server {
namespace {

constexpr std::string_view prefix = "ORBCADE_";
constexpr std::string_view file_suffix = "_FILE";
constexpr std::size_t max_secret_bytes = 64 << 10;

std::string cleaned(const Variables& variables, const std::string& name) {
  const auto found = variables.find(name);
  const std::string_view value = found != variables.end() ? trimmed(found->second) : "";
  const bool is_quoted =
      value.size() >= 2 && value.front() == value.back() && value.find_first_of("\"'") == 0;
  return std::string(is_quoted ? value.substr(1, value.size() - 2) : value);
}

// A pod is given these for each service, so also for one called orbcade or orbcade-http.
bool is_from_kubernetes(const std::string& name, const std::string& value) {
  static const std::regex part("_SERVICE_(HOST|PORT)|_PORT_[0-9]+_");
  return std::regex_search(name, part) ||
         (name.ends_with("_PORT") && value.find("p://") != std::string::npos);
}

std::vector<std::string> known_names() {
  std::vector<std::string> names{"ORBCADE_CONFIG"};
  for (const ConfigKey& key : config_keys()) {
    names.push_back(key.variable());
    if (key.type != ConfigKey::Type::path) {
      names.push_back(key.variable().append(file_suffix));
    }
  }
  return names;
}

// A letter or two wrong; or with a word too many, as in _DATA_DIR; or cut short, as in _PASS.
bool resembles(std::string_view name, std::string_view known) {
  constexpr std::size_t short_word = 4;
  const std::string_view word = known.substr(prefix.size());
  const std::size_t distance = edit_distance(name, known);
  if (distance <= 1 ||
      (distance == 2 && (word.size() > short_word || std::ranges::is_permutation(name, known)))) {
    return true;
  }
  if (!name.starts_with(prefix)) {
    return false;
  }
  const std::string_view own = name.substr(prefix.size());
  return fmt::format("_{}_", own).find(fmt::format("_{}_", word)) != std::string::npos ||
         (own.size() >= short_word && word.starts_with(own));
}

}  // namespace

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
      diagonal =
          std::exchange(row[column], std::min({row[column] + 1, row[column - 1] + 1, replaced}));
    }
  }
  return row.back();
}

Variables environment() {
  Variables variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view line = *entry;
    const std::size_t sign = std::min(line.find('='), line.size());
    variables.emplace(line.substr(0, sign), line.substr(std::min(sign + 1, line.size())));
  }
  return variables;
}

std::optional<std::string> variable_value(const Variables& variables, const std::string& name,
                                          bool may_be_in_file) {
  std::string value = cleaned(variables, name);
  const std::string file_name = name + std::string(file_suffix);
  const std::string file = may_be_in_file ? cleaned(variables, file_name) : "";
  if (file.empty()) {
    return value.empty() ? std::nullopt : std::optional(value);
  }
  if (!value.empty()) {
    throw BadInput(fmt::format("{} and {} are both set; keep one", name, file_name));
  }
  try {
    value = trimmed(to_utf8_text(read_file(file, max_secret_bytes)));
  } catch (const std::runtime_error& fault) {
    throw BadInput(fmt::format("{}: {}", file_name, fault.what()));
  }
  if (value.empty()) {
    throw BadInput(fmt::format("{}: {} is empty", file_name, file));
  }
  return value;
}

void check_variable_names(const Variables& variables) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const std::vector<std::string> known = known_names();
  for (const auto& [name, value] : variables) {
    if (std::ranges::count(known, name) != 0 || value.empty() || is_from_kubernetes(name, value)) {
      continue;
    }
    const bool is_marked = name.starts_with(byte_order_mark);
    std::string plain = ascii_upper(trimmed(name.substr(is_marked ? byte_order_mark.size() : 0)));
    std::ranges::replace(plain, '-', '_');
    std::vector<std::string> meant;
    std::ranges::copy_if(known, std::back_inserter(meant),
                         [&plain](const std::string& one) { return resembles(plain, one); });
    if (!meant.empty()) {
      throw BadInput(fmt::format("{:.60}: there is no such setting{}; did you mean {}?", name,
                                 is_marked ? ", for its name begins with a byte order mark" : "",
                                 std::ranges::min(meant, {}, [&plain](const std::string& one) {
                                   return edit_distance(plain, one);
                                 })));
    }
  }
}

}  // namespace orbcade::server

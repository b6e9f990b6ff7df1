#include <fmt/core.h>

#include "common/os/files.hpp"
#include "server/ops/admin/admin_socket.hpp"
#include "server/ops/admin/doctor.hpp"
#include "server/ops/config/config.hpp"
#include "server/store/backup/backup.hpp"
#include "server/store/upkeep/data_folder.hpp"
#include "tools/cli/output.hpp"

namespace orbcade::cli {
namespace {

void print_fields(const Json& line, Style style) {
  if (style == Style::json) {
    print_json(line);
    return;
  }
  std::string text;
  for (const auto& field : line.items()) {
    text += (text.empty() ? "" : "  ") + field.key() + ": ";
    text += field.value().is_string() ? field.value().get<std::string>() : field.value().dump();
  }
  print_line(printable(text));
}

// A running server knows best, since its URL may be in a file or a variable that only it has.
std::string url_for_backup(const server::Config& config) {
  if (config.database.empty() && server::DataFolder(config.data, nullptr).is_in_postgres()) {
    try {
      const Json answer =
          server::ask_server(config.data, {{"command", "database"}, {"argument", ""}});
      return answer.contains("lines") ? answer["lines"][0].value("url", "") : "";
    } catch (const FileError&) {
      return {};
    }
  }
  return config.database;
}

std::filesystem::path backup_named(const std::filesystem::path& path) {
  if (!std::filesystem::is_directory(path)) {
    return path;
  }
  const std::vector<server::Shelved> all = server::backups_in(path);
  if (all.empty()) {
    throw FileError("there is no automatic backup in " + path.string());
  }
  if (std::ranges::count(all, all.back().arcade, &server::Shelved::arcade) != std::ssize(all)) {
    throw FileError(path.string() + " has backups of more than one arcade; name one of its files");
  }
  return all.back().file;
}

// Nothing for a command that is the running server's to carry out.
std::optional<Json> work_on_data(const AdminOptions& options, const server::Config& config) {
  Json line{{"done", options.command}};
  if (options.command == "backup") {
    line["file"] = options.argument;
    line["files"] = server::back_up(config.data, url_for_backup(config), options.argument);
  } else if (options.command == "restore") {
    const std::filesystem::path file = backup_named(options.argument);
    const server::Restored restored =
        server::restore(file, config.data, config.database, config.backups.folder);
    line.update({{"file", file.string()},
                 {"files", restored.files},
                 {"revocations", restored.revocations}});
  } else if (options.command == "move-to") {
    line["replays"] = server::move_to_postgres(config.data, options.argument);
  } else if (options.command == "new-key") {
    line["fingerprint"] = server::make_new_key(config.data, config.database);
  } else {
    return std::nullopt;
  }
  return line;
}

Json ask(const std::filesystem::path& data, const AdminOptions& options) {
  Json answer = server::ask_server(data, {{"command", options.command},
                                          {"argument", options.argument},
                                          {"value", options.value},
                                          {"reason", options.reason},
                                          {"for", options.span}});
  if (answer.contains("error")) {
    throw Wrong(answer["error"].get<std::string>());
  }
  return answer;
}

Json delete_player(const std::filesystem::path& data, const std::string& player) {
  Json answer = ask(data, {.command = "delete-player", .argument = player});
  Json line = answer["lines"][0];
  while (answer.contains("more")) {
    complain(fmt::format("still deleting; {} matches so far", line["matches"].get<int>()));
    answer = ask(data, {.command = "delete-player", .argument = answer["more"]});
    const Json& next = answer["lines"][0];
    line["matches"] = line["matches"].get<int>() + next["matches"].get<int>();
    line["damaged"].insert(line["damaged"].end(), next["damaged"].begin(), next["damaged"].end());
  }
  for (const auto& entry : std::filesystem::directory_iterator(data)) {
    const std::string name = entry.path().filename().string();
    if (name.find(".before-") != std::string::npos && !name.starts_with(server::certificate_file)) {
      complain(
          fmt::format("{} is an old copy, which may still name the player", entry.path().string()));
    }
  }
  return line;
}

// A running server examines itself, since only it knows all of its settings.
int run_doctor(const server::Config& config, Style style) {
  Json lines;
  try {
    lines = ask(config.data, {.command = "doctor"})["lines"];
  } catch (const FileError&) {
    lines = server::examine(config, std::nullopt);
  }
  bool is_well = true;
  for (const Json& line : lines) {
    is_well = is_well && line["state"] != "problem";
    if (style == Style::json) {
      print_json(line);
      continue;
    }
    print_line(printable(fmt::format("{:<8} {}: {}", line.value("state", ""),
                                     line.value("check", ""), line.value("found", ""))));
    if (line.contains("advice")) {
      print_line(printable(fmt::format("{:<8} {}", "", line.value("advice", ""))));
    }
  }
  return is_well ? exit_good : exit_wrong;
}

}  // namespace

int run_admin(const AdminOptions& options, Style style) {
  server::ConfigSources sources{options.config};
  if (!options.database.empty()) {
    sources.flags["database"] = options.database;
  }
  if (!options.data.empty()) {
    sources.flags["data"] = options.data;
  }
  const server::Config config = server::load_config(sources);
  if (options.command == "doctor") {
    return run_doctor(config, style);
  }
  if (const std::optional<Json> line = work_on_data(options, config)) {
    print_fields(*line, style);
    return exit_good;
  }
  const Json lines = options.command == "delete-player"
                         ? Json::array({delete_player(config.data, options.argument)})
                         : ask(config.data, options)["lines"];
  for (const Json& line : lines) {
    print_fields(line, style);
  }
  if (lines.empty() && style == Style::people) {
    print_line("none");
  }
  return exit_good;
}

}  // namespace orbcade::cli

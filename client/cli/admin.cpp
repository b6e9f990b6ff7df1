#include "client/cli/output.hpp"
#include "server/ops/admin_socket.hpp"
#include "server/ops/config.hpp"
#include "server/store/upkeep.hpp"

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

}  // namespace

int run_admin(const AdminOptions& options, Style style) {
  server::ConfigSources sources;
  if (!options.database.empty()) {
    sources.flags["database"] = options.database;
  }
  const server::Config config = server::load_config(sources);
  const std::filesystem::path data =
      options.data.empty() ? config.data : std::filesystem::path(options.data);
  if (options.command == "backup" || options.command == "restore") {
    const int files = options.command == "backup"
                          ? server::back_up(data, config.database, options.argument)
                          : server::restore(options.argument, data, config.database);
    print_fields({{"done", options.command}, {"file", options.argument}, {"files", files}}, style);
    return exit_good;
  }
  if (options.command == "move-to") {
    const int replays = server::move_to_postgres(data, options.argument);
    print_fields({{"done", options.command}, {"replays", replays}}, style);
    return exit_good;
  }
  const Json answer =
      server::ask_server(data, {{"command", options.command}, {"argument", options.argument}});
  if (answer.contains("error")) {
    throw Wrong(answer["error"].get<std::string>());
  }
  for (const Json& line : answer["lines"]) {
    print_fields(line, style);
  }
  if (answer["lines"].empty() && style == Style::people) {
    print_line("none");
  }
  return exit_good;
}

}  // namespace orbcade::cli

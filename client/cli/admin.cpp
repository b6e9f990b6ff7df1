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
  const std::filesystem::path data =
      options.data.empty() ? server::load_config({}).data : std::filesystem::path(options.data);
  if (options.command == "backup" || options.command == "restore") {
    const int files = options.command == "backup" ? server::back_up(data, options.argument)
                                                  : server::restore(options.argument, data);
    print_fields({{"done", options.command}, {"file", options.argument}, {"files", files}}, style);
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

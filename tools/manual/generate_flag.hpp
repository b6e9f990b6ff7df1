// Gives a program --generate, which describes the very flags that it parses.
#pragma once

#include <iostream>

#include <CLI/CLI.hpp>

#include "tools/manual/manual.hpp"

namespace orbcade::manual {

inline Argument argument_of(const CLI::Option& option) {
  Argument argument{{}, {}, option.get_description(), option.get_required()};
  for (const std::string& letter : option.get_snames()) {
    argument.flags.push_back("-" + letter);
  }
  for (const std::string& word : option.get_lnames()) {
    argument.flags.push_back("--" + word);
  }
  if (argument.flags.empty()) {
    argument.value = option.get_name();
  } else if (option.get_items_expected_max() > 0) {
    // The parser puts its checks after a colon.
    const std::string type = option.get_type_name();
    argument.value = type.substr(0, type.find(':'));
  }
  return argument;
}

inline Command command_of(const CLI::App& app, std::vector<std::string> path = {}) {
  path.push_back(app.get_name());
  Command command{path, app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    command.arguments.push_back(argument_of(*option));
  }
  for (const CLI::App* below : app.get_subcommands({})) {
    command.commands.push_back(command_of(*below, path));
  }
  return command;
}

// `section` is that of the program's manual page.
inline void add_generate_flag(CLI::App& app, int section) {
  const auto print = [&app, section](const std::string& what) {
    const Command program = command_of(app);
    if (what != "man" && what != "bash" && what != "fish") {
      throw CLI::ValidationError("--generate", "it takes man, bash or fish");
    }
    std::cout << (what == "man"    ? manual_page(program, section)
                  : what == "bash" ? bash_completion(program)
                                   : fish_completion(program));
    throw CLI::Success();
  };
  app.add_option_function<std::string>("--generate", print,
                                       "Print the manual page or a shell's completions, and exit")
      ->type_name("man|bash|fish");
}

}  // namespace orbcade::manual

// A program's command line as plain data, and the manual page and completions written from it.
#pragma once

#include <string>
#include <vector>

namespace orbcade::manual {

struct Argument {
  std::vector<std::string> flags;  // as "-h" and "--help"; none for a positional argument
  std::string value;               // as "FILE"; empty for a flag that takes none
  std::string help;
  bool required = false;
};

struct Command {
  std::vector<std::string> path;  // the program's name, then each subcommand's
  std::string help;
  std::string notes;  // paragraphs, in which indented lines are examples
  std::vector<Argument> arguments;
  std::vector<Command> commands;
};

std::string manual_page(const Command& program, int section);
std::string bash_completion(const Command& program);
std::string fish_completion(const Command& program);

}  // namespace orbcade::manual

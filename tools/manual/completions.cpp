#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/manual/manual.hpp"

namespace orbcade::manual {
namespace {

void replace_each(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

// The words that an argument takes, with spaces between, where it lists them: as its value,
// "true|false", or as its whole help, "text or json (text)". Otherwise empty.
std::string choices(const Argument& argument) {
  const bool in_value = argument.value.find('|') != std::string::npos;
  std::string list = in_value ? argument.value : argument.help.substr(0, argument.help.find(" ("));
  replace_each(list, ", ", "|");
  replace_each(list, " or ", "|");
  if (list.find('|') == list.npos ||
      list.find_first_not_of("abcdefghijklmnopqrstuvwxyz|") != list.npos) {
    return "";
  }
  std::replace(list.begin(), list.end(), '|', ' ');
  return list;
}

std::string words_of(const Command& command) {
  return fmt::format("{}", fmt::join(command.path, " "));
}

// The commands below `parent`, at any depth, and `parent` itself.
std::vector<const Command*> family(const Command& parent) {
  std::vector<const Command*> all{&parent};
  for (const Command& command : parent.commands) {
    const std::vector<const Command*> below = family(command);
    all.insert(all.end(), below.begin(), below.end());
  }
  return all;
}

std::string quoted_commands(const Command& program, std::string_view between) {
  std::string list;
  for (const Command* command : family(program)) {
    list += fmt::format("{}'{}'", list.empty() ? "" : between, words_of(*command));
  }
  return list;
}

std::string fish_quoted(std::string text) {
  replace_each(text, "\\", "\\\\");
  replace_each(text, "'", "\\'");
  return "'" + text + "'";
}

std::string fish_argument(const Argument& argument) {
  std::string text;
  for (const std::string& flag : argument.flags) {
    text += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
  }
  const bool takes_value = !argument.flags.empty() && !argument.value.empty();
  if (const std::string list = choices(argument); !list.empty()) {
    text += fmt::format("{} -a '{}'", takes_value ? " -x" : "", list);
  } else if (takes_value) {
    text += " -r";
  }
  return argument.flags.empty() ? text : text + " -d " + fish_quoted(argument.help);
}

}  // namespace

// Where it offers nothing, the shell offers file names.
std::string bash_completion(const Command& program) {
  std::string values;
  std::string commands;
  for (const Command* command : family(program)) {
    std::string flags;
    std::string words;
    for (const Argument& argument : command->arguments) {
      for (const std::string& flag : argument.flags) {
        flags += " " + flag;
        if (!argument.value.empty()) {
          values += fmt::format("    '{} {}') words='{}' flags= ;;\n", words_of(*command), flag,
                                choices(argument));
        }
      }
      words += argument.flags.empty() ? " " + choices(argument) : "";
    }
    for (const Command& below : command->commands) {
      words += " " + below.path.back();
    }
    commands +=
        fmt::format("    '{}') words='{}' flags='{}' ;;\n", words_of(*command), words, flags);
  }
  return fmt::format(R"(_{0}() {{
  local command={0} word words flags
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case "$command $word" in
      {1}) command+=" $word" ;;
    esac
  done
  case $command in
{2}  esac
  case "$command $3" in
{3}  esac
  [[ $2 != -* ]] || words=$flags
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _{0} {0}
)",
                     program.path.front(), quoted_commands(program, "|"), commands, values);
}

std::string fish_completion(const Command& program) {
  const std::string& name = program.path.front();
  std::string script = fmt::format(R"(function __{0}_at
    set -l found {0}
    for word in (commandline -opc)[2..]
        contains -- "$found $word" {1}; and set found "$found $word"
    end
    test "$found" = "$argv"
end
)",
                                   name, quoted_commands(program, " "));
  for (const Command* command : family(program)) {
    const std::string start =
        fmt::format("complete -c {0} -n '__{0}_at {1}'", name, words_of(*command));
    for (const Argument& argument : command->arguments) {
      if (const std::string rest = fish_argument(argument); !rest.empty()) {
        script += start + rest + "\n";
      }
    }
    const bool takes_file = std::ranges::any_of(
        command->arguments, [](const Argument& argument) { return argument.flags.empty(); });
    for (const Command& below : command->commands) {
      script += fmt::format("{}{} -a {} -d {}\n", start, takes_file ? "" : " -f", below.path.back(),
                            fish_quoted(below.help));
    }
  }
  return script;
}

}  // namespace orbcade::manual

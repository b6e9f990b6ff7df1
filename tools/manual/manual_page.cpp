#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/core/text.hpp"
#include "common/core/version.hpp"
#include "tools/manual/manual.hpp"

namespace orbcade::manual {
namespace {

// Text that roff shows as it is, so that an example can be pasted into a shell.
std::string roff(std::string_view text) {
  std::string safe = text.starts_with('.') ? "\\&" : "";
  for (const char letter : text) {
    safe += letter == '\\'   ? "\\e"
            : letter == '-'  ? "\\-"
            : letter == '\'' ? "\\(aq"
            : letter == '`'  ? "\\(ga"
            : letter == '~'  ? "\\(ti"
                             : std::string(1, letter);
  }
  return safe;
}

std::string term(const Argument& argument) {
  std::string text;
  for (const std::string& flag : argument.flags) {
    text += fmt::format("{}\\fB{}\\fR", text.empty() ? "" : ", ", roff(flag));
  }
  if (!argument.value.empty()) {
    text += fmt::format("{}\\fI{}\\fR", text.empty() ? "" : " ", roff(argument.value));
  }
  return text;
}

bool is_help(const Argument& argument) {
  return !argument.flags.empty() && argument.flags.back() == "--help";
}

std::string usage(const Command& command) {
  std::string words;
  bool has_options = false;
  for (const Argument& argument : command.arguments) {
    if (argument.required) {
      words += " " + term(argument);
    } else if (argument.flags.empty()) {
      words += " [" + term(argument) + "]";
    } else if (!is_help(argument)) {
      has_options = true;
    }
  }
  return fmt::format("\\fB{}\\fR{}{}{}\n", roff(fmt::format("{}", fmt::join(command.path, " "))),
                     has_options ? " [\\fIOPTIONS\\fR]" : "", words,
                     command.commands.empty() ? "" : " [\\fICOMMAND\\fR]");
}

std::string argument_list(const Command& command) {
  std::string text;
  for (const Argument& argument : command.arguments) {
    if (!argument.help.empty() && (command.path.size() == 1 || !is_help(argument))) {
      text += fmt::format(".TP\n{}\n{}\n", term(argument), roff(argument.help));
    }
  }
  return text;
}

std::string paragraphs(std::string_view notes) {
  std::string text;
  bool starts_paragraph = true;
  while (!notes.empty()) {
    const std::string_view line = take_line(notes);
    if (line.starts_with(' ')) {
      text += fmt::format(".RS 2\n{}\n.RE\n", roff(trimmed(line)));
    } else if (!line.empty()) {
      text += fmt::format("{}{}\n", starts_paragraph ? ".PP\n" : "", roff(line));
    }
    starts_paragraph = line.empty();
  }
  return text;
}

std::string command_sections(const Command& parent) {
  std::string text;
  for (const Command& command : parent.commands) {
    // The parser hands a footer down to a command that has none.
    const std::string notes = command.notes == parent.notes ? "" : command.notes;
    text += fmt::format(
        ".SS {}\n{}.PP\n{}.\n{}{}{}",
        roff(fmt::format("{}", fmt::join(command.path.begin() + 1, command.path.end(), " "))),
        usage(command), roff(command.help), argument_list(command), paragraphs(notes),
        command_sections(command));
  }
  return text;
}

}  // namespace

std::string manual_page(const Command& program, int section) {
  const std::string& name = program.path.front();
  const std::string summary = program.help.substr(0, program.help.find('.'));
  std::string page = fmt::format(
      ".TH {} {} \"\" \"Orbcade {}\"\n.nh\n.ad l\n.SH NAME\n{} \\- {}\n.SH SYNOPSIS\n{}"
      ".SH DESCRIPTION\n{}\n{}.SH OPTIONS\n{}",
      roff(ascii_upper(name)), section, version(), roff(name), roff(summary), usage(program),
      roff(program.help), paragraphs(program.notes), argument_list(program));
  if (!program.commands.empty()) {
    page += ".SH COMMANDS\n" + command_sections(program);
  }
  return page;
}

}  // namespace orbcade::manual

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/os/files.hpp"
#include "common/replay/file.hpp"
#include "common/replay/folder.hpp"
#include "common/replay/playback.hpp"
#include "tools/cli/out_files.hpp"
#include "tools/cli/output.hpp"

namespace orbcade::cli {
namespace {

struct Checked {
  std::string file;
  replay::Verdict verdict;
  bool complete = false;
  bool unreadable = false;
};

std::vector<std::string> replay_files(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (!std::filesystem::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    const replay::Listing listing = replay::list_folder(path);
    if (!listing.error.empty()) {
      throw FileError(listing.error);
    }
    if (listing.files.empty()) {
      throw FileError(fmt::format("there is no {} file in {}", replay::extension, path));
    }
    for (const std::filesystem::path& file : listing.files) {
      files.push_back(file.string());
    }
  }
  return files;
}

Checked check_file(const std::string& file) {
  Checked checked{file};
  try {
    const replay::Replay stored = replay::load(file);
    checked.complete = stored.complete();
    checked.verdict = replay::verify(catalogue(), stored);
  } catch (const FileError& fault) {
    checked.verdict.error = fault.what();
    checked.unreadable = true;
  } catch (const std::exception& fault) {
    checked.verdict.error = fault.what();
  }
  return checked;
}

Json checked_line(const Checked& checked) {
  const replay::Verdict& verdict = checked.verdict;
  const bool played = verdict.last_good_tick || verdict.first_bad_tick;
  Json line{{"file", checked.file},
            {"ok", verdict.error.empty()},
            {"complete", checked.complete},
            {"ticks", number(verdict.ticks)},
            {"hash", played ? Json(to_hex(verdict.hash)) : Json()}};
  if (!verdict.error.empty()) {
    line["error"] = verdict.error;
  }
  if (verdict.first_bad_tick) {
    line["first_bad_tick"] = number(*verdict.first_bad_tick);
  }
  if (verdict.first_bad_tick && verdict.last_good_tick) {
    line["last_good_tick"] = number(*verdict.last_good_tick);
  }
  return line;
}

void print_checked(const Checked& checked, Style style) {
  const replay::Verdict& verdict = checked.verdict;
  if (style == Style::json) {
    print_json(checked_line(checked));
  } else {
    print_line(printable(verdict.error.empty()
                             ? fmt::format("ok      {}  {:>7} ticks  {}", to_hex(verdict.hash),
                                           number(verdict.ticks), checked.file)
                             : fmt::format("FAILED  {}", checked.file)));
  }
  if (verdict.first_bad_tick && verdict.last_good_tick) {
    complain(fmt::format("{}: {} (it was still right at tick {})", checked.file, verdict.error,
                         number(*verdict.last_good_tick)));
  } else if (!verdict.error.empty()) {
    complain(checked.unreadable ? verdict.error : checked.file + ": " + verdict.error);
  }
}

std::string xml_text(std::string_view text) {
  // The round trip through JSON replaces bytes that are not UTF-8.
  return escape_markup(Json::parse(replay::to_line(printable(text))).get<std::string>());
}

std::string junit_report(const std::vector<Checked>& all, std::size_t failures) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuite name=\"replay verify\" tests=\"{}\" failures=\"{}\">\n",
      all.size(), failures);
  for (const Checked& checked : all) {
    xml += fmt::format(R"(  <testcase classname="replay" name="{}">)", xml_text(checked.file));
    if (!checked.verdict.error.empty()) {
      xml += fmt::format(R"(<failure message="{}"/>)", xml_text(checked.verdict.error));
    }
    xml += "</testcase>\n";
  }
  return xml + "</testsuite>\n";
}

}  // namespace

int replay_verify(const VerifyOptions& options, Style style) {
  check_report_file(options.junit);
  const std::vector<std::string> files = replay_files(options.paths);
  std::vector<std::promise<Checked>> promises(files.size());
  std::vector<std::future<Checked>> verdicts;
  verdicts.reserve(files.size());
  for (std::promise<Checked>& promise : promises) {
    verdicts.push_back(promise.get_future());
  }
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (std::jthread& worker : workers) {
    worker = std::jthread([&](const std::stop_token& stop) {
      for (std::size_t mine = next++; mine < files.size() && !stop.stop_requested();
           mine = next++) {
        promises[mine].set_value(check_file(files[mine]));
      }
    });
  }

  const Progress progress("verified", files.size());
  std::vector<Checked> all;
  std::size_t failures = 0;
  bool unreadable = false;
  for (std::future<Checked>& verdict : verdicts) {
    progress.show(all.size());
    const Checked& checked = all.emplace_back(verdict.get());
    progress.clear();
    print_checked(checked, style);
    failures += checked.verdict.error.empty() ? 0 : 1;
    unreadable = unreadable || checked.unreadable;
  }
  if (!options.junit.empty()) {
    write_file_atomically(options.junit, junit_report(all, failures));
  }
  if (style == Style::people && all.size() > 1) {
    print_line(fmt::format("{} of {} replays are good", all.size() - failures, all.size()));
  }
  return unreadable ? exit_usage : failures > 0 ? exit_wrong : exit_good;
}

}  // namespace orbcade::cli

#include "server/ops/webhooks/payload.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/hmac.h>

#include <cctype>

#include "common/core/text.hpp"
#include "common/protocol/crypto.hpp"
#include "server/ops/overview.hpp"

namespace orbcade::server {
namespace {

using replay::Json;

// Discord takes 2,000 characters and Slack 3,000. Escaping makes at most five of one.
constexpr int max_line_characters = 390;
constexpr int discord_suppress_embeds = 1 << 2;

// A backslash makes any mark plain, and so stops links too.
std::string for_discord(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    escaped += std::ispunct(static_cast<unsigned char>(letter)) != 0 ? "\\" : "";
    escaped += letter;
  }
  return escaped;
}

// A space of no width stops @channel in programs that take Slack's form and cannot turn it off.
std::string for_slack(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    escaped += letter == '&'   ? "&amp;"
               : letter == '<' ? "&lt;"
               : letter == '>' ? "&gt;"
               : letter == '@' ? "@\u200B"
                               : std::string(1, letter);
  }
  return escaped;
}

Json message(std::string_view event, const std::string& words, const Json& facts) {
  const std::string line = shortened(words, max_line_characters);
  const Json section{
      {"type", "section"},
      {"text", {{"type", "plain_text"}, {"text", for_slack(line)}, {"emoji", false}}}};
  return {{"event", event},
          {"data", facts},
          {"content", for_discord(line)},
          {"allowed_mentions", {{"parse", Json::array()}}},
          {"flags", discord_suppress_embeds},
          {"text", for_slack(line)},
          {"mrkdwn", false},
          {"blocks", Json::array({section})},
          {"unfurl_links", false},
          {"unfurl_media", false}};
}

std::string game_title(Catalogue games, const std::string& game, const std::string& mode) {
  const Game& found = find_game(games, game);
  return fmt::format("{}, {}", found.title, find_mode(found, mode).title);
}

Json message_about(Catalogue games, const v1::PastMatch& past) {
  const Json facts = overview::past_match(past);
  std::vector<std::string> winners;
  std::vector<std::string> others;
  for (const Json& seat : facts["seats"]) {
    (seat["won"] == true ? winners : others).push_back(seat["name"]);
  }
  const std::string title = game_title(games, past.game(), past.mode());
  return message(
      "result",
      past.players_size() == 1 ? fmt::format("{}: {} scored {}", title, past.players(0).name(),
                                             facts["seats"][0]["score"].dump())
      : winners.empty() ? fmt::format("{}: no winner between {}", title, fmt::join(others, " and "))
                        : fmt::format("{}: {} beat {}", title, fmt::join(winners, " and "),
                                      fmt::join(others, " and ")),
      facts);
}

Json message_about(Catalogue games, const v1::Tournament& tournament) {
  const v1::Setup& setup = tournament.setup();
  Json facts{{"tournament", tournament.id()},
             {"name", tournament.name()},
             {"game", setup.game()},
             {"mode", setup.mode()},
             {"players", tournament.entrants_size()}};
  const std::string title = fmt::format("The tournament {} ({})", tournament.name(),
                                        game_title(games, setup.game(), setup.mode()));
  if (tournament.has_champion()) {
    const std::string& champion =
        tournament.entrants(static_cast<int>(tournament.champion())).name();
    facts["champion"] = champion;
    return message("tournament_won", fmt::format("{} was won by {}", title, champion), facts);
  }
  return tournament.ties().empty() ? message("tournament_opened", title + " is open", facts)
                                   : message("tournament_started",
                                             fmt::format("{} has begun, with {} players", title,
                                                         tournament.entrants_size()),
                                             facts);
}

Json message_about(Catalogue /*games*/, const std::string& report) {
  return message("report", "New report " + report, {{"report", report}});
}

}  // namespace

Json payload_of(Catalogue games, const Happening& happening) {
  return std::visit([games](const auto& one) { return message_about(games, one); }, happening);
}

std::string signature_of(std::string_view secret, std::int64_t time, std::string_view body) {
  const std::string text = fmt::format("{}.{}", time, body);
  std::string code(EVP_MD_get_size(EVP_sha256()), '\0');
  protocol::require_openssl(HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
                                 protocol::unsigned_bytes(text), text.size(),
                                 protocol::writable_bytes(code), nullptr) != nullptr,
                            "sign a webhook");
  return "sha256=" + to_hex(code);
}

}  // namespace orbcade::server

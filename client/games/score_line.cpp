#include "client/games/score_line.hpp"

#include <algorithm>
#include <span>

#include "client/engine/i18n/words.hpp"

namespace orbcade::client {

std::optional<std::int64_t> figure_named(const Result::Figures& figures, std::string_view name) {
  const auto found =
      std::ranges::find_if(figures, [name](const auto& figure) { return figure.first == name; });
  return found != figures.end() ? std::optional(found->second) : std::nullopt;
}

std::string score_line(const Result& result) {
  std::string line;
  const std::size_t sides =
      std::min<std::size_t>(result.seats.size(), result.outcome.teams ? 2 : max_seats);
  for (const Result::Figures& figures : std::span(result.seats).first(sides)) {
    line += line.empty() ? "" : " – ";
    line += ui::grouped(
        figure_named(figures, "rounds").value_or(figure_named(figures, "score").value_or(0)));
  }
  return line;
}

}  // namespace orbcade::client

// One line of `orbcade-cli sim pool`.
#pragma once

#include "common/games/pool/rules/referee.hpp"
#include "common/sim/game.hpp"

namespace orbcade::pool {

struct ShotQuestion final : SimQuestion {
  // Throws BadInput, naming the field or the balls.
  explicit ShotQuestion(const nlohmann::ordered_json& line);

  void compute() override;
  void answer(nlohmann::ordered_json& line) const override;

  Table table;
  Cue cue;
  std::optional<Situation> situation;
  Call call;
  Shot shot;
};

}  // namespace orbcade::pool

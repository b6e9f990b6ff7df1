#include "common/games/blobs/sim.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/core/error.hpp"
#include "common/games/blobs/rules/chains/resolve.hpp"

namespace orbcade::blobs {
namespace {

class BoardQuestion final : public SimQuestion {
 public:
  explicit BoardQuestion(const Field& field) : before_(field) {}

  void compute() override {
    after_ = before_;
    chain_ = resolve(after_);
  }
  void answer(nlohmann::ordered_json& line) const override {
    line["chain"] = chain_.links;
    line["score"] = chain_.score;
    line["after"] = after_.shown();
    line["all_clear"] = chain_.links > 0 && !after_.occupied().any();
  }

 private:
  Field before_;
  Field after_;
  Chain chain_;
};

// Spaces and small letters are forgiven.
std::string tidy_row(const nlohmann::ordered_json& row, std::size_t position) {
  if (!row.is_string()) {
    throw BadInput(fmt::format("board row {} must be text, such as \"RGB.O.\"", position));
  }
  std::string cells;
  for (const char typed : row.get_ref<const std::string&>()) {
    const char letter = typed >= 'a' && typed <= 'z' ? static_cast<char>(typed - 'a' + 'A') : typed;
    if (std::string_view("RGBYPO.").find(letter) != std::string_view::npos) {
      cells += letter;
    } else if (std::string_view(" \t\r").find(letter) == std::string_view::npos) {
      throw BadInput(fmt::format("board row {}, column {} must be one of R G B Y P O .", position,
                                 cells.size()));
    }
  }
  return cells;
}

}  // namespace

std::unique_ptr<SimQuestion> parse_question(const nlohmann::ordered_json& line) {
  const auto board = line.find("board");
  if (board == line.end() || !board->is_array()) {
    throw BadInput("\"board\" must be a list of rows, the top one first");
  }
  std::vector<std::string> tidied;
  for (const auto& row : *board) {
    tidied.push_back(tidy_row(row, tidied.size()));
  }
  const std::vector<std::string_view> lines(tidied.begin(), tidied.end());
  return std::make_unique<BoardQuestion>(parse_field(lines));
}

}  // namespace orbcade::blobs

// The server's tournaments, and the form that opens a new one.
#include "client/screens/community/page.hpp"
#include "client/screens/setup_form.hpp"
#include "common/core/text.hpp"
#include "common/games/catalogue/catalogue.hpp"
#include "common/replay/messages.hpp"

namespace orbcade::client::community {
namespace {

constexpr int max_title_characters = 40;
constexpr int max_rounds = 9;
// From now. With 0 it starts when it is full.
constexpr auto start_minutes =
    std::to_array({0,   1,   2,   5,   10,  15,  20,   30,   45,   60,   90,
                   120, 180, 240, 360, 480, 720, 1440, 2880, 4320, 10080});

// Open for entries, being played, or over.
int stage_of(const v1::Tournament& tournament) {
  return tournament.has_champion() ? 2 : tournament.ties().empty() ? 0 : 1;
}

class TournamentsScreen final : public Page {
 public:
  explicit TournamentsScreen(Hub& owner) : Page(owner, "tournaments", std::chrono::seconds(3)) {
    choose_setup();
  }

 private:
  void choose_setup() {
    setup_ = from_message(duels().at(duel_));
    setup_.seats = 2;
    form_.emplace(shell(), find_entry(setup_.game), complete_setup(catalogue(), setup_));
  }

  void ask(v1::ClientMessage& request) override { request.mutable_list_tournaments(); }

  void hear(const v1::ServerMessage& message) override {
    if (message.has_tournament_list()) {
      listed_.clear();
      std::ranges::copy_if(message.tournament_list().tournaments(), std::back_inserter(listed_),
                           [](const v1::Tournament& one) { return is_playable(one.setup()); });
      std::ranges::stable_sort(listed_, {}, [](const v1::Tournament& one) {
        return std::pair(stage_of(one), -one.created());
      });
      answered(static_cast<int>(listed_.size()));
    } else if (message.has_error()) {
      creating_ = false;
    } else if (message.tournament().owner() == hub.me() && std::exchange(creating_, false)) {
      shell().push(bracket_screen(hub, message.tournament().id()));
    }
  }

  void show(Rect window) override {
    Rect page = shell().header(window, tr("Tournaments"));
    const auto form = [this](Rect area) { draw_form(open_panel(ui, area)); };
    const auto list = [this](Rect area) { draw_entries(open_panel(ui, area)); };
    if (ui.compact()) {
      show_panes(page, {{"Tournaments", list}, {"New tournament", form}});
    } else {
      form(page.cut_right(std::min(440.0F, page.w * 0.42F), 20));
      list(page);
    }
  }

  void draw_entries(const Rect& list) {
    if (!loaded(list)) {
      return;
    }
    if (listed_.empty()) {
      draw_empty(canvas, list, Icon::crown, tr("No tournament is on. Anybody can open one."));
    }
    draw_list(ui, "tournaments", list, static_cast<int>(listed_.size()),
              [this](int at, Rect row) { draw_entry(listed_[at], row); });
  }

  void draw_entry(const v1::Tournament& tournament, Rect row) {
    constexpr std::array<std::pair<std::string_view, Colour>, 3> stages{
        {{"Taking entries", theme::good}, {"Live", theme::danger}, {"Finished", theme::muted}}};
    const bool entered = std::ranges::count(tournament.entrants(), hub.me(), &v1::Player::id) > 0;
    if (press_row(ui, tournament.name(), row, entered && !tournament.has_champion())) {
      shell().push(bracket_screen(hub, tournament.id()));
    }
    const auto [stage, colour] = stages.at(stage_of(tournament));
    draw_tag(canvas, row, tr(stage), colour);
    draw_game_mark(canvas, row, tournament.setup().game());
    draw_lines(canvas, row, tournament.name(),
               state_text(tournament, shell().platform().calendar_seconds()));
  }

  void draw_terms(Rect& area) {
    ui.stepper("Format", next_row(area), format_, v1::Format_MIN, v1::Format_MAX,
               format_title(format_));
    const int most = format_ == v1::FORMAT_ROUND_ROBIN ? 16 : 64;
    capacity_ = std::min(capacity_, most);
    ui.slider("Places", next_row(area), capacity_, 3, most);
    if (format_ == v1::FORMAT_SWISS) {
      ui.stepper("Rounds", next_row(area), rounds_, 0, max_rounds,
                 rounds_ == 0 ? tr("As needed") : "");
    }
    ui.stepper("Starts", next_row(area), start_, 0, static_cast<int>(start_minutes.size()) - 1,
               start_ == 0 ? std::string(tr("When full"))
                           : tr("In {}", wait_text(60 * start_minutes.at(start_))));
  }

  void draw_form(Rect area) {
    draw_heading(canvas, area, tr("New tournament"));
    const Rect button = area.cut_bottom(50, 12);
    ui.scroll("settings", area, static_cast<float>(form_->rows() + 6) * (row_height + row_gap),
              [this](Rect rest) {
                ui.field("Tournament name", rest.cut_top(50, 8), title_,
                         {"Tournament name", max_title_characters});
                if (choose_duel(ui, next_row(rest), duel_)) {
                  choose_setup();
                }
                draw_terms(rest);
                form_->edit(ui, rest, setup_);
              });
    if (ui.button("Open it and enter", button, {Look::primary, Icon::crown})) {
      v1::ClientMessage message;
      v1::CreateTournament& creation = *message.mutable_create_tournament();
      creation.set_name(trimmed(title_).empty() ? tr("{}'s cup", session().welcome().you().name())
                                                : title_);
      creation.set_capacity(static_cast<std::uint32_t>(capacity_));
      creation.set_format(static_cast<v1::Format>(format_));
      creation.set_rounds(static_cast<std::uint32_t>(rounds_));
      creation.set_starts_in_seconds(static_cast<std::uint32_t>(60 * start_minutes.at(start_)));
      to_message(setup_, *creation.mutable_setup());
      session().send(message);
      creating_ = true;
    }
  }

  std::vector<v1::Tournament> listed_;
  std::string title_;
  int duel_ = 0;
  int capacity_ = 8;
  int format_ = v1::FORMAT_KNOCK_OUT;
  int rounds_ = 0;
  int start_ = 0;
  Setup setup_;
  std::optional<SetupForm> form_;
  bool creating_ = false;
};

}  // namespace

ScreenPtr tournaments_screen(Hub& hub) {
  return std::make_unique<TournamentsScreen>(hub);
}

}  // namespace orbcade::client::community

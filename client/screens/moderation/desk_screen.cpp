// A moderator's front page: reports, players, rooms, who may come, and the log.
#include "client/screens/community/pieces.hpp"
#include "client/screens/moderation/desk_page.hpp"
#include "client/screens/moderation/words.hpp"
#include "common/core/text.hpp"

namespace orbcade::client::community {
namespace {

constexpr std::array<std::string_view, 5> desk_tabs{"Reports", "Players", "Rooms", "Entry", "Log"};
constexpr std::array desk_pages{v1::Consult::PAGE_REPORTS, v1::Consult::PAGE_PLAYERS,
                                v1::Consult::PAGE_PLACES, v1::Consult::PAGE_IN_FORCE,
                                v1::Consult::PAGE_LOG};
constexpr int log_page = 100;

class DeskScreen final : public DeskPage {
 public:
  explicit DeskScreen(Hub& owner) : DeskPage(owner, "moderation", std::chrono::seconds(5)) {}

 private:
  v1::Consult question() const override {
    v1::Consult asked;
    asked.set_page(desk_pages.at(tab_));
    asked.set_text(searched_);
    asked.set_before(before_);
    return asked;
  }

  void show_desk(Rect page) override {
    if (!ui.compact()) {
      page = Rect::around(page.centre(), {std::min(page.w, 900.0F), page.h});
    }
    if (ui.tabs(page.cut_top(ui.target(row_height), 10), tab_, desk_tabs)) {
      before_ = 0;
      reload();
    }
    Rect list = open_panel(ui, page);
    if (desk_pages.at(tab_) == v1::Consult::PAGE_PLAYERS) {
      draw_search(list.cut_top(row_height, 10));
    }
    if (!loaded(list)) {
      return;
    }
    bool is_empty = false;
    draw_cards(list, [&](float width) {
      std::vector<Card> cards = cards_of_page(width);
      is_empty = cards.empty();
      return cards;
    });
    if (is_empty) {
      draw_empty(canvas, list, Icon::check,
                 tab_ == 0 ? tr("No report is waiting.") : tr("There is nothing here."));
    }
  }

  // The server takes ten requests a second, so it does not ask at each letter.
  void draw_search(const Rect& row) {
    ui.field("Search", row, typed_, {"Name or key", 64});
    if (typed_ != searched_) {
      ui.animate();
      if (shell().now() >= next_search_) {
        next_search_ = shell().now() + std::chrono::milliseconds(400);
        searched_ = typed_;
        reload();
      }
    }
  }

  std::vector<Card> cards_of_page(float width) {
    std::vector<Card> cards;
    if (desk.page() == v1::Consult::PAGE_IN_FORCE) {
      cards.push_back({ui.upright() ? 2 * row_height + row_gap : row_height,
                       [this](Rect area) { draw_door(area); }});
      cards.push_back(heading_card(tr("In force")));
    }
    for (const v1::FiledReport& report : desk.reports()) {
      cards.push_back(report_card(report, width, true));
    }
    if (const int more = static_cast<int>(desk.open_reports()) - desk.reports_size();
        desk.page() == v1::Consult::PAGE_REPORTS && more > 0) {
      more_ = tr("Waiting: {}", more);
      cards.push_back(heading_card(more_));
    }
    for (const v1::Dossier& dossier : desk.players()) {
      cards.push_back({list_row_height, [this, &dossier](Rect row) { draw_player(dossier, row); }});
    }
    for (const v1::Action& action : desk.actions()) {
      cards.push_back(action_card(action, width));
    }
    if (desk.page() == v1::Consult::PAGE_LOG && desk.actions_size() == log_page) {
      cards.push_back({row_height, [this](Rect row) {
                         if (ui.button("Older", row)) {
                           before_ = desk.actions().rbegin()->id();
                           reload();
                         }
                       }});
    }
    add_places(cards);
    return cards;
  }

  void draw_door(Rect area) {
    const Rect first =
        ui.upright() ? area.cut_top(row_height, row_gap) : area.cut_left(area.w / 2, 12);
    if (bool closed = desk.members_only() != 0; ui.toggle("Members only", first, closed)) {
      closed ? prepare(v1::Moderate::VERB_MEMBERS_ONLY, "", "")
             : send(v1::Moderate::VERB_UNDO, std::to_string(desk.members_only()));
    }
    if (ui.button("New invitation", area, {.icon = Icon::link})) {
      prepare(v1::Moderate::VERB_INVITE, "", "");
    }
  }

  void draw_player(const v1::Dossier& dossier, Rect row) {
    const v1::Player& player = dossier.player();
    if (press_row(ui, player.name(), row)) {
      shell().push(case_screen(hub, player.id()));
    }
    draw_face(canvas, row, player);
    if (dossier.has_ban()) {
      draw_tag(canvas, row, tr("Banned"), theme::danger);
    } else if (dossier.has_mute()) {
      draw_tag(canvas, row, tr("Muted"), theme::gold);
    } else if (dossier.role() != v1::ROLE_PLAYER) {
      draw_tag(canvas, row, role_title(dossier.role()), theme::good);
    }
    draw_lines(canvas, row, player.name(), utc_day(dossier.joined()));
  }

  void add_places(std::vector<Card>& cards) {
    const auto add = [&](Verb verb, const std::string& id, const std::string& name,
                         const v1::Setup& setup) {
      const std::string game = is_playable(setup) ? title_of(setup) : setup.game();
      cards.push_back({list_row_height + 2, [=, this](Rect row) {
                         open_row(canvas, row);
                         if (ui.button(fmt::format("{}##{}", verb_label(verb), id),
                                       row.cut_right(row.h, 8), {.icon = Icon::close})) {
                           prepare(verb, id, name);
                         }
                         draw_lines(canvas, row, name, game);
                       }});
    };
    for (const v1::Room& room : desk.rooms()) {
      add(v1::Moderate::VERB_CLOSE_ROOM, room.code(), room.code() + " · " + players_text(room),
          room.setup());
    }
    if (!desk.tournaments().empty()) {
      cards.push_back(heading_card(tr("Tournaments")));
    }
    for (const v1::Tournament& tournament : desk.tournaments()) {
      add(v1::Moderate::VERB_CLOSE_TOURNAMENT, tournament.id(), tournament.name(),
          tournament.setup());
    }
  }

  int tab_ = 0;
  std::int64_t before_ = 0;
  std::string typed_;
  std::string searched_;
  std::string more_;
  Instant next_search_;
};

}  // namespace

ScreenPtr desk_screen(Hub& hub) {
  return std::make_unique<DeskScreen>(hub);
}

}  // namespace orbcade::client::community

// One player, for a moderator: what can be done, their reports, and what has been done before.
#include "client/screens/community/pieces.hpp"
#include "client/screens/moderation/desk_page.hpp"
#include "client/screens/moderation/words.hpp"
#include "common/core/text.hpp"

namespace orbcade::client::community {
namespace {

class CaseScreen final : public DeskPage {
 public:
  CaseScreen(Hub& owner, std::string player) : DeskPage(owner, "case"), id_(std::move(player)) {}

 private:
  v1::Consult question() const override {
    v1::Consult asked;
    asked.set_page(v1::Consult::PAGE_PLAYER);
    asked.set_text(id_);
    return asked;
  }

  void show_desk(Rect page) override {
    if (!loaded(page) || desk.players().empty() || desk.players(0).player().id() != id_) {
      return;
    }
    if (ui.upright()) {
      draw_cards(open_panel(ui, page), [this](float width) {
        std::vector<Card> cards = player_cards(width);
        std::ranges::move(history_cards(width), std::back_inserter(cards));
        return cards;
      });
      return;
    }
    const Rect left = open_panel(ui, page.cut_left(page.w * 0.48F, ui.compact() ? 8 : 20));
    draw_cards(
        left, [this](float width) { return player_cards(width); }, "player");
    const Rect right = open_panel(ui, page);
    if (desk.reports().empty() && desk.actions().empty()) {
      draw_empty(canvas, right, Icon::check, tr("There is nothing here."));
    }
    draw_cards(right, [this](float width) { return history_cards(width); });
  }

  std::string facts() const {
    const v1::Dossier& dossier = desk.players(0);
    std::string text = tr("Joined {} · Matches: {}", utc_day(dossier.joined()), dossier.matches());
    const auto add = [&text](std::string_view line) {
      text += line.empty() ? "" : "\n";
      text += line;
    };
    add(dossier.address());
    if (dossier.has_ban()) {
      add(tr("Banned"));
      add(terms_text(dossier.ban()));
    }
    if (dossier.has_mute()) {
      add(tr("Muted"));
      add(terms_text(dossier.mute()));
    }
    return text;
  }

  std::vector<Verb> verbs() const {
    using Can = v1::Moderate;
    const v1::Dossier& dossier = desk.players(0);
    const v1::Role own = session().standing().role();
    if (dossier.role() >= own) {
      return {};
    }
    std::vector<Verb> all{Can::VERB_WARN,
                          dossier.has_mute() ? Can::VERB_UNMUTE : Can::VERB_MUTE,
                          Can::VERB_RENAME,
                          Can::VERB_KICK,
                          dossier.has_ban() ? Can::VERB_UNBAN : Can::VERB_BAN,
                          Can::VERB_BAN_ADDRESS,
                          Can::VERB_REFUND};
    if (dossier.in_room()) {
      all.push_back(Can::VERB_CLOSE_ROOM);
    }
    if (own >= v1::ROLE_OWNER) {
      all.push_back(Can::VERB_ROLE);
    }
    return all;
  }

  std::vector<Card> player_cards(float width) {
    const v1::Dossier& dossier = desk.players(0);
    const TextStyle small{15, theme::muted};
    std::vector<Card> cards;
    cards.push_back({list_row_height, [this, &dossier](Rect row) {
                       if (press_row(ui, "profile", row)) {
                         shell().push(profile_screen(hub, id_));
                       }
                       draw_face(canvas, row, dossier.player());
                       draw_lines(canvas, row, dossier.player().name(),
                                  fmt::format("{} · {:.8}", role_title(dossier.role()), id_));
                     }});
    cards.push_back({canvas.paragraph_height(facts(), width, small),
                     [this, small](Rect area) { canvas.paragraph(facts(), area, small); }});
    const std::vector<Verb> all = verbs();
    for (std::size_t first = 0; first < all.size(); first += 2) {
      cards.push_back({row_height, [this, all, first, &dossier](Rect row) {
                         for (std::size_t at = first; at < std::min(first + 2, all.size()); ++at) {
                           if (ui.button(verb_label(all[at]),
                                         row.column(static_cast<int>(at - first), 2, row_gap))) {
                             prepare(all[at], id_, dossier.player().name());
                           }
                         }
                       }});
    }
    return cards;
  }

  std::vector<Card> history_cards(float width) {
    std::vector<Card> cards;
    if (!desk.reports().empty()) {
      cards.push_back(heading_card(tr("Reports")));
    }
    for (const v1::FiledReport& report : desk.reports()) {
      cards.push_back(report_card(report, width, false));
    }
    if (!desk.actions().empty()) {
      cards.push_back(heading_card(tr("Log")));
    }
    for (const v1::Action& action : desk.actions()) {
      cards.push_back(action_card(action, width));
    }
    return cards;
  }

  std::string id_;
};

}  // namespace

ScreenPtr case_screen(Hub& hub, const std::string& player) {
  return std::make_unique<CaseScreen>(hub, player);
}

}  // namespace orbcade::client::community

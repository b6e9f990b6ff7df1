#include "client/games/blobs/training/editor.hpp"

#include "client/games/blobs/art/sounds.hpp"
#include "client/games/blobs/training/simulator_links.hpp"
#include "client/games/blobs/training/study_board.hpp"
#include "client/games/saved_positions.hpp"
#include "common/core/error.hpp"
#include "common/games/blobs/rules/garbage.hpp"

namespace orbcade::client::blobs {
namespace {

using gfx::Icon;
using rules::Cell;
using ui::Key;

struct Brush {
  std::string_view label;
  Cell cell;
};
constexpr std::array brushes{Brush{"Red", Cell::red},       Brush{"Green", Cell::green},
                             Brush{"Blue", Cell::blue},     Brush{"Yellow", Cell::yellow},
                             Brush{"Purple", Cell::purple}, Brush{"Garbage", Cell::garbage},
                             Brush{"Erase", Cell::empty}};

enum Tool : std::uint8_t { painting, playing };
constexpr std::array<std::string_view, 2> tool_names{"Paint", "Place"};

constexpr float row_height = 46;
constexpr float gap = 6;
constexpr float link_seconds = 0.7F;
constexpr int pairs_at_a_time = 8;
constexpr int max_link_characters = 4000;

void draw_position(gfx::Canvas& canvas, const std::string& text, const Rect& area) {
  const Position position = parse_position(text);
  canvas.box(area, 8, gfx::theme::well);
  const auto clip = canvas.clipped(area);
  const auto scope = canvas.transformed(gfx::Transform::fit(well_area.size(), area.inset(3)));
  draw_field(canvas,
             position.field.occupied().any() ? position.field : steps_of(position).back().field,
             false);
}

std::string text_of_link(std::string_view pasted) {
  return to_text(read_link(pasted));
}

class Editor final : public Screen {
 public:
  Editor(Shell& shell, const std::optional<Position>& position)
      : study_(position.value_or(Position{})),
        saved_(shell, "blobs"),
        random_(shell.now().time_since_epoch().count()),
        tool_(position ? playing : painting) {
    if (!position) {
      study_.add_pairs(pairs_at_a_time, random_);
    }
  }

  std::string_view name() const override { return "blobs-editor"; }
  std::string_view game() const override { return "blobs"; }
  bool navigable() const override { return !steering_; }

  bool back(Shell& /*shell*/) override { return !std::exchange(links_shown_, false); }

  void frame(Shell& shell, Rect area) override {
    ui::Ui& ui = shell.ui();
    area = shell.header(area, ui::tr("Board editor"));
    read_keys(shell);
    run_chain(shell);
    ui.upright() ? lay_out_upright(shell, area) : lay_out_abreast(shell, area);
    if (links_shown_) {
      ui.modal({520, std::min(560.0F, ui.modal_room(520).y + 64)}, [&](Rect inside) {
        links_shown_ = !ui.button("Close", inside.cut_bottom(row_height, gap)) &&
                       !ui.pressed(Key::escape) && !ui.pressed(Key::pad_b);
        links(shell, inside);
      });
    }
    if (std::string status = status_text(); status != traced_) {
      shell.trace("editor: " + (traced_ = std::move(status)));
      ui.animate();
    }
  }

 private:
  void lay_out_upright(Shell& shell, Rect area) {
    step_buttons(shell, area.cut_bottom(row_height, gap));
    tool_buttons(shell, area.cut_bottom(row_height, gap));
    status(shell, area.cut_bottom(22, gap));
    Rect side = area.cut_right(std::max(132.0F, area.w - area.h * 0.45F - gap), gap);
    shell.ui().tabs(side.cut_top(row_height, gap), tool_, tool_names);
    pair_list(shell, side);
    board(shell, area);
  }

  void lay_out_abreast(Shell& shell, Rect area) {
    ui::Ui& ui = shell.ui();
    const float space = ui.compact() ? gap : 16;
    Rect panel = area.cut_left(ui.compact() ? 332 : 372, space);
    if (!ui.compact()) {
      ui.panel(panel);
      panel = panel.inset(16);
    }
    ui.tabs(panel.cut_top(row_height, gap), tool_, tool_names);
    tool_buttons(shell, panel.cut_top(row_height, gap));
    step_buttons(shell, panel.cut_top(row_height, gap));
    status(shell, panel.cut_top(ui.compact() ? 24 : 36, gap));
    if (!ui.compact()) {
      links(shell, panel);
    }
    Rect side = area.cut_right(std::clamp(area.w - area.h * 0.5F, 104.0F, 340.0F), space);
    if (!ui.compact()) {
      ui.panel(side);
      side = side.inset(16);
      ui.canvas().text(ui::tr("Pairs"), side.cut_top(24, gap).at(0, 0.5F),
                       {19, gfx::theme::text, gfx::Weight::bold});
    }
    pair_list(shell, side);
    board(shell, area);
  }

  void board(Shell& shell, const Rect& room) {
    const auto brush = tool_ == painting ? std::optional(brushes.at(brush_).cell) : std::nullopt;
    if (board_.frame(shell, study_, room, brush, hinting_)) {
      drop(shell);
    }
  }

  // The arrows steer the pair in hand only while no widget or pad wants them.
  void read_keys(Shell& shell) {
    ui::Ui& ui = shell.ui();
    steering_ = tool_ == playing && !ui.gamepad_in_use() && !ui.typing() && !in_link_field_;
    for (std::size_t brush = 0; brush < brushes.size(); ++brush) {
      if (ui.pressed(key_after(Key::n1, static_cast<int>(brush)))) {
        brush_ = brush;
        tool_ = painting;
      }
    }
    if (ui.pressed(Key::p)) {
      tool_ = tool_ == playing ? painting : playing;
    }
    if (ui.pressed(Key::v, true)) {
      open(shell, ui.clipboard.read());
    }
  }

  struct Action {
    std::string_view label;
    Icon icon;
    Key key;
    bool enabled;
    std::function<void()> act;
    bool selected = false;
  };

  static void action_row(ui::Ui& ui, const Rect& row, const std::vector<Action>& actions) {
    for (int place = 0; const Action& action : actions) {
      const Rect cell = row.column(place++, static_cast<int>(actions.size()), 4);
      if (ui.button(
              action.label, Rect::around(cell.centre(), {std::min(cell.w, 60.0F), cell.h}),
              {.icon = action.icon, .enabled = action.enabled, .selected = action.selected}) ||
          (action.enabled && action.key != Key::none && ui.pressed(action.key))) {
        action.act();
      }
    }
  }

  void tool_buttons(Shell& shell, const Rect& row) {
    ui::Ui& ui = shell.ui();
    if (tool_ == painting) {
      for (std::size_t brush = 0; brush < brushes.size(); ++brush) {
        brush_button(shell, brush,
                     row.column(static_cast<int>(brush), static_cast<int>(brushes.size()), 3));
      }
      return;
    }
    const bool holds = study_.pair_in_hand() != nullptr;
    const auto arrow = [this](Key key) { return steering_ ? key : Key::none; };
    action_row(ui, row,
               {{"Move left", Icon::left, arrow(Key::left), holds, [&] { board_.shift(-1); }},
                {"Move right", Icon::right, arrow(Key::right), holds, [&] { board_.shift(1); }},
                {"Turn anticlockwise", Icon::undo, Key::z, holds, [&] { board_.turn(-1); }},
                {"Turn clockwise", Icon::redo, Key::x, holds, [&] { board_.turn(1); }},
                {"Drop", Icon::down, arrow(Key::down), holds, [&] { drop(shell); }},
                {"Hint", Icon::robot, Key::h, true, [&] { toggle_hint(); }, hinting_}});
  }

  void brush_button(Shell& shell, std::size_t brush, const Rect& area) {
    gfx::Canvas& canvas = shell.canvas();
    const ui::Touch touch = shell.ui().touch(brushes.at(brush).label, area);
    brush_ = touch.clicked ? brush : brush_;
    canvas.box(area, 10, mix(gfx::theme::well, gfx::theme::raised, touch.warmth));
    if (brush_ == brush) {
      canvas.outline(area, 10, 2.5F, shell.ui().accent);
    }
    if (const Cell cell = brushes.at(brush).cell; cell == Cell::empty) {
      gfx::draw_icon(canvas, Icon::close, area.centre(), 24, gfx::theme::muted);
    } else {
      draw_small(shell, area.centre(), cell);
    }
    shell.ui().focus_ring(touch, area, 10);
  }

  static void draw_small(Shell& shell, Vec2 centre, Cell cell) {
    const auto scope = shell.canvas().transformed({0.72F, centre});
    draw_cell(shell.canvas(), {},
              {.cell = cell, .colour_shape = shell.preferences().colour_shapes});
  }

  void step_buttons(Shell& shell, const Rect& row) {
    const std::size_t step = study_.step_number();
    const bool has_more = step < study_.last_step();
    std::vector<Action> actions{
        {"To the start", Icon::to_start, Key::home, step > 0, [&] { stop_at(0); }},
        {"Step back", Icon::step_back, Key::comma, step > 0, [&] { stop_at(step - 1); }},
        {"Step on", Icon::step_on, Key::period, has_more,
         [&] {
           running_ = false;
           step_on(shell);
         }},
        {"Run", running_ ? Icon::pause : Icon::play, steering_ ? Key::space : Key::none, has_more,
         [&] {
           running_ = !running_;
           waited_ = link_seconds;
         }},
        {"Undo", Icon::undo, Key::u, study_.can_undo(),
         [&] {
           running_ = false;
           study_.undo();
         }},
        {"Clear the board", Icon::close, Key::del, true, [&] {
           study_.remember();
           study_.replace({});
         }}};
    if (shell.ui().compact()) {
      actions.push_back({"Links", Icon::link, Key::none, true, [&] { links_shown_ = true; }});
    }
    action_row(shell.ui(), row, actions);
  }

  void stop_at(std::size_t step) {
    running_ = false;
    study_.go_to(step);
  }

  void step_on(Shell& shell) {
    if (study_.step().popping.any()) {
      board_.pop(shell, study_.step());
    }
    study_.go_to(study_.step_number() + 1);
    follow_hint();
  }

  void run_chain(Shell& shell) {
    running_ = running_ && study_.step_number() < study_.last_step();
    if (!running_) {
      return;
    }
    shell.ui().animate();
    waited_ += shell.ui().seconds();
    if (waited_ >= link_seconds) {
      waited_ = 0;
      step_on(shell);
    }
  }

  void drop(Shell& shell) {
    if (study_.pair_in_hand() == nullptr) {
      return;
    }
    study_.remember();
    study_.play(board_.hand());
    shell.ui().audio().play(sound::land);
    board_.hold({});
    follow_hint();
    running_ = true;
    waited_ = 0;
  }

  void toggle_hint() {
    hinting_ = !hinting_;
    follow_hint();
  }

  void follow_hint() {
    if (hinting_ && !study_.hint().moves.empty()) {
      board_.hold(study_.hint().moves.front().placement);
    }
  }

  std::string status_text() {
    const Step& step = study_.step();
    const std::string points = ui::grouped(step.chain.score);
    const int garbage = step.chain.score / rules::standard_target_points;
    if (step.popping.any()) {
      return ui::tr("Link {} of {}: {} points, {} garbage", step.chain.links, study_.links(),
                    points, garbage);
    }
    if (step.chain.links > 0 && !hinting_) {
      return ui::tr("A chain of {}: {} points, {} garbage", step.chain.links, points, garbage);
    }
    if (hinting_) {
      const rules::Plan& plan = study_.hint();
      return plan.chain.links > 0 ? ui::tr("The top bot fires a chain of {} with pair {}",
                                           plan.chain.links, plan.moves.size())
                                  : std::string(ui::tr("The top bot sees no chain yet"));
    }
    return std::string(tool_ == painting                  ? ui::tr("Paint the board, or the pairs")
                       : study_.pair_in_hand() != nullptr ? ui::tr("Choose a column for the pair")
                                                          : ui::tr("Add pairs to play on"));
  }

  void status(Shell& shell, const Rect& area) {
    shell.canvas().text(status_text(), area.centre(),
                        {.size = 17,
                         .colour = gfx::theme::gold,
                         .weight = gfx::Weight::bold,
                         .align = gfx::Align::centre,
                         .max_width = area.w,
                         .shadow = true});
  }

  void pair_list(Shell& shell, Rect area) {
    ui::Ui& ui = shell.ui();
    const Rect buttons = area.cut_bottom(row_height, gap);
    for (const int count : {1, pairs_at_a_time}) {
      if (ui.button(fmt::format("+{}", count), buttons.column(count == 1 ? 0 : 1, 2, gap))) {
        study_.remember();
        study_.add_pairs(count, random_);
      }
    }
    constexpr float pitch = ui::fingertip + 4;
    const int across = std::max(1, static_cast<int>(area.w / (2 * ui::fingertip + 12)));
    const std::size_t first = study_.step().turns_played;
    const auto count = static_cast<int>(study_.position().turns.size() - first);
    const int rows = (count + across - 1) / across;
    ui.scroll("pairs", area, pitch * static_cast<float>(rows), [&](Rect inside) {
      Rect row;
      for (int place = 0; first + place < study_.position().turns.size(); ++place) {
        row = place % across == 0 ? inside.cut_top(ui::fingertip, 4) : row;
        if (row.overlap(area).h > 0) {
          const Vec2 centre = row.column(place % across, across, 0).centre();
          pair_cell(shell, first + place, Rect::around(centre, {2 * ui::fingertip, row.h}));
        }
      }
    });
  }

  // A half takes the brush's colour or, with a pair in hand, the next colour.
  void pair_cell(Shell& shell, std::size_t turn, const Rect& area) {
    const rules::Pair pair = study_.position().turns[turn].pair;
    const std::size_t number = turn - study_.step().turns_played + 1;
    shell.canvas().box(area, 12, gfx::theme::well.faded(0.85F));
    shell.canvas().outline(area, 12, 1.5F, number == 1 ? shell.ui().accent : gfx::theme::edge);
    for (const bool partner : {false, true}) {
      const Rect half = area.column(partner ? 1 : 0, 2, 0);
      const Cell cell = partner ? pair.partner : pair.pivot;
      const ui::Touch touch = shell.ui().touch(fmt::format("##pair {} {}", turn, partner), half);
      draw_small(shell, half.centre() + Vec2{partner ? -3 : 6, 0}, cell);
      shell.ui().focus_ring(touch, half, 12);
      if (touch.clicked) {
        study_.remember();
        const Cell next = rules::blob((std::max(colour_of(cell), 0) + 1) % rules::max_colours);
        study_.paint_pair(turn, partner, tool_ == painting ? brushes.at(brush_).cell : next);
      }
    }
    shell.canvas().text(std::to_string(number), area.corner() + Vec2{5, 9},
                        {11, gfx::theme::muted, gfx::Weight::bold});
  }

  void links(Shell& shell, Rect area) {
    ui::Ui& ui = shell.ui();
    Rect row = area.cut_top(row_height, gap);
    const bool asked = ui.button("Open", row.cut_right(84, gap), {.enabled = !link_.empty()});
    for (const ui::Event& event : ui.events()) {
      if (event.kind == ui::Event::Kind::pointer_down) {
        in_link_field_ = row.contains(ui.canvas().transform().to_local(event.at));
      }
    }
    const bool navigation = std::exchange(ui.navigation, ui.navigation || in_link_field_);
    if (ui.field("##Link", row, link_, {"A simulator's link", max_link_characters}) || asked) {
      open(shell, link_);
    }
    ui.navigation = navigation;
    if (!link_error_.empty()) {
      area.cut_top(ui.canvas().paragraph(link_error_, area, {14, gfx::theme::danger.lighter(0.3F)}),
                   gap);
    }
    if (!saved_.buttons(area, to_text(study_.position()), open_position, text_of_link)) {
      saved_.list(area, 2, draw_position, open_position);
    }
  }

  void open(Shell& shell, const std::string& link) {
    try {
      Position position = read_link(link);
      study_.remember();
      study_.replace(std::move(position));
      tool_ = playing;
      running_ = links_shown_ = in_link_field_ = false;
      link_error_.clear();
      link_.clear();
    } catch (const BadInput& fault) {
      link_error_ = ui::tr("That link cannot be opened: {}.",
                           ui::tr_message(fault.message()).value_or(fault.what()));
      links_shown_ = shell.ui().compact();
      shell.log(link_error_);
    }
    shell.ui().animate();
  }

  Study study_;
  StudyBoard board_;
  SavedPositions saved_;
  Random random_;
  int tool_;
  std::size_t brush_ = 0;
  bool steering_ = false;
  bool hinting_ = false;
  bool running_ = false;
  float waited_ = 0;
  bool links_shown_ = false;
  bool in_link_field_ = false;
  std::string link_;
  std::string link_error_;
  std::string traced_;
};

}  // namespace

std::unique_ptr<Screen> open_editor(Shell& shell, const Setup& /*setup*/) {
  return std::make_unique<Editor>(shell, std::nullopt);
}

std::string position_of(const World& world, Seat seat) {
  return to_text(position_in_match(state_of<rules::State>(world), seat));
}

void open_position(Shell& shell, const std::string& text) {
  shell.push(std::make_unique<Editor>(shell, parse_position(text)));
}

}  // namespace orbcade::client::blobs

// Tsu with no attack delay, written plainly: a grid of letters, and garbage that is in the trays as
// soon as its link scores. It is told where and when each pair locks, and shares no code with the
// rules but the shuffle of garbage columns.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "common/core/random.hpp"

namespace orbcade::blobs::tsu {

constexpr std::array<int, 14> fall_frames{0, 10, 15, 19, 22, 25, 28, 31, 33, 35, 37, 39, 41, 43};

using Columns = std::array<std::string, 6>;  // each from the floor up

struct Link {
  int points = 0;
  int fall = 0;  // in cells
  Columns after;
};

inline std::vector<std::pair<int, int>> neighbours(const Columns& columns, int x, int y) {
  std::vector<std::pair<int, int>> found;
  for (const auto& [nx, ny] : {std::pair{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
    if (nx >= 0 && nx < 6 && ny >= 0 && ny < 12 && ny < std::ssize(columns[nx])) {
      found.emplace_back(nx, ny);
    }
  }
  return found;
}

inline std::vector<std::pair<int, int>> group_at(const Columns& columns, int x, int y) {
  std::vector<std::pair<int, int>> group{{x, y}};
  for (std::size_t next = 0; next < group.size(); ++next) {
    for (const auto& cell : neighbours(columns, group[next].first, group[next].second)) {
      if (columns[cell.first][cell.second] == columns[x][y] &&
          std::ranges::count(group, cell) == 0) {
        group.push_back(cell);
      }
    }
  }
  return group;
}

// No points if nothing pops.
inline Link pop(const Columns& columns, std::size_t links_before) {
  constexpr std::array powers{0,   8,   16,  32,  64,  96,  128, 160, 192, 224,
                              256, 288, 320, 352, 384, 416, 448, 480, 512};
  constexpr std::array colour_bonuses{0, 0, 3, 6, 12, 24};
  Link link{.after = columns};
  int blobs = 0;
  int bonus = powers.at(links_before);
  std::string colours;
  for (int x = 0; x < 6; ++x) {
    for (int y = 0; y < std::min<int>(12, columns[x].size()); ++y) {
      const auto group = group_at(columns, x, y);
      const auto size = static_cast<int>(group.size());
      if (link.after[x][y] == ' ' || columns[x][y] == 'O' || size < 4) {
        continue;
      }
      blobs += size;
      bonus += size == 4 ? 0 : size <= 10 ? size - 3 : 10;
      colours += colours.find(columns[x][y]) == std::string::npos ? columns[x].substr(y, 1) : "";
      for (const auto& [gx, gy] : group) {
        link.after[gx][gy] = ' ';
        for (const auto& [nx, ny] : neighbours(columns, gx, gy)) {
          link.after[nx][ny] = columns[nx][ny] == 'O' ? ' ' : link.after[nx][ny];
        }
      }
    }
  }
  for (std::string& column : link.after) {
    column.erase(column.find_last_not_of(' ') + 1);
    link.fall = std::max(link.fall, static_cast<int>(std::erase(column, ' ')));
  }
  link.points = 10 * blobs * std::clamp(bonus + colour_bonuses.at(colours.size()), 1, 999);
  return link;
}

struct Player {
  struct Due {
    int frame = 0;
    Link link;
  };

  Columns columns;
  std::vector<Due> links;  // of the latest pair, by the frame on which each scores
  int chain_ends = -1;
  int turn_ends = -1;
  int next_pair = 11;  // the frame on which it comes under control
  int out_at = -1;
  long score = 0;
  int sent = 0;
  int spare_points = 0;
  int drop_points = 0;
  bool all_clear = false;
  int ready = 0;
  std::array<int, 4> waiting{};

  void add(int x, char cell) { columns[x] += columns[x].size() < 13 ? std::string(1, cell) : ""; }

  void soft_drop(int cells) {
    score += cells;
    drop_points = std::min(drop_points + cells, 300);
  }

  // The first cell is the lower one, if they share a column.
  void lock(int frame, std::pair<int, char> first, std::pair<int, char> second) {
    const auto split = std::ssize(columns[first.first]) - std::ssize(columns[second.first]);
    add(first.first, first.second);
    add(second.first, second.second);
    chain_ends = frame + fall_frames.at(std::abs(split)) + 16;
    links.clear();
    for (Link link = pop(columns, 0); link.points > 0; link = pop(link.after, links.size())) {
      links.push_back({chain_ends + 30, link});
      chain_ends += 55 + (link.fall > 0 ? 23 + 2 * link.fall : 0);
    }
  }
};

class Match {
 public:
  Match(int seats, int margin_frames) : players(seats), margin_frames_(margin_frames) {}

  // `scatters` has the seed of each seat's next fall of garbage.
  void play(int frame, const std::array<std::uint32_t, 4>& scatters) {
    std::array<int, 4> attacks{};
    for (std::size_t seat = 0; seat < players.size(); ++seat) {
      attacks[seat] = score_link(players[seat], frame);
    }
    clashes += std::ranges::count(attacks, 0) <= 2 ? 1 : 0;
    for (std::size_t seat = 0; seat < players.size(); ++seat) {
      int own = attacks[seat];
      for (const std::size_t sender : soonest_first()) {
        int attack = sender != seat ? attacks[sender] : 0;
        cancel(attack, own);
        players[seat].waiting[sender] += attack;
        if (players[sender].chain_ends == frame) {
          players[seat].ready += std::exchange(players[seat].waiting[sender], 0);
        }
      }
    }
    for (std::size_t seat = 0; seat < players.size(); ++seat) {
      end_turn(players[seat], frame, scatters[seat]);
    }
  }

  std::vector<Player> players;
  // How often each has happened.
  int clashes = 0;
  int crossings = 0;
  int offsets = 0;
  int all_clears = 0;
  int margin_links = 0;

 private:
  static int cancel(int& one, int& other) {
    const int both = std::min(one, other);
    one -= both;
    other -= both;
    return both;
  }

  std::vector<std::size_t> soonest_first() const {
    std::vector<std::size_t> seats{0, 1, 2, 3};
    seats.resize(players.size());
    std::ranges::stable_sort(seats, {},
                             [this](std::size_t seat) { return players[seat].chain_ends; });
    return seats;
  }

  int target_points(int frame) const {
    constexpr std::array targets{52, 35, 26, 17, 13, 8, 6, 4, 3, 2, 1};
    const int overtime = frame + 1 - margin_frames_;
    return overtime < 0 ? 70 : targets.at(std::min(overtime / 960, 10));
  }

  // Returns the garbage that is left for the others.
  int score_link(Player& player, int frame) {
    int attack = 0;
    for (const Player::Due& due : player.links) {
      player.columns = due.frame + 25 == frame ? due.link.after : player.columns;
      if (due.frame != frame) {
        continue;
      }
      const int points =
          due.link.points + player.spare_points + std::exchange(player.drop_points, 0);
      attack = points / target_points(frame) + (player.all_clear ? 30 : 0);
      player.spare_points = points % target_points(frame);
      player.score += due.link.points + (player.all_clear ? 2100 : 0);
      all_clears += std::exchange(player.all_clear, false) ? 1 : 0;
      margin_links += target_points(frame) < 70 ? 1 : 0;
      offsets += cancel(attack, player.ready) > 0 ? 1 : 0;
      for (const std::size_t sender : soonest_first()) {
        crossings += cancel(attack, player.waiting[sender]) > 0 ? 1 : 0;
      }
    }
    player.sent += attack;
    return attack;
  }

  static void end_turn(Player& player, int frame, std::uint32_t scatter) {
    if (frame == player.chain_ends) {
      player.all_clear |= !player.links.empty() && player.columns == Columns{};
      std::array<int, 6> order{0, 1, 2, 3, 4, 5};
      Random(scatter).shuffle(order);
      std::size_t lowest = 13;
      for (int fallen = 0; fallen < 30 && player.ready > 0; ++fallen, --player.ready) {
        lowest = std::min(lowest, player.columns[order[fallen % 6]].size());
        player.add(order[fallen % 6], 'O');
      }
      player.turn_ends = frame + (lowest < 13 ? fall_frames[13 - lowest] + 16 : 0);
    }
    if (frame == player.turn_ends) {
      (player.columns[2].size() >= 12 ? player.out_at : player.next_pair) =
          frame + (player.columns[2].size() >= 12 ? 0 : 12);
    }
  }

  int margin_frames_;
};

}  // namespace orbcade::blobs::tsu

// `orbcade render`: a replay as a picture or a clip, drawn on a fixed clock.
#pragma once

#include <filesystem>
#include <optional>

namespace orbcade::client::studio {

struct RenderOrder {
  std::filesystem::path file;
  std::filesystem::path out;  // its extension chooses: .png, .mp4 or .gif
  std::optional<int> tick;    // of a picture; by default the last
  std::optional<int> from;    // of a clip; by default the whole match
  std::optional<int> to;
  int width = 1280;
  int height = 720;
};

// Shows progress on a terminal. Throws BadInput or FileError, and then leaves `out` as it was.
void render(const RenderOrder& order);

}  // namespace orbcade::client::studio

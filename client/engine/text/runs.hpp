// Text that cannot be set letter by letter: scripts that join, reorder or run from the right, and
// emoji. A run of it is drawn as one picture.
#pragma once

#include <string_view>

namespace orbcade::gfx {

struct TextRun {
  std::string_view text;
  bool is_emoji = false;

  bool is_from_the_right() const;
};

enum class RunLength : bool { word, phrase };

// The one that `text` begins with, which is empty if there is none. A phrase takes in the spaces,
// marks and digits between its words, so that they too are put in order.
TextRun leading_run(std::string_view text, RunLength length);

}  // namespace orbcade::gfx

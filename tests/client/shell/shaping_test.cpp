// Scripts that join, reorder or run from the right, and emoji, in the system's real fonts.
#include "client/engine/gfx/canvas.hpp"
#include "client/engine/text/runs.hpp"
#include "client/platform/desktop/shaped_text.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {
namespace {

gfx::DrawnText drawn(std::string_view text) {
  return client::system_fonts().draw(text, 40);
}

// How much of `part` is inked in `whole` too, when it begins `shift` pixels in.
double share_within(const gfx::DrawnText& part, const gfx::DrawnText& whole, float shift) {
  double inked = 0;
  double shared = 0;
  for (std::size_t at = 0; at < part.pixels.size(); ++at) {
    const std::size_t column = at % part.columns + std::lround(shift);
    if (part.pixels[at] >> 24 > 200) {
      ++inked;
      shared += whole.pixels.at(at / part.columns * whole.columns + column) >> 24 > 40 ? 1 : 0;
    }
  }
  return shared / inked;
}

TEST_CASE("a run is as much as must be shaped together") {
  const auto phrase = [](std::string_view text) {
    return leading_run(text, gfx::RunLength::phrase).text;
  };
  CHECK(phrase("Zoë שלום").empty());
  CHECK(phrase("日本語").empty());
  CHECK(phrase("שלום 12, עולם: hello") == "שלום 12, עולם");
  CHECK(phrase("שלום and עולם") == "שלום");
  CHECK(leading_run("שלום עולם", gfx::RunLength::word).text == "שלום");
  CHECK(phrase("👩‍👩‍👧👍🏽") == "👩‍👩‍👧");
  CHECK(phrase("🇩🇪🇫🇷") == "🇩🇪");
  CHECK(phrase("❤️!") == "❤️");
}

TEST_CASE("Hebrew runs from the right") {
  const gfx::DrawnText both = drawn("אל");
  CHECK(share_within(drawn("ל"), both, 0) > 0.95);
  CHECK(share_within(drawn("א"), both, drawn("ל").advance) > 0.95);
  CHECK(share_within(drawn("א"), both, 0) < 0.7);
}

TEST_CASE("the caret walks through Hebrew from the right") {
  gfx::Canvas canvas(run_at_once, client::system_fonts());
  canvas.begin({200, 100});
  const std::string text = "ab שלום";
  const auto at = [&](std::size_t position) { return canvas.caret_offset(text, position, {20}); };
  CHECK(at(1) < at(2));
  CHECK(at(5) > at(7));
  CHECK(at(7) > at(9));
  CHECK(at(text.size()) == Approx(at(3)));
}

TEST_CASE("Arabic joins, and Hindi makes conjuncts") {
  CHECK(drawn("ببب").advance < 0.7F * 3 * drawn("ب").advance);
  CHECK(drawn("क्ष").advance < 0.8F * (drawn("क").advance + drawn("ष").advance));
}

TEST_CASE("an emoji is in colour, and a family is one picture") {
  const gfx::DrawnText face = drawn("😀");
  CHECK(std::ranges::count_if(face.pixels, [](std::uint32_t pixel) {
          return (pixel & 0xff) > 200 && (pixel >> 16 & 0xff) < 100;
        }) > 400);
  CHECK(face.advance == Approx(48).margin(8));
  CHECK(drawn("👩‍👩‍👧").advance == Approx(face.advance));
}

}  // namespace
}  // namespace orbcade::testing

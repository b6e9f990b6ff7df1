// Everything is drawn through a Canvas. It only collects quads, so it needs no window; a Renderer
// shows them. Shapes, sprites and text share a draw call until the clip or the shader changes.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "client/engine/gfx/colour.hpp"
#include "client/engine/gfx/draw_list.hpp"
#include "common/core/jobs.hpp"

namespace orbcade::gfx {

class Atlas;
class SpritePainter;
class Typeface;

// `display` is another typeface, which large lettering gets by itself.
enum class Weight : std::uint8_t { regular, bold, heavy, display };
enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
  float size = 18;
  Colour colour = rgb(0xf3f5ff);
  Weight weight = Weight::regular;
  Align align = Align::left;
  // Longer text shrinks a little, and is then cut with an ellipsis. 0 is no limit.
  float max_width = 0;
  // Animate this, not `size`: it stretches the glyphs instead of rendering new ones.
  float zoom = 1;
  bool shadow = false;   // in the heavy weight, it makes solid lettering
  bool tabular = false;  // digits of equal width, for numbers that count
};

// A place in the atlas, in texels. It is good for the current frame only.
struct Sprite {
  Rect texels;
};

// The colour at a point of a sprite, where x and y each run from -1 to 1.
using Painter = std::function<Colour(Vec2)>;

struct DrawnText {
  float advance = 0;  // in pixels
  Vec2 bearing;       // from the pen to its top left corner
  int columns = 0;
  std::vector<std::uint32_t> pixels;  // premultiplied RGBA; letters are white
};

// The system's fonts, for what Inter lacks.
struct FontFinder {
  // The file of a font that has it; empty if there is none. Without this, `draw` is asked.
  std::string (*file)(char32_t character) = nullptr;
  // Shaped, and in its own direction.
  DrawnText (*draw)(std::string_view text, int pixels) = nullptr;
};

inline constexpr int standard_samples = 3;

class Canvas {
  struct State {
    Transform transform;
    Rect clip;
    float opacity = 1;
  };

 public:
  // Undoes a transform, clip or fade when it goes out of scope.
  class [[nodiscard]] Scope {
   public:
    ~Scope() { canvas_.state_ = saved_; }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    friend Canvas;
    Scope(Canvas& canvas, const State& next) : canvas_(canvas), saved_(canvas.state_) {
      canvas.state_ = next;
    }

    Canvas& canvas_;
    State saved_;
  };

  explicit Canvas(Jobs jobs = run_at_once, FontFinder find_font = {});
  ~Canvas();

  // Starts a frame of this many pixels.
  void begin(Vec2 size);

  Scope transformed(const Transform& inner);
  Scope moved(Vec2 by) { return transformed({1, by}); }
  Scope in_pixels();
  Scope clipped(const Rect& area);
  Scope faded(float opacity);
  // Turns all that `draw` draws a quarter anticlockwise. It must draw no text, and clip nothing.
  void quarter_turned(Vec2 pivot, const std::function<void()>& draw);
  // From the current coordinates to pixels.
  const Transform& transform() const { return state_.transform; }
  const Rect& clip_pixels() const { return state_.clip; }

  // Angles are in radians, clockwise, about the shape's centre. Outlines lie inside the shape.
  void box(const Rect& area, float radius, const Fill& fill, float angle = 0);
  void outline(const Rect& area, float radius, float width, const Fill& fill);
  void circle(Vec2 centre, float radius, const Fill& fill);
  void ellipse(Vec2 centre, Vec2 radii, const Fill& fill, float angle = 0);
  void ring(Vec2 centre, float radius, float width, const Fill& fill);
  // Part of a ring, clockwise from `start`; 0 points right.
  void arc(Vec2 centre, float radius, float width, float start, float sweep, Colour colour);
  // A line with round ends. A sideways gradient runs along it, the other kind across it.
  void capsule(Vec2 from, Vec2 to, float width, const Fill& fill);
  // A box whose edge fades over `blur`, half inside and half outside. Leaving out the part
  // that will be `hidden` saves filling it.
  void shadow(const Rect& area, float radius, float blur, Colour colour, const Rect& hidden = {});
  // Light that is added to what is behind it, and has faded to nothing at `radius`.
  void glow(Vec2 centre, float radius, Colour colour);
  // A convex polygon with smooth edges.
  void polygon(std::span<const Vec2> corners, Colour colour);
  // Hard-edged, with a colour for each corner, so that neighbours join without a seam.
  void quad(const std::array<Vec2, 4>& corners, const std::array<Colour, 4>& colours,
            const Shader* shader = nullptr);

  // `at.y` is the middle of the capitals. Returns the width. Text is UTF-8.
  float text(std::string_view line, Vec2 at, const TextStyle& style);
  float text_width(std::string_view line, const TextStyle& style);
  // How far from the left a caret stands that has `position` bytes before it.
  float caret_offset(std::string_view line, std::size_t position, const TextStyle& style);
  // Wraps at spaces and newlines, from the top of `area`. Both return the height.
  float paragraph(std::string_view words, const Rect& area, const TextStyle& style);
  float paragraph_height(std::string_view words, float width, const TextStyle& style);

  // Ask for a sprite in each frame that uses it. It is painted, with `samples` squared samples a
  // pixel, only the first time that this name and variant are wanted at this size on screen. So
  // keep `size` steady and animate the rectangle given to draw(). A side is at most 1024 pixels.
  Sprite sprite(std::string_view name, int variant, Vec2 size, const Painter& painter,
                int samples = standard_samples);
  // Has these variants painted in the background, so that no frame pays for their first use. Call
  // it in each frame; `painter` gets a variant and a point, and must depend on nothing else.
  void paint_ahead(std::string_view name, std::span<const int> variants, Vec2 size,
                   Colour (*painter)(int, Vec2));
  void draw(const Sprite& sprite, const Rect& area, const Fill& tint = white, float angle = 0);

  // Sprites are being painted in the background, and may be missing from this frame.
  bool is_painting() const;

  // Quads drawn one after another with one shader take one draw call.
  void shaded(const Shader& shader, const Rect& area, Colour tint,
              const std::array<float, 6>& values = {}, const Sprite& sprite = {}, float angle = 0);

  const DrawList& list() const { return list_; }
  int draw_calls() const { return static_cast<int>(list_.runs.size()); }
  Atlas& atlas() { return *atlas_; }

  // For tests: it is told of text that is cut short, or runs out of its area or the window.
  std::function<void(std::string_view)> on_overflow;

 private:
  struct Shape;

  void note_overflow(std::string_view text) const {
    if (on_overflow) {
      on_overflow(text);
    }
  }

  Quad& add_quad(const Shader* shader);
  void add_shape(const Shape& shape, const Fill& fill);
  void add_hollow_shape(const Shape& shape, const Fill& fill, const Rect& hole);
  void add_image(const Rect& texels, const Rect& pixels, const Fill& tint, float angle,
                 const Shader* shader);
  void add_glyphs(std::string_view line, Vec2 pen, int pixels, const TextStyle& style,
                  bool is_shadow = false);
  int sprite_side(float extent) const;
  std::uint32_t pack(const Colour& colour) const;
  std::vector<std::string_view> wrap(std::string_view words, float width, const TextStyle& style);

  State state_;
  DrawList list_;
  std::size_t quads_used_ = 0;
  std::unique_ptr<Atlas> atlas_;
  std::unique_ptr<Typeface> typeface_;
  std::unique_ptr<SpritePainter> painter_;
};

}  // namespace orbcade::gfx

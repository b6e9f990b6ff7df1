#include "client/platform/desktop/render.hpp"

#include <fstream>

#include "client/engine/audio/mixer.hpp"
#include "client/platform/desktop/offscreen.hpp"
#include "client/platform/desktop/subprocess.hpp"
#include "client/profile/settings.hpp"
#include "client/screens/studio/replay_scene.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/os/files.hpp"
#include "common/os/paths.hpp"
#include "common/os/process.hpp"

namespace orbcade::client::studio {
namespace {

namespace fs = std::filesystem;

constexpr int smallest_side = 64;
constexpr int largest_side = 4096;
// Played unseen before the first frame, so that it has the effects that were under way.
constexpr int lead_in_ticks = 2 * ticks_per_second;
constexpr int max_catch_up_draws = 1000;
// A GIF counts in hundredths of a second, which 20 frames a second fit.
constexpr int ticks_per_gif_frame = 3;
// ffmpeg holds every frame of a GIF in memory until it has chosen the palette.
constexpr std::int64_t max_gif_pixels = 400'000'000;

enum class Format : std::uint8_t { png, mp4, gif };

Format format_of(const RenderOrder& order) {
  const std::string extension = ascii_lower(order.out.extension().string());
  if (extension != ".png" && extension != ".mp4" && extension != ".gif") {
    throw BadInput(fmt::format("--out {} must end in .png, .mp4 or .gif", order.out.string()));
  }
  const Format format = extension == ".png"   ? Format::png
                        : extension == ".mp4" ? Format::mp4
                                              : Format::gif;
  if (format == Format::png && (order.from || order.to)) {
    throw BadInput("--from and --to are for a clip; a .png takes --tick");
  }
  if (format != Format::png && order.tick) {
    throw BadInput("--tick is for a .png; a clip takes --from and --to");
  }
  if (std::min(order.width, order.height) < smallest_side ||
      std::max(order.width, order.height) > largest_side) {
    throw BadInput(fmt::format("each side must be from {} to {} pixels, not {}x{}", smallest_side,
                               largest_side, order.width, order.height));
  }
  return format;
}

Tick checked_tick(std::string_view flag, int tick, const ReplayIndex& replay_index) {
  if (tick < 0 || tick > number(replay_index.end())) {
    throw BadInput(fmt::format("{} {} is outside the match, which runs from tick 0 to {}", flag,
                               tick, number(replay_index.end())));
  }
  return Tick{tick};
}

bool same_bytes(const fs::path& one, const fs::path& other) {
  using Bytes = std::istreambuf_iterator<char>;
  std::ifstream first(one, std::ios::binary);
  std::ifstream second(other, std::ios::binary);
  return std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

// A file beside the wanted one, which takes its place only when it is whole. What was there is
// kept beside it.
class Draft {
 public:
  explicit Draft(const fs::path& wanted)
      : wanted_(link_target(wanted)),
        path_(wanted_.parent_path() / fmt::format(".{}.part{}", wanted.stem().string(),
                                                  ascii_lower(wanted.extension().string()))) {
    if (!std::ofstream(path_)) {
      throw FileError(fmt::format("cannot write {}: {}", wanted_.string(),
                                  std::generic_category().message(errno)));
    }
  }
  ~Draft() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  const fs::path& path() const { return path_; }
  void publish() const {
    std::error_code failure;
    if (fs::is_regular_file(wanted_, failure) && fs::file_size(wanted_) > 0 &&
        !same_bytes(wanted_, path_)) {
      fmt::print(stderr, "orbcade: what was in {} is kept as {}\n", wanted_.string(),
                 keep_copy(wanted_).string());
    }
    replace_file(path_, wanted_);
  }

 private:
  fs::path wanted_;
  fs::path path_;
};

class Camera {
 public:
  Camera(std::shared_ptr<const ReplayIndex> replay_index, const RenderOrder& order, Tick first)
      : replay_scene_(std::move(replay_index)),
        screen_(order.width, order.height),
        ui_(screen_.begin(), silence_),
        area_{0, 0, order.width, order.height} {
    ui_.accent = replay_scene_.venue().mood.light;
    replay_scene_.replay_player().seek(first - lead_in_ticks);
    int draws = 0;
    do {
      draw(0, silence_);
    } while (replay_scene_.busy() && ++draws < max_catch_up_draws);
  }

  gfx::Picture shoot(Tick tick) {
    play_to(tick, silence_);
    return screen_.finish();
  }

  // Writes the sound of those ticks as floats, left and right in turn.
  void listen(Tick from, Tick to, const fs::path& file) {
    play_to(from, silence_);
    audio::Mixer mixer;
    mixer.set_volumes(static_cast<float>(Settings{}.effects_volume) / 100,
                      static_cast<float>(Settings{}.music_volume) / 100);
    std::array<float, 2 * audio::sample_rate / ticks_per_second> samples{};
    for (Tick tick = from; tick <= to; tick = tick + 1) {
      play_to(tick, mixer);
      mixer.set_music(replay_scene_.venue().music, replay_scene_.danger());
      mixer.render(samples);
      append_to_file(file, {reinterpret_cast<const char*>(samples.data()), sizeof samples}, false);
    }
  }

 private:
  void play_to(Tick tick, audio::Audio& audio) {
    while (replay_scene_.replay_player().tick() < tick) {
      replay_scene_.replay_player().step(1);
      draw(1.0F / ticks_per_second, audio);
    }
  }

  void draw(float seconds, audio::Audio& audio) {
    gfx::Canvas& canvas = screen_.begin();
    ui_.begin({}, seconds);
    draw_backdrop(canvas, area_, replay_scene_.venue().mood,
                  number(replay_scene_.replay_player().tick()) / double{ticks_per_second});
    replay_scene_.draw(ui_, audio, preferences_, area_, seconds);
    ui_.end();
  }

  ReplayScene replay_scene_;
  gfx::Offscreen screen_;
  audio::Audio silence_;
  ui::Ui ui_;
  Preferences preferences_;
  Rect area_;
};

std::vector<std::string> ffmpeg_command(const RenderOrder& order, Format format, int frame_rate,
                                        const fs::path& sound, const fs::path& out) {
  // clang-format off
  std::vector<std::string> words{
      "ffmpeg", "-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format", "rgb0",
      "-video_size", fmt::format("{}x{}", order.width, order.height),
      "-framerate", std::to_string(frame_rate), "-i", "pipe:0"};
  if (format == Format::gif) {
    words.insert(words.end(), {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer"});
  } else {
    words.insert(words.end(), {"-f", "f32le", "-ar", std::to_string(audio::sample_rate), "-ac", "2",
                               "-i", "file:" + sound.string()});
    // Players want this pixel format, which wants even sides, and guess at colours with no tags.
    words.insert(words.end(), {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709",
                               "-pix_fmt", "yuv420p", "-colorspace", "bt709", "-color_primaries",
                               "bt709", "-color_trc", "bt709", "-color_range", "tv",
                               "-movflags", "+faststart"});
  }
  // clang-format on
  words.push_back("file:" + out.string());
  return words;
}

void render_clip(const std::shared_ptr<const ReplayIndex>& replay_index, const RenderOrder& order,
                 Format format) {
  const Tick from = checked_tick("--from", order.from.value_or(0), *replay_index);
  const Tick to =
      checked_tick("--to", order.to.value_or(number(replay_index->end())), *replay_index);
  if (from > to) {
    throw BadInput(fmt::format("--from {} is after --to {}", number(from), number(to)));
  }
  const int stride = format == Format::gif ? ticks_per_gif_frame : 1;
  const int frames = (to - from) / stride + 1;
  if (const std::int64_t most = max_gif_pixels / order.width / order.height;
      format == Format::gif && frames > most) {
    throw BadInput(fmt::format(
        "a {}x{} GIF holds at most {} ticks, not {}: use --from and --to, a smaller --window, or "
        ".mp4",
        order.width, order.height, most * stride, to - from + 1));
  }

  const TemporaryFolder scratch;
  if (format == Format::mp4) {
    Camera(replay_index, order, from).listen(from, to, scratch / "sound");
  }
  Camera camera(replay_index, order, from);
  const Draft draft(order.out);
  Subprocess ffmpeg(
      ffmpeg_command(order, format, ticks_per_second / stride, scratch / "sound", draft.path()));
  if (!ffmpeg.started()) {
    throw BadInput("a clip needs ffmpeg, which is not on the PATH; install it, or write a .png");
  }
  const bool progress = stderr_is_terminal();
  bool fed = true;
  for (int frame = 0; frame < frames && fed; ++frame) {
    fed = ffmpeg.feed(camera.shoot(from + frame * stride).pixels);
    if (progress) {
      fmt::print(stderr, "\rframe {} of {} ({}%){}", frame + 1, frames, 100 * (frame + 1) / frames,
                 frame + 1 == frames || !fed ? "\n" : "");
    }
  }
  if (!ffmpeg.finish() || !fed) {
    throw FileError(fmt::format("ffmpeg could not write {}", order.out.string()));
  }
  draft.publish();
}

}  // namespace

void render(const RenderOrder& order) {
  const Format format = format_of(order);
  const std::shared_ptr<const ReplayIndex> replay_index = load_replay_index(order.file);
  for (const Flaw& flaw : replay_index->flaws()) {
    fmt::print(stderr, "warning: {}: {}\n", order.file.string(), flaw.message.text());
  }
  if (format != Format::png) {
    render_clip(replay_index, order, format);
    return;
  }
  const Tick tick =
      checked_tick("--tick", order.tick.value_or(number(replay_index->end())), *replay_index);
  Camera camera(replay_index, order, tick);
  const Draft draft(order.out);
  save_picture(camera.shoot(tick), draft.path());
  draft.publish();
}

}  // namespace orbcade::client::studio

#include "client/engine/gfx/render/platform.hpp"

#ifdef ORBCADE_FONTCONFIG
#include <fontconfig/fontconfig.h>
#endif
#ifdef __linux__
#include <dlfcn.h>
#endif

#include "client/engine/gfx/render/renderer.hpp"

namespace orbcade::gfx {

std::string system_font_with([[maybe_unused]] char32_t character) {
  std::string path;
#ifdef ORBCADE_FONTCONFIG
  static const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> fonts(
      FcInitLoadConfigAndFonts(), FcConfigDestroy);
  FcConfig* config = fonts.get();
  FcCharSet* wanted = FcCharSetCreate();
  FcCharSetAddChar(wanted, character);
  FcPattern* pattern = FcPatternCreate();
  FcPatternAddCharSet(pattern, FC_CHARSET, wanted);
  FcPatternAddBool(pattern, FC_COLOR, FcFalse);
  FcConfigSubstitute(config, pattern, FcMatchPattern);
  FcDefaultSubstitute(pattern);
  FcResult result{};
  if (FcPattern* match = FcFontMatch(config, pattern, &result)) {
    FcChar8* file = nullptr;
    FcCharSet* has = nullptr;
    if (FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch &&
        FcPatternGetCharSet(match, FC_CHARSET, 0, &has) == FcResultMatch &&
        FcCharSetHasChar(has, character) == FcTrue) {
      path = reinterpret_cast<const char*>(file);
    }
    FcPatternDestroy(match);
  }
  FcPatternDestroy(pattern);
  FcCharSetDestroy(wanted);
#endif
  return path;
}

bool display_available() {
#ifdef __linux__
  // SFML has already loaded Xlib; asking it by name spares us its headers and their macros.
  const auto open = reinterpret_cast<void* (*)(const char*)>(dlsym(RTLD_DEFAULT, "XOpenDisplay"));
  if (open == nullptr) {
    return true;
  }
  // Left open: an X server may reset when its last client leaves, just as SFML connects.
  static void* const display = open(nullptr);
  return display != nullptr;
#else
  return true;
#endif
}

}  // namespace orbcade::gfx

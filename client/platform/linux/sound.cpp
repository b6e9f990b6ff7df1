#define AL_ALEXT_PROTOTYPES
#include <AL/alc.h>
#include <AL/alext.h>
#include <alsa/asoundlib.h>

#include <cstdlib>

#include "client/platform/desktop/system.hpp"

namespace orbcade::client::os {
namespace {

void ignore_alsa_error(const char* /*file*/, int /*line*/, const char* /*function*/, int /*code*/,
                       const char* /*format*/, ...) {}

}  // namespace

bool has_sound_device() {
  setenv("ALSOFT_LOGLEVEL", "0", 0);
  snd_lib_error_set_handler(ignore_alsa_error);
  ALCdevice* device = alcOpenDevice(nullptr);
  return device != nullptr && alcCloseDevice(device) == ALC_TRUE;
}

void pause_sound_device(bool paused) {
  (paused ? alcDevicePauseSOFT : alcDeviceResumeSOFT)(alcGetContextsDevice(alcGetCurrentContext()));
}

}  // namespace orbcade::client::os

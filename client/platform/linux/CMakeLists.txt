find_package(ALSA REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(X11 REQUIRED)
orbcade_library(system orbcade_core sfml-window ALSA::ALSA Fontconfig::Fontconfig X11::X11)
# Xlib's macros must not reach the other files.
set_target_properties(orbcade_system PROPERTIES UNITY_BUILD OFF)

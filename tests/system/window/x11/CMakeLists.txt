# Apart from the tests, because of Xlib's macros.
find_package(X11 REQUIRED)
orbcade_library(test_x11 X11::X11 X11::Xss)

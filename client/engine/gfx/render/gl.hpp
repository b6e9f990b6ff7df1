// The part of OpenGL that desktop 3.3 and WebGL 2 share, which is OpenGL ES 3.0.
#pragma once

#include <GLES3/gl3.h>

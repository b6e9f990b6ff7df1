// OpenGL's declarations. Use only what both OpenGL 3.3 Core and WebGL 2 have.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include "render/water.glsl"

#include "render/compose.glsl"

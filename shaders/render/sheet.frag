#include "render/sheet.glsl"

#include "render/compose.glsl"

/* A host's framebuffer, as something to draw into and to see through the liquid. */
#ifndef SPUME_RENDER_HOST_SCENE_H
#define SPUME_RENDER_HOST_SCENE_H

#include "render/canvas.h"

typedef struct HostScene {
    HostTarget target;
    GLenum color_buffer;
    Formats formats;   /* that its colour and depth can be copied to */
    unsigned features; /* which of reading that copy and writing to it involve sRGB */
} HostScene;

/* Where the host was drawing when it called. */
spume_status host_scene_find(spume_gl *gl, HostScene *scene, spume_error *error);
/* Copies its viewport to TARGET_SCENE. */
void host_scene_copy(const HostScene *scene, Canvas *canvas);

#endif

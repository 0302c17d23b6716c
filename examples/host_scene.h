/* The host's own picture: coloured boxes, drawn with plain OpenGL. It knows nothing of Spume. */
#ifndef HOST_SCENE_H
#define HOST_SCENE_H

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>

/* Binds a program and turns the depth test on, once: nothing else is expected to change them. */
void host_scene_start(void);
void host_scene_clear(int width, int height, mat4 view, mat4 projection);
void host_scene_draw_box(vec3 center, vec3 size, vec3 color);

#endif

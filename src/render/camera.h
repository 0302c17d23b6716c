/* Where a picture is taken from, in scene coordinates. */
#ifndef SPUME_RENDER_CAMERA_H
#define SPUME_RENDER_CAMERA_H

#include "api/stage.h"

typedef struct Viewpoint {
    Vec eye, right, up, back;
    bool parallel; /* no perspective */
    /* Half the picture: in metres if parallel, and otherwise at a distance of one metre. */
    double half_width, half_height;
} Viewpoint;

/* Holds the tank wherever its prescribed motion takes it. */
Bounds camera_subject(const Scene *scene);

/* The view's camera, or the one that frames the tank if its fov is 0; the scene's own, where its
 * motion has taken it. */
spume_camera camera_resolve(const Stage *stage, const spume_view *view);
Viewpoint camera_viewpoint(const Stage *stage, const spume_view *view);
/* Only the eye and the axes, with z as nearly up as it can be. */
Viewpoint camera_look(Vec eye, Vec back);

/* Pixels count from the top left corner. */
void camera_ray(const Stage *stage, const spume_view *view, double x, double y, Vec *origin,
                Vec *direction);
bool camera_project(const Stage *stage, const spume_view *view, Vec point, double pixel[2]);

#endif

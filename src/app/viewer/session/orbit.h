/* Cameras and views, as spume_resolve_view() fills them in. */
#ifndef SPUME_APP_VIEWER_SESSION_ORBIT_H
#define SPUME_APP_VIEWER_SESSION_ORBIT_H

#include "app/viewer/session/session.h"

/* Unit vectors; z stays up. */
typedef struct Axes {
    Vec right, up, forward;
} Axes;

Axes orbit_axes(const spume_camera *camera, int dimensions);
/* What the picture's height covers at the target, in metres. */
double orbit_span(const spume_camera *camera);

/* About the target, in radians. It stops short of straight above and below. */
void orbit_turn(spume_camera *camera, double around, double upward);
/* In picture heights. */
void orbit_pan(spume_camera *camera, int dimensions, double right, double up);
/* Multiplies the distance, but keeps the span within reason for a scene of that length. */
void orbit_zoom(spume_camera *camera, double factor, double length);

bool same_point(const double a[3], const double b[3]);
bool same_camera(const spume_camera *a, const spume_camera *b);
/* With `factor` times the pixels each way, or as many as a picture may have. */
spume_view view_scaled(const spume_view *view, double factor);

#endif

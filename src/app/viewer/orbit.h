/* Moving a camera that spume_resolve_view() has filled in. */
#ifndef SPUME_VIEWER_ORBIT_H
#define SPUME_VIEWER_ORBIT_H

#include "app/viewer/session.h"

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

#endif

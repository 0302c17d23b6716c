/* From a pixel to a place in the tank. */
#ifndef SPUME_APP_VIEWER_SESSION_TOOLS_AIM_H
#define SPUME_APP_VIEWER_SESSION_TOOLS_AIM_H

#include "app/viewer/session/session.h"

/* In the framebuffer, from its top left corner. */
typedef struct Pixel {
    double x, y;
} Pixel;

/* Where the particles were. Start it as {0}, and free() its positions. */
typedef struct Survey {
    float *positions;
    size_t count;
    double stale_at; /* by the wall clock, so that reading takes only a share of the time */
} Survey;

spume_status survey_take(Survey *survey, const Session *session, spume_error *error);

Pose aim_solid_pose(const Session *session, int index);

/* The point under the pixel, `depth` (0 to 1) of the way through the tank and at least `margin`
 * from its walls. Where the pixel is off the tank, it is a point inside that is near its ray. */
Vec aim_in_tank(const Session *session, const spume_view *view, Pixel pixel, double depth,
                double margin);
/* The point under the pixel that is `sink` below the first liquid there, if there is any. */
Vec aim_in_liquid(const Session *session, const Survey *survey, const spume_view *view, Pixel pixel,
                  double sink);
/* The point under the pixel that is as far from the camera as `anchor`. */
Vec aim_beside(const Session *session, const spume_view *view, Pixel pixel, Vec anchor);
/* The point under the pixel on the plane through `anchor`; `anchor` where the ray leaves that. */
Vec aim_on_plane(const Session *session, const spume_view *view, Pixel pixel, Vec anchor,
                 Vec normal);
/* The nearest free body under the pixel, and the point on it; -1 if there is none. */
int aim_at_body(const Session *session, const spume_view *view, Pixel pixel, Vec *point);

/* True if a ball there would be inside the tank. */
bool aim_fits_in_tank(const Session *session, Vec center, double radius);

static inline Vec vertex_at(const float *vertices, size_t index) {
    return vec(vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]);
}

#endif

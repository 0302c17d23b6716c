#include "app/viewer/session/tools/room.h"

#include <stdlib.h>

typedef struct Obstacle {
    spume_solid solid;
    Pose pose;
    Vec half; /* of a box around it, in its own frame */
} Obstacle;

spume_status room_measure(Room *room, const Session *session, const Survey *survey,
                          spume_error *error) {
    *room = (Room){session, survey, calloc(session->settings.solids + 1, sizeof(Obstacle))};
    if (!room->obstacles)
        return OUT_OF_MEMORY(error);
    for (size_t index = 0; index < session->settings.solids; index++) {
        Obstacle *obstacle = &room->obstacles[index];
        spume_get_solid(session->sim, (int)index, &obstacle->solid, sizeof obstacle->solid, NULL);
        obstacle->pose = aim_solid_pose(session, (int)index);
        for (size_t k = 0; k < 3 * obstacle->solid.vertex_count; k++)
            obstacle->half.at[k % 3] =
                fmax(obstacle->half.at[k % 3], fabsf(obstacle->solid.vertices[k]));
    }
    return SPUME_OK;
}

void room_free(Room *room) {
    free(room->obstacles);
}

/* From the origin: to the face if that is in front of it, and otherwise to the nearest edge. */
static double triangle_distance(const Vec corner[3]) {
    Vec normal = vec_cross(vec_sub(corner[1], corner[0]), vec_sub(corner[2], corner[0]));
    bool faces = true;
    double nearest = INFINITY;
    for (int k = 0; k < 3; k++) {
        Vec edge = vec_sub(corner[(k + 1) % 3], corner[k]);
        double along = fmin(fmax(-vec_dot(corner[k], edge) / vec_dot(edge, edge), 0), 1);
        nearest = fmin(nearest, vec_length(vec_add_scaled(corner[k], edge, along)));
        faces = faces && vec_dot(vec_cross(corner[k], edge), normal) > 0;
    }
    return faces ? fabs(vec_dot(corner[0], vec_unit(normal))) : nearest;
}

/* From the origin (Van Oosterom and Strackee 1983). */
static double solid_angle(Vec a, Vec b, Vec c) {
    a = vec_unit(a), b = vec_unit(b), c = vec_unit(c);
    return 2 *
           atan2(vec_dot(a, vec_cross(b, c)), 1 + vec_dot(a, b) + vec_dot(b, c) + vec_dot(c, a));
}

static bool touches(const Obstacle *obstacle, Vec center, double radius) {
    Vec local = pose_undo(obstacle->pose, center);
    for (int axis = 0; axis < 3; axis++)
        if (fabs(local.at[axis]) > obstacle->half.at[axis] + radius)
            return false;
    const spume_solid *solid = &obstacle->solid;
    double surrounded = 0; /* 4 pi inside and 0 outside; in 2D, the faces cover the inside */
    for (size_t i = 0; i < solid->triangle_count; i++) {
        Vec corner[3];
        for (int k = 0; k < 3; k++)
            corner[k] = vec_sub(vertex_at(solid->vertices, solid->triangles[3 * i + k]), local);
        if (triangle_distance(corner) < radius)
            return true;
        surrounded += solid_angle(corner[0], corner[1], corner[2]);
    }
    return fabs(surrounded) > 2 * PI;
}

bool room_holds(const Room *room, Vec center, double radius) {
    const spume_settings *settings = &room->session->settings;
    if (!aim_fits_in_tank(room->session, center, radius))
        return false;
    double reach = radius + settings->spacing / 2;
    for (size_t i = 0; i < room->survey->count; i++) {
        Vec offset = vec_sub(vertex_at(room->survey->positions, i), center);
        if (vec_dot(offset, offset) < reach * reach)
            return false;
    }
    for (size_t i = 0; i < settings->solids; i++)
        if (touches(&room->obstacles[i], center, radius))
            return false;
    return true;
}

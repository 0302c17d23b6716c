/* The walls' last word on where a particle goes. */
#ifndef SPUME_PHYSICS_STOPS_H
#define SPUME_PHYSICS_STOPS_H

#include "physics/loads.h"
#include "physics/nozzle.h"

STRUCT(Course) {
    real3 position, velocity;
    float dt;
    bool is_weighed; /* the walls take what it loses as a load */
};

FUNCTION real stopping_reach(Context cx, Course course) {
    return PARAMS.wall_gap + course.dt * (length3(course.velocity) + CONTROL.wall_speed);
}

/* Pressure keeps liquid off the walls; this is for lone and fast particles. Each loses the part of
 * its velocity that would take it past a wall's tangent plane within the step, so nothing tunnels.
 */
FUNCTION Course stop_at_wall(Context cx, int wall, Course course) {
    real reach = stopping_reach(cx, course);
    Surface surface = wall_surface(cx, wall, course.position, reach, false);
    mask is_near = below(surface.distance, reach);
    if (!any_lane(is_near))
        return course;
    real room = surface.distance - PARAMS.wall_gap;
    int body = wall_body(cx, wall);
    /* A mesh's own normal jumps between voxels, so a particle in a crease would rattle in their
     * notches. The spline's distance would not do, as it cuts off the mesh's edges. */
    if (COLLIDER(body).kind.x == COLLIDER_MESH)
        surface.normal = wall_surface(cx, wall, course.position, reach, true).normal;
    real3 wall_velocity = body_velocity(cx, body, course.position);
    real closing = dot3(sub3(wall_velocity, course.velocity), surface.normal);
    real excess = positive(closing - positive(room) / course.dt);
    if (course.is_weighed && (body != 0 || BOUNDARY.weighs_tank != 0))
        add_load_at(
            cx, body, course.position,
            choose3(is_near, scale3(surface.normal, -excess * freedom(cx) / course.dt), zero3()));
    course.velocity =
        choose3(is_near, madd3(course.velocity, surface.normal, excess), course.velocity);
    /* An inlet's particles are born on its face. */
    real push = positive(-room) * freedom(cx);
    course.position =
        choose3(is_near, madd3(course.position, surface.normal, push), course.position);
    return course;
}

/* One solid may hand a particle on to the next, so they are sought a little further out. The tank
 * comes last, and so has the last word. */
FUNCTION Course stop_at_walls(Context cx, real3 position, real3 velocity, float dt,
                              bool is_weighed) {
    Course course;
    course.position = position;
    course.velocity = velocity;
    course.dt = dt;
    course.is_weighed = is_weighed;
    FOR_SOLIDS_NEAR (near, position, 2.0f * stopping_reach(cx, course))
        course = stop_at_wall(cx, near.wall, course);
    for (int plane = BOUNDARY.plane_count - 1; plane >= 0; plane--)
        course = stop_at_wall(cx, plane, course);
    return course;
}

#endif

#include "reference/kernel.h"
#include "reference/walls.h"

static double plane_at(Float4 plane, Vec point) {
    return vec_dot(vec_of(plane), point) + plane.w;
}

/* Less the gradient of smoothstep(t) g depth, whose kink at the level is a spacing wide. */
Vec gravity_on(const Reference *r, size_t i) {
    const Boundary *boundary = &r->scenery->boundary;
    Vec gravity = vec_of(boundary->gravity);
    for (int k = 0; k < boundary->outlet_count; k++) {
        double t = clamp(plane_at(boundary->outlet_ramps[k], VECTOR(position, i)), 0, 1);
        double depth = plane_at(boundary->outlet_depths[k], VECTOR(position, i));
        double head = boundary->gravity.w;
        gravity = vec_add_scaled(gravity, vec_of(boundary->outlet_ramps[k]),
                                 -6 * (t - t * t) * head * fmax(depth, 0));
        gravity = vec_add_scaled(gravity, vec_of(boundary->outlet_depths[k]),
                                 (2 * pow(t, 3) - 3 * t * t) * head * clamp(depth + 0.5, 0, 1));
    }
    return gravity;
}

Vec body_force_on(const Reference *r, size_t i) {
    const Boundary *boundary = &r->scenery->boundary;
    double rate = 0;
    for (int k = 0; k < boundary->absorber_count; k++) {
        double depth = INFINITY;
        for (int face = 0; face < 6; face++)
            depth =
                fmin(depth, plane_at(boundary->absorber_ramps[6 * k + face], VECTOR(position, i)));
        rate = fmax(rate, pow(fmax(depth, 0), 2));
    }
    Vec force = gravity_on(r, i);
    Vec drift = vec_sub(VECTOR(velocity, i),
                        collider_velocity(r, r->scenery->colliders, VECTOR(position, i)));
    for (int axis = 0; rate > 0 && axis < 3; axis++)
        force.at[axis] -= rate * vec_of(boundary->absorbed_axes).at[axis] * drift.at[axis];
    return force;
}

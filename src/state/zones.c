#include "state/zones.h"

_Static_assert(OUTLET_SLOTS == SIDES && ABSORBER_SLOTS == MAX_ABSORBERS, "each zone needs a slot");

static void describe_outlet(const Scene *scene, State *state, const Outlet *outlet) {
    Boundary *boundary = &state->scenery.boundary;
    const Shape *tank = &scene->tank.shape;
    int slot = boundary->outlet_count++;
    boundary->outlet_ramps[slot] =
        state_plane(state, vec_scale(face_inwards(outlet->face), -1 / outlet->length),
                    1 - tank->half.at[outlet->face / 2] / outlet->length);
    boundary->outlet_depths[slot] =
        state_plane(state, vec(0, 0, -1 / scene->spacing),
                    (outlet->level - tank->pose.position.z) / scene->spacing);
}

/* A drag that stopped the liquid within a step would overshoot. */
static void describe_absorber(const Model *model, State *state, const Absorber *absorber,
                              Float4 *ramps) {
    const Shape *tank = &model->scene->tank.shape;
    double root = sqrt(fmin(absorber->rate, 0.5 / model->settings.params.max_step));
    for (int face = 0; face < 6; face++) {
        ramps[face] = (Float4){0, 0, 0, (float)root};
        if (absorber->lengths[face] == 0)
            continue;
        Vec slope = vec_scale(face_inwards(face), root / absorber->lengths[face]);
        Vec corner = face % 2 ? absorber->box.max : absorber->box.min;
        ramps[face] =
            state_plane(state, slope, vec_dot(slope, vec_sub(tank->pose.position, corner)));
    }
}

void zones_describe(const Model *model, State *state) {
    const Scene *scene = model->scene;
    Boundary *boundary = &state->scenery.boundary;
    boundary->gravity = float4_of(state->gravity, fmax(-state->gravity.z, 0) * scene->spacing);
    boundary->outlet_count = 0;
    for (size_t k = 0; !state->is_settling && k < scene->outlet_count; k++)
        if (!isnan(scene->outlets[k].level))
            describe_outlet(scene, state, &scene->outlets[k]);
    boundary->absorber_count = (int)scene->absorber_count;
    for (size_t k = 0; k < scene->absorber_count; k++)
        describe_absorber(model, state, &scene->absorbers[k], boundary->absorber_ramps + 6 * k);
    /* A current must pass, so there only the waves' rise and fall is damped. */
    bool has_current =
        scene->inlet_count + scene->outlet_count > 0 || vec_dot(scene->period, scene->period) > 0;
    boundary->absorbed_axes = (Float4){!has_current, !has_current, 1, 0};
}

double zones_potential(const Boundary *boundary, Vec position) {
    double potential = 0;
    for (int k = 0; k < boundary->outlet_count; k++) {
        Float4 ramp = boundary->outlet_ramps[k], depth = boundary->outlet_depths[k];
        double t = fmin(fmax(vec_dot(vec_of(ramp), position) + ramp.w, 0), 1);
        potential += t * t * (3 - 2 * t) * boundary->gravity.w *
                     fmax(vec_dot(vec_of(depth), position) + depth.w, 0);
    }
    return potential;
}

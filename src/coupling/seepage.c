/* Real contacts leak, so the face of a body that lies on the floor has the pressure around it. No
 * particle fits there, and without this a crate would never float up.
 *
 * The wet part of a body gives the head of the liquid around it. Still liquid at that head would
 * put a load on its whole surface, and the passes say how much of that they see; the rest is
 * missing. Only the part that pushes along a contact is made up, since a face can be dry for good
 * reason. */
#include "coupling/seepage.h"

#include "state/describe.h"

/* In spacings: up to the first gap all is made up, and from the second on particles flow freely. */
static const double SEALED = 2.5, OPEN = 3.5;

static Float4 head_sums(const State *state, size_t body) {
    return state->loads[LOAD_AT(body, LOAD_HEAD)];
}

double seepage_wet_area(const Model *model, const State *state, size_t body) {
    return head_sums(state, body).x / model->settings.params.head_unit * model->settings.volume;
}

static double saturate(double value) {
    return fmin(fmax(value, 0), 1);
}

/* As pass_body_static() has it, but over the whole surface. */
static Load static_load(const Model *model, const State *state, size_t body, double head) {
    const Scene *scene = model->scene;
    const Facets *facets = bodies_facets(state->bodies, body);
    Pose pose = state_pose(state, body);
    Vec gravity = quat_rotate(quat_inverse(pose.rotation), state->gravity);
    Vec up = vec_scale(vec_unit(gravity), -1);
    Vec center = pose_undo(pose, bodies_mobility(state->bodies, body).center);
    double depth = head / fmax(vec_length(gravity), 1e-12);
    double drowned = saturate((depth - describe_top(model, state, body)) / scene->spacing);
    Load load = {0};
    for (const Facet *facet = facets->each; facet < facets->each + facets->count; facet++) {
        double pressure = fmax(head + vec_dot(gravity, vec_sub(facet->point, center)), 0);
        double counted = 1 - (1 - drowned) * saturate(4 * vec_dot(facet->normal, up));
        Vec force = vec_scale(facet->area, -scene->material.density * counted * pressure);
        load.force = vec_add(load.force, force);
        load.torque = vec_add(load.torque, vec_cross(facet->point, force));
    }
    return (Load){quat_rotate(pose.rotation, load.force), quat_rotate(pose.rotation, load.torque)};
}

/* What to add to the liquid's force `felt` along one contact, towards the `whole` of still liquid.
 * A push makes up for dry area, and for no more than is `missing`. A pull cancels the support of
 * the last layers under a sinking body, which jam where real liquid would run out. That is a few
 * percent of the pressure there, and would stop one that is barely heavier than the liquid. */
static double along_contact(Vec normal, Vec whole, Vec missing, Vec felt, Vec weight, double jam) {
    double pressing = fmax(-vec_dot(vec_add(weight, whole), normal), 0);
    double push = fmin(vec_dot(vec_sub(whole, felt), normal), fmax(vec_dot(missing, normal), 0));
    return fmax(push, -fmin(jam, 12 * pressing));
}

Load seepage_load(const Model *model, const State *state, size_t body) {
    const Scene *scene = model->scene;
    Mobility mobility = bodies_mobility(state->bodies, body);
    Float4 sums = head_sums(state, body);
    if (!model_has(model, OPTION_ACCURATE) || mobility.inverse_mass == 0 ||
        mobility.joint == JOINT_HINGE || !(sums.y > 0))
        return (Load){0};
    Nearness near[MAX_NEARNESSES];
    size_t count = bodies_near(state->bodies, body, OPEN * scene->spacing, near);
    if (count == 0)
        return (Load){0};

    double head_unit = model->settings.params.head_unit;
    double head = head_unit * sums.z / sums.y;
    Load whole = static_load(model, state, body, head);
    Load seen = loads_of_set(model, state, LOAD_STATIC, body);
    Vec missing = vec_sub(whole.force, seen.force);
    Vec felt = loads_of_set(model, state, LOAD_PRESSURE, body).force;
    Vec weight = vec_scale(state->gravity, 1 / mobility.own_inverse_mass);
    double jam =
        0.04 * scene->material.density * fmax(head, 0) * seepage_wet_area(model, state, body);
    Vec force = {0};
    for (size_t k = 0; k < count; k++) {
        double share = saturate((OPEN - near[k].gap / scene->spacing) / (OPEN - SEALED));
        force = vec_add_scaled(force, near[k].normal,
                               share * along_contact(near[k].normal, whole.force,
                                                     vec_sub(missing, force), vec_add(felt, force),
                                                     weight, jam));
    }
    double made_up = saturate(vec_dot(force, missing) / fmax(vec_dot(missing, missing), 1e-300));
    /* A stray drop on a dry body says nothing of a head. The area is in spacings. */
    double wet_sides = sums.y / head_unit * scene->spacing;
    double trust = saturate(wet_sides / (scene->dimensions == 3 ? 2 : 0.5));
    return (Load){vec_scale(force, trust),
                  vec_scale(vec_sub(whole.torque, seen.torque), made_up * trust)};
}

#include "flow/emitters.h"

#include "state/fullness.h"

/* An emitter's layer of sites. Their number is rounded up, so that layers are at least a spacing
 * apart, and the time between layers makes the rate exact. */
typedef struct Nozzle {
    const Emitter *emitter;
    size_t sites;
    double layer_volume;
    Vec position, direction, across[2]; /* where the tank has taken it */
    Vec velocity;                       /* of the jet, without the nozzle's own */
    BodyState carrier;                  /* the tank, or one at rest */
} Nozzle;

static Nozzle nozzle_of(const Model *model, const State *state, size_t index) {
    const Scene *scene = model->scene;
    const Emitter *emitter = &scene->emitters[index];
    double area = emitter_area(emitter, scene->dimensions);
    double sites = fmin(ceil(area * scene->spacing / model->settings.volume - 1e-6), 1e9);
    Pose pose =
        state_carry(model, state, emitter->mount, (Pose){emitter->position, quat_identity()});
    Vec helper = fabs(emitter->direction.y) < 0.9 ? vec(0, 1, 0) : vec(1, 0, 0);
    Vec first = quat_rotate(pose.rotation, vec_unit(vec_cross(helper, emitter->direction)));
    Vec direction = quat_rotate(pose.rotation, emitter->direction);
    return (Nozzle){.emitter = emitter,
                    .sites = (size_t)fmax(sites, 1),
                    .layer_volume = fmax(sites, 1) * model->settings.volume,
                    .position = pose.position,
                    .direction = direction,
                    .across = {first, vec_cross(direction, first)},
                    .velocity = vec_scale(direction, emitter->rate / area),
                    .carrier = emitter->mount == MOUNT_TANK ? *bodies_state(state->bodies, 0)
                                                            : (BodyState){.steered = false}};
}

static Vec nozzle_motion(const State *state, const Nozzle *nozzle, Vec relative_position) {
    return body_velocity_at(&nozzle->carrier, vec_add(relative_position, state->progress.origin));
}

/* When the middle of the next layer passes the nozzle, or its front if it is extruded. */
static double layer_time(const Model *model, const State *state, const Nozzle *nozzle,
                         size_t index) {
    const Emitter *emitter = nozzle->emitter;
    double volume = state->progress.outflows[index].poured + nozzle->layer_volume / 2;
    double time = emitter->start + volume / emitter->rate;
    if (time > emitter->stop)
        return INFINITY;
    bool is_extruded = model_has(model, OPTION_NOZZLES);
    return is_extruded ? emitter->start + state->progress.outflows[index].poured / emitter->rate
                       : time;
}

double emitters_next_time(const Model *model, const State *state) {
    double next = INFINITY;
    for (size_t k = 0; !state->is_settling && k < model->scene->emitter_count; k++) {
        Nozzle nozzle = nozzle_of(model, state, k);
        next = fmin(next, layer_time(model, state, &nozzle, k));
    }
    return next;
}

/* In 3D, sites follow a sunflower's spiral: it fills a disc evenly with any number, no two much
 * closer than a spacing. Turning it from layer to layer keeps the jet from being a bundle of
 * threads. */
static Vec site_offset(const Model *model, const Nozzle *nozzle, size_t site, double turn) {
    const double golden_angle = 2.399963229728653;
    double spacing = model->scene->spacing;
    if (model->scene->dimensions == 2)
        return vec_scale(nozzle->across[0],
                         ((double)site - (double)(nozzle->sites - 1) / 2) * spacing);
    double radius = nozzle->sites == 1 ? 0 : spacing * sqrt(((double)site + 0.5) / PI);
    double angle = golden_angle * (double)site + turn;
    return vec_add_scaled(vec_scale(nozzle->across[0], radius * cos(angle)), nozzle->across[1],
                          radius * sin(angle));
}

/* A solve has no answer once a closed space is overfull, so a tap stops just short of that. */
#define FULLEST 0.995

static double room_left(const State *state, const Insertion *insertion, size_t index) {
    double emitted = (double)(state->progress.emitted + insertion->particles.count);
    return fmax(floor(insertion->room_until[index] - emitted), 0);
}

static Vec mouth_of(const Model *model, const Nozzle *nozzle) {
    return vec_add_scaled(nozzle->position, nozzle->direction, model->scene->spacing);
}

/* For this emitter and all that pour into the same space. It looks for room for twice the liquid,
 * so the cost follows what is poured. A solid that moves may close the space off meanwhile. */
static spume_status find_room(const Model *model, State *state, Insertion *insertion, size_t index,
                              double due, spume_error *error) {
    Nozzle nozzle = nozzle_of(model, state, index);
    double count = state->control.count;
    Fullness fullness;
    spume_status status = fullness_measure(&fullness, model, state, mouth_of(model, &nozzle),
                                           2 * (count + due) + 1000, error);
    double room = FULLEST * fullness.capacity - fullness.inside;
    if (state->scenery.boundary.moving)
        room = fmin(room, due + count / 4 + 100);
    for (size_t k = 0; status == SPUME_OK && k < model->scene->emitter_count; k++) {
        nozzle = nozzle_of(model, state, k);
        if (space_holds(&fullness.space, mouth_of(model, &nozzle)))
            insertion->room_until[k] = (double)state->progress.emitted + room;
    }
    fullness_free(&fullness);
    return status;
}

/* Offers the sampled points, and returns how many particles are still wanted. */
static uint64_t offer_points(const State *state, Insertion *insertion, const Nozzle *nozzle,
                             uint64_t wanted, double clearance) {
    for (size_t point = 0; point < insertion->points.count && wanted > 0; point++) {
        Vec own = nozzle_motion(state, nozzle, vec_of(insertion->points.position[point]));
        wanted -= insertion_offer(insertion, point, vec_add(nozzle->velocity, own), clearance);
    }
    return wanted;
}

/* A nozzle under the surface finds its sites taken, so it fills the widest gaps around them. */
static spume_status fill_gaps(const Model *model, State *state, Insertion *insertion,
                              const Nozzle *nozzle, uint64_t *wanted, spume_error *error) {
    double pitch = model->scene->spacing / 3;
    bool flat = model->scene->dimensions == 2;
    insertion->points.count = 0;
    for (int shift = 0; shift < (flat ? 18 : 54); shift++) {
        int ahead = flat ? shift / 3 : shift / 9;
        Vec center = vec_add_scaled(nozzle->position, nozzle->direction, pitch * ahead);
        center = vec_add_scaled(center, nozzle->across[0], pitch * (shift % 3 - 1));
        center = vec_add_scaled(center, nozzle->across[1], flat ? 0 : pitch * (shift / 3 % 3 - 1));
        for (size_t site = 0; site < nozzle->sites; site++)
            points_add(&insertion->points, state,
                       vec_add(center, site_offset(model, nozzle, site, 0)));
    }
    TRY(points_sample(&insertion->points, state, error));
    *wanted = offer_points(state, insertion, nozzle, *wanted, INSERTION_CLEARANCE);
    *wanted = offer_points(state, insertion, nozzle, *wanted, 0.67);
    *wanted = offer_points(state, insertion, nozzle, *wanted, 0.6);
    return SPUME_OK;
}

enum { MOST_LAYERS_OWED = 4 };

/* The fast scheme's particles appear whole, where there is room. */
static spume_status pour_layer(const Model *model, State *state, Insertion *insertion, size_t index,
                               const Nozzle *nozzle, spume_error *error) {
    Progress *progress = &state->progress;
    Vec center = vec_add_scaled(nozzle->position, nozzle->velocity,
                                progress->time - layer_time(model, state, nozzle, index));
    double turn = round(progress->outflows[index].poured / nozzle->layer_volume);
    progress->outflows[index].poured += nozzle->layer_volume;
    insertion->points.count = 0;
    for (size_t site = 0; site < nozzle->sites; site++)
        points_add(&insertion->points, state,
                   vec_add(center, site_offset(model, nozzle, site, turn)));
    TRY(points_sample(&insertion->points, state, error));
    uint64_t due = nozzle->sites + progress->outflows[index].withheld;
    uint64_t wanted = (uint64_t)fmin((double)due, room_left(state, insertion, index));
    state->jammed |= wanted < due;
    wanted = offer_points(state, insertion, nozzle, wanted, INSERTION_CLEARANCE);
    if (wanted > 0)
        TRY(fill_gaps(model, state, insertion, nozzle, &wanted, error));
    uint64_t most = MOST_LAYERS_OWED * nozzle->sites;
    state->jammed |= wanted > most;
    progress->outflows[index].withheld = wanted > most ? most : wanted;
    return SPUME_OK;
}

/* A falling stream narrows, but pressure cannot pull it together, so its sides are aimed inwards:
 * at the rate that gives it its due width after a fall of two diameters. */
static Vec pinch_of(const Model *model, const Nozzle *nozzle, Vec aside) {
    const Scene *scene = model->scene;
    double fall = fmax(vec_dot(scene->gravity, nozzle->direction), 0);
    double speed2 =
        vec_dot(nozzle->velocity, nozzle->velocity) + 8 * fall * nozzle->emitter->radius;
    return vec_scale(aside, -fall / sqrt(speed2) / (scene->dimensions - 1));
}

/* Starts a particle at a sampled point, `travel` spacings out of the nozzle; until that is above 0
 * it has no volume. It has the pressure of the liquid around it. */
static void start_in_lane(const Model *model, State *state, Insertion *insertion,
                          const Nozzle *nozzle, size_t point, double travel, Vec aside) {
    const Points *points = &insertion->points;
    double fill = points->room[point].x;
    double out = fmax(travel - fmin(fmax(travel, 0), 1) / 2, 0) * model->scene->spacing;
    Vec position = vec_add_scaled(vec_of(points->position[point]), nozzle->direction, out);
    /* A nozzle that turns points elsewhere by the time that the particle leaves it. */
    double wait = (NOZZLE_LENGTH - travel) * model->scene->spacing / vec_length(nozzle->velocity);
    Vec jet = quat_rotate(quat_from_turn(vec_scale(nozzle->carrier.spin, wait)), nozzle->velocity);
    Vec own = nozzle_motion(state, nozzle, position);
    size_t k = insertion_add(insertion, position, vec_add_scaled(own, jet, travel > 0 ? 0.5 : 0));
    Particles *particles = &insertion->particles;
    particles->pressure[k] = (float)(points->liquid[point].w / fmax(fill, 0.5));
    particles->density[k] = state_density_under(model, state, particles->pressure[k]);
    particles->nozzle[k] = float4_of(jet, fmax(NOZZLE_LENGTH - travel, 1e-3));
    double in_air = fmin(fmax(10 * (0.9 - fill), 0), 1);
    particles->pinch[k] = float4_of(vec_scale(pinch_of(model, nozzle, aside), in_air),
                                    nozzle->emitter->mount == MOUNT_TANK);
}

/* The layers' length over the spacing. */
static double layer_pitch(const Model *model, const Nozzle *nozzle) {
    const Scene *scene = model->scene;
    return nozzle->layer_volume / emitter_area(nozzle->emitter, scene->dimensions) / scene->spacing;
}

static Vec lane_offset(const Model *model, const Nozzle *nozzle, size_t site) {
    double narrowing = pow(layer_pitch(model, nozzle), -1.0 / (model->scene->dimensions - 1));
    return vec_scale(site_offset(model, nozzle, site, 0), narrowing);
}

/* A lane starts at the nozzle, or half a spacing on if a wall is there, so it has two points. */
static void add_lane_points(const Model *model, const State *state, const Nozzle *nozzle,
                            Points *points) {
    for (size_t k = 0; k < 2 * nozzle->sites; k++) {
        Vec start = vec_add(nozzle->position, lane_offset(model, nozzle, k / 2));
        double on = k % 2 ? model->scene->spacing / 2 : 0;
        points_add(points, state, vec_add_scaled(start, nozzle->direction, on));
    }
}

/* The accurate scheme's particles are extruded (physics/nozzle.h), each site being a lane. Lanes
 * take turns, so that a slow stream is not a ladder and a drowned one does not throb. */
static void extrude_layer(const Model *model, State *state, Insertion *insertion, size_t index,
                          const Nozzle *nozzle, size_t first_point) {
    const Points *points = &insertion->points;
    double late = (state->progress.time - layer_time(model, state, nozzle, index)) *
                  vec_length(nozzle->velocity) / model->scene->spacing;
    state->progress.outflows[index].poured += nozzle->layer_volume;
    for (size_t site = 0; site < nozzle->sites; site++) {
        size_t point = first_point + 2 * site;
        point += !(points->room[point].z >= 0.2f);
        /* This step is out of tune with the golden angle of the sites. */
        double travel =
            late - fmod(0.5698402909980532 * (double)site, 1) * layer_pitch(model, nozzle);
        if (!(points->room[point].z >= 0.2f) || room_left(state, insertion, index) < 1)
            state->jammed = true;
        else
            start_in_lane(model, state, insertion, nozzle, point, travel,
                          lane_offset(model, nozzle, site));
    }
}

/* Unborn particles are neighbours to all around the nozzle, so few may wait there. */
enum { MOST_LAYERS_AHEAD = 16 };

static double pouring_end(const Model *model, const Nozzle *nozzle, double time, double horizon) {
    double ahead = MOST_LAYERS_AHEAD * nozzle->layer_volume / nozzle->emitter->rate;
    return model_has(model, OPTION_NOZZLES) ? fmin(fmax(horizon, time), time + ahead) : time;
}

spume_status emitters_pour(const Model *model, State *state, double time, double horizon,
                           Insertion *insertion, spume_error *error) {
    bool extrudes = model_has(model, OPTION_NOZZLES);
    size_t count = model->scene->emitter_count;
    double most = 0;
    for (size_t k = 0; k < count; k++) {
        Nozzle nozzle = nozzle_of(model, state, k);
        double late =
            pouring_end(model, &nozzle, time, horizon) - layer_time(model, state, &nozzle, k);
        if (late >= 0)
            most += (double)state->progress.outflows[k].withheld + 2.0 * (double)nozzle.sites +
                    late * nozzle.emitter->rate / model->settings.volume;
    }
    TRY(insertion_begin(insertion, model, state, most, error));

    size_t first_points[MAX_EMITTERS] = {0};
    insertion->points.count = 0;
    for (size_t k = 0; k < count; k++) {
        Nozzle nozzle = nozzle_of(model, state, k);
        first_points[k] = insertion->points.count;
        if (layer_time(model, state, &nozzle, k) > pouring_end(model, &nozzle, time, horizon))
            continue;
        if (room_left(state, insertion, k) < most)
            TRY(find_room(model, state, insertion, k, most, error));
        if (extrudes)
            add_lane_points(model, state, &nozzle, &insertion->points);
    }
    if (extrudes)
        TRY(points_sample(&insertion->points, state, error));

    for (size_t k = 0; k < count; k++) {
        Nozzle nozzle = nozzle_of(model, state, k);
        insertion->dye = nozzle.emitter->dye;
        while (layer_time(model, state, &nozzle, k) <= pouring_end(model, &nozzle, time, horizon)) {
            if (extrudes)
                extrude_layer(model, state, insertion, k, &nozzle, first_points[k]);
            else
                TRY(pour_layer(model, state, insertion, k, &nozzle, error));
        }
    }
    return SPUME_OK;
}

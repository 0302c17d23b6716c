#include "flow/emitters.h"

#include "flow/nozzle.h"
#include "state/fullness.h"

double emitters_next_time(const Model *model, const State *state) {
    double next = INFINITY;
    for (size_t k = 0; !state->is_settling && k < model->scene->emitter_count; k++)
        next = fmin(next, nozzle_layer_time(model, state, k));
    return next;
}

/* ---- Room ----------------------------------------------------------------------------------- */

/* A solve has no answer once a closed space is overfull, so a tap stops just short of that. */
#define FULLEST 0.995

static double room_left(const State *state, const Insertion *insertion, size_t index) {
    double emitted = (double)(state->progress.emitted + insertion->particles.count);
    return fmax(floor(insertion->room_until[index] - emitted), 0);
}

static Vec mouth_of(const Model *model, const Nozzle *nozzle) {
    return vec_add_scaled(nozzle->body.pose.position, nozzle->direction, model->scene->spacing);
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

static Vec nozzle_motion(const State *state, const Nozzle *nozzle, Vec relative_position) {
    return body_velocity_at(&nozzle->body, vec_add(relative_position, state->progress.origin));
}

/* ---- The fast scheme's particles appear whole, where there is room -------------------------- */

/* Offers the sampled points, and returns how many particles are still wanted. */
static uint64_t offer_points(const State *state, Insertion *insertion, const Nozzle *nozzle,
                             Vec jet, uint64_t wanted, double clearance) {
    for (size_t point = 0; point < insertion->points.count && wanted > 0; point++) {
        Vec own = nozzle_motion(state, nozzle, vec_of(insertion->points.position[point]));
        wanted -= insertion_offer(insertion, point, vec_add(jet, own), clearance);
    }
    return wanted;
}

/* A nozzle under the surface finds its sites taken, so it fills the widest gaps around them. */
static spume_status fill_gaps(const Model *model, State *state, Insertion *insertion,
                              const Nozzle *nozzle, Vec jet, uint64_t *wanted, spume_error *error) {
    double pitch = model->scene->spacing / 3;
    bool flat = model->scene->dimensions == 2;
    insertion->points.count = 0;
    for (int shift = 0; shift < (flat ? 18 : 54); shift++) {
        int ahead = flat ? shift / 3 : shift / 9;
        Vec center = vec_add_scaled(nozzle->body.pose.position, nozzle->direction, pitch * ahead);
        center = vec_add_scaled(center, nozzle->across[0], pitch * (shift % 3 - 1));
        center = vec_add_scaled(center, nozzle->across[1], flat ? 0 : pitch * (shift / 3 % 3 - 1));
        for (size_t site = 0; site < nozzle->sites; site++)
            points_add(&insertion->points, state,
                       vec_add(center, nozzle_site(model, nozzle, site, 0)));
    }
    TRY(points_sample(&insertion->points, state, error));
    *wanted = offer_points(state, insertion, nozzle, jet, *wanted, INSERTION_CLEARANCE);
    *wanted = offer_points(state, insertion, nozzle, jet, *wanted, 0.67);
    *wanted = offer_points(state, insertion, nozzle, jet, *wanted, 0.6);
    return SPUME_OK;
}

enum { MOST_LAYERS_OWED = 4 };

static spume_status pour_layer(const Model *model, State *state, Insertion *insertion,
                               const Nozzle *nozzle, spume_error *error) {
    Outflow *outflow = &state->progress.outflows[nozzle->index];
    double speed = nozzle_speed(nozzle, outflow->poured, outflow->poured + nozzle->layer_volume);
    double out = speed * (state->progress.time - nozzle_layer_time(model, state, nozzle->index));
    Vec jet = vec_scale(nozzle->direction, speed);
    Vec center = vec_add_scaled(nozzle->body.pose.position, nozzle->direction, out);
    double turn = round(outflow->poured / nozzle->layer_volume);
    outflow->poured += nozzle->layer_volume;
    insertion->points.count = 0;
    for (size_t site = 0; site < nozzle->sites; site++)
        points_add(&insertion->points, state,
                   vec_add(center, nozzle_site(model, nozzle, site, turn)));
    TRY(points_sample(&insertion->points, state, error));
    uint64_t due = nozzle->sites + outflow->withheld;
    uint64_t wanted = (uint64_t)fmin((double)due, room_left(state, insertion, nozzle->index));
    state->jammed |= wanted < due;
    wanted = offer_points(state, insertion, nozzle, jet, wanted, INSERTION_CLEARANCE);
    if (wanted > 0)
        TRY(fill_gaps(model, state, insertion, nozzle, jet, &wanted, error));
    uint64_t most = MOST_LAYERS_OWED * nozzle->sites;
    state->jammed |= wanted > most;
    outflow->withheld = wanted > most ? most : wanted;
    return SPUME_OK;
}

/* ---- Where there are inlets, and in the accurate scheme, each site is an extruded lane ------- */

/* Where a lane starts, from the origin, and what is around that. */
typedef struct Lane {
    Vec position, aside;
    double pressure, in_air;
    bool is_open;
} Lane;

/* A tap's lanes are as much closer together as its layers are longer than a spacing. */
static Vec lane_offset(const Model *model, const Nozzle *nozzle, size_t site) {
    const Scene *scene = model->scene;
    double narrowing =
        pow(nozzle->layer_volume / nozzle->area / scene->spacing, -1.0 / (scene->dimensions - 1));
    return vec_scale(nozzle_site(model, nozzle, site, 0),
                     nozzle->emitter->is_inlet ? 1 : narrowing);
}

/* A lane starts at the nozzle, or half a spacing on if a wall is there, so it has two points. */
static void add_lane_points(const Model *model, const State *state, const Nozzle *nozzle,
                            Points *points) {
    for (size_t k = 0; k < 2 * nozzle->sites; k++) {
        Vec start = vec_add(nozzle->body.pose.position, lane_offset(model, nozzle, k / 2));
        double on = k % 2 ? model->scene->spacing / 2 : 0;
        points_add(points, state, vec_add_scaled(start, nozzle->direction, on));
    }
}

static Lane lane_of(const Model *model, const State *state, const Nozzle *nozzle, size_t site,
                    const Points *points, size_t first_point) {
    const Scene *scene = model->scene;
    const Emitter *emitter = nozzle->emitter;
    Vec aside = lane_offset(model, nozzle, site);
    if (emitter->is_inlet) {
        double top =
            (emitter->inlet.level - scene->tank.shape.pose.position.z + scene->tank.shape.half.z) /
            2;
        return (Lane){state_relative(state, vec_add(nozzle->body.pose.position, aside)), aside,
                      fmax(-state->gravity.z * (top - aside.z), 0), 0, true};
    }
    size_t point = first_point + 2 * site;
    point += !(points->room[point].z >= 0.2f);
    double fill = points->room[point].x;
    return (Lane){vec_of(points->position[point]), aside, points->liquid[point].w / fmax(fill, 0.5),
                  fmin(fmax(10 * (0.9 - fill), 0), 1), points->room[point].z >= 0.2f};
}

/* A falling stream narrows, but pressure cannot pull it together, so its sides are aimed inwards:
 * at the rate that gives it its due width after a fall of two diameters. */
static Vec pinch_of(const Model *model, const State *state, const Nozzle *nozzle, double speed,
                    const Lane *lane) {
    double fall = fmax(vec_dot(state->gravity, nozzle->direction), 0);
    double speed2 = speed * speed + 8 * fall * nozzle->emitter->radius;
    return vec_scale(lane->aside,
                     -lane->in_air * fall / sqrt(speed2) / (model->scene->dimensions - 1));
}

/* As nozzle_motion() in physics/integrate.h numbers them. */
static double carrier_of(const Nozzle *nozzle) {
    return nozzle->emitter->motion.kind != MOTION_NONE ? 2 + (double)nozzle->index
                                                       : nozzle->emitter->mount == MOUNT_TANK;
}

/* Starts the particle that is born once the emitter has poured `volume`; until then it has none of
 * its own. It has the pressure of the liquid around it. */
static void start_in_lane(const Model *model, State *state, Insertion *insertion,
                          const Nozzle *nozzle, const Lane *lane, double volume) {
    double spacing = model->scene->spacing, now = state->progress.time;
    double speed = nozzle_speed(nozzle, volume, volume + NOZZLE_LENGTH * spacing * nozzle->area);
    double birth = emitter_time_of(nozzle->emitter, volume);
    double travel = isinf(birth) ? 0 : (now - birth) * speed / spacing;
    double out = fmax(travel - fmin(fmax(travel, 0), 1) / 2, 0) * spacing;
    Vec position = vec_add_scaled(lane->position, nozzle->direction, out);
    /* A nozzle that turns points elsewhere by the time that the particle leaves it. */
    double wait = (NOZZLE_LENGTH - travel) * spacing / speed;
    Vec jet = quat_rotate(quat_from_turn(vec_scale(nozzle->body.spin, wait)),
                          vec_scale(nozzle->direction, speed));
    Vec own = nozzle_motion(state, nozzle, position);
    size_t k = insertion_add(insertion, position, vec_add_scaled(own, jet, travel > 0 ? 0.5 : 0));
    Particles *particles = &insertion->particles;
    particles->pressure[k] = model_has(model, OPTION_ACCURATE) ? (float)lane->pressure : 0;
    particles->density[k] = state_density_under(model, state, particles->pressure[k]);
    particles->nozzle[k] = float4_of(jet, fmax(NOZZLE_LENGTH - travel, 1e-3));
    particles->pinch[k] =
        float4_of(pinch_of(model, state, nozzle, speed, lane), carrier_of(nozzle));
}

/* Lanes take turns, so that a slow stream is not a ladder and a drowned one does not throb. */
static void extrude_layer(const Model *model, State *state, Insertion *insertion,
                          const Nozzle *nozzle, size_t first_point) {
    double *poured = &state->progress.outflows[nozzle->index].poured;
    for (size_t site = 0; site < nozzle->sites; site++) {
        Lane lane = lane_of(model, state, nozzle, site, &insertion->points, first_point);
        /* This step is out of tune with the golden angle of the sites. */
        double turn = fmod(0.5698402909980532 * (double)site, 1);
        if (!lane.is_open || room_left(state, insertion, nozzle->index) < 1)
            state->jammed = true;
        else
            start_in_lane(model, state, insertion, nozzle, &lane,
                          *poured + turn * nozzle->layer_volume);
    }
    *poured += nozzle->layer_volume;
}

/* ---- Pouring -------------------------------------------------------------------------------- */

/* Unborn particles are neighbours to all around the nozzle, so few may wait there. */
enum { MOST_LAYERS_AHEAD = 16 };

static double pouring_end(const Model *model, const Nozzle *nozzle, double time, double horizon) {
    const Emitter *emitter = nozzle->emitter;
    double latest = emitter_time_of(emitter, emitter_volume_by(emitter, time) +
                                                 MOST_LAYERS_AHEAD * nozzle->layer_volume);
    return model_has(model, OPTION_NOZZLES) ? fmin(fmax(horizon, time), latest) : time;
}

static spume_status pour(const Model *model, State *state, size_t first, double time,
                         double horizon, Insertion *insertion, spume_error *error) {
    bool extrudes = model_has(model, OPTION_NOZZLES);
    Nozzle due[MAX_EMITTERS];
    size_t count = 0;
    double most = 0;
    for (size_t k = first; k < model->scene->emitter_count; k++) {
        const Outflow *outflow = &state->progress.outflows[k];
        Nozzle nozzle = nozzle_of(model, state, k);
        double end = pouring_end(model, &nozzle, time, horizon);
        if (nozzle_layer_time(model, state, k) > end)
            continue;
        due[count++] = nozzle;
        most += (double)outflow->withheld + 2.0 * (double)nozzle.sites +
                fmax(emitter_volume_by(nozzle.emitter, end) - outflow->poured, 0) /
                    model->settings.volume;
    }
    TRY(insertion_begin(insertion, model, state, most, error));

    size_t first_points[MAX_EMITTERS] = {0};
    insertion->points.count = 0;
    for (size_t k = 0; k < count; k++) {
        first_points[k] = insertion->points.count;
        if (room_left(state, insertion, due[k].index) < most)
            TRY(find_room(model, state, insertion, due[k].index, most, error));
        if (extrudes && !due[k].emitter->is_inlet)
            add_lane_points(model, state, &due[k], &insertion->points);
    }
    if (insertion->points.count > 0 || insertion->points.failed)
        TRY(points_sample(&insertion->points, state, error));

    for (size_t k = 0; k < count; k++) {
        insertion->dye = due[k].emitter->dye;
        while (nozzle_layer_time(model, state, due[k].index) <=
               pouring_end(model, &due[k], time, horizon)) {
            if (extrudes)
                extrude_layer(model, state, insertion, &due[k], first_points[k]);
            else
                TRY(pour_layer(model, state, insertion, &due[k], error));
        }
    }
    return SPUME_OK;
}

spume_status emitters_pour(const Model *model, State *state, double time, double horizon,
                           Insertion *insertion, spume_error *error) {
    return pour(model, state, 0, time, horizon, insertion, error);
}

spume_status emitters_feed_inlets(const Model *model, State *state, double horizon,
                                  Insertion *insertion, spume_error *error) {
    size_t first = model->scene->emitter_count - model->scene->inlet_count;
    return pour(model, state, first, state->progress.time, horizon, insertion, error);
}

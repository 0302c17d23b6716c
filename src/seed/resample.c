/* The old particles are spread over the sites of a lattice that fills the tank, of which only those
 * near liquid exist. The wettest sites become the new particles, so none is crowded. */
#include "seed/resample.h"

#include "geometry/numbering.h"
#include "seed/lattice.h"

#include <stdlib.h>
#include <string.h>

/* In the larger of the two spacings: the narrowest cubic spline that leaves no dry spot between
 * particles, and so blurs sheets and spray the least. */
#define BLUR_RADIUS 1.5

typedef struct Site {
    float wetness;       /* in proportion to the share of its surroundings that is liquid */
    float flow[3];       /* the velocity, times the wetness until that is corrected for walls */
    float dye, nearness; /* of the nearest particle */
} Site;

typedef struct Resampler {
    Walls walls;
    Lattice lattice; /* in the tank's frame */
    double radius;
    double soaked; /* the wetness deep in the liquid */
    Numbering numbering;
    Site *sites;
} Resampler;

double resample_count(const Cloud *old, const Scene *scene) {
    return round((double)old->count * pow(old->spacing / scene->spacing, scene->dimensions));
}

static Vec vec_of(const float *values, size_t index) {
    return vec(values[3 * index], values[3 * index + 1], values[3 * index + 2]);
}

static void store(float *values, size_t index, Vec v) {
    for (int axis = 0; axis < 3; axis++)
        values[3 * index + axis] = (float)v.at[axis];
}

static bool make_room(Resampler *resampler, size_t more) {
    Numbering *numbering = &resampler->numbering;
    if (numbering->count + more <= numbering->capacity)
        return true;
    size_t capacity = numbering->count + numbering->count / 2 + more;
    Site *sites = realloc(resampler->sites, capacity * sizeof *sites);
    if (!sites)
        return false;
    memset(sites + numbering->count, 0, (capacity - numbering->count) * sizeof *sites);
    resampler->sites = sites;
    return numbering_reserve(numbering, capacity);
}

static void wet_site(Resampler *resampler, const uint32_t *index, Vec point, Vec velocity,
                     float dye) {
    Vec place = lattice_site(&resampler->lattice, vec(index[0], index[1], index[2]));
    double q = vec_length(vec_sub(place, point)) / resampler->radius;
    if (q >= 1)
        return;
    double weight = q < 0.5 ? 1 + 6 * q * q * (q - 1) : 2 * (1 - q) * (1 - q) * (1 - q);
    Site *site =
        &resampler->sites[numbering_get(&resampler->numbering, index[0], index[1], index[2])];
    site->wetness += (float)weight;
    if (weight > site->nearness) {
        site->nearness = (float)weight;
        site->dye = dye;
    }
    store(site->flow, 0, vec_add_scaled(vec_of(site->flow, 0), velocity, weight));
}

/* `point` is in the tank's frame. */
static bool spread(Resampler *resampler, Vec point, Vec velocity, float dye) {
    const Lattice *lattice = &resampler->lattice;
    uint32_t first[3] = {0, 0, 0}, end[3] = {1, 1, 1}, at[3];
    size_t sites = 1;
    for (int axis = 0; axis < 3; axis += resampler->walls.scene->dimensions == 3 ? 1 : 2) {
        double step = lattice->step.at[axis], count = lattice->count.at[axis];
        double middle = (point.at[axis] - lattice->low.at[axis]) / step - 0.5;
        first[axis] = (uint32_t)fmin(fmax(ceil(middle - resampler->radius / step), 0), count);
        end[axis] =
            (uint32_t)fmin(fmax(floor(middle + resampler->radius / step) + 1, first[axis]), count);
        sites *= end[axis] - first[axis];
    }
    if (!make_room(resampler, sites))
        return false;
    for (at[2] = first[2]; at[2] < end[2]; at[2]++)
        for (at[1] = first[1]; at[1] < end[1]; at[1]++)
            for (at[0] = first[0]; at[0] < end[0]; at[0]++)
                wet_site(resampler, at, point, velocity, dye);
    return true;
}

static Vec site_in_tank(const Resampler *resampler, size_t site) {
    const uint32_t *index = resampler->numbering.keys[site];
    return lattice_site(&resampler->lattice, vec(index[0], index[1], index[2]));
}

/* The share of the blur that lies on this side of a flat wall, `q` radii away: a fit, within 0.01.
 */
static double share_before_wall(double q) {
    double rest = fmax(1 - q, 0);
    return 1 - 0.5 * rest * rest * rest * rest * rest * (1 + 2.2 * q);
}

/* A level surface would take a half-wet layer whole or not at all, and move liquid from elsewhere
 * to do it. So each column leans a little to wet or dry, in a way that keeps its sites' order. */
static double leaning(const Resampler *resampler, size_t site, double wetness) {
    const uint32_t *index = resampler->numbering.keys[site];
    double turn = lattice_turn(vec(index[0], index[1], index[2]), resampler->lattice.up);
    return wetness * (1 + (2 * turn - 1) * fmax(1 - wetness / resampler->soaked, 0));
}

/* A wall is not air, so a site beside one is wetter than its sum shows. */
static void finish_site(Resampler *resampler, size_t index) {
    const Walls *walls = &resampler->walls;
    const Scene *scene = walls->scene;
    Site *site = &resampler->sites[index];
    Vec local = site_in_tank(resampler, index), point = pose_apply(walls->tank, local);
    double open = 1, radius = resampler->radius;
    bool clear = site->wetness > 0;
    for (int axis = 0; axis < 3; axis += scene->dimensions == 3 ? 1 : 2) {
        double half = scene->tank.shape.half.at[axis];
        open *= share_before_wall((half - local.at[axis]) / radius) +
                share_before_wall((half + local.at[axis]) / radius) - 1;
    }
    for (BoundsSearch near = walls_near(walls, point, radius);
         clear && bounds_search_next(&near);) {
        double distance = walls_solid_distance(walls, near.item, point);
        clear = distance >= LEAST_CLEARANCE * scene->spacing;
        open *= share_before_wall(distance / radius);
    }
    if (clear)
        store(site->flow, 0, vec_scale(vec_of(site->flow, 0), 1.0 / site->wetness));
    site->wetness = clear ? (float)leaning(resampler, index, site->wetness / open) : 0;
}

static size_t count_wetter(const Resampler *resampler, float wetness) {
    size_t count = 0;
    for (size_t i = 0; i < resampler->numbering.count; i++)
        count += resampler->sites[i].wetness > wetness;
    return count;
}

/* The least wetness that at most `wanted` sites exceed. Positive floats sort as their bits do. */
static float find_shore(const Resampler *resampler, size_t wanted) {
    union {
        uint32_t bits;
        float value;
    } low = {0}, high = {.value = INFINITY}, middle;
    while (low.bits < high.bits) {
        middle.bits = low.bits + (high.bits - low.bits) / 2;
        if (count_wetter(resampler, middle.value) > wanted)
            low.bits = middle.bits + 1;
        else
            high = middle;
    }
    return low.value;
}

static bool take_wettest(const Resampler *resampler, size_t wanted, Cloud *fresh) {
    fresh->position = calloc(wanted + 1, sizeof(float[3]));
    fresh->velocity = calloc(wanted + 1, sizeof(float[3]));
    fresh->dye = calloc(wanted + 1, sizeof(float));
    if (!fresh->position || !fresh->velocity || !fresh->dye)
        return false;
    float shore = find_shore(resampler, wanted);
    size_t ties = shore > 0 ? wanted - count_wetter(resampler, shore) : 0;
    for (size_t i = 0; i < resampler->numbering.count; i++) {
        const Site *site = &resampler->sites[i];
        if (site->wetness < shore || (site->wetness == shore && ties == 0))
            continue;
        ties -= site->wetness == shore;
        Vec point = pose_apply(resampler->walls.tank, site_in_tank(resampler, i));
        store(fresh->position, fresh->count, vec_sub(point, fresh->origin));
        fresh->dye[fresh->count] = site->dye;
        store(fresh->velocity, fresh->count++, vec_of(site->flow, 0));
    }
    return true;
}

/* Means over the particles. */
typedef struct Totals {
    Vec velocity;
    double agitation; /* the kinetic energy per mass, less that of the mean velocity */
    double potential;
} Totals;

static Totals totals_of(const Cloud *cloud, Vec gravity) {
    Totals totals = {0};
    double share = 1 / (double)cloud->count;
    for (size_t i = 0; i < cloud->count; i++) {
        Vec velocity = vec_of(cloud->velocity, i);
        totals.velocity = vec_add_scaled(totals.velocity, velocity, share);
        totals.agitation += share * vec_dot(velocity, velocity) / 2;
        totals.potential -= share * vec_dot(gravity, vec_of(cloud->position, i));
    }
    totals.agitation -= vec_dot(totals.velocity, totals.velocity) / 2;
    return totals;
}

/* Restores the mean velocity. Where whole layers have raised the liquid's energy, up to a tenth of
 * the agitation is taken away to pay for it. */
static void conserve(const Cloud *old, Cloud *fresh, Vec gravity) {
    Totals before = totals_of(old, gravity), after = totals_of(fresh, gravity);
    double gain = after.agitation + after.potential - before.agitation - before.potential;
    double calming =
        gain > 0 && after.agitation > 0 ? sqrt(fmax(1 - gain / after.agitation, 0.9)) : 1;
    for (size_t i = 0; i < fresh->count; i++) {
        Vec own = vec_sub(vec_of(fresh->velocity, i), after.velocity);
        store(fresh->velocity, i, vec_add_scaled(before.velocity, own, calming));
    }
}

spume_status resample(const Cloud *old, const Scene *scene, const Pose *poses, Cloud *fresh,
                      spume_error *error) {
    *fresh = (Cloud){.spacing = scene->spacing, .origin = old->origin};
    double wanted = resample_count(old, scene);
    if (wanted > UINT32_MAX)
        return FAIL(error, SPUME_ERROR_LIMIT, "%.3g particles are too many to number", wanted);
    Resampler resampler = {.lattice = lattice_of_tank(scene, poses[0].rotation),
                           .radius = BLUR_RADIUS * fmax(old->spacing, scene->spacing)};
    /* The spline's integral, over an old particle's volume. */
    resampler.soaked = (scene->dimensions == 3 ? PI / 8 : 7 * PI / 40) *
                       pow(resampler.radius / old->spacing, scene->dimensions);
    bool done =
        walls_place(&resampler.walls, scene, poses) && make_room(&resampler, (size_t)wanted + 1);
    for (size_t i = 0; done && i < old->count; i++)
        done =
            spread(&resampler, pose_undo(poses[0], vec_add(old->origin, vec_of(old->position, i))),
                   vec_of(old->velocity, i), old->dye ? old->dye[i] : NO_DYE);
    for (size_t i = 0; done && i < resampler.numbering.count; i++)
        finish_site(&resampler, i);
    done = done && take_wettest(&resampler, (size_t)wanted, fresh);
    walls_free(&resampler.walls);
    numbering_free(&resampler.numbering);
    free(resampler.sites);
    if (!done) {
        cloud_free(fresh);
        return OUT_OF_MEMORY(error);
    }
    if (fresh->count > 0)
        conserve(old, fresh, scene->gravity);
    return SPUME_OK;
}

void cloud_free(Cloud *cloud) {
    free(cloud->position);
    free(cloud->velocity);
    free(cloud->dye);
    cloud->position = cloud->velocity = cloud->dye = NULL;
}

#include "sim/emitters.h"

#include "sim/world.h"

/* An emitter's layer of sites. Their number is rounded up, so that layers are at least a spacing
 * apart, and the time between layers makes the rate exact. */
typedef struct Nozzle {
    const Emitter *emitter;
    size_t sites;
    double layer_volume;
    Vec velocity, across[2];
} Nozzle;

static Nozzle nozzle_of(const World *world, size_t index) {
    const Scene *scene = world->scene;
    const Emitter *emitter = &scene->emitters[index];
    double area = emitter_area(emitter, scene->dimensions);
    double sites = fmin(ceil(area * scene->spacing / world->settings.volume - 1e-6), 1e9);
    Vec helper = fabs(emitter->direction.y) < 0.9 ? vec(0, 1, 0) : vec(1, 0, 0);
    Vec first = vec_unit(vec_cross(helper, emitter->direction));
    return (Nozzle){emitter,
                    (size_t)fmax(sites, 1),
                    fmax(sites, 1) * world->settings.volume,
                    vec_scale(emitter->direction, emitter->rate / area),
                    {first, vec_cross(emitter->direction, first)}};
}

/* When the middle of the next layer passes the nozzle. */
static double layer_time(const World *world, const Nozzle *nozzle, size_t index) {
    const Emitter *emitter = nozzle->emitter;
    double volume = world->progress.poured[index] + nozzle->layer_volume / 2;
    double time = emitter->start + volume / emitter->rate;
    return time <= emitter->stop ? time : INFINITY;
}

double emitters_next_time(const World *world) {
    double next = INFINITY;
    for (size_t k = 0; !world->is_settler && k < world->scene->emitter_count; k++) {
        Nozzle nozzle = nozzle_of(world, k);
        next = fmin(next, layer_time(world, &nozzle, k));
    }
    return next;
}

/* In 3D, sites follow a sunflower's spiral: it fills a disc evenly with any number, no two much
 * closer than a spacing. Turning it from layer to layer keeps the jet from being a bundle of
 * threads. */
static Vec site_offset(const World *world, const Nozzle *nozzle, size_t site, double turn) {
    const double golden_angle = 2.399963229728653;
    double spacing = world->scene->spacing;
    if (world->scene->dimensions == 2)
        return vec_scale(nozzle->across[0],
                         ((double)site - (double)(nozzle->sites - 1) / 2) * spacing);
    double radius = nozzle->sites == 1 ? 0 : spacing * sqrt(((double)site + 0.5) / PI);
    double angle = golden_angle * (double)site + turn;
    return vec_add_scaled(vec_scale(nozzle->across[0], radius * cos(angle)), nozzle->across[1],
                          radius * sin(angle));
}

/* Offers the sampled points, and returns how many particles are still wanted. */
static uint64_t offer_points(World *world, const Nozzle *nozzle, uint64_t wanted,
                             double clearance) {
    for (size_t point = 0; point < world->points.count && wanted > 0; point++)
        wanted -= insertion_offer(world, point, nozzle->velocity, clearance);
    return wanted;
}

/* A nozzle under the surface finds its sites taken, so it fills the widest gaps around them. */
static spume_status fill_gaps(World *world, const Nozzle *nozzle, uint64_t *wanted,
                              spume_error *error) {
    double pitch = world->scene->spacing / 3;
    bool flat = world->scene->dimensions == 2;
    world->points.count = 0;
    for (int shift = 0; shift < (flat ? 18 : 54); shift++) {
        int ahead = flat ? shift / 3 : shift / 9;
        Vec center =
            vec_add_scaled(nozzle->emitter->position, nozzle->emitter->direction, pitch * ahead);
        center = vec_add_scaled(center, nozzle->across[0], pitch * (shift % 3 - 1));
        center = vec_add_scaled(center, nozzle->across[1], flat ? 0 : pitch * (shift / 3 % 3 - 1));
        for (size_t site = 0; site < nozzle->sites; site++)
            points_add(world, vec_add(center, site_offset(world, nozzle, site, 0)));
    }
    TRY(points_sample(world, error));
    *wanted = offer_points(world, nozzle, *wanted, INSERTION_CLEARANCE);
    *wanted = offer_points(world, nozzle, *wanted, 0.67);
    *wanted = offer_points(world, nozzle, *wanted, 0.6);
    return SPUME_OK;
}

enum { MOST_LAYERS_OWED = 4 };

static spume_status pour_layer(World *world, size_t index, const Nozzle *nozzle,
                               spume_error *error) {
    Progress *progress = &world->progress;
    Vec center = vec_add_scaled(nozzle->emitter->position, nozzle->velocity,
                                progress->time - layer_time(world, nozzle, index));
    double turn = round(progress->poured[index] / nozzle->layer_volume);
    progress->poured[index] += nozzle->layer_volume;
    world->points.count = 0;
    for (size_t site = 0; site < nozzle->sites; site++)
        points_add(world, vec_add(center, site_offset(world, nozzle, site, turn)));
    TRY(points_sample(world, error));
    uint64_t wanted = nozzle->sites + progress->withheld[index];
    wanted = offer_points(world, nozzle, wanted, INSERTION_CLEARANCE);
    if (wanted > 0)
        TRY(fill_gaps(world, nozzle, &wanted, error));
    uint64_t most = MOST_LAYERS_OWED * nozzle->sites;
    world->jammed |= wanted > most;
    progress->withheld[index] = wanted > most ? most : wanted;
    return SPUME_OK;
}

spume_status emitters_pour(World *world, double time, spume_error *error) {
    double most = 0;
    for (size_t k = 0; k < world->scene->emitter_count; k++) {
        Nozzle nozzle = nozzle_of(world, k);
        double late = time - layer_time(world, &nozzle, k);
        if (late >= 0)
            most += (double)world->progress.withheld[k] + 2.0 * (double)nozzle.sites +
                    late * nozzle.emitter->rate / world->settings.volume;
    }
    TRY(world_check_count(world, most, error));
    TRY(insertion_begin(world, (size_t)most, error));
    for (size_t k = 0; k < world->scene->emitter_count; k++) {
        Nozzle nozzle = nozzle_of(world, k);
        while (layer_time(world, &nozzle, k) <= time)
            TRY(pour_layer(world, k, &nozzle, error));
    }
    return insertion_commit(world, error);
}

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

/* When the middle of the next layer passes the nozzle, or its front if it is extruded. */
static double layer_time(const World *world, const Nozzle *nozzle, size_t index) {
    const Emitter *emitter = nozzle->emitter;
    double volume = world->progress.poured[index] + nozzle->layer_volume / 2;
    double time = emitter->start + volume / emitter->rate;
    if (time > emitter->stop)
        return INFINITY;
    bool is_extruded = settings_have(&world->settings, OPTION_NOZZLES);
    return is_extruded ? emitter->start + world->progress.poured[index] / emitter->rate : time;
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

/* The fast scheme's particles appear whole, where there is room. */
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

/* A falling stream narrows, but pressure cannot pull it together, so its sides are aimed inwards:
 * at the rate that gives it its due width after a fall of two diameters. */
static Vec pinch_of(const World *world, const Nozzle *nozzle, Vec aside) {
    const Scene *scene = world->scene;
    double fall = fmax(vec_dot(scene->gravity, nozzle->emitter->direction), 0);
    double speed2 =
        vec_dot(nozzle->velocity, nozzle->velocity) + 8 * fall * nozzle->emitter->radius;
    return vec_scale(aside, -fall / sqrt(speed2) / (scene->dimensions - 1));
}

/* Starts a particle at a sampled point, `travel` spacings out of the nozzle; until that is above 0
 * it has no volume. It has the pressure of the liquid around it. */
static void start_in_lane(World *world, const Nozzle *nozzle, size_t point, double travel,
                          Vec aside) {
    const Points *points = &world->points;
    double fill = points->room[point].x;
    double out = fmax(travel - fmin(fmax(travel, 0), 1) / 2, 0) * world->scene->spacing;
    Vec position = vec_add_scaled(vec_of(points->position[point]), nozzle->emitter->direction, out);
    size_t k = insertion_add(world, position, vec_scale(nozzle->velocity, travel > 0 ? 0.5 : 0));
    Particles *particles = &world->insertion.particles;
    particles->pressure[k] = (float)(points->liquid[point].w / fmax(fill, 0.5));
    particles->density[k] = world_density_under(world, particles->pressure[k]);
    particles->nozzle[k] = float4_of(nozzle->velocity, fmax(NOZZLE_LENGTH - travel, 1e-3));
    double in_air = fmin(fmax(10 * (0.9 - fill), 0), 1);
    particles->pinch[k] = float4_of(vec_scale(pinch_of(world, nozzle, aside), in_air), 0);
}

/* The accurate scheme's particles are extruded (physics/nozzle.h), each site being a lane. Lanes
 * take turns, so that a slow stream is not a ladder and a drowned one does not throb. */
static spume_status extrude_layer(World *world, size_t index, const Nozzle *nozzle,
                                  spume_error *error) {
    const Emitter *emitter = nozzle->emitter;
    const double spacing = world->scene->spacing;
    double pitch = nozzle->layer_volume / emitter_area(emitter, world->scene->dimensions) / spacing;
    double narrowing = pow(pitch, -1.0 / (world->scene->dimensions - 1));
    double late = (world->progress.time - layer_time(world, nozzle, index)) *
                  vec_length(nozzle->velocity) / spacing;
    world->progress.poured[index] += nozzle->layer_volume;
    /* A lane starts at the nozzle, or half a spacing on if a wall is there. */
    world->points.count = 0;
    for (size_t k = 0; k < 2 * nozzle->sites; k++) {
        Vec start =
            vec_add_scaled(emitter->position, site_offset(world, nozzle, k / 2, 0), narrowing);
        points_add(world, vec_add_scaled(start, emitter->direction, k % 2 ? spacing / 2 : 0));
    }
    TRY(points_sample(world, error));
    double stall = 4 * pow(world->settings.expected_speed, 2); /* the pressure that stops a tap */
    for (size_t site = 0; site < nozzle->sites; site++) {
        size_t point = 2 * site + !(world->points.room[2 * site].z >= 0.2f);
        if (!(world->points.room[point].z >= 0.2f) || world->points.liquid[point].w > stall) {
            world->jammed = true;
            continue;
        }
        /* This step is out of tune with the golden angle of the sites. */
        double turn = fmod(0.5698402909980532 * (double)site, 1);
        start_in_lane(world, nozzle, point, late - turn * pitch,
                      vec_scale(site_offset(world, nozzle, site, 0), narrowing));
    }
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
            TRY(settings_have(&world->settings, OPTION_NOZZLES)
                    ? extrude_layer(world, k, &nozzle, error)
                    : pour_layer(world, k, &nozzle, error));
    }
    return insertion_commit(world, error);
}

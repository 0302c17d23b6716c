/* Walks each lattice in columns along gravity, from the bottom up.
 *
 * The depth of a particle is measured to the top of the liquid over it, through any solids and
 * other fluid shapes. So pressure is continuous sideways, under a raft as beside a block. */
#include "seed/sampling.h"

#include "seed/trim.h"
#include "seed/volume.h"

#include <stdlib.h>

typedef struct Sampler {
    Layout layout;
    Trim *trims;
    bool is_running[MAX_FLUIDS]; /* of each pool: some of it is loose */
    double sound_speed;
    bool count_only;
    size_t capacity;
    Sample *sample;
} Sampler;

/* A column's unbroken stretch of sites within a shape. Heights are along `up`. */
typedef struct Column {
    size_t fluid;
    Vec index; /* its component along gravity is set for each site */
    Vec up;
    double gravity, step;
    double level; /* of the free surface */
    double base;  /* of what the liquid rests on; NAN in mid-air */
} Column;

static Vec column_index(const Lattice *lattice, const Column *column, size_t layer) {
    Vec index = column->index;
    int up = lattice->up;
    index.at[up] = lattice->gravity > 0 ? lattice->count.at[up] - 1 - (double)layer : (double)layer;
    return index;
}

static Vec column_site(const Lattice *lattice, const Column *column, size_t layer) {
    return lattice_site(lattice, column_index(lattice, column, layer));
}

/* Follows the liquid of other shapes from `site`, up (1) or down (-1), to its last site. Going
 * down, a wall ends it too. Returns the far side of that site's cell. */
static Vec follow_liquid(const Layout *layout, const Column *column, Vec site, double sign) {
    const Scene *scene = layout->walls.scene;
    const Lattice *own = &layout->lattices[column->fluid];
    Vec way = vec_scale(column->up, sign);
    double step = column->step;
    for (size_t i = 0; i < scene->fluid_count;) {
        const Lattice *other = &layout->lattices[i++];
        Vec next = vec_add_scaled(site, way, step), found;
        if (other == own || !lattice_overlaps(other, scene->dimensions, next, own->step, &found))
            continue;
        double gain = vec_dot(vec_sub(found, site), way);
        if (gain < 0.05 * step ||
            (sign < 0 && walls_clearance(&layout->walls, next, step, NULL) < 0))
            continue;
        site = vec_add_scaled(site, way, gain);
        step = other->step.at[other->up];
        i = 0;
    }
    return vec_add_scaled(site, way, step / 2);
}

static double find_base(const Layout *layout, const Column *column, Vec lowest_site) {
    Vec bottom = follow_liquid(layout, column, lowest_site, -1);
    Vec below = vec_add_scaled(bottom, column->up, -column->step / 4);
    bool rests = walls_clearance(&layout->walls, below, column->step, NULL) < 0;
    return rests ? vec_dot(bottom, column->up) : NAN;
}

/* How far a particle sinks when the liquid below it is squeezed to 1 + head / c^2. */
static double sinking(const Column *column, double height, double sound_speed) {
    double rate = column->gravity / (sound_speed * sound_speed), above = height - column->base;
    if (rate * above < 1e-12)
        return 0;
    return above - log1p(rate * above / (1 + rate * (column->level - height))) / rate;
}

/* Sinking beside a solid's slope must not bring a particle into it. */
static Vec keep_clear(const Walls *walls, Vec site, Vec sunk) {
    double wanted = 0.48 * walls->scene->spacing;
    int solid = SPUME_TANK;
    double clearance = walls_clearance(walls, sunk, wanted, &solid);
    if (solid == SPUME_TANK || clearance >= wanted)
        return sunk;
    double lack = walls_clearance(walls, site, wanted, NULL) - clearance;
    return vec_add_scaled(sunk, walls_solid_normal(walls, (size_t)solid, sunk), fmax(lack, 0));
}

/* A site that is kept for its volume may be just inside a solid. */
static Vec out_of_solids(const Walls *walls, Vec site) {
    double wanted = 0.25 * walls->scene->spacing;
    int solid = SPUME_TANK;
    double clearance = walls_clearance(walls, site, wanted, &solid);
    if (solid == SPUME_TANK || clearance >= wanted)
        return site;
    return vec_add_scaled(site, walls_solid_normal(walls, (size_t)solid, site), wanted - clearance);
}

static bool is_liquid(const Layout *layout, const Lattice *own, Vec point) {
    const Scene *scene = layout->walls.scene;
    Vec found;
    for (size_t i = 0; i < scene->fluid_count; i++)
        if (lattice_overlaps(&layout->lattices[i], scene->dimensions, point, own->step, &found))
            return true;
    return false;
}

/* Whether there is air within two sites, across gravity. */
static bool is_at_open_side(const Layout *layout, const Column *column, Vec site) {
    const Lattice *lattice = &layout->lattices[column->fluid];
    for (int way = 0; way < 6; way++) {
        int axis = way / 2;
        double sign = way % 2 ? 1 : -1;
        if (axis == lattice->up || !axis_used(layout->walls.scene->dimensions, axis))
            continue;
        double furthest = column->index.at[axis] + 2 * sign;
        if (lattice->filled && furthest >= 0 && furthest < lattice->count.at[axis])
            continue;
        Vec step = {0};
        step.at[axis] = sign * lattice->step.at[axis];
        step = quat_rotate(lattice_frame(lattice).rotation, step);
        for (int sites = 1; sites <= 2; sites++) {
            Vec point = vec_add_scaled(site, step, sites);
            if (walls_clearance(&layout->walls, point, column->step, NULL) < 0.75 * column->step)
                break;
            if (!is_liquid(layout, lattice, point))
                return true;
        }
    }
    return false;
}

/* A lattice fits a wall when its first layer is half a spacing away. */
static void judge_rest(Sampler *sampler, const Column *column, Vec site, size_t i) {
    const Layout *layout = &sampler->layout;
    Sample *sample = sampler->sample;
    double spacing = layout->walls.scene->spacing;
    sample->is_loose[i] = isnan(column->base) || is_at_open_side(layout, column, site);
    sampler->is_running[layout->lattices[column->fluid].pool] |= sample->is_loose[i];
    if (!sample->is_loose[i])
        sample->resting_gravity = vec_scale(column->up, -column->gravity);
    if (sample->is_loose[i] || sample->is_ragged || column->gravity == 0)
        return;
    int solid;
    double clearance = walls_clearance(&layout->walls, site, spacing, &solid) / spacing;
    bool is_fitted = solid == SPUME_TANK && layout->lattices[column->fluid].filled &&
                     fabs(clearance - 0.5) < 0.2;
    sample->is_ragged = clearance < 0.99 && fabs(clearance - 0.5) > 0.03 && !is_fitted;
}

static bool resize(float **array, size_t count) {
    float *resized = realloc(*array, count * sizeof(float));
    if (resized)
        *array = resized;
    return resized != NULL;
}

static bool reserve(Sampler *sampler, size_t capacity) {
    Sample *sample = sampler->sample;
    sampler->capacity = capacity;
    bool *is_loose = realloc(sample->is_loose, capacity * sizeof *is_loose);
    if (!is_loose)
        return false;
    sample->is_loose = is_loose;
    return resize(&sample->position, 3 * capacity) && resize(&sample->velocity, 3 * capacity) &&
           resize(&sample->head, capacity) && resize(&sample->dye, capacity);
}

/* At `offset` from a site, whose surroundings say whether it will rest. */
static bool add_particle(Sampler *sampler, const Column *column, Vec own_site, Vec offset) {
    Vec site = vec_add(own_site, offset);
    const Scene *scene = sampler->layout.walls.scene;
    Sample *sample = sampler->sample;
    size_t i = sample->count++;
    sample->bounds = bounds_with(sample->bounds, site);
    if (sampler->count_only)
        return true;
    if (i == sampler->capacity && !reserve(sampler, i + i / 8 + 64))
        return false;
    judge_rest(sampler, column, own_site, i);
    if (scene_is_accurate(scene))
        site = out_of_solids(&sampler->layout.walls, site);
    sample->dye[i] = scene->fluids[column->fluid].dye;
    sample->head[i] = 0;
    if (!isnan(column->base)) {
        double height = vec_dot(site, column->up);
        Vec sunk = vec_add_scaled(site, column->up, -sinking(column, height, sampler->sound_speed));
        site = scene->solid_count ? keep_clear(&sampler->layout.walls, site, sunk) : sunk;
        sample->head[i] = (float)(column->gravity * fmax(column->level - height, 0));
    }
    for (int axis = 0; axis < 3; axis++) {
        sample->position[3 * i + axis] = (float)(site.at[axis] - sample->origin.at[axis]);
        sample->velocity[3 * i + axis] = (float)scene->fluids[column->fluid].velocity.at[axis];
    }
    return true;
}

/* Layers `first` up to `end`, which are all in the shape. */
static bool sample_stretch(Sampler *sampler, Column *column, size_t first, size_t end) {
    const Layout *layout = &sampler->layout;
    const Lattice *lattice = &layout->lattices[column->fluid];
    const Trim *trim = &sampler->trims[column->fluid];
    if (!sampler->count_only) {
        Vec top = follow_liquid(layout, column, column_site(lattice, column, end - 1), 1);
        column->level = vec_dot(top, column->up) + trim->rise;
        column->base = find_base(layout, column, column_site(lattice, column, first));
    }
    for (size_t layer = first; layer < end; layer++) {
        Vec index = column_index(lattice, column, layer), site = lattice_site(lattice, index);
        Fate fate = layout_fate(layout, column->fluid, site);
        size_t count = fate == FATE_KEPT ? trim_count(trim, lattice, index) : 0;
        for (size_t k = 0; k < count; k++)
            if (!add_particle(sampler, column, site, trim_offset(trim, lattice, index, k)))
                return false;
        if (fate == FATE_WALL)
            column->base = vec_dot(site, column->up) + column->step / 2;
        sampler->sample->left_out += fate != FATE_KEPT;
    }
    return true;
}

static bool sample_column(Sampler *sampler, Column *column) {
    const Lattice *lattice = &sampler->layout.lattices[column->fluid];
    int dimensions = sampler->layout.walls.scene->dimensions;
    size_t layers = (size_t)lattice->count.at[lattice->up];
    for (size_t first = 0, end = 0; first < layers; first = ++end) {
        while (end < layers &&
               lattice_holds(lattice, dimensions, column_site(lattice, column, end)))
            end++;
        if (end > first && !sample_stretch(sampler, column, first, end))
            return false;
    }
    return true;
}

static bool sample_lattice(Sampler *sampler, size_t fluid) {
    const Lattice *lattice = &sampler->layout.lattices[fluid];
    int up = lattice->up, u = (up + 1) % 3, v = (up + 2) % 3;
    Vec axis = vec_scale(vec(up == 0, up == 1, up == 2), lattice->gravity > 0 ? -1 : 1);
    Column column = {.fluid = fluid,
                     .up = quat_rotate(lattice_frame(lattice).rotation, axis),
                     .gravity = fabs(lattice->gravity),
                     .step = lattice->step.at[up]};
    size_t rows = lattice_site_count(lattice) > 0 ? (size_t)lattice->count.at[u] : 0;
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < (size_t)lattice->count.at[v]; j++) {
            column.index.at[u] = (double)i;
            column.index.at[v] = (double)j;
            if (!sample_column(sampler, &column))
                return false;
        }
    }
    double cut_off = layout_cut_off(&sampler->layout, fluid);
    sampler->sample->left_out += (size_t)fmin(cut_off, (double)(SIZE_MAX / 2 / MAX_FLUIDS));
    return true;
}

static double volume_of_pools(const Layout *layout) {
    double count = 0;
    for (size_t i = 0; i < layout->walls.scene->fluid_count; i++)
        if (layout->lattices[i].pool == i)
            count += round(pool_volume(layout, i));
    return count;
}

double sample_estimate(const Scene *scene) {
    Layout layout;
    double count = layout_plan(&layout, scene) ? volume_of_pools(&layout) : 0;
    layout_free(&layout);
    return count;
}

static Vec find_origin(const Layout *layout) {
    Bounds all = bounds_empty();
    for (size_t i = 0; i < layout->walls.scene->fluid_count; i++) {
        const Lattice *lattice = &layout->lattices[i];
        if (lattice_site_count(lattice) > 0)
            all = bounds_with(bounds_with(all, lattice->bounds.min), lattice->bounds.max);
    }
    return all.min.x <= all.max.x ? bounds_middle(all) : layout->walls.tank.position;
}

static Bounds liquid_bounds(const Walls *walls, const Sample *sample) {
    if (sample->count == 0)
        return (Bounds){walls->tank.position, walls->tank.position};
    Vec half = vec_scale(vec(1, walls->scene->dimensions == 3, 1), walls->scene->spacing / 2);
    Bounds cells = {vec_sub(sample->bounds.min, half), vec_add(sample->bounds.max, half)};
    return bounds_shared(cells, walls->tank_bounds);
}

/* Gaps in the top layer matter only to a pool that would otherwise lie still. */
static bool has_ragged_trim(const Sampler *sampler) {
    const Scene *scene = sampler->layout.walls.scene;
    for (size_t i = 0; i < scene->fluid_count; i++) {
        const Trim *trim = &sampler->trims[i];
        if (trim->is_crowded || (trim->is_rough && vec_length(scene->gravity) > 0 &&
                                 !sampler->is_running[sampler->layout.lattices[i].pool]))
            return true;
    }
    return false;
}

static spume_status sample_layout(Sampler *sampler, spume_error *error) {
    const Layout *layout = &sampler->layout;
    Sample *sample = sampler->sample;
    sample->origin = find_origin(layout);
    double expected = 0;
    for (size_t i = 0; i < layout->walls.scene->fluid_count; i++)
        expected += layout_estimate(layout, i);
    if (expected > UINT32_MAX)
        return FAIL(error, SPUME_ERROR_LIMIT, "%.3g particles are too many to number", expected);
    if (!sampler->count_only && !reserve(sampler, (size_t)expected + 1))
        return OUT_OF_MEMORY(error);
    sampler->trims = trims_plan(layout);
    if (!sampler->trims)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < layout->walls.scene->fluid_count; i++)
        if (!sample_lattice(sampler, i))
            return OUT_OF_MEMORY(error);
    sample->is_ragged |= !sampler->count_only && has_ragged_trim(sampler);
    sample->bounds = liquid_bounds(&layout->walls, sample);
    return SPUME_OK;
}

spume_status sample_fluid(const Scene *scene, double sound_speed, bool count_only, Sample *sample,
                          spume_error *error) {
    *sample = (Sample){.bounds = bounds_empty()};
    Sampler sampler = {.sound_speed = sound_speed, .count_only = count_only, .sample = sample};
    spume_status status =
        layout_plan(&sampler.layout, scene) ? sample_layout(&sampler, error) : OUT_OF_MEMORY(error);
    trims_free(sampler.trims, scene->fluid_count);
    layout_free(&sampler.layout);
    if (status != SPUME_OK)
        sample_free(sample);
    return status;
}

void sample_free(Sample *sample) {
    free(sample->position);
    free(sample->velocity);
    free(sample->head);
    free(sample->dye);
    free(sample->is_loose);
    sample->is_loose = NULL;
    sample->position = sample->velocity = sample->head = sample->dye = NULL;
}

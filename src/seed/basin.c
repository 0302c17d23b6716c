#include "seed/basin.h"

#include <stdlib.h>
#include <string.h>

/* In spacings. No wall is thinner than one, so a ball that reaches this far into it, from a cell of
 * the liquid, stays on the liquid's side. */
#define INTO_WALLS 0.35
#define WIDEST_CLEARANCE 0.6
/* Up to this many cells are half a spacing wide, and any more up to a whole one. */
#define FINE_CELLS 2e6

enum { SHUT = -1, UNREACHED = INT32_MAX };

typedef struct Basin {
    const Walls *walls;
    int vessel;
    Bounds vessel_bounds;
    DistanceGrid grid; /* its nodes are the cells' centres, and its values their clearances */
    size_t count, strides[3];
    float *room;     /* the share of each cell that liquid can take */
    int32_t *layers; /* the layer that the flood had risen to when it reached each cell */
    uint32_t *queue;
    int32_t last;   /* the liquid has the cells that were reached by this layer */
    bool is_inside; /* or else those that it came down to, or never reached */
} Basin;

static int32_t layer_of(const Basin *basin, size_t cell) {
    return (int32_t)(cell / basin->strides[2]);
}

static double floor_of(const Basin *basin, int32_t layer) {
    return basin->grid.origin.z + (layer - 0.5) * basin->grid.cell;
}

/* ---- The cells ------------------------------------------------------------------------------ */

static int first_solid_along(const Walls *walls, Vec point, Vec way) {
    double spacing = walls->scene->spacing, reach = vec_length(bounds_size(walls->tank_bounds));
    int solid = SPUME_TANK;
    for (double room; (room = walls_clearance(walls, point, reach, &solid)) > 0;)
        point = vec_add_scaled(point, way, fmax(0.7 * room, spacing / 4));
    return solid;
}

/* The solid that lies under a point and on all its sides, if one does. */
static int vessel_around(const Walls *walls, Vec point) {
    int vessel = first_solid_along(walls, point, vec(0, 0, -1));
    for (int face = 0; face < SIDES; face++)
        if (axis_used(walls->scene->dimensions, face / 2) &&
            first_solid_along(walls, point, face_inwards(face)) != vessel)
            return NO_VESSEL;
    return vessel == SPUME_TANK ? NO_VESSEL : vessel;
}

/* With two cells to spare all around. The top of the bounds is between two layers, so that the
 * brim of an upright vessel is exact. */
static double lay_grid(Basin *basin, Bounds bounds) {
    const Scene *scene = basin->walls->scene;
    Vec size = bounds_size(bounds);
    double volume = size.x * size.z * (scene->dimensions == 3 ? size.y : 1), count = 1;
    double cell = fmin(fmax(pow(volume / FINE_CELLS, 1.0 / scene->dimensions), scene->spacing / 2),
                       scene->spacing);
    basin->grid = (DistanceGrid){.size = {1, 1, 1}, .cell = cell};
    for (int axis = 0; axis < 3; axis += scene->dimensions == 3 ? 1 : 2) {
        double cells = ceil(size.at[axis] / cell - 1e-6) + 4;
        basin->grid.size[axis] = (int)fmin(cells, MAX_BASIN_CELLS);
        basin->grid.origin.at[axis] = bounds.max.at[axis] - (cells - 2.5) * cell;
        count *= cells;
    }
    basin->strides[0] = 1;
    basin->strides[1] = (size_t)basin->grid.size[0];
    basin->strides[2] = basin->strides[1] * (size_t)basin->grid.size[1];
    return count;
}

/* Free bodies take up room, but hold nothing back. Nor does anything but the solid to be filled. */
static void survey_cell(Basin *basin, size_t cell) {
    const Walls *walls = basin->walls;
    const Scene *scene = walls->scene;
    Vec point = grid_node(&basin->grid, cell);
    double clearance = WIDEST_CLEARANCE * scene->spacing;
    double in_tank =
        -shape_distance(&scene->tank.shape, scene->dimensions, pose_undo(walls->tank, point));
    double room = in_tank;
    for (BoundsSearch near = walls_near(walls, point, clearance); bounds_search_next(&near);) {
        double distance = walls_solid_distance(walls, near.item, point);
        room = fmin(room, distance);
        if ((int)near.item == basin->vessel ||
            (!basin->is_inside && scene->solids[near.item].density == 0))
            clearance = fmin(clearance, distance);
    }
    basin->grid.values[cell] = (float)clearance;
    basin->room[cell] = (float)fmin(fmax(0.5 + room / basin->grid.cell, 0), 1);
    bool is_open = clearance > 0.01 * scene->spacing && (basin->is_inside || in_tank > 0);
    basin->layers[cell] = is_open ? UNREACHED : SHUT;
}

/* The cell that is `steps` along each axis from another, or SIZE_MAX. */
static size_t cell_beside(const Basin *basin, size_t cell, const int steps[3]) {
    size_t beside = cell;
    for (int axis = 0; axis < 3; axis++) {
        int at = (int)(cell / basin->strides[axis] % (size_t)basin->grid.size[axis]) + steps[axis];
        if (at < 0 || at >= basin->grid.size[axis])
            return SIZE_MAX;
        beside += (size_t)steps[axis] * basin->strides[axis];
    }
    return beside;
}

/* ---- The flood ------------------------------------------------------------------------------ */

/* It rises a layer at a time, and runs down wherever it can. The queue's far end holds the cells
 * that wait for the next layer. */
static void flood(Basin *basin, size_t seed) {
    size_t waiting = 1;
    basin->queue[basin->count - 1] = (uint32_t)seed;
    basin->layers[seed] = layer_of(basin, seed);
    for (int32_t layer = layer_of(basin, seed); waiting > 0; layer++) {
        size_t ready = waiting;
        memmove(basin->queue, basin->queue + basin->count - waiting, waiting * sizeof(uint32_t));
        for (waiting = 0; ready > 0;) {
            size_t cell = basin->queue[--ready];
            for (int face = 0; face < 6; face++) {
                int steps[3] = {0};
                steps[face / 2] = face % 2 ? 1 : -1;
                size_t next = cell_beside(basin, cell, steps);
                if (next == SIZE_MAX || basin->layers[next] != UNREACHED)
                    continue;
                bool waits = layer_of(basin, next) > layer;
                basin->layers[next] = layer + waits;
                basin->queue[waits ? basin->count - ++waiting : ready++] = (uint32_t)next;
            }
        }
    }
}

/* The lowest open cell straight under a point, or SIZE_MAX. */
static size_t cell_under(const Basin *basin, Vec point) {
    Vec at = vec_scale(vec_sub(point, basin->grid.origin), 1 / basin->grid.cell);
    size_t cell =
        cell_beside(basin, 0, (int[]){(int)lround(at.x), (int)lround(at.y), (int)lround(at.z)});
    for (int k = 0; cell != SIZE_MAX && k < 27; k++) { /* one on a wall has an open one beside it */
        int way = (k + 13) % 27;
        size_t open = cell_beside(basin, cell, (int[]){way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1});
        if (open == SIZE_MAX || basin->layers[open] == SHUT)
            continue;
        while (open >= basin->strides[2] && basin->layers[open - basin->strides[2]] != SHUT)
            open -= basin->strides[2];
        return open;
    }
    return SIZE_MAX;
}

static bool is_own(const Basin *basin, size_t cell) {
    int32_t reached = basin->layers[cell];
    return reached != SHUT &&
           (basin->is_inside ? reached > layer_of(basin, cell) : reached <= basin->last);
}

/* ---- The liquid ----------------------------------------------------------------------------- */

/* The layer by which the liquid reaches a cell. One in a wall goes with the cells beside it. */
static int32_t wetting_of(const Basin *basin, size_t cell) {
    if (basin->layers[cell] != SHUT)
        return is_own(basin, cell) ? basin->layers[cell] : UNREACHED;
    int32_t first = UNREACHED;
    for (int face = 0; basin->room[cell] > 0 && face < 6; face++) {
        int steps[3] = {0};
        steps[face / 2] = face % 2 ? 1 : -1;
        size_t next = cell_beside(basin, cell, steps);
        if (next != SIZE_MAX && is_own(basin, next) && basin->layers[next] < first)
            first = basin->layers[next];
    }
    return first;
}

/* Adds up the volume in each layer of cells, or that which each layer of the flood reaches. */
static double add_up(const Basin *basin, bool by_flood, double *volumes) {
    double whole = pow(basin->grid.cell, basin->walls->scene->dimensions), total = 0;
    memset(volumes, 0, (size_t)basin->grid.size[2] * sizeof *volumes);
    for (size_t cell = 0; cell < basin->count; cell++) {
        int32_t reached = wetting_of(basin, cell);
        if (reached == UNREACHED && !is_own(basin, cell))
            continue;
        volumes[by_flood ? reached : layer_of(basin, cell)] += whole * basin->room[cell];
        total += whole * basin->room[cell];
    }
    return total;
}

static double level_for(const Basin *basin, const double *volumes, double wanted) {
    double level = floor_of(basin, 0);
    for (int32_t layer = 0; layer < basin->grid.size[2] && wanted > 0; wanted -= volumes[layer++])
        if (volumes[layer] > 0)
            level = floor_of(basin, layer) + basin->grid.cell * fmin(wanted / volumes[layer], 1);
    return level;
}

static int32_t layer_under(const Basin *basin, double level) {
    return (int32_t)fmin(fmax(ceil((level - floor_of(basin, 0)) / basin->grid.cell) - 1, -1),
                         basin->grid.size[2]);
}

/* A level or a volume is poured in, and stays behind a gate that it does not top. A fraction is of
 * all that is connected. Returns the level. */
static double choose_liquid(Basin *basin, const Filling *filling, double *volumes,
                            BasinReport *report) {
    basin->last = UNREACHED - 1;
    if (!isnan(filling->volume) && !basin->is_inside) {
        add_up(basin, true, volumes);
        basin->last = layer_under(basin, level_for(basin, volumes, filling->volume));
    } else if (!isnan(filling->level)) {
        basin->last = layer_under(basin, filling->level);
    }
    report->capacity = add_up(basin, false, volumes);
    double wanted = isnan(filling->volume)
                        ? report->capacity * (isnan(filling->fraction) ? 1 : filling->fraction)
                        : filling->volume;
    if (report->capacity == 0)
        report->verdict = BASIN_EMPTY;
    else if (wanted > 1.01 * report->capacity)
        report->verdict = BASIN_OVERFULL;
    return isnan(filling->level) ? level_for(basin, volumes, wanted) : filling->level;
}

/* The height at which the liquid would get out of its vessel; INFINITY if it stays in. */
static double find_leak(const Basin *basin, double level) {
    int32_t way_out = basin->is_inside ? 0 : UNREACHED;
    for (size_t cell = 0; basin->vessel != NO_VESSEL && cell < basin->count; cell++) {
        int32_t reached = basin->layers[cell];
        Vec point = grid_node(&basin->grid, cell);
        if (is_own(basin, cell) &&
            (basin->is_inside ? reached > way_out
                              : reached < way_out &&
                                    !bounds_near(basin->vessel_bounds, (Bounds){point, point}, 0)))
            way_out = reached;
    }
    double height = way_out == UNREACHED ? INFINITY : floor_of(basin, way_out);
    return !basin->is_inside || level > height + basin->grid.cell ? height : INFINITY;
}

/* The signed distance to the union of a ball around each of the liquid's cells. */
static double distance_at(const Basin *basin, size_t cell) {
    double spacing = basin->walls->scene->spacing, least = 2 * spacing;
    if (is_own(basin, cell))
        return -basin->grid.values[cell] - INTO_WALLS * spacing;
    for (int way = 0; way < 27; way++) {
        int steps[3] = {way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1};
        size_t next = cell_beside(basin, cell, steps);
        if (next != SIZE_MAX && is_own(basin, next))
            least = fmin(least, basin->grid.cell * vec_length(vec(steps[0], steps[1], steps[2])) -
                                    basin->grid.values[next] - INTO_WALLS * spacing);
    }
    return least;
}

/* A shape's grid has two nodes along y in 2D too. */
static bool make_shape(const Basin *basin, double level, Shape *shape) {
    DistanceGrid grid = basin->grid;
    size_t copies = grid.size[1] == 1 ? 2 : 1, row = basin->strides[2];
    grid.size[1] *= (int)copies;
    if (!(grid.values = malloc(copies * basin->count * sizeof(float))))
        return false;
    Bounds wet = bounds_empty();
    for (size_t cell = 0; cell < basin->count; cell++) {
        Vec point = grid_node(&basin->grid, cell);
        double above = point.z - level;
        double distance = above > 2 * grid.cell ? above : fmax(distance_at(basin, cell), above);
        for (size_t copy = 0; copy < copies; copy++)
            grid.values[cell + (cell / row * (copies - 1) + copy) * row] = (float)distance;
        if (is_own(basin, cell) && above < grid.cell / 2)
            wet = bounds_with(wet, point);
    }
    Vec margin = vec_scale(vec(1, copies == 1, 1), grid.cell);
    wet = (Bounds){vec_sub(wet.min, margin), vec_add(wet.max, margin)};
    wet.max.z = fmin(wet.max.z, level);
    grid.origin = vec_sub(grid.origin, bounds_middle(wet));
    shape_free(shape);
    *shape = (Shape){.kind = SHAPE_MESH,
                     .half = vec_scale(bounds_size(wet), 0.5),
                     .pose = {bounds_middle(wet), quat_identity()},
                     .grid = grid};
    return true;
}

static BasinVerdict pour(Basin *basin, const Filling *filling, double *volumes, Shape *shape,
                         BasinReport *report) {
    for (size_t cell = 0; cell < basin->count; cell++)
        survey_cell(basin, cell);
    size_t seed = basin->is_inside ? 0 : cell_under(basin, filling->from);
    if (seed == SIZE_MAX)
        return BASIN_BLOCKED;
    flood(basin, seed);
    double level = choose_liquid(basin, filling, volumes, report);
    report->height = find_leak(basin, level);
    if (report->verdict != BASIN_EMPTY && isfinite(report->height))
        return BASIN_LEAKS;
    if (report->verdict != BASIN_FILLED)
        return report->verdict;
    if (level <= level_for(basin, volumes, 1e-9 * report->capacity))
        return BASIN_EMPTY;
    return make_shape(basin, level, shape) ? BASIN_FILLED : BASIN_OUT_OF_MEMORY;
}

BasinReport basin_fill(const Walls *walls, const Filling *filling, Shape *shape) {
    const Scene *scene = walls->scene;
    Basin basin = {
        .walls = walls, .vessel = filling->inside, .is_inside = filling->inside != NO_VESSEL};
    if (!basin.is_inside) {
        if (walls_clearance(walls, filling->from, scene->spacing, NULL) < -0.1 * scene->spacing)
            return (BasinReport){BASIN_BLOCKED};
        basin.vessel = vessel_around(walls, filling->from);
    }
    Bounds bounds = walls->tank_bounds;
    if (basin.vessel != NO_VESSEL) {
        basin.vessel_bounds = walls->tree.items[basin.vessel];
        bounds = basin.is_inside ? basin.vessel_bounds : bounds_shared(bounds, basin.vessel_bounds);
    }
    if (lay_grid(&basin, bounds) > MAX_BASIN_CELLS)
        return (BasinReport){BASIN_TOO_WIDE};
    basin.count = grid_node_count(&basin.grid);
    basin.grid.values = malloc(basin.count * sizeof(float));
    basin.room = malloc(basin.count * sizeof(float));
    basin.layers = malloc(basin.count * sizeof(int32_t));
    basin.queue = malloc(basin.count * sizeof(uint32_t));
    double *volumes = malloc((size_t)basin.grid.size[2] * sizeof(double));
    BasinReport report = {.vessel = basin.vessel};
    report.verdict = basin.grid.values && basin.room && basin.layers && basin.queue && volumes
                         ? pour(&basin, filling, volumes, shape, &report)
                         : BASIN_OUT_OF_MEMORY;
    free(basin.grid.values);
    free(basin.room);
    free(basin.layers);
    free(basin.queue);
    free(volumes);
    return report;
}

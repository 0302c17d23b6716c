#include "scene/space.h"

/* In spacings. No solid is thinner than one, so one of two cells on its sides is closer to it. */
#define SHUT_WITHIN 0.01

typedef struct Cell {
    uint32_t at[3];
} Cell;

static Cell cell_of(const Space *space, Vec point) {
    Vec local = vec_add(pose_undo(space->walls->tank, point), space->walls->scene->tank.shape.half);
    Cell cell = {{0}};
    for (int axis = 0; axis < 3; axis++)
        if (space->size[axis] > 1)
            cell.at[axis] = (uint32_t)fmin(fmax(local.at[axis] / space->cell.at[axis], 0),
                                           space->size[axis] - 1);
    return cell;
}

static Vec middle_of(const Space *space, const uint32_t cell[3]) {
    Vec local;
    for (int axis = 0; axis < 3; axis++)
        local.at[axis] = (cell[axis] + 0.5 - space->size[axis] / 2.0) * space->cell.at[axis];
    return pose_apply(space->walls->tank, local);
}

/* Adds the cell's room to the volume, and says whether the flood goes on through it. */
static bool enter(Space *space, Cell cell) {
    const Scene *scene = space->walls->scene;
    Vec middle = middle_of(space, cell.at);
    double clearance = scene->spacing / 2;
    bool is_open = true;
    for (BoundsSearch near = walls_near(space->walls, middle, clearance);
         bounds_search_next(&near);) {
        double distance = walls_solid_distance(space->walls, near.item, middle);
        bool shuts =
            distance < SHUT_WITHIN * scene->spacing && !(scene->solids[near.item].density > 0);
        space->borders[near.item] |= shuts;
        is_open &= !shuts;
        clearance = fmin(clearance, distance);
    }
    double whole = space->cell.x * (scene->dimensions == 3 ? space->cell.y : 1) * space->cell.z;
    space->volume += whole * fmax(0.5 + clearance / scene->spacing, 0);
    return is_open;
}

static bool add_neighbours(Space *space, Cell cell) {
    Numbering *cells = &space->cells;
    if (cells->count + 6 > cells->capacity && !numbering_reserve(cells, 2 * cells->capacity))
        return false;
    for (int k = 0; k < 6; k++) {
        Cell next = cell;
        next.at[k / 2] += k % 2 ? 1 : UINT32_MAX;
        uint32_t size = (uint32_t)space->size[k / 2];
        if (space->walls->scene->period.at[k / 2] > 0)
            next.at[k / 2] = (next.at[k / 2] + size) % size;
        if (next.at[k / 2] < size)
            numbering_get(cells, next.at[0], next.at[1], next.at[2]);
    }
    return true;
}

bool space_flood(Space *space, const Walls *walls, Vec from, double most) {
    const Scene *scene = walls->scene;
    *space = (Space){.walls = walls};
    for (int axis = 0; axis < 3; axis++) {
        double side = 2 * scene->tank.shape.half.at[axis];
        space->size[axis] = (int)fmax(ceil(side / scene->spacing - 1e-6), 1);
        space->cell.at[axis] = side / space->size[axis];
    }
    Numbering *cells = &space->cells;
    if (!numbering_reserve(cells, 1024))
        return false;
    Cell first = cell_of(space, from);
    numbering_get(cells, first.at[0], first.at[1], first.at[2]);
    size_t entered = 0;
    for (; entered < cells->count && space->volume < most; entered++) {
        const uint32_t *key = cells->keys[entered];
        Cell cell = {{key[0], key[1], key[2]}};
        if (enter(space, cell) && !add_neighbours(space, cell))
            return false;
    }
    space->is_closed = entered == cells->count && entered > 1;
    return true;
}

void space_free(Space *space) {
    numbering_free(&space->cells);
}

bool space_holds(const Space *space, Vec point) {
    Cell cell = cell_of(space, point);
    return numbering_has(&space->cells, cell.at[0], cell.at[1], cell.at[2]);
}

bool space_meets(const Space *space, const Shape *shape, Pose pose) {
    const Scene *scene = space->walls->scene;
    for (size_t i = 0; i < space->cells.count; i++) {
        Vec middle = middle_of(space, space->cells.keys[i]);
        if (shape_distance(shape, scene->dimensions, pose_undo(pose, middle)) <
            0.51 * scene->spacing)
            return true;
    }
    return false;
}

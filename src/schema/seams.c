#include "schema/seams.h"

enum { MOST_SAMPLES = 64 }; /* along each side of a face */

/* In spacings, between two points that are one spacing apart across the seam. What is left over is
 * a step that liquid is pushed out of as it is of any wall. */
#define WIDEST_GAP 2.0

/* `point` is on the seam. */
static spume_status review_crossing(const Reader *reader, const Walls *walls, int axis, Vec point) {
    double spacing = reader->scene->spacing, gap = WIDEST_GAP * spacing;
    Vec sides[2] = {point, point};
    sides[0].at[axis] = walls->tank_bounds.min.at[axis] + spacing / 2;
    sides[1].at[axis] = walls->tank_bounds.max.at[axis] - spacing / 2;
    for (int side = 0; side < 2; side++) {
        NearestSolid solid = walls_nearest_solid(walls, sides[side], 0);
        if (solid.distance < 0 && walls->periods[solid.index].at[axis] == 0 &&
            walls_nearest_solid(walls, sides[1 - side], gap).distance >= gap)
            return REFUSE(reader, reader_item(reader, "solids", solid.index),
                          "'%s' is too long to recur along %c, and at z = %.3g m it meets only one "
                          "of the faces that tank.periodic joins; give it the same outline at "
                          "both, or make it shorter than the tank",
                          reader->scene->solids[solid.index].name, "xy"[axis], point.z);
    }
    return SPUME_OK;
}

static int sample_count(const Walls *walls, int axis) {
    if (!axis_used(walls->scene->dimensions, axis))
        return 1;
    double spacings = bounds_size(walls->tank_bounds).at[axis] / walls->scene->spacing;
    return (int)fmin(ceil(2 * spacings), MOST_SAMPLES);
}

static spume_status review_seam(const Reader *reader, const Walls *walls, int axis) {
    int across = 1 - axis;
    int columns = sample_count(walls, across), rows = sample_count(walls, 2);
    Vec size = bounds_size(walls->tank_bounds);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            Vec point = walls->tank_bounds.min;
            point.at[across] += size.at[across] * (column + 0.5) / columns;
            point.z += size.z * (row + 0.5) / rows;
            TRY(review_crossing(reader, walls, axis, point));
        }
    return SPUME_OK;
}

spume_status review_seams(const Reader *reader, const Walls *walls) {
    for (int axis = 0; axis < 2; axis++)
        if (reader->scene->period.at[axis] > 0)
            TRY(review_seam(reader, walls, axis));
    return SPUME_OK;
}

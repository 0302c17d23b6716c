/* A shape's bounds are halved until a cell is clearly wet or dry, or is as small as a grain. A
 * grain is judged by one point at random, which has no bias even where faces coincide. */
#include "seed/volume.h"

#include "base/noise.h"

/* Grains in a pool. If each were a toss of a coin, the error would be 0.2%. */
#define GRAINS 64000.0
#define MOST_GRAINS_PER_PARTICLE 256.0
/* Bounds the time for a shape that is nearly all in solids. */
#define MOST_GRAINS_PER_SHAPE 4e6
/* Beyond its grid, a mesh's distance can be sqrt(2) too long. */
#define TRUST 0.7

typedef struct Survey {
    const Layout *layout;
    const Lattice *own;
    const Shape *earlier[MAX_FLUIDS]; /* those that may take a part of it */
    size_t earlier_count;
    double grain;
    uint32_t tosses;
} Survey;

static double distance_to(const Shape *shape, int dimensions, Vec point) {
    return shape_distance(shape, dimensions, pose_undo(shape->pose, point));
}

/* How far a point of the lattice's frame is within the shape's own liquid, up to `reach`. */
static double depth_at(const Survey *survey, Vec local, double reach) {
    const Walls *walls = &survey->layout->walls;
    int dimensions = walls->scene->dimensions;
    Vec point = pose_apply(lattice_frame(survey->own), local);
    double depth = fmin(-distance_to(survey->own->shape, dimensions, point),
                        walls_clearance(walls, point, reach, NULL));
    for (size_t i = 0; i < survey->earlier_count; i++)
        depth = fmin(depth, distance_to(survey->earlier[i], dimensions, point));
    return depth;
}

static double wet_volume(Survey *survey, Bounds cell) {
    int dimensions = survey->layout->walls.scene->dimensions;
    Vec middle = bounds_middle(cell), size = bounds_size(cell);
    double volume = bounds_volume(cell, dimensions), reach = vec_length(size) / 2 / TRUST;
    if (volume <= survey->grain) {
        Vec toss = noise_vector(dimensions, survey->tosses++, 0.5);
        Vec point = vec_add(middle, vec(toss.x * size.x, toss.y * size.y, toss.z * size.z));
        return depth_at(survey, point, 1e-3 * reach) > 0 ? volume : 0;
    }
    double depth = depth_at(survey, middle, reach);
    if (fabs(depth) >= reach)
        return depth > 0 ? volume : 0;
    int axis = largest_axis(size);
    Bounds low = cell, high = cell;
    low.max.at[axis] = high.min.at[axis] = middle.at[axis];
    double first = wet_volume(survey, low);
    return first + wet_volume(survey, high);
}

static double shape_volume(const Layout *layout, const Lattice *own, double grain) {
    const Scene *scene = layout->walls.scene;
    double least_grain = bounds_volume(own->wanted, scene->dimensions) / MOST_GRAINS_PER_SHAPE;
    Survey survey = {.layout = layout, .own = own, .grain = fmax(grain, least_grain)};
    for (const Lattice *other = layout->lattices; other < own; other++)
        if (bounds_near(other->bounds, own->bounds, 2 * scene->spacing))
            survey.earlier[survey.earlier_count++] = other->shape;
    Bounds cell = own->wanted;
    if (scene->dimensions == 2)
        cell.min.y = cell.max.y = 0;
    return wet_volume(&survey, cell);
}

double pool_volume(const Layout *layout, size_t pool) {
    const Scene *scene = layout->walls.scene;
    double particle = pow(scene->spacing, scene->dimensions), sites = 0, volume = 0;
    for (size_t i = pool; i < scene->fluid_count; i++)
        if (layout->lattices[i].pool == pool)
            sites += layout_estimate(layout, i);
    double grain = particle * fmax(sites / GRAINS, 1 / MOST_GRAINS_PER_PARTICLE);
    for (size_t i = pool; sites > 0 && i < scene->fluid_count; i++)
        if (layout->lattices[i].pool == pool)
            volume += shape_volume(layout, &layout->lattices[i], grain);
    return volume / particle;
}

/* Which sites of the lattices get a particle. */
#include "seed/lattice.h"

/* Particles overlap when their cells share more than a tenth on every axis. */
#define LEAST_SEPARATION 0.897

enum { SURVEYED_SITES = 8192 };

Vec lattice_site(const Lattice *lattice, Vec index) {
    Vec site;
    for (int axis = 0; axis < 3; axis++)
        site.at[axis] = lattice->low.at[axis] + (index.at[axis] + 0.5) * lattice->step.at[axis];
    return lattice->turned ? pose_apply(lattice->shape->pose, site) : site;
}

bool lattice_holds(const Lattice *lattice, int dimensions, Vec site) {
    const Shape *shape = lattice->shape;
    return lattice->filled || shape_distance(shape, dimensions, pose_undo(shape->pose, site)) <=
                                  1e-3 * lattice->step.x;
}

bool lattice_overlaps(const Lattice *lattice, int dimensions, Vec point, Vec step, Vec *site) {
    if (!bounds_near(lattice->bounds, (Bounds){point, point}, 2 * step.x))
        return false;
    Vec local = lattice->turned ? pose_undo(lattice->shape->pose, point) : point;
    Vec first = vec(0, 0, 0), last = first;
    for (int axis = 0; axis < 3; axis += dimensions == 3 ? 1 : 2) {
        double own = lattice->step.at[axis];
        double at = (local.at[axis] - lattice->low.at[axis]) / own - 0.5;
        double reach = fmin(LEAST_SEPARATION * (own + step.at[axis]) / (2 * own), 0.999);
        first.at[axis] = fmax(ceil(at - reach), 0);
        last.at[axis] = fmin(floor(at + reach), lattice->count.at[axis] - 1);
        if (first.at[axis] > last.at[axis])
            return false;
    }
    for (int i = 0; i < 8; i++) {
        *site = lattice_site(lattice, vec(i & 1 ? last.x : first.x, i & 2 ? last.y : first.y,
                                          i & 4 ? last.z : first.z));
        if (lattice_holds(lattice, dimensions, *site))
            return true;
    }
    return false;
}

static bool is_clear_of_walls(const Layout *layout, const Lattice *own, Vec site) {
    const Scene *scene = layout->walls.scene;
    /* Keeping every site outside the walls keeps the volume. Of two opposite faces that lie on
     * sites, the nudge gives one its layer; it is no round number, so that rounding decides
     * nothing. */
    if (scene_is_accurate(scene)) {
        Vec nudge = vec(0.1131, scene->dimensions == 3 ? 0.1217 : 0, 0.1373);
        site = vec_add_scaled(site, nudge, scene->spacing);
        return walls_clearance(&layout->walls, site, scene->spacing, NULL) > 0;
    }
    /* A lattice squeezed between two walls has its first layer at half of its own step. */
    double step = fmin(scene->spacing, fmin(own->step.x, own->step.z));
    double least = LEAST_CLEARANCE * scene->spacing;
    if (scene->dimensions == 3)
        step = fmin(step, own->step.y);
    least = fmin(least, 0.499 * step);
    return walls_clearance(&layout->walls, site, least, NULL) >= least;
}

Fate layout_fate(const Layout *layout, size_t fluid, Vec site) {
    const Scene *scene = layout->walls.scene;
    const Lattice *own = &layout->lattices[fluid];
    if (!is_clear_of_walls(layout, own, site))
        return FATE_WALL;
    Vec other;
    for (size_t i = 0; i < fluid; i++)
        if (lattice_overlaps(&layout->lattices[i], scene->dimensions, site, own->step, &other))
            return FATE_OVERLAP;
    return FATE_KEPT;
}

bool layout_keeps(const Layout *layout, size_t fluid, Vec site) {
    return lattice_holds(&layout->lattices[fluid], layout->walls.scene->dimensions, site) &&
           layout_fate(layout, fluid, site) == FATE_KEPT;
}

double layout_count(const Layout *layout, size_t fluid) {
    const Lattice *lattice = &layout->lattices[fluid];
    size_t kept = 0;
    for (size_t k = 0; k < (size_t)lattice->count.z; k++)
        for (size_t j = 0; j < (size_t)lattice->count.y; j++)
            for (size_t i = 0; i < (size_t)lattice->count.x; i++)
                kept += layout_keeps(layout, fluid,
                                     lattice_site(lattice, vec((double)i, (double)j, (double)k)));
    return (double)kept;
}

/* Site `i` of a small lattice, or of a large one the i-th of an evenly spread choice. The steps
 * are powers of the root of x^4 = x + 1, which keeps the three axes out of step with each other. */
static Vec surveyed_site(const Lattice *lattice, int i) {
    static const double steps[3] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    bool small = lattice_site_count(lattice) <= SURVEYED_SITES;
    Vec index;
    for (int axis = 0, rest = i; axis < 3; axis++) {
        double count = lattice->count.at[axis], share = 0.5 + i * steps[axis];
        index.at[axis] = small ? rest % (int)count : floor((share - floor(share)) * count);
        rest = small ? rest / (int)count : 0;
    }
    return lattice_site(lattice, index);
}

double layout_estimate(const Layout *layout, size_t fluid) {
    const Lattice *lattice = &layout->lattices[fluid];
    double sites = lattice_site_count(lattice);
    int surveyed = (int)fmin(sites, SURVEYED_SITES), kept = 0;
    for (int i = 0; i < surveyed; i++)
        kept += layout_keeps(layout, fluid, surveyed_site(lattice, i));
    return kept ? round(sites * kept / surveyed) : 0;
}

double layout_cut_off(const Layout *layout, size_t fluid) {
    const Scene *scene = layout->walls.scene;
    const Lattice *fitted = &layout->lattices[fluid];
    Lattice whole = *fitted;
    Bounds bounds =
        shape_bounds(whole.shape, scene->dimensions,
                     whole.turned ? (Pose){vec(0, 0, 0), quat_identity()} : whole.shape->pose);
    for (int axis = 0; axis < 3; axis += scene->dimensions == 3 ? 1 : 2) {
        double count = layers_in(bounds_size(bounds).at[axis], scene->spacing);
        whole.count.at[axis] = count;
        whole.step.at[axis] = scene->spacing;
        whole.low.at[axis] = bounds_middle(bounds).at[axis] - count * scene->spacing / 2;
    }
    double sites = lattice_site_count(&whole);
    if (whole.filled)
        return fmax(sites - lattice_site_count(fitted), 0);
    int surveyed = (int)fmin(sites, SURVEYED_SITES), beyond = 0;
    for (int i = 0; i < surveyed; i++) {
        Vec site = surveyed_site(&whole, i);
        beyond += lattice_holds(&whole, scene->dimensions, site) &&
                  !bounds_near(fitted->bounds, (Bounds){site, site}, 0);
    }
    return beyond ? round(sites * beyond / surveyed) : 0;
}

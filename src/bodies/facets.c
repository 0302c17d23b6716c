#include "bodies/facets.h"

#include <stdlib.h>

enum { RAYS_PER_SIDE = 24 };

static bool add_facet(Facets *facets, Facet facet) {
    if (facets->count == facets->room) {
        size_t room = 2 * facets->room + 256;
        Facet *each = realloc(facets->each, room * sizeof *each);
        if (!each)
            return false;
        *facets = (Facets){each, facets->count, room};
    }
    facets->each[facets->count++] = facet;
    return true;
}

/* Steps as far as the distance allows, and interpolates where its sign changes. */
static bool follow_ray(const Shape *shape, int dimensions, double spacing, Vec point, int axis,
                       double area, Facets *facets) {
    Vec way = vec(axis == 0, axis == 1, axis == 2);
    double end = shape->half.at[axis] + spacing;
    point.at[axis] = -end;
    double distance = shape_distance(shape, dimensions, point);
    while (point.at[axis] < end) {
        double stride = fmax(0.7 * fabs(distance), 0.1 * spacing);
        double next = shape_distance(shape, dimensions, vec_add_scaled(point, way, stride));
        if ((next < 0) != (distance < 0)) {
            Vec hit = vec_add_scaled(point, way, stride * distance / (distance - next));
            if (!add_facet(facets, (Facet){hit, shape_normal(shape, dimensions, hit),
                                           vec_scale(way, next < 0 ? -area : area)}))
                return false;
        }
        point.at[axis] += stride;
        distance = next;
    }
    return true;
}

bool facets_build(const Shape *shape, int dimensions, double spacing, Facets *facets) {
    int rays = dimensions == 3 ? RAYS_PER_SIDE : 4 * RAYS_PER_SIDE;
    for (int axis = 0; axis < 3; axis += dimensions == 3 ? 1 : 2) {
        for (int ray = 0; ray < (dimensions == 3 ? rays * rays : rays); ray++) {
            Vec point = {0};
            double area = 1;
            for (int across = 0, rest = ray; across < 3; across++) {
                if (across == axis || !axis_used(dimensions, across))
                    continue;
                double width = 2 * shape->half.at[across] / rays;
                point.at[across] = (rest % rays + 0.5) * width - shape->half.at[across];
                area *= width;
                rest /= rays;
            }
            if (!follow_ray(shape, dimensions, spacing, point, axis, area, facets))
                return false;
        }
    }
    return true;
}

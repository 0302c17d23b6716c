/* The spacing that gives a scene the number of particles that it asks for.
 *
 * A checkpoint continues exactly only at its own spacing, so the result must not change for a
 * scene and scheme that a release has run. */
#include "schema/stages.h"

#include "seed/lattice.h"
#include "seed/sampling.h"

/* The count is near enough to stop searching, and too far to pass in silence. */
#define GOOD_FIT 0.02
#define POOR_FIT 0.1

static Bounds tank_bounds(const Scene *scene) {
    return shape_bounds(&scene->tank.shape, scene->dimensions, motion_pose(&scene->tank, 0));
}

/* An upper bound, from the fluid shapes' bounds within the tank. */
static double rough_fluid_volume(const Scene *scene) {
    Bounds tank = tank_bounds(scene);
    double volume = 0;
    for (size_t i = 0; i < scene->fluid_count; i++) {
        const Shape *shape = &scene->fluids[i].shape;
        volume +=
            bounds_volume(bounds_shared(shape_bounds(shape, scene->dimensions, shape->pose), tank),
                          scene->dimensions);
    }
    return fmin(volume, bounds_volume(tank, scene->dimensions));
}

/* What a scene that starts empty comes to hold: what its emitters pour, up to half the tank. */
static double poured_volume(const Scene *scene) {
    double half_tank = bounds_volume(tank_bounds(scene), scene->dimensions) / 2, volume = 0;
    for (size_t i = 0; i < scene->emitter_count; i++)
        volume += emitter_volume_by(&scene->emitters[i], scene->emitters[i].stop);
    return volume > 0 ? fmin(volume, half_tank) : half_tank;
}

static double thinnest_side(const Scene *scene) {
    Vec half = scene->tank.shape.half;
    return 2 * fmin(fmin(half.x, half.z), scene->dimensions == 3 ? half.y : INFINITY);
}

typedef struct Search {
    Scene *scene;
    double spacing, count; /* the best so far */
    bool is_out_of_memory;
} Search;

static double misfit(const Search *search, double count) {
    return fabs(count / search->scene->particles - 1);
}

/* In whole layers, before any trim. */
static double count_sites(Search *search) {
    Layout layout;
    double count = 0;
    search->is_out_of_memory |= !layout_plan(&layout, search->scene);
    for (size_t i = 0; !search->is_out_of_memory && i < search->scene->fluid_count; i++)
        count += layout_estimate(&layout, i);
    layout_free(&layout);
    return count;
}

static double try_spacing(Search *search, double spacing) {
    search->scene->spacing = fmin(spacing, thinnest_side(search->scene));
    double count = count_sites(search);
    if (misfit(search, count) < misfit(search, search->count)) {
        search->spacing = search->scene->spacing;
        search->count = count;
    }
    return count;
}

/* The count falls with the spacing in steps, as whole layers go. So a few corrections by the
 * volume are followed by a scan outwards from the best of them. */
static Search search_spacing(Scene *scene) {
    Search search = {scene, scene->spacing, INFINITY, false};
    double spacing = scene->spacing;
    for (int i = 0; i < 6 && misfit(&search, search.count) > GOOD_FIT; i++) {
        double count = try_spacing(&search, spacing);
        spacing = scene->spacing *
                  (count > 0 ? pow(count / scene->particles, 1.0 / scene->dimensions) : 0.7);
    }
    double middle = search.spacing, stride = scene->particles < 1000 ? 0.01 : 0.003;
    for (int i = 2; i < 82 && misfit(&search, search.count) > GOOD_FIT; i++) {
        int strides = i % 2 ? i / 2 : -i / 2;
        try_spacing(&search, middle * exp(stride * strides));
    }
    return search;
}

/* The trim gives a coarse lattice another count than its whole layers have. Where that is far off,
 * the spacing follows from the volume instead; but not in the fast scheme, whose spacings are in
 * checkpoints of 0.1.0. Returns the count. */
static double correct_for_trim(const Search *search) {
    Scene *scene = search->scene;
    double count = sample_estimate(scene);
    if (misfit(search, count) <= POOR_FIT || count == 0 || !scene_is_accurate(scene))
        return count;
    double by_volume = search->spacing * pow(count / scene->particles, 1.0 / scene->dimensions);
    scene->spacing = fmin(by_volume, thinnest_side(scene));
    double corrected = sample_estimate(scene);
    if (misfit(search, corrected) < misfit(search, count))
        return corrected;
    scene->spacing = search->spacing;
    return count;
}

static spume_status derive_spacing(Reader *reader) {
    Scene *scene = reader->scene;
    double volume = rough_fluid_volume(scene);
    double cell = (volume > 0 ? volume : poured_volume(scene)) / scene->particles;
    scene->spacing = fmin(pow(cell, 1.0 / scene->dimensions), thinnest_side(scene));
    if (volume == 0)
        return SPUME_OK;
    /* Counting needs the parts fitted; what there is to say of them is said at the final fit. */
    const Listener *listener = reader->listener;
    reader->listener = NULL;
    spume_status status = parts_fit(reader);
    reader->listener = listener;
    TRY(status);
    Search search = search_spacing(scene);
    if (search.is_out_of_memory)
        return OUT_OF_MEMORY(reader->error);
    scene->spacing = search.spacing;
    double count = correct_for_trim(&search);
    if (misfit(&search, count) > POOR_FIT)
        reader_tell(reader, SPUME_NOTE_WARNING, node_child(reader->description->root, "particles"),
                    "no lattice gives this liquid %.0f particles; the nearest gives %.0f",
                    scene->particles, count);
    return SPUME_OK;
}

spume_status settle_spacing(Reader *reader) {
    Scene *scene = reader->scene;
    if (reader->previous && reader->previous->particles == scene->particles)
        scene->spacing = reader->previous->spacing;
    if (isnan(scene->spacing))
        TRY(derive_spacing(reader));
    const Node *root = reader->description->root, *spacing = node_child(root, "spacing");
    if (thinnest_side(scene) < 0.999 * scene->spacing)
        return REFUSE(reader, spacing ? spacing : node_child(root, "tank"),
                      "the spacing, %g m, is more than the tank's thinnest side, %g m",
                      scene->spacing, thinnest_side(scene));
    return parts_fit(reader);
}

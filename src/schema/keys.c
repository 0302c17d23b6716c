/* The keys of a scene, apart from those of its lists' items. */
#include "schema/stages.h"

#include "schema/tables/series.h"

enum { SCENE_VERSION = 1 };

#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

_Static_assert(sizeof(Method) == sizeof(int), "read_choice() stores an int");

/* ---- The tank ------------------------------------------------------------------------------- */

typedef struct TankDraft {
    Bounds box;
    int walls;
    const Node *motion, *periodic, *acceleration;
    bool visible;
} TankDraft;

static const Key tank_keys[] = {
    {.offset = offsetof(TankDraft, box), .keys = box_keys},
    {"walls", read_choice, offsetof(TankDraft, walls), .choices = slip_names},
    {"motion", read_later, .offset = offsetof(TankDraft, motion)},
    {"acceleration", read_later, .offset = offsetof(TankDraft, acceleration)},
    {"periodic", read_later, .offset = offsetof(TankDraft, periodic)},
    {"visible", read_flag, .offset = offsetof(TankDraft, visible)},
    {0},
};

static spume_status read_periodic(Reader *reader, const Node *node) {
    Scene *scene = reader->scene;
    if (node->kind != NODE_LIST && node->kind != NODE_NULL)
        return REFUSE(reader, node, "tank.periodic must be a list of axes, such as [x]");
    for (size_t i = 0; i < node->count; i++) {
        int axis = 0;
        TRY(read_choice(reader, &(Key){CHOICES("x", "y", "z")}, node->children[i], &axis));
        if (--axis == 2 || !axis_used(scene->dimensions, axis))
            return REFUSE(reader, node->children[i], "%s",
                          axis == 2 ? "the floor and the lid cannot be joined"
                                    : "a 2D scene has no y");
        scene->period.at[axis] = 2 * scene->tank.shape.half.at[axis];
    }
    if (node->count > 0 && scene->tank.motion.kind != MOTION_NONE)
        return REFUSE(reader, node,
                      "a periodic tank cannot have a motion; give it an acceleration");
    return SPUME_OK;
}

static spume_status read_tank(Reader *reader, const Key *key, const Node *node, void *value) {
    Solid *tank = value;
    TankDraft draft = {.visible = true};
    TRY(read_mapping(reader, node, key->keys, &draft));
    TRY(part_make_box(reader, node, draft.box, &tank->shape));
    reader->scene->slip = (Slip)draft.walls;
    tank->color = vec(-1, -1, -1);
    tank->visible = draft.visible;
    tank->mount = MOUNT_WORLD;
    if (!(tank->name = text_copy("tank")) ||
        !shape_triangulate(&tank->shape, reader->scene->dimensions))
        return OUT_OF_MEMORY(reader->error);
    TRY(read_motion(reader, draft.motion, tank->shape.pose.position, false, &tank->motion));
    if (draft.acceleration && draft.acceleration->kind != NODE_NULL)
        TRY(read_accelerations(reader, draft.acceleration, &reader->scene->acceleration));
    return draft.periodic ? read_periodic(reader, draft.periodic) : SPUME_OK;
}

/* ---- The scene ------------------------------------------------------------------------------ */

#define AT(member) .offset = offsetof(Scene, member)

static const Key material_keys[] = {
    {"density", read_number, AT(material.density), .positive = true, .min = 1e-6},
    {"viscosity", read_number, AT(material.viscosity)},
    {"surface_tension", read_number, AT(material.surface_tension)},
    {"color", read_color, AT(material.color)},
    {"opacity", read_number, AT(material.opacity), .max = 1},
    {"foam", read_number, AT(material.foam), .max = 10},
    {0},
};

static const Key solver_keys[] = {
    {"scheme", read_choice, AT(solver.scheme), CHOICES("accurate", "fast")},
    {"method", read_choice, AT(solver.method), CHOICES("wcsph", "pcisph", "dfsph")},
    {"kernel", read_choice, AT(solver.kernel), CHOICES("cubic", "wendland")},
    {"support", read_number, AT(solver.support), .min = 2, .max = 4},
    {"density", read_choice, AT(solver.density), CHOICES("summation", "continuity")},
    {"adaptive_radius", read_flag, AT(solver.adaptive_radius)},
    {"tolerance", read_number, AT(solver.tolerance), .positive = true, .min = 1e-7, .max = 0.5},
    {"artificial_viscosity", read_number, AT(solver.artificial_viscosity), .max = 10},
    {"time_step", read_number, AT(solver.time_step), .positive = true, .min = 1e-12},
    {"sound_speed", read_number, AT(solver.sound_speed), .positive = true, .min = 1e-6},
    {0},
};

static const Key output_keys[] = {
    {"fps", read_number, AT(output.fps), .positive = true, .min = 1e-6, .max = 1e6},
    {"particles", read_flag, AT(output.particles)},
    {"images", read_flag, AT(output.images)},
    {"surface", read_flag, AT(output.surface)},
    {"probe_rate", read_number, AT(output.probe_rate), .positive = true, .min = 1e-6, .max = 1e6},
    {0},
};

/* For the keys that read_settings() and the later stages look up themselves. */
static spume_status read_apart(Reader *reader, const Key *key, const Node *node, void *value) {
    (void)reader;
    (void)key;
    (void)node;
    (void)value;
    return SPUME_OK;
}

static const Key scene_keys[] = {
    {"version", .read = read_apart},
    {"dimensions", read_integer, AT(dimensions), .min = 2, .max = 3},
    {"spacing", read_number, AT(spacing), .positive = true, .min = 1e-9},
    {"particles", read_number, AT(particles), .min = 1, .max = 1e18},
    {"duration", read_number, AT(duration)},
    {"gravity", read_vector, AT(gravity)},
    {"tank", read_tank, AT(tank), .required = true, .keys = tank_keys},
    {"material", read_section, .keys = material_keys},
    {"solver", read_section, .keys = solver_keys},
    {"fluid", .read = read_apart},
    {"solids", .read = read_apart},
    {"emitters", .read = read_apart},
    {"drains", .read = read_apart},
    {"inlets", .read = read_apart},
    {"outlets", .read = read_apart},
    {"absorbers", .read = read_apart},
    {"probes", .read = read_apart},
    {"camera", .read = read_apart, .keys = camera_keys},
    {"output", read_section, .keys = output_keys},
    {0},
};

static Scene default_scene(void) {
    return (Scene){
        .dimensions = 3,
        .spacing = NAN,
        .particles = NAN,
        .duration = 5,
        .gravity = vec(0, 0, -9.81),
        .material = {.density = 1000,
                     .viscosity = 1e-6,
                     .color = vec(0.3, 0.72, 0.84),
                     .foam = NAN},
        .solver = {.support = NAN,
                   .tolerance = NAN,
                   .artificial_viscosity = NAN,
                   .time_step = NAN,
                   .sound_speed = NAN},
        .output = {.fps = 30, .probe_rate = 200, .particles = true},
    };
}

/* It comes first, because a newer scene's keys would be reported as unknown. */
static spume_status read_version(Reader *reader, const Node *node) {
    int version = SCENE_VERSION;
    if (node)
        TRY(read_integer(reader, &(Key){.min = 1}, node, &version));
    if (version > SCENE_VERSION)
        return REFUSE(reader, node,
                      "the scene has version %d, and Spume %s reads only version %d; update Spume",
                      version, spume_version(), SCENE_VERSION);
    return SPUME_OK;
}

spume_status read_settings(Reader *reader) {
    static const char *const sizes[] = {"spacing", "particles", NULL};
    const Node *root = reader->description->root;
    Scene *scene = reader->scene;
    int size = 0;
    *scene = default_scene();
    TRY(read_version(reader, node_child(root, "version")));
    TRY(read_mapping(reader, root, scene_keys, scene));
    if (scene->particles > floor(scene->particles))
        return REFUSE(reader, node_child(root, "particles"), "particles must be a whole number");
    return read_one_of(reader, root, sizes, &size);
}

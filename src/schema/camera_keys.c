/* The `camera`, and how it moves. */
#include "schema/stages.h"

#include "schema/tables/table.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_FOV = 1, MOST_FOV = 170 };

typedef struct CameraDraft {
    Vec position, target;
    double fov, orbit;
    int followed;
    const Node *table;
} CameraDraft;

/* The camera stands outside the plane of a 2D scene, so it may have three components there too. */
static spume_status read_viewpoint(Reader *reader, const Key *key, const Node *node, void *value) {
    if (node->count == 3)
        return read_numbers(reader, node, 3, "3 numbers, [x, y, z]", ((Vec *)value)->at);
    return read_vector(reader, key, node, value);
}

#define AT(member) .offset = offsetof(CameraDraft, member)

const Key camera_keys[] = {
    {"position", read_viewpoint, AT(position)},
    {"target", read_viewpoint, AT(target)},
    {"fov", read_number, AT(fov), .min = LEAST_FOV, .max = MOST_FOV},
    {"orbit", read_number, AT(orbit), .min = -LARGEST_VALUE},
    {"follow", read_solid_name, AT(followed)},
    {"table", read_text, AT(table)},
    {0},
};

/* A 2D picture has no perspective, so there the table moves its middle. */
static const Column camera_columns[] = {
    {"x", CHANNEL_POSITION, MEASURE_LENGTH, 3},
    {"y", CHANNEL_POSITION + 1, MEASURE_LENGTH, 3},
    {"z", CHANNEL_POSITION + 2, MEASURE_LENGTH, 3},
    {"target_x", CHANNEL_TARGET, MEASURE_LENGTH, 3},
    {"target_y", CHANNEL_TARGET + 1, MEASURE_LENGTH, 3},
    {"target_z", CHANNEL_TARGET + 2, MEASURE_LENGTH, 3},
    {"x", CHANNEL_TARGET, MEASURE_LENGTH, 2},
    {"z", CHANNEL_TARGET + 2, MEASURE_LENGTH, 2},
    {"fov", CHANNEL_FOV, MEASURE_ANGLE},
    {0},
};

static spume_status check_row(const Reader *reader, const Node *node, const char *path,
                              const Rows *rows, const TableRow *row) {
    const spume_camera *still = &reader->scene->camera;
    double fov = row->value[CHANNEL_FOV] / RADIANS_PER_DEGREE, distance = 0;
    if (rows->has[CHANNEL_FOV] && (fov < LEAST_FOV - 1e-9 || fov > MOST_FOV + 1e-9))
        return REFUSE(reader, node, "%s:%d: fov must be from %d to %d degrees, not %g", path,
                      row->line, LEAST_FOV, MOST_FOV, fov);
    for (int axis = 0; axis < 3; axis++) {
        int from = CHANNEL_POSITION + axis, to = CHANNEL_TARGET + axis;
        distance += fabs((rows->has[from] ? row->value[from] : still->position[axis]) -
                         (rows->has[to] ? row->value[to] : still->target[axis]));
    }
    if (distance == 0)
        return REFUSE(reader, node, "%s:%d: the camera's position and target are the same point",
                      path, row->line);
    return SPUME_OK;
}

static spume_status join_rows(const Reader *reader, const Node *node, const char *path,
                              const Rows *rows, CameraMotion *motion) {
    for (size_t i = 0; i < rows->count; i++)
        TRY(check_row(reader, node, path, rows, &rows->at[i]));
    motion->row_count = rows->count;
    for (int channel = 0; channel < CAMERA_CHANNELS; channel++)
        if (rows->has[channel] && !(motion->knots[channel] = rows_spline(rows, channel)))
            return OUT_OF_MEMORY(reader->error);
    return SPUME_OK;
}

static spume_status copy_knots(const Reader *reader, const CameraMotion *from, CameraMotion *to) {
    to->row_count = from->row_count;
    for (int channel = 0; channel < CAMERA_CHANNELS; channel++) {
        if (!from->knots[channel])
            continue;
        if (!(to->knots[channel] = malloc(from->row_count * sizeof(Knot))))
            return OUT_OF_MEMORY(reader->error);
        memcpy(to->knots[channel], from->knots[channel], from->row_count * sizeof(Knot));
    }
    return SPUME_OK;
}

static spume_status read_path(Reader *reader, const Node *node, CameraMotion *motion) {
    NamedFile file;
    Rows rows = {0};
    spume_status status = read_named_file(reader, node, MAX_TABLE_BYTES, &file);
    motion->source = file.crc;
    const CameraMotion *known = reader->previous ? &reader->previous->camera_motion : NULL;
    if (status == SPUME_OK && known && known->row_count && known->source == file.crc)
        status = copy_knots(reader, known, motion);
    else if (status == SPUME_OK &&
             (status = table_read(reader, node, &file, camera_columns, &rows)) == SPUME_OK)
        status = join_rows(reader, node, file.path, &rows, motion);
    free(rows.at);
    named_file_free(&file);
    return status;
}

static spume_status place_camera(const Reader *reader, const Node *node, CameraDraft draft) {
    Scene *scene = reader->scene;
    const Node *position = node_child(node, "position");
    if (scene->camera_motion.follows && !node_child(node, "target"))
        draft.target = solid_start(scene, scene_body(scene, (size_t)draft.followed + 1)).position;
    double framing = vec_length(scene->tank.shape.half) / sin(draft.fov / 2 * RADIANS_PER_DEGREE);
    Vec back = scene->dimensions == 2 ? vec(0, -1, 0) : vec_unit(vec(0.5, -1, 0.5));
    if (!position)
        draft.position = vec_add_scaled(draft.target, back, framing);
    else if (position->count == 2)
        draft.position.y = -framing;
    if (vec_length(vec_sub(draft.position, draft.target)) == 0)
        return REFUSE(reader, node, "the camera's position and target are the same point");
    memcpy(scene->camera.position, draft.position.at, sizeof scene->camera.position);
    memcpy(scene->camera.target, draft.target.at, sizeof scene->camera.target);
    scene->camera.fov = draft.fov;
    return SPUME_OK;
}

spume_status read_camera(Reader *reader) {
    Scene *scene = reader->scene;
    const Node *node = node_child(reader->description->root, "camera");
    if (!node)
        return SPUME_OK;
    CameraDraft draft = {.target = scene->tank.shape.pose.position, .fov = 40};
    TRY(read_mapping(reader, node, camera_keys, &draft));
    const Node *orbit = node_child(node, "orbit");
    if (draft.orbit != 0 && scene->dimensions == 2)
        return REFUSE(reader, orbit, "a 2D scene is seen face on, so its camera cannot orbit");
    scene->camera_motion = (CameraMotion){.follows = node_child(node, "follow") != NULL,
                                          .followed = draft.followed,
                                          .orbit = draft.orbit * RADIANS_PER_DEGREE};
    if (node->count == (orbit != NULL)) /* it frames the tank */
        return SPUME_OK;
    TRY(place_camera(reader, node, draft));
    return draft.table ? read_path(reader, draft.table, &scene->camera_motion) : SPUME_OK;
}

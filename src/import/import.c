#include "import/import.h"

#include "base/sized.h"
#include "import/reading.h"

#include <stdlib.h>

/* Up to this many of its sizes from the origin, floats hold a mesh as finely as it is welded. */
#define NEAR_ORIGIN 8

typedef struct Format {
    const char *extension;
    Up up;
    spume_status (*read)(Reading *reading);
    spume_status (*sum_links)(Reading *reading, uint32_t *checksum);
} Format;

static const Format formats[] = {
    {".stl", UP_Z, stl_read, NULL},
    {".obj", UP_Z, obj_read, NULL},
    {".ply", UP_Z, ply_read, NULL},
    {".gltf", UP_Y, gltf_read, gltf_sum_links},
    {".glb", UP_Y, gltf_read, gltf_sum_links},
};

static spume_status find_format(const MeshFile *file, const Format **format, spume_error *error) {
    const char *dot = strrchr(file->path, '.');
    *format = NULL;
    for (size_t i = 0; dot && i < COUNT_OF(formats); i++)
        if (word_is((Word){dot, strlen(dot)}, formats[i].extension))
            *format = &formats[i];
    if (!*format)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s: a mesh's name must end in .stl, .obj, .ply, .gltf or .glb", file->path);
    if (file->size == 0)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: the file is empty", file->path);
    return SPUME_OK;
}

static void turn_upright(Points *points, Up up) {
    for (size_t i = 0; up != UP_Z && i < points->count; i++) {
        Vec v = points->at[i];
        points->at[i] = up == UP_X ? vec(-v.z, v.y, v.x) : vec(v.x, -v.z, v.y);
    }
}

static Vec choose_origin(const Points *points, int dimensions) {
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < points->count; i++)
        bounds = bounds_with(bounds, points->at[i]);
    Vec origin = vec(0, 0, 0), middle = bounds_middle(bounds);
    for (int axis = 0; axis < 3; axis++)
        if (axis_used(dimensions, axis) &&
            fabs(middle.at[axis]) > NEAR_ORIGIN * vec_length(bounds_size(bounds)))
            origin.at[axis] = middle.at[axis];
    return origin;
}

static void add_to_mesh(const Points *corners, Vec origin, Mesh *mesh) {
    for (size_t i = 0; i < corners->count; i++) {
        uint32_t last = mesh_add_vertex(mesh, vec_sub(corners->at[i], origin));
        if (i % 3 == 2)
            mesh_add_triangle(mesh, last - 2, last - 1, last);
    }
}

spume_status mesh_import(const MeshFile *file, int dimensions, Mesh *mesh, Findings *findings,
                         spume_error *error) {
    const Format *format = NULL;
    TRY(find_format(file, &format, error));
    Reading reading = {.file = file, .error = error};
    spume_status status = format->read(&reading);
    *findings = reading.findings;
    if (status == SPUME_OK) {
        Up usual = findings->y_up_by_writer ? UP_Y : format->up;
        turn_upright(&reading.corners,
                     file->up == UP_USUAL || file->up == UP_OF_FORMAT ? usual : file->up);
        findings->origin = choose_origin(&reading.corners, dimensions);
        add_to_mesh(&reading.corners, findings->origin, mesh);
    }
    reading_free(&reading);
    return mesh->failed ? OUT_OF_MEMORY(error) : status;
}

static spume_status add_prism(Reading *reading, const Vec *outline, size_t count,
                              const double span[2]) {
    for (int end = 0; end < 2; end++) {
        for (size_t i = 0; i < count; i++) {
            Vec corner = outline[end ? count - 1 - i : i];
            TRY(reading_add_point(reading, &reading->face, vec(corner.x, span[end], corner.z)));
        }
        TRY(reading_end_face(reading));
    }
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; k < 4; k++) {
            Vec corner = outline[(i + (size_t)(k / 2)) % count];
            TRY(reading_add_point(reading, &reading->face,
                                  vec(corner.x, span[k == 1 || k == 2], corner.z)));
        }
        TRY(reading_end_face(reading));
    }
    return SPUME_OK;
}

spume_status mesh_extrude(const char *name, const Vec *outline, size_t count, const double span[2],
                          int dimensions, Mesh *mesh, Findings *findings, spume_error *error) {
    Reading reading = {.file = &(MeshFile){.path = name}, .error = error};
    spume_status status = add_prism(&reading, outline, count, span);
    *findings = (Findings){.origin = choose_origin(&reading.corners, dimensions)};
    add_to_mesh(&reading.corners, findings->origin, mesh);
    reading_free(&reading);
    return mesh->failed ? OUT_OF_MEMORY(error) : status;
}

spume_status mesh_links_checksum(const MeshFile *file, uint32_t *checksum, spume_error *error) {
    const Format *format = NULL;
    *checksum = 0;
    TRY(find_format(file, &format, error));
    Reading reading = {.file = file, .error = error};
    return format->sum_links ? format->sum_links(&reading, checksum) : SPUME_OK;
}

spume_status mesh_relink(const MeshFile *file, LinkStore *store, void *user, Text *bytes,
                         spume_error *error) {
    Reading reading = {.file = file, .error = error};
    return gltf_relink(&reading, store, user, bytes);
}

#include "render/solids.h"

#include <stdlib.h>
#include <string.h>

/* Faces that meet at under 32 degrees are shaded as one smooth surface. */
#define SMOOTH_COSINE 0.85

/* A corner's normal takes in at most this many faces, which keeps the hub of a fan quick. */
enum { MAX_FACES = 128 };

typedef struct Vertex {
    float position[3], normal[3];
} Vertex;

static Vec corner_position(const Triangles *mesh, size_t corner) {
    return load_vec(&mesh->vertices[3 * (size_t)mesh->indices[corner]]);
}

static Vec face_normal(const Triangles *mesh, size_t face) {
    Vec a = corner_position(mesh, 3 * face);
    return vec_unit(vec_cross(vec_sub(corner_position(mesh, 3 * face + 1), a),
                              vec_sub(corner_position(mesh, 3 * face + 2), a)));
}

static double corner_angle(const Triangles *mesh, size_t corner) {
    size_t first = corner - corner % 3;
    Vec at = corner_position(mesh, corner);
    Vec a = vec_sub(corner_position(mesh, first + (corner + 1) % 3), at);
    Vec b = vec_sub(corner_position(mesh, first + (corner + 2) % 3), at);
    return atan2(vec_length(vec_cross(a, b)), vec_dot(a, b));
}

/* One of the corners that share a vertex, in a ring. */
typedef struct Corner {
    Vec normal; /* its face's */
    double angle;
    size_t next;
} Corner;

static bool link_corners(const Triangles *mesh, Corner *corners) {
    size_t *firsts = malloc(mesh->vertex_count * sizeof *firsts);
    if (!firsts)
        return false;
    for (size_t c = 3 * mesh->count; c-- > 0;)
        firsts[mesh->indices[c]] = c;
    for (size_t c = 0; c < 3 * mesh->count; c++) {
        Corner *first = &corners[firsts[mesh->indices[c]]];
        corners[c] = (Corner){face_normal(mesh, c / 3), corner_angle(mesh, c), c};
        corners[c].next = first->next;
        first->next = c;
    }
    free(firsts);
    return true;
}

/* Weighted by angle (Thuermer and Wuethrich 1998), so that it does not depend on the meshing. */
static Vec corner_normal(const Corner *corners, size_t corner) {
    Vec sum = vec(0, 0, 0);
    size_t other = corner;
    for (int faces = 0; faces < MAX_FACES && (faces == 0 || other != corner); faces++) {
        if (vec_dot(corners[other].normal, corners[corner].normal) > SMOOTH_COSINE)
            sum = vec_add_scaled(sum, corners[other].normal, corners[other].angle);
        other = corners[other].next;
    }
    return vec_unit(sum);
}

/* Into the bound buffer, three vertices to a triangle. */
static bool upload_mesh(const GladGLContext *api, const Triangles *mesh, size_t start) {
    size_t count = 3 * mesh->count;
    if (count == 0)
        return true;
    Corner *corners = calloc(count, sizeof *corners);
    Vertex *vertices = malloc(count * sizeof *vertices);
    bool ready = corners && vertices && link_corners(mesh, corners);
    for (size_t c = 0; ready && c < count; c++) {
        store_vec(vertices[c].position, corner_position(mesh, c));
        store_vec(vertices[c].normal, corner_normal(corners, c));
    }
    if (ready)
        api->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)(start * sizeof(Vertex)),
                           (GLsizeiptr)(count * sizeof(Vertex)), vertices);
    free(corners);
    free(vertices);
    return ready;
}

static bool upload_solids(const GladGLContext *api, const Scene *scene) {
    size_t total = 0;
    for (size_t s = 0; s < scene->solid_count; s++)
        total += 3 * scene->solids[s].shape.surface.count;
    api->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(total * sizeof(Vertex)), NULL, GL_STATIC_DRAW);
    for (size_t s = 0, start = 0; s < scene->solid_count; s++) {
        const Triangles *mesh = &scene->solids[s].shape.surface;
        if (!upload_mesh(api, mesh, start))
            return false;
        start += 3 * mesh->count;
    }
    return true;
}

/* FNV-1a. */
static uint64_t mix_in(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3;
    return hash;
}

/* The revision tells one simulation's scenes apart, and the rest those of different simulations,
 * which may have had the same address. */
static uint64_t signature_of(const Stage *stage) {
    const Scene *scene = stage->scene;
    uint64_t hash = mix_in(0xcbf29ce484222325, &stage->revision, sizeof stage->revision);
    hash = mix_in(hash, &scene->fingerprint, sizeof scene->fingerprint);
    hash = mix_in(hash, &scene->linked_fingerprint, sizeof scene->linked_fingerprint);
    for (size_t s = 0; s < scene->solid_count; s++) {
        const Shape *shape = &scene->solids[s].shape;
        hash = mix_in(hash, &shape->half, sizeof shape->half);
        hash = mix_in(hash, &shape->surface, sizeof shape->surface);
    }
    return hash;
}

spume_status solids_update(Solids *solids, const Canvas *canvas, const Stage *stage,
                           spume_error *error) {
    const GladGLContext *api = canvas->api;
    const Scene *scene = stage->scene;
    uint64_t signature = signature_of(stage);
    if (solids->array && solids->signature == signature)
        return SPUME_OK;

    solids_destroy(solids, canvas);
    api->GenBuffers(1, &solids->buffer);
    api->BindBuffer(GL_ARRAY_BUFFER, solids->buffer);
    if (!upload_solids(api, scene))
        return OUT_OF_MEMORY(error);
    TRY(gl_check(canvas->gl, "loading the solids", error));

    api->GenVertexArrays(1, &solids->array);
    api->BindVertexArray(solids->array);
    api->BindVertexBuffer(0, solids->buffer, 0, sizeof(Vertex));
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        api->VertexAttribFormat(attribute, 3, GL_FLOAT, GL_FALSE,
                                attribute * offsetof(Vertex, normal));
        api->VertexAttribBinding(attribute, 0);
        api->EnableVertexAttribArray(attribute);
    }
    solids->signature = signature;
    return SPUME_OK;
}

void solids_destroy(Solids *solids, const Canvas *canvas) {
    canvas->api->DeleteVertexArrays(1, &solids->array);
    canvas->api->DeleteBuffers(1, &solids->buffer);
    *solids = (Solids){0};
}

bool solids_have(const Scene *scene, bool glass) {
    for (size_t s = 0; s < scene->solid_count; s++)
        if (scene->solids[s].visible && (scene->solids[s].opacity < 1) == glass)
            return true;
    return false;
}

Bounds solids_bounds(const Subject *subject) {
    const Scene *scene = subject->stage.scene;
    Bounds all = bounds_empty();
    for (size_t s = 0; s < scene->solid_count; s++) {
        Pose pose = pose_relative(subject->tank, subject_pose(subject, (int)s));
        Bounds own = shape_bounds(&scene->solids[s].shape, scene->dimensions, pose);
        all = bounds_with(bounds_with(all, own.min), own.max);
    }
    return (Bounds){vec_scale(all.min, 1 / scene->spacing), vec_scale(all.max, 1 / scene->spacing)};
}

static void draw(const Solids *solids, Canvas *canvas, const Subject *subject, Program program,
                 bool glass) {
    const Scene *scene = subject->stage.scene;
    canvas->api->BindVertexArray(solids->array);
    GLint end = 0;
    for (size_t s = 0; s < scene->solid_count; s++) {
        const Solid *solid = &scene->solids[s];
        GLsizei count = 3 * (GLsizei)solid->shape.surface.count;
        end += count;
        if (!solid->visible || (solid->opacity < 1 && canvas->features & FEATURE_GLASS) != glass)
            continue;
        canvas->pass.solid_kind = solid->shape.kind;
        store_vec(canvas->pass.solid_half, vec_scale(solid->shape.half, 1 / scene->spacing));
        canvas->pass.solid_to_tank = frame_placement(subject, subject_pose(subject, (int)s));
        double shade = solid->opacity < 1 && !glass ? 0.6 : 1; /* or it would be white on white */
        store_vec(canvas->pass.solid_color,
                  vec_scale(color_to_linear(scene_body_color(scene, 1 + s)), shade));
        canvas->pass.amount = (float)solid->opacity;
        if (!canvas_use(canvas, program))
            return;
        canvas->api->DrawArrays(GL_TRIANGLES, end - count, count);
    }
}

void solids_draw(const Solids *solids, Canvas *canvas, const Subject *subject, Program program) {
    canvas_test_depth(canvas, GL_LESS, true);
    draw(solids, canvas, subject, program, false);
}

void solids_draw_glass(const Solids *solids, Canvas *canvas, const Subject *subject,
                       Program program) {
    draw(solids, canvas, subject, program, true);
}

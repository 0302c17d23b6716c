#include "output/ply.h"

#include "base/file.h"
#include "output/frame.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the numbers are written as they are");

#define LEAD "ply\nformat binary_little_endian 1.0\ncomment "

/* In bytes: a vertex after its position, and a face. */
enum { VERTEX_REST = 6 * sizeof(float) + 3, FACE = 1 + 3 * sizeof(uint32_t) };

static void append_header(Text *text, const spume_surface *surface, const spume_camera *camera,
                          bool are_far) {
    text_append(text, LEAD "%s\n", stamp_of(surface->time).text);
    if (camera) {
        const double *from = camera->position, *to = camera->target;
        text_append(text,
                    "comment camera position %.12g %.12g %.12g target %.12g %.12g %.12g fov %g\n",
                    from[0], from[1], from[2], to[0], to[1], to[2], camera->fov);
    }
    text_append(text, "element vertex %zu\n", surface->vertex_count);
    for (int i = 0; i < 9; i++)
        text_append(text, "property %s %s%c\n", i < 3 && are_far ? "double" : "float",
                    i < 3   ? ""
                    : i < 6 ? "n"
                            : "v",
                    "xyz"[i % 3]);
    text_append(text,
                "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                "element face %zu\nproperty list uchar int vertex_indices\nend_header\n",
                surface->triangle_count);
}

static void write_vertex(FileWriter *file, const spume_surface *surface, size_t index,
                         bool are_far) {
    const double *at = surface->vertices + 3 * index;
    float rounded[] = {(float)at[0], (float)at[1], (float)at[2]};
    uint8_t bytes[3 * sizeof(double) + VERTEX_REST];
    size_t used = are_far ? 3 * sizeof(double) : sizeof rounded;
    memcpy(bytes, are_far ? (const void *)at : rounded, used);
    memcpy(bytes + used, surface->normals + 3 * index, sizeof rounded);
    memcpy(bytes + used + sizeof rounded, surface->velocities + 3 * index, sizeof rounded);
    for (int c = 0; c < 3; c++)
        bytes[used + 2 * sizeof rounded + c] =
            (uint8_t)lroundf(255 * surface->colors[3 * index + c]);
    file_write(file, bytes, used + VERTEX_REST);
}

spume_status ply_write_surface(const char *path, const spume_surface *surface,
                               const spume_camera *camera, spume_error *error) {
    bool are_far = frame_needs_doubles(surface->vertices, surface->vertex_count, surface->spacing);
    Text header = {0};
    append_header(&header, surface, camera, are_far);
    FileWriter *file = NULL;
    spume_status status =
        header.failed ? OUT_OF_MEMORY(error) : file_begin(path, false, &file, error);
    if (status == SPUME_OK)
        file_write(file, header.data, header.length);
    text_free(&header);
    TRY(status);
    for (size_t i = 0; i < surface->vertex_count; i++)
        write_vertex(file, surface, i, are_far);
    for (size_t i = 0; i < surface->triangle_count; i++) {
        uint8_t face[FACE] = {3};
        memcpy(face + 1, surface->triangles + 3 * i, FACE - 1);
        file_write(file, face, FACE);
    }
    return file_commit(file, error);
}

static uint64_t number_after(const char *head, const char *words) {
    const char *found = strstr(head, words);
    return found ? strtoull(found + strlen(words), NULL, 10) : 0;
}

/* Other programs may keep the comment, but hardly the properties too. */
Finding ply_examine(FILE *stream, uint64_t bytes) {
    static const char last_line[] = "end_header\n";
    char head[1024];
    head[fread(head, 1, sizeof head - 1, stream)] = '\0';
    double time = strncmp(head, LEAD, strlen(LEAD)) == 0 ? stamp_time(head + strlen(LEAD)) : NAN;
    const char *end = strstr(head, last_line);
    if (isnan(time) || (end && !strstr(head, "vz\nproperty uchar red\n")))
        return (Finding){FILE_FOREIGN, NAN};
    size_t position = 3 * (strstr(head, "double x\n") ? sizeof(double) : sizeof(float));
    uint64_t faces = number_after(head, "element face ");
    bool is_whole = end &&
                    bytes == (uint64_t)(end - head) + strlen(last_line) + faces * FACE +
                                 number_after(head, "element vertex ") * (position + VERTEX_REST) &&
                    (faces == 0 || (fseek(stream, -FACE, SEEK_END) == 0 && fgetc(stream) == 3));
    return (Finding){is_whole ? FILE_WHOLE : FILE_CUT_SHORT, time};
}

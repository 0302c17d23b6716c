#include "schema/outline.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MAX_OUTLINE_POINTS = 1000 };

/* Whether c and d lie on opposite sides of the line through a and b. */
static bool are_parted(Vec a, Vec b, Vec c, Vec d) {
    Vec along = vec_sub(b, a);
    return vec_cross(along, vec_sub(c, a)).y * vec_cross(along, vec_sub(d, a)).y < 0;
}

static spume_status check_polygon(const Reader *reader, const Node *node, const Vec *points) {
    double area = 0;
    for (size_t i = 0, count = node->count; i < count; i++) {
        Vec a = points[i], b = points[(i + 1) % count];
        area += vec_cross(vec_sub(a, points[0]), vec_sub(b, points[0])).y;
        for (size_t k = 0; k + 1 < i; k++)
            if (are_parted(a, b, points[k], points[k + 1]) &&
                are_parted(points[k], points[k + 1], a, b))
                return REFUSE(reader, node->children[i],
                              "the polygon crosses itself: the side from point %zu meets that from "
                              "point %zu; list the points in order around it",
                              i, k);
    }
    return area != 0 ? SPUME_OK
                     : REFUSE(reader, node, "the polygon has no area: its points lie on a line");
}

static spume_status read_span(Reader *reader, const Node *node, double span[2]) {
    const Shape *tank = &reader->scene->tank.shape;
    if (reader->scene->dimensions == 2 && node)
        return REFUSE(reader, node, "a 2D scene has no y");
    /* In 2D, any span around the section will do. */
    double half = reader->scene->dimensions == 2 ? tank->half.z : tank->half.y;
    span[0] = tank->pose.position.y - half;
    span[1] = tank->pose.position.y + half;
    if (node)
        TRY(read_numbers(reader, node, 2, "2 numbers, [from, to]", span));
    return span[0] < span[1] ? SPUME_OK
                             : REFUSE(reader, node, "%s must go from the lower y to the higher",
                                      node_path(node).text);
}

spume_status read_outline(Reader *reader, const ShapeDraft *draft, NamedFile *file,
                          double span[2]) {
    const Node *node = draft->outline;
    bool is_polygon = strcmp(node->key, "points") == 0;
    size_t least = is_polygon ? 3 : 2;
    if (node->kind != NODE_LIST || node->count < least || node->count > MAX_OUTLINE_POINTS)
        return REFUSE(reader, node, "%s must be a list of %zu to %d points, each %s",
                      node_path(node).text, least, MAX_OUTLINE_POINTS,
                      is_polygon ? "[x, z]" : "[radius, z]");
    Vec *points = calloc(node->count, sizeof(Vec));
    *file = (NamedFile){.path = text_copy(node_path(node->parent).text),
                        .data = (char *)points,
                        .size = node->count * sizeof(Vec)};
    if (!points || !file->path)
        return OUT_OF_MEMORY(reader->error);
    for (size_t i = 0; i < node->count; i++) {
        double pair[2];
        TRY(read_numbers(reader, node->children[i], 2,
                         is_polygon ? "2 numbers, [x, z]" : "2 numbers, [radius, z]", pair));
        if (pair[0] < 0 && !is_polygon)
            return REFUSE(reader, node->children[i], "a radius cannot be negative");
        points[i] = vec(pair[0], 0, pair[1]);
    }
    if (is_polygon) {
        TRY(check_polygon(reader, node, points));
        TRY(read_span(reader, draft->span, span));
    }
    uLong crc = crc32_z(0, (const Bytef *)points, file->size);
    file->crc = (uint32_t)crc32_z(crc, (const Bytef *)span, sizeof(double[2]));
    return SPUME_OK;
}

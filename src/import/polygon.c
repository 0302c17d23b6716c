/* Cuts a face into triangles: a fan if it is convex, and otherwise by clipping ears. */
#include "import/reading.h"

/* Clipping takes time in the square of this. */
enum { MAX_CONCAVE_CORNERS = 20000 };

/* A face is flat if no corner is further from its plane than this share of the way to it. */
#define FLAT 1e-4

static Vec normal_of(const Points *face) {
    Vec sum = vec(0, 0, 0);
    for (size_t i = 2; i < face->count; i++)
        sum = vec_add(sum, vec_cross(vec_sub(face->at[i - 1], face->at[0]),
                                     vec_sub(face->at[i], face->at[0])));
    return vec_unit(sum);
}

/* Positive if the way from a through b to c turns left. */
static double turn(Vec normal, Vec a, Vec b, Vec c) {
    return vec_dot(normal, vec_cross(vec_sub(b, a), vec_sub(c, b)));
}

static bool same_point(Vec a, Vec b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* A corner that is given twice in a row would hide the turn there. */
static void drop_repeats(Points *face) {
    size_t kept = 0;
    for (size_t i = 0; i < face->count; i++)
        if (kept == 0 || !same_point(face->at[i], face->at[kept - 1]))
            face->at[kept++] = face->at[i];
    face->count = kept - (kept > 1 && same_point(face->at[0], face->at[kept - 1]));
}

static bool is_convex(const Points *face, Vec normal) {
    const Vec *at = face->at;
    for (size_t i = 0, n = face->count; i < n; i++)
        if (turn(normal, at[i], at[(i + 1) % n], at[(i + 2) % n]) < 0)
            return false;
    return true;
}

static bool comes_before(Vec a, Vec b) {
    int axis = 0;
    while (axis < 2 && a.at[axis] == b.at[axis])
        axis++;
    return a.at[axis] < b.at[axis];
}

/* A flat face fans out from the same corner however it is listed, so that its two sides give the
 * same triangles. The shape of a warped one depends on the corner, and modellers take the first. */
static size_t choose_hub(const Points *face, Vec normal) {
    size_t least = 0;
    for (size_t i = 1; i < face->count; i++) {
        Vec way = vec_sub(face->at[i], face->at[0]);
        if (fabs(vec_dot(way, normal)) > FLAT * vec_length(way))
            return 0;
        if (comes_before(face->at[i], face->at[least]))
            least = i;
    }
    return least;
}

static spume_status add_fan(Reading *reading, size_t hub) {
    const Vec *at = reading->face.at;
    for (size_t i = 2, n = reading->face.count; i < n; i++)
        TRY(reading_add_triangle(reading, at[hub], at[(hub + i - 1) % n], at[(hub + i) % n]));
    return SPUME_OK;
}

/* An outline that is cut open to reach a hole passes some points twice; those block no ear. */
static bool is_ear(const Points *face, Vec normal, Vec a, Vec b, Vec c) {
    double bend = turn(normal, a, b, c);
    for (const Vec *p = face->at; bend > 0 && p < face->at + face->count; p++)
        if (turn(normal, c, a, *p) >= 0 && turn(normal, a, b, *p) >= 0 &&
            turn(normal, b, c, *p) >= 0 && !same_point(*p, a) && !same_point(*p, b) &&
            !same_point(*p, c))
            return false;
    return bend >= 0;
}

/* Leaves a triangle, or what has no ear because it crosses itself. */
static spume_status clip_ears(Reading *reading, Vec normal) {
    Points *face = &reading->face;
    if (face->count > MAX_CONCAVE_CORNERS)
        return REJECT_AS(reading, SPUME_ERROR_LIMIT,
                         "a concave face has more than the limit of %d corners; export triangles",
                         MAX_CONCAVE_CORNERS);
    for (size_t i = 0, misses = 0; face->count > 3 && misses < face->count;) {
        i %= face->count;
        size_t before = (i + face->count - 1) % face->count;
        Vec a = face->at[before], b = face->at[i], c = face->at[(i + 1) % face->count];
        if (!is_ear(face, normal, a, b, c)) {
            misses++;
            i++;
            continue;
        }
        TRY(reading_add_triangle(reading, a, b, c));
        face->count--;
        for (size_t k = i; k < face->count; k++)
            face->at[k] = face->at[k + 1];
        i += face->count - 1;
        misses = 0;
    }
    return SPUME_OK;
}

spume_status reading_end_face(Reading *reading) {
    Points *face = &reading->face;
    size_t hub = 0;
    drop_repeats(face);
    if (face->count > 3) {
        Vec normal = normal_of(face);
        if (is_convex(face, normal))
            hub = choose_hub(face, normal);
        else
            TRY(clip_ears(reading, normal));
    }
    TRY(add_fan(reading, hub));
    face->count = 0;
    return SPUME_OK;
}

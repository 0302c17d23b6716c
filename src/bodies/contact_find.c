/* Each body's balls are tested against the other's signed distance. Of those that push roughly the
 * same way, nine are kept: the deepest, the four outermost, which stop a body from rocking, and the
 * four outermost of the deepest, which carry it where the others overhang its support. */
#include "bodies/contact.h"

/* Among the deepest, a gap counts as this many times as much ground lost. */
#define GAP_WEIGHT 1000

enum { WAYS = 6, KEPT = MAX_CONTACTS_PER_PAIR / WAYS };

typedef struct Touch {
    Vec point, normal;
    double gap;
} Touch;

typedef struct Search {
    int dimensions;
    double margin;
    bool is_deep; /* a ball's centre is inside the other body */
    bool found[WAYS];
    Touch kept[WAYS][KEPT];
    double score[WAYS][KEPT];
} Search;

static void offer(Search *search, Touch touch) {
    Vec n = touch.normal;
    int axis = fabs(n.x) > fabs(n.y) && fabs(n.x) > fabs(n.z) ? 0 : fabs(n.y) > fabs(n.z) ? 1 : 2;
    int way = 2 * axis + (n.at[axis] < 0);
    double u = touch.point.at[(axis + 1) % 3], v = touch.point.at[(axis + 2) % 3];
    /* The outermost are judged along slanted lines, so that no edge of a box ties along one. */
    double scores[KEPT] = {-touch.gap, u + 0.9 * v, 0.9 * u - v, -u - 0.9 * v, v - 0.9 * u};
    for (int i = 1; i <= 4; i++)
        scores[4 + i] = scores[i] - GAP_WEIGHT * touch.gap;
    for (int i = 0; i < KEPT; i++) {
        if (search->found[way] && scores[i] <= search->score[way][i])
            continue;
        search->kept[way][i] = touch;
        search->score[way][i] = scores[i];
    }
    search->found[way] = true;
}

/* `center` and `outwards` are in the frame of `field`. */
static void offer_ball(Search *search, const Rigid *field, Vec center, Vec outwards,
                       double distance, double radius, double sign) {
    Vec normal = quat_rotate(field->pose.rotation, outwards);
    Vec point = vec_add_scaled(pose_apply(field->pose, center), normal, -radius);
    offer(search, (Touch){point, vec_scale(normal, sign), distance - radius});
}

/* A ball in a corner touches several walls at once. */
static void test_tank_walls(Search *search, const Rigid *tank, Vec center, double radius) {
    for (int wall = 0; wall < 6; wall++) {
        int axis = wall / 2;
        Vec inwards = vec(0, 0, 0);
        inwards.at[axis] = wall % 2 ? -1 : 1;
        double distance = tank->shape->half.at[axis] + vec_dot(center, inwards);
        if (axis_used(search->dimensions, axis) && tank->period.at[axis] == 0 &&
            distance - radius <= search->margin)
            offer_ball(search, tank, center, inwards, distance, radius, 1);
    }
}

static bool are_convex(const Rigid *a, const Rigid *b) {
    return a->shape->kind != SHAPE_MESH && b->shape->kind != SHAPE_MESH;
}

/* An edge is smooth, but its balls are bumps, which a sliding body would seem about to hit. So
 * until they touch, they resist only across the edge. Zero for one that lies straight ahead. */
static Vec across_edge(Vec normal, Vec along) {
    Vec across = vec_add_scaled(normal, along, -vec_dot(normal, along));
    return vec_length(across) > 1e-3 ? vec_unit(across) : vec(0, 0, 0);
}

/* In the other body, a ball is pushed to that one's nearest face, which may lie along its own
 * body's surface. Such pushes only oppose each other, and jam the bodies together. */
static bool pushes_sideways(const Shape *own, int dimensions, const Ball *ball, Vec outwards) {
    Vec point = vec_add_scaled(ball->center, outwards, -ball->radius);
    return shape_distance(own, dimensions, point) < -ball->radius / 2;
}

/* `center` and `distance` are the leaf's in the frame of `field`, which `turn` leads into. */
static void test_leaf(Search *search, const Rigid *body, const Ball *leaf, const Rigid *field,
                      Quat turn, Vec center, double distance, double sign) {
    Vec outwards = shape_normal(field->shape, search->dimensions, center);
    if (distance > leaf->radius)
        outwards = across_edge(outwards, quat_rotate(turn, leaf->along));
    search->is_deep |= distance < 0;
    if (distance < leaf->radius && !are_convex(body, field) &&
        pushes_sideways(body->shape, search->dimensions, leaf,
                        quat_rotate(quat_inverse(turn), outwards)))
        return;
    if (vec_length(outwards) > 0)
        offer_ball(search, field, center, outwards, distance, leaf->radius, sign);
}

static void test_hull(Search *search, const Rigid *body, const Rigid *field, double sign) {
    const Hull *hull = &body->hull;
    const Shape *shape = field->shape;
    bool tank = field->is_tank;
    Pose into_field = pose_relative(field->pose, body->pose);
    /* Beyond its grid, a mesh's distance can be sqrt(2) too long. */
    double trust = shape->kind == SHAPE_MESH ? 0.7 : 1;
    for (size_t i = 0; i < hull->count;) {
        const Ball *ball = &hull->balls[i++];
        bool leaf = ball->next == i;
        Vec center = pose_apply(into_field, ball->center);
        double distance = (tank ? -1 : 1) * shape_distance(shape, search->dimensions, center);
        if ((leaf ? 1 : trust) * distance - ball->radius > search->margin)
            i = ball->next;
        else if (leaf && tank)
            test_tank_walls(search, field, center, ball->radius);
        else if (leaf)
            test_leaf(search, body, ball, field, into_field.rotation, center, distance, sign);
    }
}

/* Against a convex shape, a sphere's one ball is exact. */
static bool decides_alone(const Rigid *a, const Rigid *b) {
    return a->shape->kind == SHAPE_SPHERE && b->shape->kind != SHAPE_MESH;
}

/* Convex bodies part in one direction. Where they overlap deeply their balls disagree about it, so
 * only the way with the least to go is kept. */
static void keep_shortest_way_out(Search *search, const Rigid *a, const Rigid *b) {
    Vec between = vec_sub(a->pose.position, b->pose.position);
    double least = INFINITY;
    int best = 0;
    for (int way = 0; way < WAYS; way++) {
        Vec normal = search->kept[way][0].normal;
        double overlap = extent_along(a->shape, a->pose, normal) +
                         extent_along(b->shape, b->pose, normal) - vec_dot(between, normal);
        if (search->found[way] && overlap < least) {
            least = overlap;
            best = way;
        }
    }
    for (int way = 0; way < WAYS; way++)
        search->found[way] &=
            vec_dot(search->kept[way][0].normal, search->kept[best][0].normal) > 0.7;
}

static bool is_repeat(const Touch *kept, int index) {
    for (int i = 0; i < index; i++)
        if (vec_length(vec_sub(kept[i].point, kept[index].point)) == 0)
            return true;
    return false;
}

size_t contact_find(Rigid *a, Rigid *b, int dimensions, double margin, Contact *contacts) {
    bool tank = b->is_tank;
    Vec between = vec_sub(a->pose.position, b->pose.position);
    if (!tank && vec_length(between) > a->reach + b->reach + margin)
        return 0;
    Search search = {.dimensions = dimensions, .margin = margin};
    if (decides_alone(a, b) || !decides_alone(b, a))
        test_hull(&search, a, b, 1);
    if (!tank && !decides_alone(a, b))
        test_hull(&search, b, a, -1);
    if (search.is_deep && are_convex(a, b))
        keep_shortest_way_out(&search, a, b);
    size_t count = 0;
    for (int way = 0; way < WAYS; way++) {
        for (int i = 0; search.found[way] && i < KEPT; i++) {
            const Touch *touch = &search.kept[way][i];
            if (!is_repeat(search.kept[way], i))
                contacts[count++] = (Contact){.bodies = {a, b},
                                              .point = touch->point,
                                              .normal = touch->normal,
                                              .gap = touch->gap};
        }
    }
    return count;
}

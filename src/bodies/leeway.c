#include "bodies/leeway.h"

#include <string.h>

enum { SLIDING_ROUNDS = 8 };

/* One layer of particles would stay trapped, and push a held body up by half its buoyancy again. */
static double clearance(const Crowd *crowd) {
    return 2 * crowd->scene->spacing;
}

/* How far a free body can be pushed along `move` by `pusher`. NaN if memory runs out. */
static double room_to_yield(Crowd *crowd, const Rigid *rigid, const Rigid *pusher, Vec move) {
    double room = INFINITY;
    if (!crowd_find_around(crowd, (size_t)(rigid - crowd->rigids),
                           vec_length(move) + clearance(crowd)))
        return NAN;
    for (const Contact *c = crowd->contacts; c < crowd->contacts + crowd->contact_count; c++) {
        double approach = -vec_dot(c->normal, vec_unit(move));
        if (c->bodies[1] != pusher && approach > 0.3) /* otherwise it slides by */
            room = fmin(room, fmax(c->gap - clearance(crowd), 0) / approach);
    }
    return room;
}

/* Turns each gap into the distance that the body may go against that normal. */
static bool find_allowances(Crowd *crowd, Contact *contacts, size_t count, Vec move) {
    double yielded = 0;
    for (size_t k = 0; k < count; k++) {
        const Rigid *other = contacts[k].bodies[1];
        if (k == 0 || other != contacts[k - 1].bodies[1])
            yielded =
                rigid_is_free(other) ? room_to_yield(crowd, other, contacts[k].bodies[0], move) : 0;
        if (isnan(yielded))
            return false;
        contacts[k].gap = fmax(contacts[k].gap + yielded - clearance(crowd), 0);
    }
    return true;
}

static Vec slide(const Contact *contacts, size_t count, Vec move) {
    for (int round = 0; round < SLIDING_ROUNDS; round++)
        for (size_t k = 0; k < count; k++) {
            double excess = -vec_dot(contacts[k].normal, move) - contacts[k].gap;
            move = vec_add_scaled(move, contacts[k].normal, fmax(excess, 0));
        }
    /* In a narrow wedge, that has not come to an end. */
    for (size_t k = 0; k < count; k++) {
        double approach = -vec_dot(contacts[k].normal, move);
        if (approach > contacts[k].gap + 1e-3 * vec_length(move))
            move = vec_scale(move, contacts[k].gap / approach);
    }
    return move;
}

bool leeway_limit(Crowd *crowd, size_t body, Vec *move) {
    if (!crowd_find_around(crowd, body, vec_length(*move) + clearance(crowd)))
        return false;
    size_t count = crowd->contact_count;
    if (count == 0)
        return true;
    Contact *contacts = malloc(count * sizeof(Contact));
    if (!contacts)
        return false;
    memcpy(contacts, crowd->contacts, count * sizeof(Contact));
    bool is_found = find_allowances(crowd, contacts, count, *move);
    if (is_found)
        *move = slide(contacts, count, *move);
    free(contacts);
    return is_found;
}

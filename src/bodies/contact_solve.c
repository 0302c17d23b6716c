/* Sequential impulses. A contact lets its gap close within the step and no faster, so bodies meet
 * without passing through each other at any speed. */
#include "bodies/contact.h"

#include "bodies/mass.h"

#define FRICTION 0.5
/* A sweep that changes no velocity by more than this share of the first sweep's is the last. */
#define CONVERGED 1e-3
/* Only sets the pace at which overlaps open, m/s2: too slowly to throw a body. */
#define RECOVERY_GRAVITY 9.81

enum { MAX_SWEEPS = 100 };

static Row make_row(const Contact *contact, Vec way) {
    Row row = {.way = way};
    double give = 0;
    for (int i = 0; i < 2; i++) {
        const Mobility *mobility = &contact->bodies[i]->mobility;
        row.lever[i] = vec_cross(vec_sub(contact->point, mobility->center), way);
        row.turn[i] = matrix_apply(mobility->inverse_inertia, row.lever[i]);
        give += mobility->inverse_mass + vec_dot(row.lever[i], row.turn[i]);
    }
    row.mass = 1 / give;
    return row;
}

/* In 2D the first tangent is in the plane, and nothing ever slides along the second. */
static void prepare(Contact *contact) {
    Vec normal = contact->normal;
    Vec tangent = vec_unit(vec_cross(normal, fabs(normal.y) < 0.9 ? vec(0, 1, 0) : vec(1, 0, 0)));
    contact->rows[0] = make_row(contact, normal);
    contact->rows[1] = make_row(contact, tangent);
    contact->rows[2] = make_row(contact, vec_cross(normal, tangent));
    /* With one mass for both, friction opposes the sliding exactly. */
    contact->rows[1].mass = contact->rows[2].mass =
        fmin(contact->rows[1].mass, contact->rows[2].mass);
}

static double parting_speed(const Contact *contact, const Row *row) {
    const Rigid *a = contact->bodies[0], *b = contact->bodies[1];
    return vec_dot(vec_sub(a->velocity, b->velocity), row->way) + vec_dot(a->spin, row->lever[0]) -
           vec_dot(b->spin, row->lever[1]);
}

/* Brings a row's total impulse to `impulse`, and returns the change of speed. */
static double set_impulse(const Contact *contact, Row *row, double impulse) {
    double change = impulse - row->impulse;
    row->impulse = impulse;
    for (int i = 0; i < 2; i++) {
        Rigid *body = contact->bodies[i];
        double push = i == 0 ? change : -change;
        body->velocity =
            vec_add_scaled(body->velocity, row->way, push * body->mobility.inverse_mass);
        body->spin = vec_add_scaled(body->spin, row->turn[i], push);
    }
    return fabs(change) / row->mass;
}

static double solve_one(Contact *contact, double least_speed) {
    Row *rows = contact->rows;
    double push = rows[0].impulse + rows[0].mass * (least_speed - parting_speed(contact, rows));
    double change = set_impulse(contact, rows, push > 0 ? push : 0);
    double u = rows[1].impulse - rows[1].mass * parting_speed(contact, &rows[1]);
    double v = rows[2].impulse - rows[2].mass * parting_speed(contact, &rows[2]);
    double wanted = sqrt(u * u + v * v), grip = FRICTION * rows[0].impulse;
    double share = wanted > grip ? grip / wanted : 1;
    change += set_impulse(contact, &rows[1], share * u);
    return change + set_impulse(contact, &rows[2], share * v);
}

void contact_solve(Contact *contacts, size_t count, double spacing, double dt) {
    double recovery_time = fmax(sqrt(spacing / RECOVERY_GRAVITY), 4 * dt), first = 0;
    for (size_t i = 0; i < count; i++)
        prepare(&contacts[i]);
    for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
        double largest = 0;
        for (size_t i = 0; i < count; i++) {
            /* Sweeping back and forth keeps a stack from creeping one way. */
            Contact *contact = &contacts[sweep % 2 ? i : count - 1 - i];
            double gap = contact->gap;
            double least_speed = gap > 0 ? -gap / dt : fmin(-gap, spacing / 2) / recovery_time;
            largest = fmax(largest, solve_one(contact, least_speed));
        }
        if (sweep == 0)
            first = largest;
        if (largest <= CONVERGED * first)
            break;
    }
}

/* Sweeps settle most islands at once. But a sweep passes on only as much momentum as the lighter of
 * two bodies holds, so a heavy body on a light one, or a tall stack, is left to Newton's method. */
#include "bodies/contact_solve.h"

#include "bodies/contact_sweep.h"
#include "bodies/mass.h"

/* Only sets the pace at which overlaps open, m/s2: too slowly to throw a body. */
#define RECOVERY_GRAVITY 9.81
/* Multiplications for each contact, in a step of Newton's method. A heap that is wide in every
 * direction would need more, growing with its size, so it gets more sweeps instead. */
#define MOST_WORK 2e4

enum { SWEEPS_BEFORE_NEWTON = 30, MOST_SWEEPS = 300 };

static Row make_row(const Contact *contact, Vec way) {
    Row row = {.way = way};
    double give = 0, least = 0;
    for (int i = 0; i < 2; i++) {
        const Mobility *mobility = &contact->bodies[i]->mobility;
        Vec center = vec_add_scaled(mobility->center, contact->lap, i);
        row.lever[i] = vec_cross(vec_sub(contact->point, center), way);
        row.turn[i] = matrix_apply(mobility->inverse_inertia, row.lever[i]);
        give += (mobility->joint == JOINT_NONE ? mobility->inverse_mass
                                               : vec_dot(way, mobility_push(mobility, way))) +
                vec_dot(row.lever[i], row.turn[i]);
        least += 1e-6 * mobility->inverse_mass;
    }
    row.mass = 1 / fmax(give, least); /* a joint may not give at all */
    return row;
}

static double least_speed(double gap, double spacing, double dt) {
    double recovery_time = fmax(sqrt(spacing / RECOVERY_GRAVITY), 4 * dt);
    return gap > 0 ? -gap / dt : fmin(-gap, spacing / 2) / recovery_time;
}

/* In 2D the first tangent is in the plane, and nothing ever slides along the second. */
static Constraint make_constraint(const Islands *islands, const Contact *contact, double dt) {
    Vec normal = contact->normal;
    Vec tangent = vec_unit(vec_cross(normal, fabs(normal.y) < 0.9 ? vec(0, 1, 0) : vec(1, 0, 0)));
    Constraint made = {.bodies = {contact->bodies[0], contact->bodies[1]},
                       .places = {islands_place_of(islands, contact->bodies[0]),
                                  islands_place_of(islands, contact->bodies[1])},
                       .least_speed = least_speed(contact->gap, islands->crowd->scene->spacing, dt),
                       .rows = {make_row(contact, normal), make_row(contact, tangent),
                                make_row(contact, vec_cross(normal, tangent))}};
    /* With one mass for both, friction opposes the sliding exactly. */
    made.rows[1].mass = made.rows[2].mass = fmin(made.rows[1].mass, made.rows[2].mass);
    return made;
}

/* Whether they converge. Going back and forth keeps a stack from creeping one way. */
static bool run_sweeps(Constraint *constraints, size_t count, int sweeps, double tolerance) {
    for (int sweep = 0; sweep < sweeps; sweep++)
        if (contact_sweep(constraints, count, sweep % 2 == 0) <= tolerance)
            return true;
    return false;
}

static bool solve_island(ContactSolver *solver, const Island *island, int dimensions, double dt) {
    size_t count = island->contact_count;
    Constraint *constraints = room_for(&solver->constraints, count, sizeof(Constraint));
    if (!constraints)
        return false;
    for (size_t i = 0; i < count; i++)
        constraints[i] = make_constraint(&solver->islands, island->contacts[i], dt);
    double closing_speed = contact_sweep(constraints, count, false);
    double tolerance = CONVERGED * closing_speed;
    if (run_sweeps(constraints, count, SWEEPS_BEFORE_NEWTON, tolerance))
        return true;
    if (!newton_plan(&solver->newton, island, constraints, dimensions))
        return false;
    if (envelope_work(&solver->newton.matrix) <= MOST_WORK * (double)count)
        return newton_solve(&solver->newton, island, constraints, dimensions, closing_speed);
    run_sweeps(constraints, count, MOST_SWEEPS - SWEEPS_BEFORE_NEWTON, tolerance);
    return true;
}

bool contact_solve(ContactSolver *solver, const Crowd *crowd, double dt) {
    if (!islands_begin(&solver->islands, crowd))
        return false;
    for (const Island *island; (island = islands_next(&solver->islands));)
        if (!solve_island(solver, island, crowd->scene->dimensions, dt))
            return false;
    return true;
}

bool contact_solver_prepare(ContactSolver *solver, Crowd *crowd) {
    const size_t bodies = 4, contacts = 2 * (size_t)MAX_CONTACTS_PER_PAIR;
    return room_for(&crowd->room, contacts, sizeof(Contact)) &&
           room_for(&solver->constraints, contacts, sizeof(Constraint)) &&
           islands_reserve(&solver->islands, 1 + crowd->scene->solid_count, contacts) &&
           newton_reserve(&solver->newton, bodies, contacts);
}

void contact_solver_free(ContactSolver *solver) {
    islands_free(&solver->islands);
    free(solver->constraints.data);
    newton_free(&solver->newton);
}

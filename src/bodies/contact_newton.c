/* The method of multipliers. In a round, each contact is a stiff spring on its speeds, preloaded
 * with its last impulse, and its grip is held at what that impulse allows. The bodies' velocities
 * then minimise a convex energy, which Newton's method does whatever their masses. The springs'
 * impulses preload the next round, so in the end they do not give at all, and friction is
 * Coulomb's.
 *
 * Where a body is wedged or crushed, the demands on it conflict, and to meet them exactly would
 * shoot it out like a pip. So overlaps open only as fast as a budget of work allows, and a result
 * with more energy than the walls could have given is not used.
 *
 * The unknowns are the changes of velocity, in modes that are scaled to make the mass matrix the
 * identity. A Vec of a contact holds its normal and then its two tangents. */
#include "bodies/contact_newton.h"

#include "bodies/mass.h"

#include <string.h>

/* In the island's mass. Soft springs find which contacts hold in a few steps, and stiff ones need
 * few rounds, so each round is ten times stiffer than the last. */
#define FIRST_STIFFNESS 10.0
#define LAST_STIFFNESS 1e5

enum { MOST_MODES = 6, MOST_ROUNDS = 12, MOST_STEPS = 20, MOST_SEARCHES = 40 };
/* In a violent jumble, friction may never settle. No round begins after this many steps. */
enum { ENOUGH_STEPS = 50 };

typedef struct Mover {
    Vec velocity[MOST_MODES], spin[MOST_MODES]; /* for a unit of each mode */
} Mover;

typedef struct Spring {
    int places[2];
    Vec gains[2][MOST_MODES]; /* of its speeds, for a unit of each mode of each body */
    Vec speeds;               /* less the least that is allowed */
    Vec speeds_before;        /* this round */
    Vec heading;              /* their change in a whole Newton step */
    Vec preload;
    double recovery; /* the least normal speed, where that is above 0 */
    bool seems_shut, seems_stuck;
} Spring;

typedef struct Problem {
    const Island *island;
    Envelope *matrix;
    Mover *movers;
    Spring *springs;
    size_t modes;                    /* of each body */
    double *change, *step;           /* of each mode */
    double stiffness;                /* kg */
    double closing_speed, tolerance; /* m/s */
    double most_work;                /* in opening overlaps, J */
    int steps;
    bool is_guessing;
} Problem;

typedef struct Response {
    Vec impulse;
    Matrix stiffness; /* by which the impulse falls as the speeds rise */
} Response;

static size_t modes_in(int dimensions) {
    return dimensions == 3 ? 6 : 3;
}

/* The spins are the columns of the inverse inertia's Cholesky factor. */
static Mover mover_of(const Mobility *mobility, int dimensions) {
    Mover mover = {0};
    if (mobility->joint != JOINT_NONE) {
        Vec axis = mobility->axis;
        mover.velocity[0] =
            vec_scale(mobility_push(mobility, axis), 1 / sqrt(mobility->inverse_mass));
        mover.spin[0] =
            vec_scale(axis, sqrt(vec_dot(axis, matrix_apply(mobility->inverse_inertia, axis))));
        return mover;
    }
    Matrix rest;
    memcpy(rest.rows, mobility->inverse_inertia, sizeof rest.rows);
    size_t mode = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (axis_used(dimensions, axis))
            mover.velocity[mode++].at[axis] = sqrt(mobility->inverse_mass);
        if (dimensions == 2 && axis != 1)
            continue;
        double pivot = rest.rows[axis].at[axis];
        Vec spin = vec_scale(rest.rows[axis], pivot > 0 ? 1 / sqrt(pivot) : 0);
        for (int row = 0; row < 3; row++)
            rest.rows[row] = vec_add_scaled(rest.rows[row], spin, -spin.at[row]);
        mover.spin[mode++] = spin;
    }
    return mover;
}

static Spring spring_of(const Problem *problem, const Constraint *constraint) {
    Spring spring = {.places = {constraint->places[0], constraint->places[1]}};
    for (int k = 0; k < 3; k++) {
        const Row *row = &constraint->rows[k];
        spring.preload.at[k] = row->impulse;
        spring.speeds.at[k] = parting_speed(constraint, row);
        for (int side = 0; side < 2; side++) {
            if (spring.places[side] == NOT_FREE)
                continue;
            const Mover *mover = &problem->movers[spring.places[side]];
            for (size_t mode = 0; mode < problem->modes; mode++)
                spring.gains[side][mode].at[k] =
                    (side == 0 ? 1 : -1) * (vec_dot(mover->velocity[mode], row->way) +
                                            vec_dot(mover->spin[mode], row->lever[side]));
        }
    }
    spring.speeds.x -= constraint->least_speed;
    spring.recovery = fmax(constraint->least_speed, 0);
    double slow = 2 * problem->closing_speed;
    spring.seems_shut =
        spring.preload.x > 0 || (constraint->least_speed > -slow / 20 && spring.speeds.x < slow);
    spring.seems_stuck = spring.seems_shut && hypot(spring.speeds.y, spring.speeds.z) < slow;
    return spring;
}

/* Adds to `modes` what an impulse at a contact does to them. */
static void push(const Problem *problem, const Spring *spring, Vec impulse, double *modes) {
    for (int side = 0; side < 2; side++)
        for (size_t mode = 0; spring->places[side] != NOT_FREE && mode < problem->modes; mode++)
            modes[problem->modes * spring->places[side] + mode] +=
                vec_dot(spring->gains[side][mode], impulse);
}

/* What `modes` add to a contact's speeds. */
static Vec speeds_from(const Problem *problem, const Spring *spring, const double *modes) {
    Vec speeds = vec(0, 0, 0);
    for (int side = 0; side < 2; side++)
        for (size_t mode = 0; spring->places[side] != NOT_FREE && mode < problem->modes; mode++)
            speeds = vec_add_scaled(speeds, spring->gains[side][mode],
                                    modes[problem->modes * spring->places[side] + mode]);
    return speeds;
}

/* While guessing, a contact that seems shut can pull, and one that seems stuck has any grip. */
static Response respond(const Problem *problem, const Spring *spring, Vec speeds) {
    double stiffness = problem->stiffness, grip = FRICTION * spring->preload.x;
    Vec wanted = vec_add_scaled(spring->preload, speeds, -stiffness);
    Response response = {0};
    if (problem->is_guessing && spring->seems_stuck)
        grip = INFINITY;
    if (wanted.x > 0 || (problem->is_guessing && spring->seems_shut)) {
        response.impulse.x = wanted.x;
        response.stiffness.rows[0].x = stiffness;
    }
    if (grip == 0)
        return response;
    Vec drag = vec(0, wanted.y, wanted.z), slip = vec(0, 0, 0);
    double length = vec_length(drag);
    if (length > grip) { /* it slides, and resists only a change of direction */
        slip = vec_scale(drag, 1 / length);
        drag = vec_scale(slip, grip);
        stiffness *= grip / length;
    }
    response.impulse = vec_add(response.impulse, drag);
    response.stiffness.rows[1] = vec_scale(vec_add_scaled(vec(0, 1, 0), slip, -slip.y), stiffness);
    response.stiffness.rows[2] = vec_scale(vec_add_scaled(vec(0, 0, 1), slip, -slip.z), stiffness);
    return response;
}

/* Sets `step` to the impulse that the bodies have yet to take, and says whether any is left. */
static bool find_imbalance(Problem *problem) {
    const Island *island = problem->island;
    for (size_t i = 0; i < problem->matrix->size; i++)
        problem->step[i] = -problem->change[i];
    for (const Spring *s = problem->springs; s < problem->springs + island->contact_count; s++)
        push(problem, s, respond(problem, s, s->speeds).impulse, problem->step);
    for (size_t i = 0; i < problem->matrix->size; i++)
        if (fabs(problem->step[i]) *
                sqrt(island->bodies[i / problem->modes]->mobility.inverse_mass) >
            problem->tolerance / 10)
            return true;
    return false;
}

/* The block of the matrix in the rows of one side's body and the columns of another's. */
static void add_block(Problem *problem, const Spring *spring, const Matrix *stiffness, int down,
                      int across) {
    size_t modes = problem->modes;
    for (size_t i = 0; i < modes; i++) {
        Vec resistance = matrix_apply(stiffness->rows, spring->gains[down][i]);
        double *entries = envelope_at(problem->matrix, modes * spring->places[down] + i,
                                      modes * spring->places[across]);
        for (size_t j = 0; j < (down == across ? i + 1 : modes); j++)
            entries[j] += vec_dot(resistance, spring->gains[across][j]);
    }
}

static void assemble(Problem *problem) {
    envelope_set_identity(problem->matrix);
    for (size_t i = 0; i < problem->island->contact_count; i++) {
        const Spring *spring = &problem->springs[i];
        Response response = respond(problem, spring, spring->speeds);
        if (response.stiffness.rows[0].x == 0 && spring->preload.x == 0)
            continue;
        int later = spring->places[1] > spring->places[0];
        add_block(problem, spring, &response.stiffness, later, later);
        if (spring->places[!later] == NOT_FREE)
            continue;
        add_block(problem, spring, &response.stiffness, !later, !later);
        add_block(problem, spring, &response.stiffness, later, !later);
    }
}

/* The energy's first two derivatives, at a share of the step. */
typedef struct Descent {
    double slope, curvature;
} Descent;

static Descent descent_at(const Problem *problem, double share) {
    Descent descent = {0};
    for (size_t i = 0; i < problem->matrix->size; i++) {
        descent.slope += (problem->change[i] + share * problem->step[i]) * problem->step[i];
        descent.curvature += problem->step[i] * problem->step[i];
    }
    for (size_t i = 0; i < problem->island->contact_count; i++) {
        const Spring *spring = &problem->springs[i];
        Vec heading = spring->heading;
        Response response =
            respond(problem, spring, vec_add_scaled(spring->speeds, heading, share));
        descent.slope -= vec_dot(response.impulse, heading);
        descent.curvature += vec_dot(matrix_apply(response.stiffness.rows, heading), heading);
    }
    return descent;
}

/* The share of the step with the least energy: less than all where a contact closes or sticks. */
static double best_share(const Problem *problem) {
    double flat = 1e-3 * fabs(descent_at(problem, 0).slope), low = 0, high = 1, share = 1;
    for (int search = 0; search < MOST_SEARCHES; search++) {
        Descent descent = descent_at(problem, share);
        *(descent.slope < 0 ? &low : &high) = share;
        if (fabs(descent.slope) <= flat || low == high)
            return share;
        share -= descent.slope / descent.curvature;
        if (!(share > low && share < high))
            share = (low + high) / 2;
    }
    return low;
}

/* False if rounding leaves nothing to gain. */
static bool take_step(Problem *problem) {
    Spring *springs = problem->springs, *end = springs + problem->island->contact_count;
    problem->steps++;
    assemble(problem);
    envelope_solve(problem->matrix, problem->step);
    for (Spring *spring = springs; spring < end; spring++)
        spring->heading = speeds_from(problem, spring, problem->step);
    double share = best_share(problem);
    for (size_t i = 0; i < problem->matrix->size; i++)
        problem->change[i] += share * problem->step[i];
    for (Spring *spring = springs; spring < end; spring++)
        spring->speeds = vec_add_scaled(spring->speeds, spring->heading, share);
    return share > 0;
}

static void minimise(Problem *problem) {
    for (int step = 0; step < MOST_STEPS && find_imbalance(problem) && take_step(problem);)
        step++;
}

static double recovery_work(const Problem *problem) {
    double work = 0;
    for (size_t i = 0; i < problem->island->contact_count; i++) {
        const Spring *spring = &problem->springs[i];
        work += spring->recovery * respond(problem, spring, spring->speeds).impulse.x;
    }
    return work;
}

static void minimise_within_budget(Problem *problem) {
    minimise(problem);
    for (int attempt = 0; attempt < 2; attempt++) {
        double work = recovery_work(problem);
        if (work <= problem->most_work)
            return;
        double kept = attempt == 0 ? 0.5 * problem->most_work / work : 0;
        for (size_t i = 0; i < problem->island->contact_count; i++) {
            Spring *spring = &problem->springs[i];
            spring->speeds.x += (1 - kept) * spring->recovery;
            spring->recovery *= kept;
        }
        minimise(problem);
    }
}

/* Returns the most that a contact's speeds changed by, or that its spring gave. */
static double run_round(Problem *problem) {
    Spring *springs = problem->springs, *end = springs + problem->island->contact_count;
    for (Spring *spring = springs; spring < end; spring++)
        spring->speeds_before = spring->speeds;
    minimise_within_budget(problem);
    double largest = 0;
    for (Spring *spring = springs; spring < end; spring++) {
        Vec impulse = respond(problem, spring, spring->speeds).impulse;
        largest = fmax(largest, vec_length(vec_sub(impulse, spring->preload)) / problem->stiffness);
        largest = fmax(largest, vec_length(vec_sub(spring->speeds, spring->speeds_before)));
        spring->preload = impulse;
    }
    return largest;
}

/* Adds `sign` times the changes to the bodies' velocities. */
static void apply_change(const Problem *problem, double sign) {
    for (size_t i = 0; i < problem->matrix->size; i++) {
        Rigid *body = problem->island->bodies[i / problem->modes];
        const Mover *mover = &problem->movers[i / problem->modes];
        double amount = sign * problem->change[i];
        body->velocity =
            vec_add_scaled(body->velocity, mover->velocity[i % problem->modes], amount);
        body->spin = vec_add_scaled(body->spin, mover->spin[i % problem->modes], amount);
    }
}

/* The changes that the constraints' own impulses amount to. */
static void take_impulses(const Problem *problem, const Constraint *constraints) {
    memset(problem->change, 0, problem->matrix->size * sizeof(double));
    for (size_t i = 0; i < problem->island->contact_count; i++) {
        const Row *rows = constraints[i].rows;
        push(problem, &problem->springs[i], vec(rows[0].impulse, rows[1].impulse, rows[2].impulse),
             problem->change);
    }
}

/* The size of the changes that would stop every body, and then take it to twice the speed of the
 * fastest wall or overlap. Inelastic contact does less. */
static double most_change(const Island *island, const Constraint *constraints, double mass) {
    double stopping = 0, pushing = 0;
    for (size_t i = 0; i < island->body_count; i++)
        stopping +=
            pow(rigid_top_speed(island->bodies[i]), 2) / island->bodies[i]->mobility.inverse_mass;
    for (size_t i = 0; i < island->contact_count; i++) {
        pushing = fmax(pushing, constraints[i].least_speed);
        for (int side = 0; side < 2; side++)
            if (constraints[i].places[side] == NOT_FREE)
                pushing = fmax(pushing, rigid_top_speed(constraints[i].bodies[side]));
    }
    return 2 * (sqrt(stopping) + sqrt(mass) * pushing);
}

/* A step shuts only the contacts beside those that are shut, so a stack would need one for each
 * body. Gluing them all gives the answer at once for what stands, and a start for the rest. */
static void guess(Problem *problem) {
    problem->is_guessing = true;
    find_imbalance(problem);
    take_step(problem);
    for (size_t i = 0; i < problem->island->contact_count; i++) {
        Spring *spring = &problem->springs[i];
        spring->preload = respond(problem, spring, spring->speeds).impulse;
        if (spring->preload.x < 0)
            spring->preload = vec(0, 0, 0);
    }
    problem->is_guessing = false;
}

/* False if the changes grow beyond `limit`. */
static bool run_rounds(Problem *problem, double mass, double limit) {
    problem->stiffness = mass * FIRST_STIFFNESS;
    guess(problem);
    for (int round = 0; round < MOST_ROUNDS && problem->steps < ENOUGH_STEPS; round++) {
        problem->stiffness = mass * fmin(FIRST_STIFFNESS * pow(10, round), LAST_STIFFNESS);
        double error = run_round(problem), size = 0;
        for (size_t i = 0; i < problem->matrix->size; i++)
            size += problem->change[i] * problem->change[i];
        if (!(sqrt(size) <= limit))
            return false;
        if (error <= problem->tolerance)
            break;
    }
    return true;
}

static bool reserve_vectors(Newton *newton, size_t bodies, size_t contacts) {
    return room_for(&newton->movers, bodies, sizeof(Mover)) &&
           room_for(&newton->springs, contacts, sizeof(Spring)) &&
           room_for(&newton->vectors, 2 * bodies * MOST_MODES, sizeof(double));
}

bool newton_reserve(Newton *newton, size_t bodies, size_t contacts) {
    size_t size = MOST_MODES * bodies;
    if (!reserve_vectors(newton, bodies, contacts) || !envelope_begin(&newton->matrix, size))
        return false;
    for (size_t row = 0; row < size; row++)
        envelope_include(&newton->matrix, row, 0);
    return envelope_allocate(&newton->matrix);
}

bool newton_plan(Newton *newton, const Island *island, const Constraint *constraints,
                 int dimensions) {
    size_t modes = modes_in(dimensions);
    if (!envelope_begin(&newton->matrix, modes * island->body_count))
        return false;
    for (size_t i = 0; i < island->contact_count; i++) {
        const int *places = constraints[i].places;
        for (int side = 0; side < 2; side++) {
            int other = places[!side] != NOT_FREE && places[!side] < places[side] ? !side : side;
            for (size_t mode = 0; places[side] != NOT_FREE && mode < modes; mode++)
                envelope_include(&newton->matrix, modes * places[side] + mode,
                                 modes * places[other]);
        }
    }
    return true;
}

bool newton_solve(Newton *newton, const Island *island, const Constraint *constraints,
                  int dimensions, double closing_speed) {
    if (!reserve_vectors(newton, island->body_count, island->contact_count) ||
        !envelope_allocate(&newton->matrix))
        return false;
    size_t size = newton->matrix.size;
    Problem problem = {.island = island,
                       .matrix = &newton->matrix,
                       .movers = newton->movers.data,
                       .springs = newton->springs.data,
                       .modes = modes_in(dimensions),
                       .change = newton->vectors.data,
                       .step = (double *)newton->vectors.data + size,
                       .closing_speed = closing_speed,
                       .tolerance = CONVERGED * closing_speed};
    double mass = 0, recovery = 0;
    for (size_t i = 0; i < island->body_count; i++) {
        problem.movers[i] = mover_of(&island->bodies[i]->mobility, dimensions);
        mass += 1 / island->bodies[i]->mobility.inverse_mass;
    }
    for (size_t i = 0; i < island->contact_count; i++) {
        problem.springs[i] = spring_of(&problem, &constraints[i]);
        recovery = fmax(recovery, problem.springs[i].recovery);
    }
    /* Enough to stop the whole island, and lift it. */
    problem.most_work = mass * recovery * (recovery + closing_speed);
    take_impulses(&problem, constraints);
    apply_change(&problem, -1);
    if (!run_rounds(&problem, mass, most_change(island, constraints, mass)))
        take_impulses(&problem, constraints);
    apply_change(&problem, 1);
    return true;
}

void newton_free(Newton *newton) {
    envelope_free(&newton->matrix);
    free(newton->movers.data);
    free(newton->springs.data);
    free(newton->vectors.data);
}

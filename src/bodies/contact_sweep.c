#include "bodies/contact_sweep.h"

/* Brings a row's total impulse to `impulse`, and returns the change of speed. */
static double set_impulse(const Constraint *constraint, Row *row, double impulse) {
    double change = impulse - row->impulse;
    row->impulse = impulse;
    for (int i = 0; i < 2; i++) {
        Rigid *body = constraint->bodies[i];
        double push = i == 0 ? change : -change;
        body->velocity =
            vec_add(body->velocity, mobility_push(&body->mobility, vec_scale(row->way, push)));
        body->spin = vec_add_scaled(body->spin, row->turn[i], push);
    }
    return fabs(change) / row->mass;
}

static double meet(Constraint *constraint) {
    Row *rows = constraint->rows;
    double lack = constraint->least_speed - parting_speed(constraint, rows);
    double push = rows[0].impulse + rows[0].mass * lack;
    double change = set_impulse(constraint, rows, push > 0 ? push : 0);
    double u = rows[1].impulse - rows[1].mass * parting_speed(constraint, &rows[1]);
    double v = rows[2].impulse - rows[2].mass * parting_speed(constraint, &rows[2]);
    double wanted = sqrt(u * u + v * v), grip = FRICTION * rows[0].impulse;
    double share = wanted > grip ? grip / wanted : 1;
    change += set_impulse(constraint, &rows[1], share * u);
    return change + set_impulse(constraint, &rows[2], share * v);
}

double contact_sweep(Constraint *constraints, size_t count, bool forwards) {
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, meet(&constraints[forwards ? i : count - 1 - i]));
    return largest;
}

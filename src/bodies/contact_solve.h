/* The velocities that contacts leave. A contact lets its gap close within the step and no faster,
 * so bodies meet without passing through each other at any speed. */
#ifndef SPUME_BODIES_CONTACT_SOLVE_H
#define SPUME_BODIES_CONTACT_SOLVE_H

#include "bodies/contact_newton.h"

/* Only scratch space: nothing is kept from step to step. It starts as zeros. */
typedef struct ContactSolver {
    Islands islands;
    Room constraints;
    Newton newton;
} ContactSolver;

/* Makes room for the contacts of a few bodies, so that their first touch allocates nothing. False
 * if memory runs out. */
bool contact_solver_prepare(ContactSolver *solver, Crowd *crowd);
/* Changes the free bodies' velocities so that none of the crowd's present contacts closes past zero
 * within `dt`. False if memory runs out. */
bool contact_solve(ContactSolver *solver, const Crowd *crowd, double dt);
void contact_solver_free(ContactSolver *solver);

#endif

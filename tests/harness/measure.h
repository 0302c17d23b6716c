/* Stepping a simulation and measuring it. An error fails the test. */
#ifndef SPUME_TESTS_HARNESS_MEASURE_H
#define SPUME_TESTS_HARNESS_MEASURE_H

#include "harness/expect.h"

#include <math.h>
#include <stdlib.h>

#define GRAVITY 9.81 /* m/s2, a scene's default */

enum { X, Y, Z };
enum { MOST_COLUMNS = 16 };

spume_state state_of(const spume_sim *sim);
spume_settings settings_of(const spume_sim *sim);
spume_pose pose_of(const spume_sim *sim, int solid);

/* ---- Stepping ---- */

spume_state advance_to(spume_sim *sim, double time);
spume_state take_steps(spume_sim *sim, uint64_t steps);
/* To `time`, with no step shortened to land on it. */
spume_goal goal_at(double time);

/* Runs to `end`, and gives the mean of each probe column from `start` on. */
void mean_probes(spume_sim *sim, double start, double end, double means[MOST_COLUMNS]);
/* Runs until `signal` has crossed zero three times, and returns the time from the first to the
 * last; infinity if that takes more than twice `expected`. */
double period_of(spume_sim *sim, double (*signal)(spume_sim *), double expected);

/* ---- The liquid ---- */

typedef float Triple[3];

/* In id order, to free(). */
float *field_of(spume_sim *sim, spume_field field);
Triple *positions_of(spume_sim *sim);
Triple *velocities_of(spume_sim *sim);

/* Means over the particles; energies are per kilogram. */
double centre_of(spume_sim *sim, int axis);
double velocity_of(spume_sim *sim, int axis);
double kinetic_energy_of(spume_sim *sim);
double energy_of(spume_sim *sim);

/* Where the liquid ends along an axis. */
double reach_of(spume_sim *sim, int axis);
/* Of a disc or a ball of the liquid's volume. */
double drop_radius_of(const spume_sim *sim);
/* The rms difference from u = U erf(z / (2 sqrt(nu t))) around x = 0, over U. */
double erf_error_of(spume_sim *sim, double speed);

/* ---- Exact comparison ---- */

/* Both cover the step count and every particle's bytes, and the hash the time too. */
void assert_same_bytes(spume_sim *a, spume_sim *b);
uint64_t hash_of(spume_sim *sim);

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size);

#endif

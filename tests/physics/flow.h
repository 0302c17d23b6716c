/* A simulation with its particles at hand, and the measurements that several tests take of it. */
#ifndef SPUME_TESTS_PHYSICS_FLOW_H
#define SPUME_TESTS_PHYSICS_FLOW_H

#include "gl/expect.h"

#include <math.h>

#define GRAVITY 9.81
#define HALF_TURN 3.14159265358979323846

enum { X, Y, Z, MOST_PARTICLES = 4096, MOST_COLUMNS = 16 };

typedef struct Flow {
    spume_sim *sim;
    spume_settings settings;
    spume_state state;
    size_t count;
    float position[MOST_PARTICLES][3], velocity[MOST_PARTICLES][3], pressure[MOST_PARTICLES];
} Flow;

/* A built-in scene with changes: keys and values in turn, ending with NULL. */
Flow *flow_open(spume_backend backend, const char *scene, const char *const *changes);
#define FLOW_ON(backend, scene, ...)                                                               \
    flow_open(backend, scene, (const char *const[]){__VA_ARGS__, NULL})
#define FLOW(scene, ...) FLOW_ON(SPUME_BACKEND_CPU, scene, __VA_ARGS__)

void flow_advance(Flow *flow, double time);
void flow_close(Flow *flow);

/* Means over the particles; energies are per kilogram. */
double flow_centre(const Flow *flow, int axis);
double flow_velocity(const Flow *flow, int axis);
double flow_kinetic_energy(const Flow *flow);
double flow_energy(const Flow *flow);

/* Where the liquid ends along an axis. */
double flow_reach(const Flow *flow, int axis);
/* Of a disc or a ball of the liquid's volume. */
double flow_drop_radius(const Flow *flow);
/* The rms difference from u = U erf(z / (2 sqrt(nu t))) around x = 0, over U. */
double flow_erf_error(const Flow *flow, double speed);
/* Runs to `end`, and gives the mean of each probe column from `start` on. */
void flow_mean_probes(Flow *flow, double start, double end, double means[MOST_COLUMNS]);
/* Runs until `signal` has crossed zero three times, and returns the time from the first to the
 * last; infinity if that takes more than twice `expected`. */
double flow_period(Flow *flow, double (*signal)(const Flow *), double expected);

#define EXPECT_BETWEEN(value, low, high)                                                           \
    do {                                                                                           \
        double measured = (value);                                                                 \
        if (!(measured >= (low) && measured <= (high)))                                            \
            fail_msg("%s is %g, not %g to %g", #value, measured, (double)(low), (double)(high));   \
    } while (0)
#define EXPECT_PERCENT(value, expected, percent)                                                   \
    EXPECT_BETWEEN((value) / (expected), 1 - (percent) / 100.0, 1 + (percent) / 100.0)

/* A test that takes a pressure method's name as its state. */
#define WITH_METHOD(test, method)                                                                  \
    { .name = #test " with " method, .test_func = (test), .initial_state = (void *)(method) }
#define WITH_EACH_METHOD(test)                                                                     \
    WITH_METHOD(test, "wcsph"), WITH_METHOD(test, "pcisph"), WITH_METHOD(test, "dfsph")

#endif

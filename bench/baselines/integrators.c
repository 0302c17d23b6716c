/* Euler against leapfrog. A square of inviscid 2D liquid is pulled towards its centre and rings.
 * Its forces have a potential, so any change in its energy is the integrator's.
 * The units make the spacing, a particle's mass and the speed of sound 1. */
#include "harness.h"

#include <math.h>
#include <stdio.h>

enum { MOST_PARTICLES = 400 };
static const double SUPPORT = 2.6;
static const double USUAL_COURANT = 0.1; /* a step as a fraction of support / sound speed */
static const double STABLE_DRIFT = 0.1;

typedef struct Drop {
    size_t count;
    double pull; /* the frequency of the central force, which keeps the flow at Mach 0.1 */
    double rest_density;
    double position[MOST_PARTICLES][2], velocity[MOST_PARTICLES][2];
    double acceleration[MOST_PARTICLES][2], density[MOST_PARTICLES];
} Drop;

typedef struct Integrator {
    const char *name;
    void (*step)(Drop *drop, double dt);
} Integrator;

/* The distance as a fraction of the support, at most 1. */
static double separation(const double a[2], const double b[2]) {
    double x = a[0] - b[0], y = a[1] - b[1], squared = x * x + y * y;
    return squared < SUPPORT * SUPPORT ? sqrt(squared) / SUPPORT : 1;
}

/* With Wendland's C2 kernel, less its constant factor. */
static void sum_densities(Drop *drop) {
    for (size_t i = 0; i < drop->count; i++) {
        drop->density[i] = 1;
        for (size_t j = 0; j < i; j++) {
            double q = separation(drop->position[i], drop->position[j]), rest = (1 - q) * (1 - q);
            drop->density[i] += rest * rest * (1 + 4 * q);
            drop->density[j] += rest * rest * (1 + 4 * q);
        }
    }
}

static void accelerate(Drop *drop) {
    double load[MOST_PARTICLES]; /* pressure / density^2, with no tension */
    sum_densities(drop);
    for (size_t i = 0; i < drop->count; i++) {
        double density = drop->density[i];
        load[i] = fmax(density - drop->rest_density, 0) / (density * density);
        for (int axis = 0; axis < 2; axis++)
            drop->acceleration[i][axis] = -drop->pull * drop->pull * drop->position[i][axis];
        for (size_t j = 0; j < i; j++) {
            double rest = 1 - separation(drop->position[i], drop->position[j]);
            double push = (load[i] + load[j]) * 20 * rest * rest * rest / (SUPPORT * SUPPORT);
            for (int axis = 0; axis < 2; axis++) {
                double change = push * (drop->position[i][axis] - drop->position[j][axis]);
                drop->acceleration[i][axis] += change;
                drop->acceleration[j][axis] -= change;
            }
        }
    }
}

static double energy(const Drop *drop) {
    double total = 0;
    for (size_t i = 0; i < drop->count; i++) {
        double ratio = fmax(drop->density[i] / drop->rest_density, 1);
        total += log(ratio) + 1 / ratio - 1; /* the integral of pressure / density^2 */
        for (int axis = 0; axis < 2; axis++) {
            double speed = drop->velocity[i][axis], stretch = drop->pull * drop->position[i][axis];
            total += (speed * speed + stretch * stretch) / 2;
        }
    }
    return total;
}

static void kick(Drop *drop, double dt) {
    for (size_t i = 0; i < drop->count; i++)
        for (int axis = 0; axis < 2; axis++)
            drop->velocity[i][axis] += dt * drop->acceleration[i][axis];
}

static void drift(Drop *drop, double dt) {
    for (size_t i = 0; i < drop->count; i++)
        for (int axis = 0; axis < 2; axis++)
            drop->position[i][axis] += dt * drop->velocity[i][axis];
}

static void step_explicit_euler(Drop *drop, double dt) {
    drift(drop, dt);
    kick(drop, dt);
    accelerate(drop);
}

static void step_symplectic_euler(Drop *drop, double dt) {
    kick(drop, dt);
    drift(drop, dt);
    accelerate(drop);
}

static void step_leapfrog(Drop *drop, double dt) {
    kick(drop, dt / 2);
    drift(drop, dt);
    accelerate(drop);
    kick(drop, dt / 2);
}

static Drop square_drop(size_t side) {
    Drop drop = {.count = side * side, .pull = 0.2 / side};
    for (size_t i = 0; i < drop.count; i++) {
        size_t column = i % side, row = i / side;
        drop.position[i][0] = column - (side - 1) / 2.0;
        drop.position[i][1] = row - (side - 1) / 2.0;
    }
    sum_densities(&drop);
    drop.rest_density = drop.density[side / 2 * (side + 1)]; /* in the middle */
    accelerate(&drop);
    return drop;
}

/* The largest relative change in energy during half a period of the pull. The run ends once the
 * change passes `limit`. */
static double energy_drift(const Integrator *method, Drop drop, double courant, double limit) {
    double dt = courant * SUPPORT, start = energy(&drop), worst = 0;
    for (double time = 0; time < acos(-1) / drop.pull && worst <= limit; time += dt) {
        method->step(&drop, dt);
        worst = fmax(worst, fabs(energy(&drop) / start - 1));
    }
    return worst;
}

static double largest_stable_courant(const Integrator *method, const Drop *drop) {
    double courant = 2;
    while (courant > 1e-3 && energy_drift(method, *drop, courant, STABLE_DRIFT) > STABLE_DRIFT)
        courant *= 0.95;
    return courant;
}

/* With tiny steps all methods solve the same equation, so their velocities must meet. */
static bool converges_with_leapfrog(const Integrator *method, const Drop *start) {
    Drop a = *start, b = *start;
    for (int step = 0; step < 1000; step++) {
        method->step(&a, 0.002 * SUPPORT);
        step_leapfrog(&b, 0.001 * SUPPORT);
        step_leapfrog(&b, 0.001 * SUPPORT);
    }
    double error = 0, scale = 0;
    for (size_t i = 0; i < a.count; i++) {
        error += hypot(a.velocity[i][0] - b.velocity[i][0], a.velocity[i][1] - b.velocity[i][1]);
        scale += hypot(b.velocity[i][0], b.velocity[i][1]);
    }
    return error < 0.01 * scale;
}

int main(int argc, char **argv) {
    static const Integrator methods[] = {{"explicit Euler", step_explicit_euler},
                                         {"symplectic Euler", step_symplectic_euler},
                                         {"leapfrog", step_leapfrog}};
    size_t count = harness_count(argc, argv, "PARTICLES", 144, 36, MOST_PARTICLES);
    Drop drop = square_drop((size_t)sqrt((double)count));
    printf("| integrator | energy drift at dt = %g h/c | at half that step | largest step that "
           "drifts under %g%%, h/c |\n| --- | ---: | ---: | ---: |\n",
           USUAL_COURANT, 100 * STABLE_DRIFT);
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++) {
        const Integrator *method = &methods[i];
        harness_require_agreement(converges_with_leapfrog(method, &drop), method->name);
        printf("| %s | %.4f%% | %.4f%% | %.2g |\n", method->name,
               100 * energy_drift(method, drop, USUAL_COURANT, INFINITY),
               100 * energy_drift(method, drop, USUAL_COURANT / 2, INFINITY),
               largest_stable_courant(method, &drop));
    }
    return 0;
}

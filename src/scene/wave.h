/* The motion of a piston that makes waves, by linear theory. */
#ifndef SPUME_SCENE_WAVE_H
#define SPUME_SCENE_WAVE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Harmonic {
    double amplitude, frequency, phase; /* the piston's, in m; rad/s; rad */
} Harmonic;

typedef struct Wave {
    double height, period; /* of a spectrum, the significant height and the period of its peak */
    double ramp;           /* the seconds over which it sets in */
    bool is_jonswap;
    int seed;
    Harmonic *harmonics;
    size_t count;
} Wave;

/* In rad/m, from omega^2 = g k tanh(k depth). */
double wave_number(double period, double depth, double gravity);
/* The height at which a wave breaks (Miche). */
double wave_breaking_height(double period, double depth, double gravity);

/* Sets the harmonics. False if memory runs out. */
bool wave_compose(Wave *wave, double depth, double gravity);
double wave_offset(const Wave *wave, double time);
double wave_top_speed(const Wave *wave);

#endif

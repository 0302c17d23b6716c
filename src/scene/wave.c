#include "scene/wave.h"

#include "base/noise.h"

#include <stdlib.h>

/* Between these multiples of its peak's frequency, a spectrum has 98% of its energy. */
#define LOWEST_FREQUENCY 0.6
#define HIGHEST_FREQUENCY 2.5

enum { SPECTRUM_HARMONICS = 128 };

/* Newton's method, from Eckart's estimate. */
double wave_number(double period, double depth, double gravity) {
    double deep = pow(2 * PI / period, 2) * depth / gravity, x = deep / sqrt(tanh(deep));
    for (int i = 0; i < 6; i++)
        x -= (x * tanh(x) - deep) / (tanh(x) + x * (1 - pow(tanh(x), 2)));
    return x / depth;
}

double wave_breaking_height(double period, double depth, double gravity) {
    double k = wave_number(period, depth, gravity);
    return 0.142 * tanh(k * depth) * 2 * PI / k;
}

/* The wave's height over the piston's stroke (Biesel). */
static double gain_of(double frequency, double depth, double gravity) {
    double x = fmin(2 * wave_number(2 * PI / frequency, depth, gravity) * depth, 100);
    return 2 * (cosh(x) - 1) / (sinh(x) + x);
}

/* JONSWAP's shape with its usual peak of 3.3, at a multiple of the peak's frequency. */
static double jonswap(double ratio) {
    double width = ratio < 1 ? 0.07 : 0.09;
    return pow(ratio, -5) * exp(-1.25 * pow(ratio, -4)) *
           pow(3.3, exp(-pow((ratio - 1) / width, 2) / 2));
}

/* Each frequency lies at random in its band, so the waves never repeat. Amplitudes are the
 * surface's, and the significant height is four times its standard deviation. */
static void draw_spectrum(Wave *wave) {
    double variance = 0;
    for (uint32_t i = 0; i < wave->count; i++) {
        uint32_t key = 2 * ((uint32_t)wave->seed * SPECTRUM_HARMONICS + i);
        double band = (i + 0.5 + noise(key) / 2) / SPECTRUM_HARMONICS;
        double ratio = LOWEST_FREQUENCY + band * (HIGHEST_FREQUENCY - LOWEST_FREQUENCY);
        wave->harmonics[i] =
            (Harmonic){sqrt(jonswap(ratio)), ratio * 2 * PI / wave->period, PI * noise(key + 1)};
        variance += jonswap(ratio) / 2;
    }
    for (size_t i = 0; i < wave->count; i++)
        wave->harmonics[i].amplitude *= wave->height / (4 * sqrt(variance));
}

bool wave_compose(Wave *wave, double depth, double gravity) {
    size_t count = wave->is_jonswap ? SPECTRUM_HARMONICS : 1;
    if (!(wave->harmonics = malloc(count * sizeof(Harmonic))))
        return false;
    wave->count = count;
    if (wave->is_jonswap)
        draw_spectrum(wave);
    else
        wave->harmonics[0] = (Harmonic){wave->height / 2, 2 * PI / wave->period, 0};
    for (size_t i = 0; i < count; i++)
        wave->harmonics[i].amplitude /= gain_of(wave->harmonics[i].frequency, depth, gravity);
    return true;
}

double wave_offset(const Wave *wave, double time) {
    double offset = 0, begun = fmin(time / wave->ramp, 1);
    for (size_t i = 0; i < wave->count; i++) {
        const Harmonic *harmonic = &wave->harmonics[i];
        offset += harmonic->amplitude * sin(harmonic->frequency * time + harmonic->phase);
    }
    return offset * begun * begun * (3 - 2 * begun);
}

/* Of a spectrum, three standard deviations. */
double wave_top_speed(const Wave *wave) {
    double squares = 0;
    for (size_t i = 0; i < wave->count; i++)
        squares += pow(wave->harmonics[i].amplitude * wave->harmonics[i].frequency, 2);
    return sqrt(squares) * (wave->is_jonswap ? 3 / sqrt(2) : 1);
}

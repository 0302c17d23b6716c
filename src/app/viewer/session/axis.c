#include "app/viewer/session/axis.h"

#include "base/sized.h"

#include <math.h>
#include <string.h>

const char *axis_unit(const char *unit, int dimensions) {
    static const char *const units[][3] = {{"N", "N/m", "N"},  {"N m", "N·m/m", "N·m"},
                                           {"m3", "m²", "m³"}, {"m3/s", "m²/s", "m³/s"},
                                           {"m2", "m²", "m²"}, {"m2/s", "m²/s", "m²/s"}};
    for (size_t k = 0; k < COUNT_OF(units); k++)
        if (strcmp(unit, units[k][0]) == 0)
            return units[k][dimensions - 1];
    return unit;
}

/* A prefix would be squared or cubed with its metre, and nobody reads kilodegrees or kiloseconds.
 */
static void choose_prefix(Axis *axis, const char *unit) {
    static const struct {
        const char *prefix;
        double factor, from;
    } prefixes[] = {
        {"M", 1e6, 1e7}, {"k", 1e3, 1e4}, {"", 1, 0.02}, {"m", 1e-3, 2e-5}, {"µ", 1e-6, 0}};
    bool is_length = strcmp(unit, "m") == 0 || strcmp(unit, "m/s") == 0;
    bool is_load = unit[0] == 'N' || strcmp(unit, "Pa") == 0;
    double size = fmax(fabs(axis->low), fabs(axis->high));
    size = is_load ? size : is_length ? fmin(size, 1) : 1;
    size_t k = 0;
    while (size < prefixes[k].from)
        k++;
    axis->factor = prefixes[k].factor;
    text_format(axis->unit.text, sizeof axis->unit.text, "%s%s", prefixes[k].prefix, unit);
}

Axis axis_fit(double low, double high, double margin, const char *unit, int most_ticks) {
    if (!(low <= high))
        low = high = 0;
    double size = fmax(fabs(low), fabs(high));
    double slack = high - low > 1e-12 * size ? margin * (high - low) : size > 0 ? size / 100 : 1;
    Axis axis = {.low = low - slack, .high = high + slack};
    double least = (axis.high - axis.low) / (most_ticks - 1e-6);
    double decade = pow(10, floor(log10(least)));
    axis.step = decade * (least <= decade       ? 1
                          : least <= 2 * decade ? 2
                          : least <= 5 * decade ? 5
                                                : 10);
    choose_prefix(&axis, unit);
    return axis;
}

double axis_tick(const Axis *axis, int index) {
    double tick = (ceil(axis->low / axis->step - 1e-9) + index) * axis->step;
    return tick <= axis->high + 1e-9 * axis->step ? tick : NAN;
}

Phrase axis_label(const Axis *axis, double value, int more_digits) {
    int decimals = (int)fmax(more_digits - floor(log10(axis->step / axis->factor) + 1e-9), 0);
    double unit = pow(10, -decimals);
    Phrase label;
    text_format(label.text, sizeof label.text, decimals < 10 ? "%.*f" : "%.*g",
                decimals < 10 ? decimals : 9, round(value / axis->factor / unit) * unit + 0.0);
    return label;
}

#include "backend/tuning.h"

#include "backend/shared.h"

#include <string.h>

/* Drivers reset a GPU whose submission takes two seconds. This many pairs take a tenth of that at a
 * third of a billion pairs a second, which integrated GPUs exceed. */
static const double WATCHDOG_PAIRS = 64e6;

/* The index of `value` among `choices`, which end with NULL, or -1. */
static int choice_of(const char *value, const char *const *choices) {
    for (int i = 0; choices[i]; i++)
        if (strcmp(value, choices[i]) == 0)
            return i;
    return -1;
}

#define CHOICE(...) choice_of(value, (const char *const[]){__VA_ARGS__, NULL})

static bool apply(const char *key, const char *value, Tuning *tuning) {
    int choice = -1;
    double number = 0;
    if (strcmp(key, "simd") == 0) {
        choice = CHOICE("portable", "avx2", "avx512");
        tuning->simd = (Simd)choice;
    } else if (strcmp(key, "reads") == 0) {
        choice = CHOICE("texture", "storage");
        tuning->storage_reads = choice == 1;
    } else if (strcmp(key, "neighbours") == 0) {
        choice = CHOICE("list", "grid", "tile");
        tuning->neighbours = (Neighbours)choice;
    } else if (strcmp(key, "group") == 0) {
        choice = CHOICE("64", "128", "256");
        tuning->group = 32 << (choice + 1);
    } else if (strcmp(key, "skin") == 0) {
        return text_to_number(value, &tuning->skin) && tuning->skin >= 0 && tuning->skin <= 0.5;
    } else if (strcmp(key, "pairs") == 0) {
        return text_to_number(value, &tuning->pairs) && tuning->pairs >= 1;
    } else if (strcmp(key, "batch") == 0 && text_to_number(value, &number) && number >= 1 &&
               number <= 1000) {
        tuning->batch = (int)number;
        return true;
    }
    return choice >= 0;
}

spume_status tuning_parse(const char *text, Tuning *tuning, spume_error *error) {
    *tuning = (Tuning){.simd = SIMD_AVX512, .skin = -1, .group = 128, .pairs = WATCHDOG_PAIRS};
    while (text && *text) {
        int length = (int)strcspn(text, ",");
        char item[64];
        text_format(item, sizeof item, "%.*s", length, text);
        char *value = strchr(item, '=');
        if (value)
            *value++ = '\0';
        if (!value || !apply(item, value, tuning))
            return FAIL(error, SPUME_ERROR_INPUT,
                        "unknown tuning '%.*s'; there are simd=avx512|avx2|portable, "
                        "skin=0..0.5, group=64|128|256, "
                        "reads=texture|storage, neighbours=list|grid|tile, pairs=1 or more, "
                        "and batch=1..1000",
                        length, text);
        text += length + (text[length] == ',');
    }
    return SPUME_OK;
}

/* The long steps of the incompressible solvers cross any skin at once, and radii that adapt change
 * who is a neighbour without any move. */
double tuning_skin(const Tuning *tuning, unsigned options) {
    if (options & (OPTION_INCOMPRESSIBLE | OPTION_ADAPTIVE))
        return 0;
    if (tuning->skin >= 0)
        return tuning->skin;
    /* Each stops short of the lattice's next shell of neighbours. */
    return options & OPTION_ACCURATE ? 0.06 : 0.08;
}

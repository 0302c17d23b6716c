#include "output/stamp.h"

#include "base/system.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define LEAD "Spume, SI units, time "

Stamp stamp_of(double time) {
    Stamp stamp;
    text_format(stamp.text, sizeof stamp.text, LEAD "%.9g s", time);
    return stamp;
}

double stamp_time(const char *text) {
    return strncmp(text, LEAD, strlen(LEAD)) == 0 ? system_strtod(text + strlen(LEAD), NULL) : NAN;
}

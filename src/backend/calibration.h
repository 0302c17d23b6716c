/* Constants measured on the cubic lattice that liquid starts on, in units of the spacing. */
#ifndef SPUME_BACKEND_CALIBRATION_H
#define SPUME_BACKEND_CALIBRATION_H

#include "backend/shared.h"

typedef struct Calibration {
    double kernel_scale; /* makes the density of a full lattice exactly 1 */
    double integral;     /* of the kernel so scaled, which is a little under 1 */
    double slope_scale;  /* makes its gradient of a linear field exact */
    double neighbours;   /* in a disordered bulk, counting the particle itself */
    double crowding;     /* the soft count of physics/density.h */
    double diagonal;     /* sum of |V grad W|^2 */
    double stiffest;     /* the pressure system's largest eigenvalue */
    double laplacian;    /* sum of -2 V W' / r */
    double wall_reach;
    Float4 wall_profile[WALL_SEGMENTS];
} Calibration;

void calibrate(int dimensions, bool wendland, double support, Calibration *calibration);

#endif

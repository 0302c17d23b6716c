/* The volume of liquid that a scene asks for, whatever its lattices hold. */
#ifndef SPUME_SEED_VOLUME_H
#define SPUME_SEED_VOLUME_H

#include "seed/lattice.h"

/* Of a pool's shapes within the tank and outside the solids, in particles, to about 0.1%. Its time
 * does not depend on their number. */
double pool_volume(const Layout *layout, size_t pool);

#endif

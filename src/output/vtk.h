/* Legacy VTK 4.2, binary UNSTRUCTURED_GRID: the one form that ParaView, meshio, splashsurf and
 * Blender's sequence loader all read. A frame with a number that is not finite is refused. */
#ifndef SPUME_OUTPUT_VTK_H
#define SPUME_OUTPUT_VTK_H

#include "output/frame.h"
#include "output/stamp.h"

#include <stdio.h>

spume_status vtk_write_particles(const char *path, const ParticleFrame *frame, double time,
                                 spume_error *error);
spume_status vtk_write_solids(const char *path, const SolidFrame *frame, double time,
                              spume_error *error);

/* Whether a file is one of those, and whole. */
Finding vtk_examine(FILE *stream);

#endif

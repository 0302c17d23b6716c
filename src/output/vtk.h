/* Legacy VTK 4.2, binary UNSTRUCTURED_GRID: the one form that ParaView, meshio, splashsurf and
 * Blender's sequence loader all read. A frame with a number that is not finite is refused. */
#ifndef SPUME_OUTPUT_VTK_H
#define SPUME_OUTPUT_VTK_H

#include "output/frame.h"
#include "output/stamp.h"

#include <stdio.h>

#define VTK_FIRST_LINE "# vtk DataFile Version 4.2\n"

/* It also turns such a word back. */
static inline uint32_t vtk_big_endian(uint32_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? word : __builtin_bswap32(word);
}

spume_status vtk_write_particles(const char *path, const ParticleFrame *frame, double time,
                                 spume_error *error);
spume_status vtk_write_solids(const char *path, const SolidFrame *frame, double time,
                              spume_error *error);

/* vtk_read.c: the frame of that time, all but its spacing. */
spume_status vtk_read_particles(const char *path, double time, ParticleFrame *frame,
                                spume_error *error);

/* Whether a file of so many bytes is one of those, and whole. */
Finding vtk_examine(FILE *stream, uint64_t bytes);

#endif

/* A mesh, from a file or turned from a profile, as the shape of a part. */
#ifndef SPUME_SCHEMA_MESH_PART_H
#define SPUME_SCHEMA_MESH_PART_H

#include "schema/part.h"

/* Sets part->mesh, and the shape's kind, size and pose. */
spume_status mesh_part_load(Reader *reader, const ShapeDraft *draft, Part *part);
/* Gives the shape its distance grid and surface, for the scene's spacing. */
spume_status mesh_part_fit(Reader *reader, const Part *part);
void mesh_source_destroy(MeshSource *source);

#endif

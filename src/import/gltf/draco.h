/* Meshes that Draco has compressed. Its library has only a C++ interface. */
#ifndef SPUME_IMPORT_GLTF_DRACO_H
#define SPUME_IMPORT_GLTF_DRACO_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DracoMesh DracoMesh;

/* NULL if the bytes are damaged, or memory runs out. */
DracoMesh *draco_decode(const char *bytes, size_t size);
void draco_destroy(DracoMesh *mesh);

/* Three for each triangle, which last as long as the mesh. */
const uint32_t *draco_indices(const DracoMesh *mesh, size_t *count);
/* `width` numbers for each vertex, not normalised, which last as long as the mesh. NULL if it has
 * no such attribute. */
const float *draco_attribute(DracoMesh *mesh, size_t id, size_t width, size_t *count);

#ifdef __cplusplus
}
#endif

#endif

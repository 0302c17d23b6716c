/* The triangles of one part of a glTF mesh, in the shape that it has before any animation. */
#ifndef SPUME_IMPORT_GLTF_PRIMITIVE_H
#define SPUME_IMPORT_GLTF_PRIMITIVE_H

#include "import/gltf/accessor.h"
#include "import/gltf/affine.h"

/* How a node shows its mesh. */
typedef struct Placement {
    Affine world;
    const cJSON *weights; /* of the morph targets, or NULL */
    Affine *joints;       /* of a skin, which take the place of `world`; or NULL */
    size_t joint_count;
    size_t instance_count;
    Accessor shifts, turns, scales; /* of the instances; one that is not given has no width */
} Placement;

spume_status gltf_add_primitive(Gltf *gltf, const cJSON *json, const Placement *placement);

#endif

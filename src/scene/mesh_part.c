#include "scene/mesh_part.h"

spume_status mesh_part_load(Reader *reader, const ShapeDraft *draft, Part *part) {
    (void)part;
    return REFUSE(reader, draft->file, "this version cannot read meshes");
}

spume_status mesh_part_fit(Reader *reader, const Part *part) {
    return REFUSE(reader, part->node, "this version cannot read meshes");
}

void mesh_source_destroy(MeshSource *source) {
    (void)source;
}

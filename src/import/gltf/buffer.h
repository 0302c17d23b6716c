/* The bytes of a glTF file's buffers: within it, or in other files. */
#ifndef SPUME_IMPORT_GLTF_BUFFER_H
#define SPUME_IMPORT_GLTF_BUFFER_H

#include "import/gltf/document.h"

/* The bytes of the view that `user` names as its "bufferView". `stride` gets the view's, if it has
 * one. */
spume_status gltf_view(Gltf *gltf, const cJSON *user, Bytes *bytes, size_t *stride);

#endif

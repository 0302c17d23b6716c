/* Mesh files, through Assimp. It accepts some files that are cut short, so those are caught first.
 */
#include "import/import.h"

#include "base/sized.h"
#include "base/suggest.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

/* A binary file has a count to match its size, and a text file a last line. */
static const char *stl_defect(const char *bytes, size_t size) {
    const unsigned char *count = (const unsigned char *)bytes + 80;
    if (size >= 84 &&
        size == 84 + 50 * (count[0] | count[1] << 8 | count[2] << 16 | (uint64_t)count[3] << 24))
        return NULL;
    if (memchr(bytes, 0, size))
        return "its size does not match its count of triangles";
    const char *line = bytes + size;
    while (line > bytes && strchr(" \t\r\n\x1A", line[-1]))
        line--;
    while (line > bytes && !strchr("\r\n", line[-1]))
        line--;
    return strstr(line, "endsolid") || strstr(line, "ENDSOLID") ? NULL
                                                                : "it does not end with 'endsolid'";
}

static const struct Format {
    const char *extension;
    int up;
    const char *(*defect)(const char *bytes, size_t size);
} formats[] = {
    {".stl", 3, stl_defect}, {".obj", 3, NULL}, {".ply", 3, ply_defect},
    {".gltf", 2, NULL},      {".glb", 2, NULL},
};

static const struct Format *format_of(const char *path) {
    const char *dot = strrchr(path, '.');
    char extension[8] = "";
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof extension; i++)
        extension[i] = ascii_lower(dot[i]);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(extension, formats[i].extension) == 0)
            return &formats[i];
    return NULL;
}

typedef struct Import {
    const char *path;
    const struct aiScene *scene;
    int up;
    Mesh *mesh;
    spume_error *error;
} Import;

static spume_status add_face(const Import *import, const struct aiMesh *part,
                             const struct aiFace *face, const struct aiMatrix4x4 *placement) {
    if (import->mesh->triangles.count == MAX_MESH_TRIANGLES)
        return FAIL(import->error, SPUME_ERROR_LIMIT,
                    "%s: the mesh has more than the limit of %d triangles", import->path,
                    MAX_MESH_TRIANGLES);
    uint32_t corners[3];
    for (int k = 0; k < 3; k++) {
        struct aiVector3D v = part->mVertices[face->mIndices[k]];
        aiTransformVecByMatrix4(&v, placement);
        if (!(fabs(v.x) + fabs(v.y) + fabs(v.z) < 1e15))
            return FAIL(import->error, SPUME_ERROR_INPUT,
                        "%s: a vertex is not a finite number, or is beyond 1e15", import->path);
        corners[k] = mesh_add_vertex(import->mesh, import->up == 1   ? vec(-v.z, v.y, v.x)
                                                   : import->up == 2 ? vec(v.x, -v.z, v.y)
                                                                     : vec(v.x, v.y, v.z));
    }
    mesh_add_triangle(import->mesh, corners[0], corners[1], corners[2]);
    return import->mesh->failed ? OUT_OF_MEMORY(import->error) : SPUME_OK;
}

static spume_status add_node(const Import *import, const struct aiNode *node,
                             struct aiMatrix4x4 placement) {
    aiMultiplyMatrix4(&placement, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *part = import->scene->mMeshes[node->mMeshes[i]];
        for (unsigned f = 0; f < part->mNumFaces; f++)
            if (part->mFaces[f].mNumIndices == 3)
                TRY(add_face(import, part, &part->mFaces[f], &placement));
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        TRY(add_node(import, node->mChildren[i], placement));
    return SPUME_OK;
}

spume_status mesh_import(const char *path, const char *bytes, size_t size, int up, Mesh *mesh,
                         spume_error *error) {
    const struct Format *format = format_of(path);
    if (!format)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s: a mesh's name must end in .stl, .obj, .ply, .gltf or .glb", path);
    if (size == 0)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: the file is empty", path);
    const char *defect = format->defect ? format->defect(bytes, size) : NULL;
    if (defect)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: the file is truncated or damaged: %s", path,
                    defect);
    const struct aiScene *scene =
        aiImportFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (!scene)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: the mesh is empty, truncated or damaged: %s",
                    path, aiGetErrorString());
    struct aiMatrix4x4 identity;
    aiIdentityMatrix4(&identity);
    Import import = {path, scene, up ? up : format->up, mesh, error};
    spume_status status =
        scene->mRootNode ? add_node(&import, scene->mRootNode, identity) : SPUME_OK;
    aiReleaseImport(scene);
    return status;
}

#include "import/gltf/draco.h"

#include <draco/compression/decode.h>

#include <forward_list>

struct DracoMesh {
    draco::Mesh decoded;
    std::forward_list<std::vector<float>> attributes;
};

DracoMesh *draco_decode(const char *bytes, size_t size) try {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes, size);
    auto mesh = std::make_unique<DracoMesh>();
    bool decoded = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh->decoded).ok();
    return decoded && mesh->decoded.num_faces() > 0 ? mesh.release() : nullptr;
} catch (...) {
    return nullptr;
}

void draco_destroy(DracoMesh *mesh) {
    delete mesh;
}

const uint32_t *draco_indices(const DracoMesh *mesh, size_t *count) {
    static_assert(sizeof(draco::Mesh::Face) == sizeof(uint32_t[3]), "faces are packed indices");
    *count = size_t{3} * mesh->decoded.num_faces();
    return reinterpret_cast<const uint32_t *>(&mesh->decoded.face(draco::FaceIndex(0)));
}

const float *draco_attribute(DracoMesh *mesh, size_t id, size_t width, size_t *count) try {
    int place = mesh->decoded.GetAttributeIdByUniqueId(static_cast<uint32_t>(id));
    if (place < 0)
        return nullptr;
    draco::PointAttribute *attribute = mesh->decoded.attribute(place);
    attribute->set_normalized(false);
    *count = mesh->decoded.num_points();
    mesh->attributes.emplace_front(*count * width);
    float *numbers = mesh->attributes.front().data();
    for (uint32_t i = 0; i < *count; i++)
        if (!attribute->ConvertValue(attribute->mapped_index(draco::PointIndex(i)),
                                     static_cast<int8_t>(width), numbers + i * width))
            return nullptr;
    return numbers;
} catch (...) {
    return nullptr;
}

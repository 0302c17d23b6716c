#include "meshes.h"

#include "scenes.h"

void add_cube(Mesh *mesh, Vec center, double half, int cuts, bool round) {
    for (int quad = 0; quad < 6 * cuts * cuts; quad++) {
        int face = quad / (cuts * cuts), axis = face / 2, row = quad / cuts % cuts;
        double sign = face % 2 ? 1 : -1;
        Vec corners[4];
        for (int k = 0; k < 4; k++) {
            Vec p;
            p.at[axis] = sign;
            p.at[(axis + 1) % 3] = sign * (2.0 * (quad % cuts + (k == 1 || k == 2)) - cuts) / cuts;
            p.at[(axis + 2) % 3] = (2.0 * (row + (k >= 2)) - cuts) / cuts;
            corners[k] = vec_add_scaled(center, round ? vec_unit(p) : p, half);
        }
        mesh_add_quad(mesh, corners[0], corners[1], corners[2], corners[3]);
    }
}

void flip_triangle(Mesh *mesh, size_t triangle) {
    uint32_t *corners = mesh->triangles.indices + 3 * triangle, last = corners[2];
    corners[2] = corners[1];
    corners[1] = last;
}

static FILE *create(const char *path) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    return file;
}

static void print_point(FILE *file, const char *before, Vec point) {
    fprintf(file, "%s%.8g %.8g %.8g\n", before, point.x, point.y, point.z);
}

static void put_point(FILE *file, Vec point) {
    fwrite((float[]){(float)point.x, (float)point.y, (float)point.z}, sizeof(float), 3, file);
}

void write_text_stl(const char *path, const Mesh *mesh) {
    FILE *file = create(path);
    fputs("solid test\n", file);
    for (size_t t = 0; t < mesh->triangles.count; t++) {
        fputs("facet normal 0 0 0\nouter loop\n", file);
        for (size_t k = 0; k < 3; k++)
            print_point(file, "vertex ", mesh_corner(mesh, 3 * t + k));
        fputs("endloop\nendfacet\n", file);
    }
    fputs("endsolid test\n", file);
    fclose(file);
}

void write_binary_stl(const char *path, const Mesh *mesh, double scale) {
    FILE *file = create(path);
    fprintf(file, "%-80s", "solid, as some programs start a binary file");
    fwrite(&(uint32_t){(uint32_t)mesh->triangles.count}, 4, 1, file);
    for (size_t t = 0; t < mesh->triangles.count; t++) {
        put_point(file, vec(0, 0, 0));
        for (size_t k = 0; k < 3; k++)
            put_point(file, vec_scale(mesh_corner(mesh, 3 * t + k), scale));
        fwrite("\0", 2, 1, file);
    }
    fclose(file);
}

void write_quad_obj(const char *path, const Mesh *mesh) {
    FILE *file = create(path);
    for (size_t i = 0; i < mesh->triangles.vertex_count; i++)
        print_point(file, "v ", mesh_vertex(mesh, i));
    for (size_t i = 1; i < 2 * mesh->triangles.count; i += 4)
        fprintf(file, "f %zu %zu %zu %zu\n", i, i + 1, i + 2, i + 3);
    fclose(file);
}

void write_ply(const char *path, const Mesh *mesh, bool binary) {
    const Triangles *all = &mesh->triangles;
    FILE *file = create(path);
    fprintf(file,
            "ply\nformat %s 1.0\nelement vertex %zu\nproperty float x\nproperty float y\n"
            "property float z\nelement face %zu\nproperty list uchar int vertex_indices\n"
            "end_header\n",
            binary ? "binary_little_endian" : "ascii", all->vertex_count, all->count);
    for (size_t i = 0; i < all->vertex_count; i++) {
        if (binary)
            put_point(file, mesh_vertex(mesh, i));
        else
            print_point(file, "", mesh_vertex(mesh, i));
    }
    for (const uint32_t *v = all->indices; v < all->indices + 3 * all->count; v += 3) {
        if (binary && fputc(3, file) != EOF)
            fwrite(v, 4, 3, file);
        else
            fprintf(file, "3 %u %u %u\n", v[0], v[1], v[2]);
    }
    fclose(file);
}

void write_gltf(const char *path, const Mesh *mesh) {
    size_t count = 3 * mesh->triangles.count;
    FILE *file = create("cube.bin");
    for (size_t i = 0; i < count; i++) {
        Vec p = mesh_corner(mesh, i);
        put_point(file, vec(p.x - 1, p.z, -p.y));
    }
    fclose(file);
    file = create(path);
    fprintf(file,
            "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
            "\"nodes\": [{\"mesh\": 0, \"translation\": [1, 0, 0]}],"
            "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
            "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": %zu,"
            "\"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": %zu}],"
            "\"buffers\": [{\"uri\": \"cube.bin\", \"byteLength\": %zu}]}",
            count, 12 * count, 12 * count);
    fclose(file);
}

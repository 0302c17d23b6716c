#include "mesh_checks.h"

#include "base/file.h"
#include "import/import.h"
#include "seed/sampling.h"

Measures measures_of(const char *path) {
    char *bytes = NULL;
    MeshFile file = {.path = path, .up = UP_Z};
    assert_int_equal(file_read(path, MAX_MESH_BYTES, &bytes, &file.size, NULL), SPUME_OK);
    file.bytes = bytes;
    Mesh mesh = {0};
    Findings findings;
    spume_error error;
    if (mesh_import(&file, 3, &mesh, &findings, &error) != SPUME_OK)
        fail_msg("%s", error.message);
    Bounds bounds = mesh_bounds(&mesh);
    Measures measures = {
        .bounds = {vec_add(findings.origin, bounds.min), vec_add(findings.origin, bounds.max)}};
    for (size_t t = 0; t < mesh.triangles.count; t++) {
        measures.volume += vec_dot(mesh_corner(&mesh, 3 * t), mesh_area_vector(&mesh, t)) / 3;
        measures.area += vec_length(mesh_area_vector(&mesh, t));
    }
    mesh_free(&mesh);
    free(bytes);
    return measures;
}

void assert_bounds(Bounds bounds, Vec min, Vec max) {
    for (int axis = 0; axis < 3; axis++) {
        assert_near(bounds.min.at[axis], min.at[axis], 1e-6);
        assert_near(bounds.max.at[axis], max.at[axis], 1e-6);
    }
}

void assert_reads_as_box(const char *path, Vec min, Vec max) {
    Measures measures = measures_of(path);
    Vec size = vec_sub(max, min);
    assert_bounds(measures.bounds, min, max);
    assert_near(measures.volume / (size.x * size.y * size.z), 1, 1e-5);
    assert_near(measures.area / (size.x * size.y + size.y * size.z + size.z * size.x), 2, 1e-5);
}

size_t particles_in(const char *path) {
    Scene *scene = resolve_text(NULL, MESH_TANK "fluid: [mesh: {file: %s}]", path);
    Sample sample;
    assert_int_equal(sample_fluid(scene, INFINITY, true, &sample, NULL), SPUME_OK);
    scene_destroy(scene);
    return sample.count;
}

void assert_refused(const char *path, const char *cause) {
    spume_error error = refusal_of(MESH_TANK "fluid: [mesh: {file: %s}]", path);
    assert_contains(error.message, path);
    assert_contains(error.message, cause);
}

void assert_noted(const char *keys, const char *note) {
    Text notes = {0};
    scene_destroy(resolve_text(&notes, MESH_TANK "fluid: [{%s}]", keys));
    if (note)
        assert_contains(notes.data, note);
    else if (strstr(notes.data, "warning"))
        fail_msg("%s", notes.data);
    text_free(&notes);
}

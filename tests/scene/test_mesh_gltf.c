/* glTF files. Their JSON is written here with ' for ". */
#include "mesh_checks.h"

#define ZERO vec(0, 0, 0)
#define ONE vec(1, 1, 1)

/* The buffer of every file: a unit cube, and arrays that change it. */
typedef struct Buffer {
    float positions[8][3];
    uint8_t indices[36];
    int16_t quantised[8][4]; /* from -1 to 1, or 0 to 65535 if unsigned; padded */
    uint8_t top[4];
    float lifts[4][3];
    float shifts[2][3], scales[2][3];
    int8_t turns[2][4];
    uint8_t joints[8][4], shares[8][4];
    float unbinding[2][16];
    uint8_t strip[14], fan[5];
} Buffer;

static Buffer make_buffer(float height) {
    Buffer buffer = {
        .indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                    2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5},
        .top = {4, 5, 6, 7},
        .lifts = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
        .shifts = {{0, 0, 0}, {5, 0, 0}},
        .scales = {{1, 1, 1}, {-2, 1, 1}},
        .turns = {{0, 0, 0, 127}, {0, 0, 90, 90}},
        .unbinding = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                      {[0] = 1, [5] = 1, [10] = 1, [14] = -1, [15] = 1}},
        .strip = {6, 7, 2, 3, 1, 7, 5, 6, 4, 2, 0, 1, 4, 5},
        .fan = {7, 6, 4, 5, 1},
    };
    for (int i = 0; i < 8; i++) {
        for (int axis = 0; axis < 3; axis++) {
            buffer.positions[i][axis] = (float)(i >> axis & 1) * (axis == 2 ? height : 1);
            buffer.quantised[i][axis] = i >> axis & 1 ? INT16_MAX : INT16_MIN;
        }
        buffer.joints[i][0] = (uint8_t)(i / 4);
        buffer.shares[i][0] = UINT8_MAX;
    }
    return buffer;
}

/* Each array has an accessor, numbered in this order. */
static void append_arrays(Text *json) {
    static const struct {
        size_t offset;
        int component, count;
        const char *type, *more;
    } arrays[] = {
        {offsetof(Buffer, positions), 5126, 8, "VEC3", ""},
        {offsetof(Buffer, indices), 5121, 36, "SCALAR", ""},
        {offsetof(Buffer, quantised), 5122, 8, "VEC3", ", 'normalized': true"},
        {offsetof(Buffer, quantised), 5123, 8, "VEC3", ""},
        {offsetof(Buffer, shifts), 5126, 2, "VEC3", ""},
        {offsetof(Buffer, turns), 5120, 2, "VEC4", ", 'normalized': true"},
        {offsetof(Buffer, scales), 5126, 2, "VEC3", ""},
        {offsetof(Buffer, joints), 5121, 8, "VEC4", ""},
        {offsetof(Buffer, shares), 5121, 8, "VEC4", ", 'normalized': true"},
        {offsetof(Buffer, unbinding), 5126, 2, "MAT4", ""},
        {offsetof(Buffer, strip), 5121, 14, "SCALAR", ""},
        {offsetof(Buffer, fan), 5121, 5, "SCALAR", ""},
    };
    text_append(json, "'accessors': [");
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        text_append(json,
                    "{'bufferView': %d, 'byteOffset': %zu, 'componentType': %d, 'count': %d, "
                    "'type': '%s'%s},\n",
                    arrays[i].offset == offsetof(Buffer, quantised), arrays[i].offset,
                    arrays[i].component, arrays[i].count, arrays[i].type, arrays[i].more);
    text_append(json,
                "{'componentType': 5126, 'count': 8, 'type': 'VEC3', 'sparse': {'count': 4,"
                "'indices': {'bufferView': 0, 'byteOffset': %zu, 'componentType': 5121},"
                "'values': {'bufferView': 0, 'byteOffset': %zu}}},"
                "{'componentType': 5126, 'count': 4000000000, 'type': 'VEC3'},"
                "{'bufferView': 0, 'componentType': 5126, 'count': 900, 'type': 'VEC3'},"
                "{'bufferView': 0, 'componentType': 5126, 'count': 7, 'type': 'VEC3'}],"
                "'bufferViews': [{'buffer': 0, 'byteLength': %zu},"
                "{'buffer': 0, 'byteLength': %zu, 'byteStride': 8}],\n",
                offsetof(Buffer, top), offsetof(Buffer, lifts), sizeof(Buffer), sizeof(Buffer));
}

/* The accessors after those of the arrays. */
#define LIFTS "12"
#define HUGE_ARRAY "13"
#define TOO_LONG "14"
#define TOO_SHORT "15"

#define MESH_OF(keys) "'meshes': [{'primitives': [{" keys "}]}]"
#define CUBE_KEYS "'attributes': {'POSITION': 0}, 'indices': 1"
#define CUBE MESH_OF(CUBE_KEYS)
#define NODE "'nodes': [{'mesh': 0}], "
#define INSTANCING(keys) "'EXT_mesh_gpu_instancing': {'attributes': {" keys "}}"
#define INSTANCED(keys) "'nodes': [{'mesh': 0, 'extensions': {" INSTANCING(keys) "}}]"

static void write_json(const char *path, const char *text) {
    char *json = text_copy(text);
    for (char *quote; (quote = strchr(json, '\''));)
        *quote = '"';
    write_text(path, json);
    free(json);
}

static void write_buffer(const char *path, float height) {
    Buffer buffer = make_buffer(height);
    write_bytes("buffer.new", &buffer, sizeof buffer);
    assert_true(system_replace("buffer.new", path)); /* fopen() on Windows takes no UTF-8 */
}

static void write_linked(const char *uri, const char *members) {
    Text json = {0};
    text_append(&json, "{'asset': {'version': '2.0'},\n");
    append_arrays(&json);
    text_append(&json, "'buffers': [{'uri': '%s'}], %s}", uri, members);
    write_json("a.gltf", json.data);
    text_free(&json);
}

/* Writes a.gltf with these members besides its arrays, and returns its name. */
static const char *gltf(const char *members) {
    write_buffer("a.bin", 1);
    write_linked("a.bin", members);
    return "a.gltf";
}

static void places_nodes_and_keeps_mirrored_ones_facing_out(void **state) {
    (void)state;
    assert_reads_as_box(gltf(NODE CUBE), ZERO, ONE);
    assert_reads_as_box(gltf("'nodes': [{'mesh': 0, 'scale': [-2, 1, 1]}], " CUBE), vec(-2, 0, 0),
                        vec(0, 1, 1));
    assert_reads_as_box(
        gltf("'scene': 1, 'scenes': [{'nodes': [2]}, {'nodes': [0]}], 'nodes': ["
             "{'children': [1], 'matrix': [1,0,0,0, 0,1,0,0, 0,0,-1,0, 5400000.25,0,0,1]},"
             "{'mesh': 0, 'scale': [2, -1, 1], 'rotation': [0, 0, 0.7071, 0.7071],"
             " 'translation': [0.1, 0, 0]}, {'mesh': 0}], " CUBE),
        vec(5400000.35, 0, -1), vec(5400001.35, 2, 0));
}

static void reads_quantised_positions(void **state) {
    (void)state;
    assert_reads_as_box(gltf("'extensionsRequired': ['KHR_mesh_quantization'], " NODE MESH_OF(
                            "'attributes': {'POSITION': 2}, 'indices': 1")),
                        vec(-1, -1, -1), ONE);
    Measures whole = measures_of(gltf(NODE MESH_OF("'attributes': {'POSITION': 3}, 'indices': 1")));
    assert_bounds(whole.bounds, vec(32767, 32767, 32767), vec(32768, 32768, 32768));
}

static void reads_strips_and_fans_and_skips_lines(void **state) {
    (void)state;
    assert_reads_as_box(gltf(NODE MESH_OF("'attributes': {'POSITION': 0}, 'indices': 10, 'mode': 5"
                                          "}, {'attributes': {'POSITION': 2}, 'mode': 1")),
                        ZERO, ONE);
    Measures fan =
        measures_of(gltf(NODE MESH_OF("'attributes': {'POSITION': 0}, 'indices': 11, 'mode': 6")));
    assert_near(fan.area, 1.5, 1e-6);
    assert_near(fan.volume, 0.5, 1e-6);
}

#define MORPHED                                                                                    \
    "'meshes': [{'weights': [0, 0.5], 'primitives': [{" CUBE_KEYS                                  \
    ", 'targets': [{'POSITION': 0}, {'POSITION': " LIFTS "}]}]}]"

static void applies_default_morph_weights(void **state) {
    (void)state;
    assert_reads_as_box(gltf(NODE MORPHED), ZERO, vec(1, 1, 1.5));
    assert_reads_as_box(gltf("'nodes': [{'mesh': 0, 'weights': [1, 0.25]}], " MORPHED), ZERO,
                        vec(2, 2, 2.25));
}

static void poses_a_skin_by_its_joints_alone(void **state) {
    (void)state;
    assert_reads_as_box(
        gltf("'nodes': [{'mesh': 0, 'skin': 0, 'scale': [9, 9, 9]},"
             "{'children': [2], 'translation': [1, 0, 0]}, {'translation': [0, 0, 3]}],"
             "'skins': [{'joints': [1, 2], 'inverseBindMatrices': 9}], " MESH_OF(
                 "'attributes': {'POSITION': 0, 'JOINTS_0': 7, 'WEIGHTS_0': 8}, 'indices': 1")),
        vec(1, 0, 0), vec(2, 1, 3));
}

static void reads_every_instance(void **state) {
    (void)state;
    Measures both =
        measures_of(gltf(INSTANCED("'TRANSLATION': 4, 'ROTATION': 5, 'SCALE': 6") ", " CUBE));
    assert_bounds(both.bounds, vec(0, -2, 0), vec(5, 1, 1));
    assert_near(both.volume, 3, 1e-6);
}

static void follows_names_however_they_are_encoded(void **state) {
    (void)state;
    static const char *const names[][2] = {{"my%20cub%C3%a9.bin", "my cub\xC3\xA9.bin"},
                                           {"a+b%2520.bin", "a+b%20.bin"},
                                           {"./100% b.bin", "100% b.bin"},
                                           {"as%20is.bin", "as%20is.bin"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_buffer(names[i][1], (float)i + 2);
        write_linked(names[i][0], NODE CUBE);
        assert_reads_as_box("a.gltf", ZERO, vec(1, 1, (double)i + 2));
    }
    write_linked("no%20such.bin", NODE CUBE);
    assert_refused("a.gltf", "no such.bin: cannot open");
    write_linked("scheme://a.bin", NODE CUBE);
    assert_refused("a.gltf", "only paths are followed");
}

static void reads_a_glb_and_refuses_one_cut_short(void **state) {
    (void)state;
    Text json = {0};
    text_append(&json, "{");
    append_arrays(&json);
    text_append(&json, "'buffers': [{}], " NODE CUBE "}   ");
    struct {
        uint32_t header[5];
        char json[4000];
        uint32_t chunk[2];
        Buffer buffer;
    } glb = {{0x46546C67, 2, sizeof glb, sizeof glb.json, 0x4E4F534A},
             .chunk = {sizeof(Buffer), 0x004E4942},
             .buffer = make_buffer(1)};
    for (size_t i = 0; i < sizeof glb.json; i++)
        glb.json[i] = i >= json.length ? ' ' : json.data[i] == '\'' ? '"' : json.data[i];
    text_free(&json);
    write_bytes("a.glb", &glb, sizeof glb);
    assert_reads_as_box("a.glb", ZERO, ONE);
    for (size_t kept = 1; kept < sizeof glb; kept += 1 + kept / 4) {
        write_bytes("a.glb", &glb, kept);
        assert_refused("a.glb", "truncated");
    }
}

static void reads_version_1(void **state) {
    (void)state;
    write_buffer("a.bin", 1);
    write_json(
        "a.gltf",
        "{'asset': {'version': '1.0'}, 'scene': 's', 'scenes': {'s': {'nodes': ['n']}},"
        "'nodes': {'n': {'meshes': ['m']}}, 'buffers': {'b': {'uri': 'a.bin'}},"
        "'meshes': {'m': {'primitives': [{'attributes': {'POSITION': 'p'}, 'indices': 'i'}]}},"
        "'bufferViews': {'v': {'buffer': 'b', 'byteLength': 132}}, 'accessors': {"
        "'i': {'bufferView': 'v', 'byteOffset': 96, 'byteStride': 0, 'componentType': 5121,"
        "'count': 36, 'type': 'SCALAR'}, 'p': {'bufferView': 'v', 'byteStride': 12,"
        "'componentType': 5126, 'count': 8, 'type': 'VEC3'}}}");
    assert_reads_as_box("a.gltf", ZERO, ONE);
}

#define DRACO(data)                                                                                \
    "{'extensionsRequired': ['KHR_draco_mesh_compression'], 'bufferViews': [{'buffer': 0}],"       \
    "'accessors': [{'componentType': 5126, 'count': 8, 'type': 'VEC3'}], " NODE MESH_OF(           \
        "'attributes': {'POSITION': 0}, 'extensions': {'KHR_draco_mesh_compression':"              \
        "{'bufferView': 0, 'attributes': {'POSITION': 0}}}") ", 'buffers': [{'uri': "              \
                                                             "'data:application/"                  \
                                                             "gltf-buffer;base64," data "'}]}"

/* The data is what draco_encoder 1.5.5 makes of a cube of 0.2. */
static void reads_what_draco_compressed(void **state) {
    (void)state;
    write_json("a.gltf",
               DRACO("RFJBQ08CAgEBAAAACAwACwAAA19LFQEBEAH/AAABAAkDAAACAQEBAAMDASABIAMAsEKc"
                     "IAIFCAAAAAD%2FBwAAAAAAAAAAAAAAAAAAzcxMPgs="));
    assert_reads_as_box("a.gltf", ZERO, vec(0.2, 0.2, 0.2));
    write_json("a.gltf", DRACO("RFJBQ08CAgEBAAAACAwACwAA"));
    assert_refused("a.gltf", "its Draco data cannot be decoded");
    write_json("a.gltf", DRACO("RFJB?"));
    assert_refused("a.gltf", "is not base64");
}

static void names_a_required_extension_that_bears_on_shape(void **state) {
    (void)state;
    assert_reads_as_box(gltf("'extensionsUsed': ['VENDOR_hint'], 'extensionsRequired':"
                             "['KHR_texture_transform', 'KHR_materials_unlit'], " NODE CUBE),
                        ZERO, ONE);
    assert_refused(gltf("'extensionsRequired': ['EXT_meshopt_compression'], " NODE CUBE),
                   "requires the extension EXT_meshopt_compression");
}

static void names_what_is_wrong(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {NODE CUBE ",\n]", "a.gltf:16: the file is truncated or damaged"},
        {NODE CUBE "}{", "more follows its JSON"},
        {"'nodes': [{'mesh': 1}], " CUBE, "meshes[1], and has only 1"},
        {"'nodes': [{'mesh': -1}], " CUBE, "is no index"},
        {"'nodes': [{'mesh': 0, 'scale': [1, 1]}], " CUBE, "'scale' is not 3 numbers"},
        {"'scenes': [{'nodes': [0]}], 'nodes': [{'children': [0]}]", "its own ancestor"},
        {NODE MESH_OF("'attributes': {'POSITION': 1}"), "the type VEC3"},
        {NODE MESH_OF("'attributes': {'POSITION': " TOO_LONG "}"), "reaches past its bufferView"},
        {NODE MESH_OF("'attributes': {'POSITION': " TOO_SHORT "}, 'indices': 1"), "the vertex 7"},
        {NODE MESH_OF("'attributes': {'POSITION': " HUGE_ARRAY "}"), "limit of 5000000 triangles"},
        {INSTANCED("'SCALE': " HUGE_ARRAY) ", " CUBE, "limit of 5000000 triangles"},
        {INSTANCED("'SCALE': 0, 'TRANSLATION': 4") ", " CUBE, "differ in count"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_refused(gltf(faults[i][0]), faults[i][1]);
    gltf(NODE CUBE);
    write_text("a.bin", "short");
    assert_refused("a.gltf", "of a.bin, which has 5");
}

static void notices_a_changed_buffer(void **state) {
    (void)state;
    spume_scene *description = NULL;
    Scene *scenes[4] = {NULL};
    gltf(NODE CUBE);
    spume_scene_parse(MESH_TANK "solids: [mesh: {file: a.gltf, scale: 0.2, up: z}]", NULL,
                      &description, NULL);
    for (int i = 1; i < 4; i++) {
        write_buffer("a.bin", i == 2 ? 2 : 1);
        EXPECT_OK(spume_scene_set(description, "solids.0.mesh.file", "a.gltf", &error));
        assert_int_equal(scene_resolve(description, scenes[i - 1], NULL, &scenes[i], NULL), 0);
        assert_near(scenes[i]->solids[0].shape.half.z, i == 2 ? 0.2 : 0.1, 1e-6);
        assert_int_equal(scenes[i]->fingerprint, scenes[1]->fingerprint);
    }
    assert_int_not_equal(scenes[1]->linked_fingerprint, scenes[2]->linked_fingerprint);
    assert_int_equal(scenes[1]->linked_fingerprint, scenes[3]->linked_fingerprint);
    for (int i = 1; i < 4; i++)
        scene_destroy(scenes[i]);
    spume_scene_destroy(description);
}

/* Checkpoints store it. The value is zlib's CRC-32 of the four bytes of the CRC-32 of the file. */
static void keeps_the_fingerprint_of_links(void **state) {
    (void)state;
    static const char *const buffers[] = {"{}", "{'uri': 'notes.txt'}"};
    write_text("notes.txt", "123456789");
    for (int i = 0; i < 2; i++) {
        char json[800];
        text_format(
            json, sizeof json,
            "{" NODE MESH_OF("'attributes': {'POSITION': 0}") ", 'accessors':"
                                                              "[{'bufferView': 0, 'componentType': "
                                                              "5121, 'count': 3, 'type': 'VEC3'}],"
                                                              "'bufferViews': [{'buffer': 0}], "
                                                              "'buffers': [{'uri': 'data:;base64,"
                                                              "AAAAAQAAAAEA'}, %s]}",
            buffers[i]);
        write_json("a.gltf", json);
        Scene *scene = resolve_text(NULL, MESH_TANK "solids: [mesh: {file: a.gltf, scale: 0.2}]");
        assert_int_equal(scene->linked_fingerprint, i ? 0xf3c1ce60 : 0);
        scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_nodes_and_keeps_mirrored_ones_facing_out),
        cmocka_unit_test(reads_quantised_positions),
        cmocka_unit_test(reads_strips_and_fans_and_skips_lines),
        cmocka_unit_test(applies_default_morph_weights),
        cmocka_unit_test(poses_a_skin_by_its_joints_alone),
        cmocka_unit_test(reads_every_instance),
        cmocka_unit_test(follows_names_however_they_are_encoded),
        cmocka_unit_test(reads_a_glb_and_refuses_one_cut_short),
        cmocka_unit_test(reads_version_1),
        cmocka_unit_test(reads_what_draco_compressed),
        cmocka_unit_test(names_a_required_extension_that_bears_on_shape),
        cmocka_unit_test(names_what_is_wrong),
        cmocka_unit_test(notices_a_changed_buffer),
        cmocka_unit_test(keeps_the_fingerprint_of_links),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

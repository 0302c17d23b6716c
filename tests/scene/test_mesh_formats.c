/* STL, OBJ and PLY files, as programs write them and people edit them. */
#include "mesh_checks.h"
#include "meshes.h"

#include "base/file.h"

#define BOM "\xEF\xBB\xBF"
#define SIZE vec(0.2, 0.4, 0.6)
#define VERTICES                                                                                   \
    "v 0 0 0\nv 0.2 0 0\nv 0 0.4 0\nv 0.2 0.4 0\nv 0 0 0.6\nv 0.2 0 0.6\nv 0 0.4 0.6\n"            \
    "v 0.2 0.4 0.6\n"
#define FACES "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n"
#define OBJ VERTICES FACES
#define PLY_VERTEX "element vertex 8\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_FACE "element face 6\nproperty list uchar int vertex_indices\n"
#define PLY_VERTICES                                                                               \
    "0 0 0\n0.2 0 0\n0 0.4 0\n0.2 0.4 0\n0 0 0.6\n0.2 0 0.6\n0 0.4 0.6\n0.2 0.4 0.6\n"
#define PLY_FACES "4 0 2 3 1\n4 4 5 7 6\n4 0 1 5 4\n4 2 6 7 3\n4 0 4 6 2\n4 1 3 7 5\n"
#define PLY_START "ply\nformat ascii 1.0\n"
#define PLY PLY_START PLY_VERTEX PLY_FACE "end_header\n" PLY_VERTICES PLY_FACES

typedef struct Edit {
    const char *from, *to;
} Edit;

/* Writes `text` with the edit made wherever it fits. */
static void write_edited(const char *path, const char *text, Edit edit) {
    Text edited = {0};
    assert_contains(text, edit.from);
    for (const char *found; (found = strstr(text, edit.from)); text = found + strlen(edit.from))
        text_append(&edited, "%.*s%s", (int)(found - text), text, edit.to);
    text_append(&edited, "%s", text);
    write_text(path, edited.data);
    text_free(&edited);
}

static void assert_edits_are_harmless(const char *path, const char *text, Vec size,
                                      const Edit *edits, size_t count) {
    static const Edit for_any_text[] = {{"\n", "\r\n"},   {"\n", "\r"},      {"\n", " \n\n \t"},
                                        {" ", "\t"},      {" ", "\xC2\xA0"}, {"0.", "0,"},
                                        {"\n", "\n" BOM}, {"0.2", "+2E-1"}};
    for (size_t i = 0; i < COUNT_OF(for_any_text) + count; i++) {
        write_edited(path, text, i < count ? edits[i] : for_any_text[i - count]);
        assert_reads_as_box(path, vec(0, 0, 0), size);
    }
}

static void assert_edit_is_refused(const char *path, const char *text, Edit edit,
                                   const char *cause) {
    write_edited(path, text, edit);
    assert_refused(path, cause);
}

/* Adds the bytes of one file to the end of another. */
static void append_file(const char *path, const char *added) {
    char *bytes = NULL;
    size_t size = 0;
    assert_int_equal(file_read(added, 1 << 20, &bytes, &size, NULL), SPUME_OK);
    FILE *file = fopen(path, "ab");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
    free(bytes);
}

static void reads_obj_however_it_is_laid_out(void **state) {
    (void)state;
    static const Edit edits[] = {
        {"v 0 0 0\n", BOM "v 0 0 0\n"},
        {"\n", " # a remark, 1 2 3\n"},
        {"\n", "#\\\n"},
        {"f 1 3", "f 1 \\\r\n 3\\\n"},
        {"f 1 3 4 2", "f -8 -6 -5 -7"},
        {"f 1 3 4 2", "mtllib none.mtl\nusemtl\ng\nl 1 2\nf 1 2\nf 1/9 3//9 4/9/9 4 2/"},
        {"v 0.2 0 0\n", "vn 1 0 0\nvt 0 0\nv 0.2 0 0 0.5 0.5 0.5\n"},
        {"v 0.2 0 0\n", "v 0.4 0 0 2\n"},
        {"8 6\n", "8 6\x1A"},
        {OBJ, FACES VERTICES},
    };
    assert_edits_are_harmless("a.obj", OBJ, SIZE, edits, COUNT_OF(edits));
}

static void names_what_is_wrong_with_an_obj(void **state) {
    (void)state;
    static const struct {
        Edit edit;
        const char *cause;
    } faults[] = {
        {{"v 0 0.4 0\n", "v 0 O.4 0\n"},
         ":3: the file is truncated or damaged: a vertex's y is 'O"},
        {{"v 0 0.4 0\n", "v 0 0.4\n"}, "the line ends before a vertex's z"},
        {{"v 0 0.4 0\n", "v 0 1,000 0\n"}, ":3: '1,000' has ',' where earlier numbers have '.'"},
        {{"v 0 0.4 0\n", "v0 0.4 0\n"}, "'v0' needs a space"},
        {{"f 5 6", "f 9 6"}, ":10: the file is truncated or damaged: a face names the vertex 9"},
        {{"f 5 6", "f 0 6"}, "numbered from 1"},
        {{"f 5 6", "f -9 6"}, "the vertex -9"},
        {{"f 5 6", "f 5.5 6"}, "'5.5' is not the number of a vertex"},
        {{"4 8 6\n", "4"}, "it ends within a face"},
        {{FACES, FACES OBJ}, ":15: the faces from here on number their vertices from 1 again"},
        {{FACES, "surf 0 1 0 1 1 2 3 4\n"}, "free-form surface in line 9"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_edit_is_refused("a.obj", OBJ, faults[i].edit, faults[i].cause);
    write_bytes("a.obj", "\xFF\xFEv\0 \0", 6);
    assert_refused("a.obj", "UTF-16");
}

static void stands_up_what_blender_wrote(void **state) {
    (void)state;
    static const char *const signed_files[] = {
        "# Blender 4.2.1 LTS\n# www.blender.org\n" OBJ, "# Blender3D v249 OBJ File: a.blend\n" OBJ,
        BOM "# Mine\r\n\r\n# Blender v2.79 (sub 0) OBJ File: ''\r\n" OBJ};
    for (size_t i = 0; i < COUNT_OF(signed_files); i++) {
        write_text("a.obj", signed_files[i]);
        assert_noted("mesh: {file: a.obj}", "[0, -0.6, 0] to [0.2, 0, 0.4]");
    }
    assert_noted("mesh: {file: a.obj}", NULL);
    assert_noted("mesh: {file: a.obj, up: z}", "[0, 0, 0] to [0.2, 0.4, 0.6]");
    assert_noted("mesh: {file: a.obj}, rotation: [90, 0, 0]", "before its rotation");
    write_text("a.obj", "# Blender jug, 2 litres\n" OBJ "# Blender 4.2\n");
    assert_noted("mesh: {file: a.obj}", "[0, 0, 0] to [0.2, 0.4, 0.6]");
    write_text("a.obj", "# This file uses centimeters as units for non-parametric\n" OBJ);
    assert_noted("mesh: {file: a.obj}", "files from Maya often have y up");
    assert_noted("mesh: {file: a.obj, up: y}", NULL);
}

/* A square of 3 with a hole of 1, reached through a cut, from each of its corners both ways. */
static void cuts_concave_faces_within_their_outline(void **state) {
    (void)state;
    static const int outline[] = {1, 2, 3, 4, 1, 5, 8, 7, 6, 5};
    for (int start = 0; start < 20; start++) {
        Text obj = {0};
        text_append(&obj, "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 0 0 3\n"
                          "v 1 0 1\nv 2 0 1\nv 2 0 2\nv 1 0 2\nf");
        for (int i = 0; i < 10; i++)
            text_append(&obj, " %d", outline[(start < 10 ? start + i : start - i) % 10]);
        write_text("a.obj", obj.data);
        text_free(&obj);
        assert_near(measures_of("a.obj").area, 8, 1e-6);
    }
}

static void reads_text_stl_however_it_is_laid_out(void **state) {
    (void)state;
    static const Edit edits[] = {
        {"endsolid test\n", "endsolid\nsolid empty\nendsolid empty"},
        {"solid test\nfacet", "solid\nendsolid\n" BOM "solid a vertex of a solid facet\nfacet"},
        {"endfacet\nfacet", "endfacet\nendsolid a" BOM "solid b\nfacet"},
        {"normal 0 0 0", "normal -1.#IND00 nan nan"},
        {"vertex", "VERTEX"},
        {"endsolid", "end solid"},
    };
    Mesh cube = {0};
    char *stl = NULL;
    add_cube(&cube, vec(0.1, 0.1, 0.1), 0.1, 1, false);
    write_text_stl("a.stl", &cube);
    mesh_free(&cube);
    assert_int_equal(file_read("a.stl", 1 << 20, &stl, NULL, NULL), SPUME_OK);
    assert_edits_are_harmless("a.stl", stl, vec(0.2, 0.2, 0.2), edits, COUNT_OF(edits));
    write_edited("a.stl", stl, (Edit){"\n", " "});
    assert_reads_as_box("a.stl", vec(0, 0, 0), vec(0.2, 0.2, 0.2));
    assert_edit_is_refused("a.stl", stl, (Edit){"loop\nvertex", "loop\nvertx"},
                           ":7: the file is truncated or damaged: a facet has only 2");
    assert_edit_is_refused("a.stl", stl, (Edit){"0.2", "1 000"}, "more than 3 numbers");
    assert_edit_is_refused("a.stl", stl, (Edit){"endsolid", "solid b\nendsolid"},
                           "a solid starts before");
    free(stl);
}

static void reads_all_of_files_that_were_joined(void **state) {
    (void)state;
    static const char *const names[][4] = {{"a.stl", "b.stl", "a.ply", "b.ply"},
                                           {"c.stl", "d.stl", "c.ply", "d.ply"}};
    for (int i = 0; i < 2; i++) {
        Mesh cube = {0};
        add_cube(&cube, vec(0.1 + 0.4 * i, 0.1, 0.1), 0.1, 1, false);
        write_text_stl(names[i][0], &cube);
        write_binary_stl(names[i][1], &cube, 1);
        write_ply(names[i][2], &cube, false);
        write_ply(names[i][3], &cube, true);
        mesh_free(&cube);
    }
    for (int i = 0; i < 4; i++) {
        append_file(names[0][i], names[1][i]);
        assert_int_equal(particles_in(names[0][i]), 250);
    }
    append_file("b.stl", "a.stl");
    assert_refused("b.stl", "its count of triangles needs 684");
}

static void reads_text_ply_however_it_is_laid_out(void **state) {
    (void)state;
    static const Edit edits[] = {
        {"ply\n", BOM "ply\ncomment end_header, in C:\\\nobj_info element face 1\n"},
        {"vertex_indices", "vertex_index"},
        {"float", "float64"},
        {"end_header", "element edge 0\nproperty int a\nelement none 0\nend_header"},
        {PLY, PLY_START PLY_FACE PLY_VERTEX "end_header\n" PLY_FACES PLY_VERTICES},
        {PLY, PLY_START PLY_VERTEX "element tristrips 1\nproperty list int int vertex_indices\n"
                                   "end_header\n" PLY_VERTICES
                                   "20 4 0 5 1 7 3 6 2 4 0 -1 0 2 1 3 -1 4 5 6 7\n"},
    };
    assert_edits_are_harmless("a.ply", PLY, SIZE, edits, COUNT_OF(edits));
    assert_edit_is_refused("a.ply", PLY, (Edit){"4 4 5", "4 8 5"},
                           ":19: the file is truncated or damaged: a face names the vertex 8");
    assert_edit_is_refused("a.ply", PLY, (Edit){"face 6", "face 7"}, "less than its header");
    assert_edit_is_refused("a.ply", PLY, (Edit){"face 6", "face 5000001"}, "limit of 5000000");
    assert_edit_is_refused("a.ply", PLY, (Edit){"vertex_indices", "corners"}, "lack the list");
    assert_edit_is_refused("a.ply", PLY, (Edit){"float y", "half y"}, "'half' is no type");
    write_edited("a.ply", PLY, (Edit){"face 6", "face 5"});
    assert_noted("mesh: {file: a.ply}", "holds more than its header declares");
}

static void put_bytes(FILE *file, const void *value, size_t size, bool reversed) {
    for (size_t i = 0; i < size; i++)
        fputc(((const unsigned char *)value)[reversed ? size - 1 - i : i], file);
}

/* With doubles, and values that are no geometry: `first` is the body's first byte. */
static void write_binary_ply(Vec corner, char first, const char *line_end, bool big_endian) {
    static const char *const header[] = {"element vertex 8",
                                         "property uchar red",
                                         "property double z",
                                         "property double y",
                                         "property double x",
                                         "element face 6",
                                         "property list uchar float texcoord",
                                         "property list ushort uchar vertex_indices",
                                         "end_header"};
    FILE *file = fopen("a.ply", "wb");
    fprintf(file, "ply%sformat binary_%s_endian 1.0%s", line_end, big_endian ? "big" : "little",
            line_end);
    for (size_t i = 0; i < COUNT_OF(header); i++)
        fprintf(file, "%s%s", header[i], line_end);
    for (int vertex = 0; vertex < 8; vertex++) {
        fputc(first, file);
        for (int axis = 3; axis-- > 0;)
            put_bytes(file, &(double){corner.at[axis] + (vertex >> axis & 1) * SIZE.at[axis]}, 8,
                      big_endian);
    }
    for (const char *face = PLY_FACES; *face; face += 10) {
        fputc(0, file);
        put_bytes(file, &(uint16_t){4}, 2, big_endian);
        for (int k = 1; k <= 4; k++)
            fputc(face[2 * k] - '0', file);
    }
    fclose(file);
}

static void reads_binary_ply_whatever_its_first_byte(void **state) {
    (void)state;
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (int i = 0; i < 24; i++) {
        char first = "\n\r \0"[i % 4];
        write_binary_ply(vec(0, 0, 0), first, line_ends[i / 8], i / 4 % 2);
        assert_reads_as_box("a.ply", vec(0, 0, 0), SIZE);
    }
}

#define MAP_TANK "spacing: 0.04\ntank: {min: [500000, 5400000, 100], max: [500001, 5400001, 101]}\n"

static void keeps_the_precision_of_map_coordinates(void **state) {
    (void)state;
    Vec corner = vec(500000.123, 5400000.234, 100.345);
    Text obj = {0}, notes = {0};
    for (int i = 0; i < 8; i++)
        text_append(&obj, "v %.3f %.3f %.3f\n", corner.x + (i & 1) * SIZE.x,
                    corner.y + (i >> 1 & 1) * SIZE.y, corner.z + (i >> 2) * SIZE.z);
    text_append(&obj, FACES);
    write_text("a.obj", obj.data);
    text_free(&obj);
    write_binary_ply(corner, 0, "\n", false);
    for (int i = 0; i < 2; i++) {
        Scene *scene =
            resolve_text(&notes, MAP_TANK "solids: [mesh: {file: a.%s}]", i ? "ply" : "obj");
        const Shape *shape = &scene->solids[0].shape;
        assert_bounds(shape_bounds(shape, 3, shape->pose), corner, vec_add(corner, SIZE));
        Vec beside = vec_add(corner, vec(0.1, -0.03, 0.3));
        assert_near(shape_distance(shape, 3, pose_undo(shape->pose, beside)), 0.03, 1e-6);
        scene_destroy(scene);
    }
    assert_null(strstr(notes.data, "off by"));
    Mesh cube = {0};
    add_cube(&cube, corner, 0.5, 1, false);
    write_binary_stl("a.stl", &cube, 1);
    mesh_free(&cube);
    scene_destroy(resolve_text(&notes, MAP_TANK "solids: [mesh: {file: a.stl}]"));
    assert_contains(notes.data, "are off by up to 0.32 m");
    text_free(&notes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_obj_however_it_is_laid_out),
        cmocka_unit_test(names_what_is_wrong_with_an_obj),
        cmocka_unit_test(stands_up_what_blender_wrote),
        cmocka_unit_test(cuts_concave_faces_within_their_outline),
        cmocka_unit_test(reads_text_stl_however_it_is_laid_out),
        cmocka_unit_test(reads_all_of_files_that_were_joined),
        cmocka_unit_test(reads_text_ply_however_it_is_laid_out),
        cmocka_unit_test(reads_binary_ply_whatever_its_first_byte),
        cmocka_unit_test(keeps_the_precision_of_map_coordinates),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

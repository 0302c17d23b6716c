/* Wavefront OBJ. Vertices are read first, since a face may come before those that it names. */
#include "import/reading.h"

#include "base/sized.h"

#include <stdlib.h>

/* ---- The writer ----------------------------------------------------------------------------- */

static bool line_mentions(const Words *words, const char *phrase) {
    size_t length = strlen(phrase);
    for (const char *at = words->at; at + length <= words->end && !strchr("\r\n", *at); at++)
        if (word_is((Word){at, length}, phrase))
            return true;
    return false;
}

/* "# Blender 3.4.1", "# Blender v2.79 (sub 0) OBJ File: ''" or "# Blender3D v249 OBJ File". */
static bool is_signed_by_blender(Words comment) {
    comment.scripted = false;
    if (!word_is(words_next(&comment), "#"))
        return false;
    Word name = words_next(&comment), version = words_next(&comment);
    const char *digit = version.text + (version.text[0] == 'v');
    return (word_is(name, "blender") || word_is(name, "blender3d")) && *digit >= '0' &&
           *digit <= '9';
}

/* The format has no up axis, but the opening comments may name the program. Blender's own world has
 * z up, and it turns that to y on the way out. Files of the others were modelled either way. */
static void find_writer(Reading *reading) {
    static const struct {
        const char *mark, *name;
    } others[] = {{"uses centimeters as units", "Maya"},
                  {"3ds max", "3ds Max"},
                  {"cinema 4d", "Cinema 4D"},
                  {"houdini", "Houdini"},
                  {"sketchup", "SketchUp"},
                  {"zbrush", "ZBrush"}};
    Findings *findings = &reading->findings;
    Words words = reading->words;
    do {
        if (words_peek(&words).length > 0)
            return;
        findings->y_up_by_writer = is_signed_by_blender(words);
        for (size_t i = 0; !findings->y_up_by_writer && i < COUNT_OF(others); i++)
            if (line_mentions(&words, others[i].mark))
                text_format(findings->caveat, sizeof findings->caveat,
                            "is read with z up, but files from %s often have y up; give it "
                            "'up: y' or 'up: z'",
                            others[i].name);
    } while (!findings->y_up_by_writer && words_next_line(&words));
}

/* ---- Vertices ------------------------------------------------------------------------------- */

/* A fourth number is a homogeneous weight, and more are a colour. */
static spume_status read_vertex(Reading *reading) {
    Vec point;
    double weight = 1;
    TRY(reading_take_point(reading, &point));
    if (word_to_number(words_next(&reading->words), &weight) && weight != 0 &&
        words_peek(&reading->words).length == 0)
        point = vec_scale(point, 1 / weight);
    return reading_add_point(reading, &reading->vertices, point);
}

/* To skip "v0.5 1 2" as an unknown statement would renumber the vertices after it. */
static bool is_garbled(Word keyword) {
    return keyword.length > 1 && strchr("vVfF", keyword.text[0]) &&
           strchr("0123456789+-.,;:", keyword.text[1]);
}

static spume_status read_vertices(Reading *reading) {
    do {
        Word keyword = words_next(&reading->words);
        if (word_is(keyword, "v"))
            TRY(read_vertex(reading));
        else if (is_garbled(keyword))
            return DAMAGED(reading, "'%.*s' needs a space after its '%c'", WORD_SHOWN(keyword),
                           keyword.text[0]);
    } while (words_next_line(&reading->words));
    return SPUME_OK;
}

/* ---- Faces ---------------------------------------------------------------------------------- */

/* A run of vertices, and the faces up to the next run. Vertices are numbered from 1. */
typedef struct Block {
    size_t line;            /* where it starts */
    size_t before, count;   /* of vertices */
    size_t lowest, highest; /* that its faces name; 0 while there is none */
} Block;

static spume_status read_corner(Reading *reading, Word word, Block *block) {
    char *end = NULL;
    long long number = strtoll(word.text, &end, 10);
    if (end == word.text || (end != word.text + word.length && *end != '/'))
        return DAMAGED(reading, "'%.*s' is not the number of a vertex", WORD_SHOWN(word));
    if (number < 0)
        number += (long long)(block->before + block->count) + 1;
    if (number < 1 || (size_t)number > reading->vertices.count)
        return DAMAGED(reading, "a face names the vertex %.*s, and there are %zu, numbered from 1",
                       (int)(end - word.text), word.text, reading->vertices.count);
    size_t vertex = (size_t)number;
    if (block->lowest == 0 || vertex < block->lowest)
        block->lowest = vertex;
    if (vertex > block->highest)
        block->highest = vertex;
    return reading_add_point(reading, &reading->face, reading->vertices.at[vertex - 1]);
}

/* Some programs write a loose edge as a face of two corners. */
static spume_status read_face(Reading *reading, Block *block) {
    Words *words = &reading->words;
    for (Word word; (word = words_next(words)).length > 0;)
        TRY(read_corner(reading, word, block));
    if (reading->face.count < 3 && words->at == words->end)
        return DAMAGED(reading, "it ends within a face");
    return reading_end_face(reading);
}

static spume_status check_numbering(Reading *reading, const Block *block) {
    if (block->before == 0 || block->lowest != 1 || block->highest != block->count)
        return SPUME_OK;
    reading->words.line = block->line;
    return REJECT(reading, "the faces from here on number their vertices from 1 again, as in "
                           "files that were joined; give each file an item of its own");
}

static spume_status read_faces(Reading *reading) {
    Block block = {0};
    size_t surface_line = 0;
    do {
        Word keyword = words_next(&reading->words);
        if (word_is(keyword, "v") && block.highest > 0) {
            TRY(check_numbering(reading, &block));
            block = (Block){.line = reading->words.line, .before = block.before + block.count};
        }
        if (word_is(keyword, "v"))
            block.count++;
        else if (word_is(keyword, "f") || word_is(keyword, "fo"))
            TRY(read_face(reading, &block));
        else if (word_is(keyword, "surf"))
            surface_line = reading->words.line;
    } while (words_next_line(&reading->words));
    if (surface_line > 0)
        text_format(reading->findings.caveat, sizeof reading->findings.caveat,
                    "has a free-form surface in line %zu, which is left out; export polygons",
                    surface_line);
    return check_numbering(reading, &block);
}

spume_status obj_read(Reading *reading) {
    TRY(reading_start_text(reading));
    reading->words.scripted = true;
    if (reading->file->up == UP_USUAL)
        find_writer(reading);
    Words start = reading->words;
    TRY(read_vertices(reading));
    reading->words = start;
    return read_faces(reading);
}

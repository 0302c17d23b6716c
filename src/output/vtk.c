#include "output/vtk.h"

#include "base/file.h"
#include "base/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { VTK_VERTEX = 1, VTK_TRIANGLE = 5 };
enum { CHUNK_WORDS = 1 << 15 }; /* few system calls, and still within the second-level cache */

typedef struct Vtk {
    FileWriter *file;
    bool finite;
    size_t used;
    uint32_t chunk[CHUNK_WORDS];
} Vtk;

static void flush(Vtk *vtk) {
    file_write(vtk->file, vtk->chunk, vtk->used * sizeof(uint32_t));
    vtk->used = 0;
}

static inline void put_word(Vtk *vtk, uint32_t word) {
    vtk->chunk[vtk->used++] = vtk_big_endian(word);
    if (vtk->used == CHUNK_WORDS)
        flush(vtk);
}

PRINTF_LIKE(2, 3) static void put_text(Vtk *vtk, const char *format, ...) {
    char text[256];
    va_list values;
    va_start(values, format);
    text_vformat(text, sizeof text, format, values);
    va_end(values);
    flush(vtk);
    file_write(vtk->file, text, strlen(text));
}

static void put_floats(Vtk *vtk, const float *values, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, &values[i], sizeof word);
        finite &= isfinite(values[i]) != 0;
        put_word(vtk, word);
    }
    vtk->finite &= finite;
}

static void put_double(Vtk *vtk, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    vtk->finite &= isfinite(value) != 0;
    put_word(vtk, (uint32_t)(bits >> 32));
    put_word(vtk, (uint32_t)bits);
}

static void put_points(Vtk *vtk, const double *points, size_t count, double spacing) {
    bool are_far = frame_needs_doubles(points, count, spacing);
    put_text(vtk, "POINTS %zu %s\n", count, are_far ? "double" : "float");
    for (size_t i = 0; i < 3 * count; i++) {
        if (are_far)
            put_double(vtk, points[i]);
        else
            put_floats(vtk, &(float){(float)points[i]}, 1);
    }
}

static void put_float_array(Vtk *vtk, const char *name, int components, const float *values,
                            size_t count) {
    put_text(vtk, "\n%s %d %zu float\n", name, components, count);
    put_floats(vtk, values, components * count);
}

static void put_index_array(Vtk *vtk, const char *name, const uint32_t *values, size_t count) {
    put_text(vtk, "\n%s 1 %zu unsigned_int\n", name, count);
    for (size_t i = 0; i < count; i++)
        put_word(vtk, values[i]);
}

/* With NULL `indices`, the cells take the points in order. */
static void put_cells(Vtk *vtk, uint32_t type, uint32_t corners, const uint32_t *indices,
                      size_t count) {
    put_text(vtk, "\nCELLS %zu %zu\n", count, (corners + 1) * count);
    for (size_t cell = 0; cell < count; cell++) {
        put_word(vtk, corners);
        for (size_t i = cell * corners; i < (cell + 1) * corners; i++)
            put_word(vtk, indices ? indices[i] : (uint32_t)i);
    }
    put_text(vtk, "\nCELL_TYPES %zu\n", count);
    for (size_t cell = 0; cell < count; cell++)
        put_word(vtk, type);
}

static spume_status begin(Vtk *vtk, const char *path, double time, spume_error *error) {
    vtk->finite = true;
    vtk->used = 0;
    TRY(file_begin(path, false, &vtk->file, error));
    put_text(vtk, VTK_FIRST_LINE "%s\nBINARY\n", stamp_of(time).text);
    put_text(vtk, "DATASET UNSTRUCTURED_GRID\n");
    return SPUME_OK;
}

static spume_status end(Vtk *vtk, const char *path, spume_error *error) {
    put_text(vtk, "\n");
    if (vtk->finite)
        return file_commit(vtk->file, error);
    file_abandon(vtk->file);
    return FAIL(error, SPUME_ERROR_UNSTABLE,
                "%s: not written, because the simulation holds a number that is not finite", path);
}

spume_status vtk_write_particles(const char *path, const ParticleFrame *frame, double time,
                                 spume_error *error) {
    Vtk vtk;
    size_t count = frame->count;
    TRY(begin(&vtk, path, time, error));
    put_points(&vtk, frame->position, count, frame->spacing);
    put_cells(&vtk, VTK_VERTEX, 1, NULL, count);
    put_text(&vtk, "\nPOINT_DATA %zu\nFIELD FieldData %d", count,
             4 + frame->has_radius + frame->has_dye);
    put_index_array(&vtk, "id", frame->id, count);
    put_float_array(&vtk, "velocity", 3, frame->velocity, count);
    put_float_array(&vtk, "density", 1, frame->density, count);
    put_float_array(&vtk, "pressure", 1, frame->pressure, count);
    if (frame->has_radius)
        put_float_array(&vtk, "radius", 1, frame->radius, count);
    if (frame->has_dye)
        put_float_array(&vtk, "dye", 4, frame->dye, count);
    return end(&vtk, path, error);
}

spume_status vtk_write_solids(const char *path, const SolidFrame *frame, double time,
                              spume_error *error) {
    Vtk vtk;
    TRY(begin(&vtk, path, time, error));
    put_points(&vtk, frame->vertices, frame->vertex_count, frame->spacing);
    put_cells(&vtk, VTK_TRIANGLE, 3, frame->triangles, frame->triangle_count);
    put_text(&vtk, "\nCELL_DATA %zu\nFIELD FieldData 1", frame->triangle_count);
    put_index_array(&vtk, "solid", frame->owner, frame->triangle_count);
    if (frame->pressure) {
        put_text(&vtk, "\nPOINT_DATA %zu\nFIELD FieldData 1", frame->vertex_count);
        put_float_array(&vtk, "pressure", 1, frame->pressure, frame->vertex_count);
    }
    return end(&vtk, path, error);
}

/* ---- Looking at a file ---------------------------------------------------------------------- */

enum { LONGEST_LINE = 128 };

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* The bytes that follow a line; 0 for one that leads no data. */
static uint64_t bytes_after(const char *line) {
    char *rest = NULL;
    uint64_t first = strtoull(line + strcspn(line, " "), &rest, 10);
    uint64_t second = strtoull(rest, NULL, 10);
    if (starts_with(line, "POINTS "))
        return 3 * first * (starts_with(rest, " double") ? sizeof(double) : sizeof(float));
    if (starts_with(line, "CELLS "))
        return second * sizeof(uint32_t);
    return (starts_with(line, "CELL_TYPES ") ? first : first * second) * sizeof(uint32_t);
}

/* Goes from line to line, up to the end of a field's last array, and on if more follows. */
static bool is_whole(FILE *stream, uint64_t at, uint64_t bytes) {
    char line[LONGEST_LINE];
    for (long arrays = -1; arrays != 0;) {
        if (!fgets(line, sizeof line, stream) || !strchr(line, '\n'))
            return false;
        at += strlen(line);
        if (starts_with(line, "FIELD FieldData ")) {
            arrays = strtol(line + strlen("FIELD FieldData "), NULL, 10);
        } else if (line[0] != '\n') {
            at += bytes_after(line);
            arrays -= arrays > 0;
        }
        if (!system_seek(stream, at))
            return false;
    }
    return fgetc(stream) == '\n' && (at + 1 == bytes || is_whole(stream, at + 1, bytes));
}

Finding vtk_examine(FILE *stream, uint64_t bytes) {
    char line[LONGEST_LINE];
    if (!fgets(line, sizeof line, stream) || strcmp(line, VTK_FIRST_LINE) != 0 ||
        !fgets(line, sizeof line, stream) || isnan(stamp_time(line)))
        return (Finding){FILE_FOREIGN, NAN};
    return (Finding){is_whole(stream, strlen(VTK_FIRST_LINE) + strlen(line), bytes)
                         ? FILE_WHOLE
                         : FILE_CUT_SHORT,
                     stamp_time(line)};
}

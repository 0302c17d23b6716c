/* Reads back the particle frames that vtk.c writes, and no other VTK file. */
#include "output/vtk.h"

#include "base/system.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 128, LEAST_PARTICLE_BYTES = 48 };

typedef struct Source {
    FILE *stream;
    uint64_t bytes, at;
    size_t count; /* of particles */
    char line[LONGEST_LINE];
} Source;

/* The next that is not empty. */
static bool next_line(Source *source) {
    do {
        if (!fgets(source->line, sizeof source->line, source->stream) ||
            !strchr(source->line, '\n'))
            return false;
        source->at += strlen(source->line);
    } while (source->line[0] == '\n');
    return true;
}

PRINTF_LIKE(2, 3) static bool line_is(const Source *source, const char *format, ...) {
    char expected[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    text_vformat(expected, sizeof expected, format, values);
    va_end(values);
    return strcmp(source->line, expected) == 0;
}

static bool skip_words(Source *source, uint64_t count) {
    source->at += count * sizeof(uint32_t);
    return source->at < source->bytes && system_seek(source->stream, source->at);
}

static bool take_words(Source *source, void *words, size_t count) {
    if (fread(words, sizeof(uint32_t), count, source->stream) != count)
        return false;
    source->at += count * sizeof(uint32_t);
    for (char *at = words; count-- > 0; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, at, sizeof word);
        word = vtk_big_endian(word);
        memcpy(at, &word, sizeof word);
    }
    return true;
}

static bool take_floats(Source *source, float *values, size_t count) {
    bool finite = take_words(source, values, count);
    for (size_t i = 0; finite && i < count; i++)
        finite = isfinite(values[i]);
    return finite;
}

/* Floats are widened in place, from the last. */
static bool take_points(Source *source, double *points) {
    bool are_double = line_is(source, "POINTS %zu double\n", source->count);
    size_t count = 3 * source->count;
    if (!are_double && !line_is(source, "POINTS %zu float\n", source->count))
        return false;
    bool finite = take_words(source, points, are_double ? 2 * count : count);
    for (size_t i = count; finite && i-- > 0;) {
        if (are_double) {
            uint32_t halves[2];
            memcpy(halves, &points[i], sizeof halves);
            uint64_t bits = (uint64_t)halves[0] << 32 | halves[1];
            memcpy(&points[i], &bits, sizeof bits);
        } else {
            float value;
            memcpy(&value, (const char *)points + i * sizeof value, sizeof value);
            points[i] = value;
        }
        finite = isfinite(points[i]);
    }
    return finite;
}

static bool take_ids(Source *source, uint32_t *ids) {
    bool rising = line_is(source, "id 1 %zu unsigned_int\n", source->count) &&
                  take_words(source, ids, source->count);
    for (size_t i = 1; rising && i < source->count; i++)
        rising = ids[i] > ids[i - 1];
    return rising;
}

static bool has_array(const Source *source, const char *name, int components) {
    return line_is(source, "%s %d %zu float\n", name, components, source->count);
}

static bool take_array(Source *source, const char *name, int components, float *values) {
    return has_array(source, name, components) &&
           take_floats(source, values, (size_t)components * source->count);
}

/* Those that a later version adds are passed over. */
static bool take_optional_array(Source *source, ParticleFrame *frame) {
    if (has_array(source, "radius", 1))
        return frame->has_radius = take_array(source, "radius", 1, frame->radius);
    if (has_array(source, "dye", 4))
        return frame->has_dye = take_array(source, "dye", 4, frame->dye);
    uint64_t components = strtoull(source->line + strcspn(source->line, " "), NULL, 10);
    return components > 0 && components < 100 && skip_words(source, components * source->count);
}

static bool take_data(Source *source, ParticleFrame *frame) {
    static const char field[] = "FIELD FieldData ";
    size_t count = source->count;
    bool whole = take_points(source, frame->position) && next_line(source) &&
                 skip_words(source, 2 * count) && next_line(source) && skip_words(source, count) &&
                 next_line(source) && line_is(source, "POINT_DATA %zu\n", count) &&
                 next_line(source) && strncmp(source->line, field, strlen(field)) == 0;
    long arrays = whole ? strtol(source->line + strlen(field), NULL, 10) : 0;
    whole = whole && next_line(source) && take_ids(source, frame->id) && next_line(source) &&
            take_array(source, "velocity", 3, frame->velocity) && next_line(source) &&
            take_array(source, "density", 1, frame->density) && next_line(source) &&
            take_array(source, "pressure", 1, frame->pressure);
    frame->has_radius = frame->has_dye = false;
    for (; whole && arrays > 4; arrays--)
        whole = next_line(source) && take_optional_array(source, frame);
    return whole && fgetc(source->stream) == '\n';
}

static spume_status read_source(Source *source, const char *path, double time, ParticleFrame *frame,
                                spume_error *error) {
    if (!next_line(source) || !line_is(source, VTK_FIRST_LINE) || !next_line(source) ||
        isnan(stamp_time(source->line)))
        return FAIL(error, SPUME_ERROR_INPUT, "%s: the frame is %s", path,
                    source->bytes == 0 ? "empty" : "damaged, or another program has written it");
    if (!line_is(source, "%s\n", stamp_of(time).text))
        return FAIL(error, SPUME_ERROR_INPUT, "%s: the frame is of %.9g s, and not of %.9g s", path,
                    stamp_time(source->line), time);
    bool whole = true;
    for (int line = 0; line < 3; line++)
        whole = whole && next_line(source);
    source->count = strtoull(source->line + strcspn(source->line, " "), NULL, 10);
    if (whole && source->count <= source->bytes / LEAST_PARTICLE_BYTES) {
        TRY(frame_reserve_particles(frame, source->count, error));
        frame->count = source->count;
        if (take_data(source, frame))
            return SPUME_OK;
    }
    return FAIL(error, SPUME_ERROR_INPUT, "%s: the frame is damaged or cut short", path);
}

spume_status vtk_read_particles(const char *path, double time, ParticleFrame *frame,
                                spume_error *error) {
    Source source = {0};
    if (system_path_kind(path, &source.bytes) != PATH_FILE)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: the frame is missing", path);
    source.stream = system_open(path, "rb");
    if (!source.stream)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: cannot open: %s", path, strerror(errno));
    spume_status status = read_source(&source, path, time, frame, error);
    fclose(source.stream);
    return status;
}

#include "output/frame_list.h"

#include "base/file.h"
#include "base/sized.h"
#include "base/system.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const char *const body_columns[] = {
    "x [m]",    "y [m]",    "z [m]",    "qx",         "qy",         "qz",        "qw",
    "vx [m/s]", "vy [m/s]", "vz [m/s]", "wx [deg/s]", "wy [deg/s]", "wz [deg/s]"};

_Static_assert(sizeof(BodyRow) == COUNT_OF(body_columns) * sizeof(double), "a number for each");

static int solid_count(const spume_sim *sim) {
    spume_settings settings;
    spume_get_settings(sim, &settings, sizeof settings);
    return (int)settings.solids;
}

/* The scene reader refuses names that could split a cell or start a formula. */
void frame_list_start(Table *table, const char *folder, const spume_sim *sim) {
    int solids = solid_count(sim);
    table->path = folder_path(folder, RUN_FRAME_LIST, 0);
    table->columns = 3 + (size_t)(1 + solids) * COUNT_OF(body_columns);
    text_append(&table->text, FRAME_LIST_LEAD);
    for (int index = SPUME_TANK; index < solids; index++) {
        spume_solid solid;
        spume_get_solid(sim, index, &solid, sizeof solid, NULL);
        for (size_t i = 0; i < COUNT_OF(body_columns); i++)
            text_append(&table->text, ",%s.%s", solid.name, body_columns[i]);
    }
    text_append(&table->text, "\n");
}

static void append_numbers(Text *text, const double *numbers, size_t count, int digits) {
    for (size_t i = 0; i < count; i++)
        text_append(text, ",%.*g", digits, numbers[i] + 0.0); /* the sum turns -0 into 0 */
}

/* With the fewest digits that read back as the same number. */
static void append_exactly(Text *text, double number) {
    char digits[32] = "";
    for (int count = 15; count <= 17 && (!digits[0] || system_strtod(digits, NULL) != number);)
        text_format(digits, sizeof digits, "%.*g", count++, number);
    text_append(text, ",%s", digits);
}

void frame_list_add(Table *table, const spume_sim *sim, int64_t frame, double time) {
    spume_settings settings;
    spume_get_settings(sim, &settings, sizeof settings);
    Text *text = &table->text;
    text_append(text, "%" PRId64, frame);
    append_exactly(text, time);
    append_exactly(text, settings.spacing);
    for (int index = SPUME_TANK; index < (int)settings.solids; index++) {
        spume_solid solid;
        spume_get_solid(sim, index, &solid, sizeof solid, NULL);
        append_numbers(text, solid.pose.position, 3, 14); /* a place on a map needs them */
        append_numbers(text, solid.pose.rotation, 4, 10);
        append_numbers(text, solid.velocity, 3, 7);
        append_numbers(text, solid.spin, 3, 7);
    }
    text_append(text, "\n");
}

/* ---- Reading -------------------------------------------------------------------------------- */

/* Passes over the number and its comma. */
static bool take_number(char **at, double *number) {
    char *start = *at;
    *number = system_strtod(start, at);
    bool is_number = *at > start && isfinite(*number) && strchr(",\r", **at);
    *at += **at == ',';
    return is_number;
}

static ListedFrame read_row(char *row, const ListedFrame *before) {
    ListedFrame frame = {0};
    double number = 0, least = before ? (double)before->number + 1 : 0;
    if (take_number(&row, &number) && take_number(&row, &frame.time) &&
        take_number(&row, &frame.spacing) && number >= least && number < 1e15 && frame.time >= 0 &&
        frame.spacing > 0)
        return (ListedFrame){(int64_t)number, frame.time, frame.spacing, row};
    if (!before)
        return (ListedFrame){0};
    double interval = before->number > 0 ? before->time / (double)before->number : 0;
    return (ListedFrame){before->number + 1, before->time + interval, before->spacing};
}

spume_status frame_list_read(FrameList *list, const char *folder, spume_error *error) {
    *list = (FrameList){.path = folder_path(folder, RUN_FRAME_LIST, 0)};
    size_t size = 0, lines = 0;
    TRY(file_read(list->path.text, system_memory_bytes() / 4, &list->text, &size, error));
    if (strncmp(list->text, FRAME_LIST_LEAD, strlen(FRAME_LIST_LEAD)) != 0)
        return FAIL(error, SPUME_ERROR_INPUT, "%s:1: this is not a run's list of frames",
                    list->path.text);
    for (size_t i = 0; i < size; i++)
        lines += list->text[i] == '\n';
    list->frames = calloc(lines + 1, sizeof *list->frames);
    if (!list->frames)
        return OUT_OF_MEMORY(error);
    char *end = memchr(list->text, '\n', size);
    for (; list->count + 1 < lines; list->count++) {
        char *row = end + 1;
        end = memchr(row, '\n', size - (size_t)(row - list->text));
        *end = '\0';
        ListedFrame *frame = &list->frames[list->count];
        *frame = read_row(row, list->count > 0 ? frame - 1 : NULL);
    }
    return SPUME_OK;
}

static bool read_body(char **at, BodyRow *body) {
    double numbers[COUNT_OF(body_columns)];
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (!take_number(at, &numbers[i]))
            return false;
    memcpy(body, numbers, sizeof numbers);
    const double *q = body->rotation;
    return fabs(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < 1e-3;
}

spume_status frame_list_bodies(const FrameList *list, size_t index, BodyRow *bodies, size_t count,
                               spume_error *error) {
    char *at = list->frames[index].bodies;
    for (size_t body = 0; at && body < count; body++)
        if (!read_body(&at, &bodies[body]))
            at = NULL;
    if (at && strchr("\r", *at))
        return SPUME_OK;
    return FAIL(error, SPUME_ERROR_INPUT,
                "%s:%zu: the row of frame %" PRId64 " is damaged, or is of another scene",
                list->path.text, index + 2, list->frames[index].number);
}

void frame_list_free(FrameList *list) {
    free(list->text);
    free(list->frames);
}

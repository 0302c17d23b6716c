/* The `motion` of the tank, a solid or a tap. */
#include "schema/stages.h"

#include "schema/tables/angles.h"
#include "schema/tables/table.h"

#include <stdlib.h>
#include <string.h>

typedef struct MotionDraft {
    Motion motion;
    int spectrum;
    const Node *table;
} MotionDraft;

#define WAVE(member) .offset = offsetof(MotionDraft, motion.wave.member)

static const Key wave_keys[] = {
    {"height", read_number, WAVE(height), .required = true, .positive = true},
    {"period", read_number, WAVE(period), .required = true, .positive = true, .min = 1e-9},
    {"ramp", read_number, WAVE(ramp)},
    {"spectrum", read_choice, offsetof(MotionDraft, spectrum),
     .choices = (const char *const[]){"regular", "jonswap", NULL}},
    {"seed", read_integer, WAVE(seed)},
    {0},
};

static const Key motion_keys[] = {
    {"sway", read_vector, .offset = offsetof(MotionDraft, motion.sway)},
    {"period", read_number, offsetof(MotionDraft, motion.period), .positive = true, .min = 1e-9},
    {"spin", read_angles, .offset = offsetof(MotionDraft, motion.spin)},
    {"table", read_text, .offset = offsetof(MotionDraft, table)},
    {"wave", read_section, .keys = wave_keys},
    {"pivot", read_vector, .offset = offsetof(MotionDraft, motion.pivot)},
    {0},
};

static const Column motion_columns[] = {
    {"x", 0, MEASURE_LENGTH},
    {"y", 1, MEASURE_LENGTH, 3},
    {"z", 2, MEASURE_LENGTH},
    {"rx", 3, MEASURE_ANGLE, 3},
    {"ry", 4, MEASURE_ANGLE, 3},
    {"rz", 5, MEASURE_ANGLE, 3},
    {"angle", 4, MEASURE_ANGLE, 2, .negated = true},
    {0},
};

static spume_status join_rows(const Reader *reader, const Node *node, const char *path,
                              const Rows *rows, Motion *motion) {
    if (!(motion->rows = malloc(rows->count * sizeof(MotionRow))))
        return OUT_OF_MEMORY(reader->error);
    for (const TableRow *row = rows->at; row < rows->at + rows->count; row++) {
        const double *v = row->value;
        motion->rows[motion->row_count++] =
            (MotionRow){row->time, vec(v[0], v[1], v[2]), vec(v[3], v[4], v[5]), .line = row->line};
    }
    size_t doubtful = 0;
    if (!angles_unwrap(motion, &doubtful) || !motion_smooth(motion))
        return OUT_OF_MEMORY(reader->error);
    if (doubtful)
        reader_tell(reader, SPUME_NOTE_WARNING, node,
                    "%s:%d: an angle turns the long way round, as written; for the short way, "
                    "count on past the wrap, as in 350, 370",
                    path, motion->rows[doubtful].line);
    return SPUME_OK;
}

static spume_status parse_table(const Reader *reader, const Node *node, NamedFile *file,
                                Motion *motion) {
    Rows rows = {0};
    spume_status status = table_read(reader, node, file, motion_columns, &rows);
    if (status == SPUME_OK)
        status = join_rows(reader, node, file->path, &rows, motion);
    free(rows.at);
    return status;
}

static const Motion *find_table(const Scene *scene, uint32_t source) {
    for (size_t i = 0; scene && i <= scene->solid_count; i++) {
        const Motion *motion = &scene_body(scene, i)->motion;
        if (motion->kind == MOTION_TABLE && motion->source == source)
            return motion;
    }
    for (size_t i = 0; scene && i < scene->emitter_count; i++)
        if (scene->emitters[i].motion.kind == MOTION_TABLE &&
            scene->emitters[i].motion.source == source)
            return &scene->emitters[i].motion;
    return NULL;
}

static spume_status copy_rows(const Reader *reader, const Motion *from, Motion *motion) {
    if (!(motion->rows = malloc(from->row_count * sizeof(MotionRow))))
        return OUT_OF_MEMORY(reader->error);
    memcpy(motion->rows, from->rows, from->row_count * sizeof(MotionRow));
    motion->row_count = from->row_count;
    return SPUME_OK;
}

static spume_status read_table(Reader *reader, const Node *node, Motion *motion) {
    NamedFile file;
    spume_status status = read_named_file(reader, node, MAX_TABLE_BYTES, &file);
    motion->source = file.crc;
    const Motion *known = find_table(reader->previous, file.crc);
    if (status == SPUME_OK)
        status =
            known ? copy_rows(reader, known, motion) : parse_table(reader, node, &file, motion);
    if (status == SPUME_OK) {
        const MotionRow *first = motion->rows, *last = first + motion->row_count - 1;
        table_review_times(reader, node, file.path, (TableRow){first->time, .line = first->line},
                           (TableRow){last->time, .line = last->line}, "moves");
    }
    named_file_free(&file);
    return status;
}

static spume_status finish_wave(const Reader *reader, const Node *node, int spectrum, Wave *wave) {
    wave->is_jonswap = spectrum == 2;
    if (!wave->is_jonswap && node_child(node, "seed"))
        return REFUSE(reader, node_child(node, "seed"),
                      "'seed' goes only with 'spectrum: jonswap'");
    if (!node_child(node, "ramp"))
        wave->ramp = wave->period;
    /* A spectrum's piston would start with a jump. */
    wave->ramp = fmax(wave->ramp, wave->period / 10);
    return SPUME_OK;
}

spume_status read_motion(Reader *reader, const Node *node, Vec center, bool may_make_waves,
                         Motion *motion) {
    static const char *const kinds[] = {"sway", "spin", "table", "wave", NULL};
    if (!node || node->kind == NODE_NULL)
        return SPUME_OK;
    MotionDraft draft = {.motion.pivot = center};
    int kind = 0;
    TRY(read_mapping(reader, node, motion_keys, &draft));
    TRY(read_one_of(reader, node, kinds, &kind));
    *motion = draft.motion;
    motion->kind = (MotionKind)(MOTION_SWAY + kind);
    bool sways = motion->kind == MOTION_SWAY, makes_waves = motion->kind == MOTION_WAVE;
    const Node *stray = sways ? NULL : node_child(node, "period");
    if (!stray && (sways || makes_waves))
        stray = node_child(node, "pivot");
    if (stray)
        return REFUSE(reader, stray, "'%s' does not go with '%s'", stray->key, kinds[kind]);
    if (sways && !node_child(node, "period"))
        return REFUSE(reader, node, "%s needs the key 'period'", node_path(node).text);
    if (makes_waves && !may_make_waves)
        return REFUSE(reader, node_child(node, "wave"), "only a solid can make waves");
    if (makes_waves)
        return finish_wave(reader, node_child(node, "wave"), draft.spectrum, &motion->wave);
    return draft.table ? read_table(reader, draft.table, motion) : SPUME_OK;
}

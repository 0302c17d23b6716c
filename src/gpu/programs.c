/* Writes each program's prelude from the tables of fields and passes. A buffer NAME is reached
 * through load_NAME() and store_NAME(), and HAS_NAME says that it is bound. */
#include "gl/program.h"
#include "gpu/state.h"

#include <string.h>

typedef struct Builder {
    Gpu *gpu;
    Program *program;
    Text declarations;
    GLuint blocks, textures; /* asked for so far, which may be more than there are */
} Builder;

static GLuint block_limit(const Gpu *gpu) {
    int offered = gl_info(gpu->context)->compute_storage_blocks;
    return (GLuint)(offered < STORAGE_BINDINGS ? offered : STORAGE_BINDINGS);
}

static bool is_within_limits(const Builder *builder) {
    return builder->blocks <= block_limit(builder->gpu) && builder->textures <= TEXTURE_UNITS;
}

static void declare(Builder *builder, int buffer, Access access) {
    BufferType type = gpu_buffer_type(buffer);
    char name[48];
    bool unsorted = buffer >= BUFFER_UNSORTED && buffer < BUFFER_COUNTS;
    text_format(name, sizeof name, "%s%s", unsorted ? "unsorted_" : "", type.name);
    /* Written buffers are declared first, so reads take only the blocks that are left. */
    if (access == ACCESS_TEXTURE && builder->blocks < block_limit(builder->gpu) &&
        (builder->gpu->tuning.storage_reads || builder->textures == TEXTURE_UNITS))
        access = ACCESS_READ;
    GLuint slot = access == ACCESS_TEXTURE ? builder->textures++ : builder->blocks++;
    if (!is_within_limits(builder))
        return;
    Program *program = builder->program;
    program->bindings[program->binding_count++] = (Binding){buffer, access, slot};

    Text *text = &builder->declarations;
    text_append(text, "#define HAS_%s\n", name);
    if (access == ACCESS_TEXTURE) {
        text_append(text,
                    "layout(binding = %u) uniform %ssamplerBuffer %s_texels;\n"
                    "#define load_%s(i) %s(texelFetch(%s_texels, int(i)))\n",
                    slot, type.element[0] == 'u' ? "u" : "", name, name, type.element, name);
        return;
    }
    text_append(text,
                "layout(std430, binding = %u) restrict %sbuffer %s_block { %s %s_values[]; };\n"
                "#define load_%s(i) %s_values[i]\n",
                slot, access == ACCESS_READ ? "readonly " : "", name, type.element, name, name,
                name);
    if (access == ACCESS_WRITE)
        text_append(text,
                    "#define store_%s(i, value) %s_values[i] = value\n"
                    "#define store_w_%s(i, value) %s_values[i].w = value\n",
                    name, name, name, name);
}

static void writes(Builder *builder, int buffer) {
    declare(builder, buffer, ACCESS_WRITE);
}

static void reads(Builder *builder, int buffer) {
    declare(builder, buffer, ACCESS_TEXTURE);
}

static void writes_report(Builder *builder) {
    builder->program->writes_report = true;
    builder->blocks = 1;
}

/* The other passes in a file must compile too, so fields that this one lacks get empty accessors.
 */
static void declare_fields(Builder *builder, FieldSet read, FieldSet written) {
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        if (!field_exists(field, builder->gpu->base.options)) {
            read &= ~FIELD_BIT(field);
            written &= ~FIELD_BIT(field);
        }
        const char *name = fields[field].name;
        if (written & FIELD_BIT(field))
            writes(builder, (int)field);
        else
            text_append(&builder->declarations,
                        "#define store_%s(i, value) {}\n#define store_w_%s(i, value) {}\n", name,
                        name);
    }
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        if (read & ~written & FIELD_BIT(field))
            reads(builder, (int)field);
        else if (!(written & FIELD_BIT(field)))
            text_append(&builder->declarations, "#define load_%s(i) %s(0)\n", fields[field].name,
                        gpu_buffer_type((int)field).element);
    }
}

static const char *describe_pass(Builder *builder, PassId id) {
    const Pass *pass = &passes[id];
    if (pass_has_totals(id))
        writes(builder, BUFFER_PARTIALS);
    if (pass_load_set(id) >= 0)
        writes(builder, BUFFER_TALLY);
    if (gpu_notes_moves(builder->gpu, id))
        writes(builder, BUFFER_MOVES);
    declare_fields(builder, pass->reads | pass->gathers, pass->writes);
    Text *text = &builder->declarations;
    if (gpu_reads_lists(builder->gpu, id)) {
        reads(builder, BUFFER_LISTS);
        text_append(text, "#define NEIGHBOURS_LIST\n");
    } else if (builder->gpu->tuning.neighbours == NEIGHBOURS_TILE && !pass_is_over_points(id)) {
        text_append(text, "#define NEIGHBOURS_TILE\n");
    }
    if (pass->gathers)
        reads(builder, BUFFER_STARTS);
    reads(builder, BUFFER_VOLUMES);
    reads(builder, BUFFER_COLLIDERS);
    reads(builder, BUFFER_ROWS);
    text_append(text,
                "#define PASS pass_%s\n#include \"sim/pass.glsl\"\n#include \"physics/%s.h\"\n",
                pass->name, pass->topic);
    return "sim/pass.comp";
}

static void reads_partials(Builder *builder) {
    reads(builder, BUFFER_PARTIALS);
    text_append(&builder->declarations, "#define PASS_GROUP %d\n#define PARTIALS_PER_SPAN %d\n",
                builder->gpu->tuning.group, PARTIALS_PER_SPAN);
}

static const char *describe_finish(Builder *builder, PassId pass) {
    writes_report(builder);
    builder->program->group = FINISH_GROUP;
    if (pass_load_set(pass) >= 0) {
        writes(builder, BUFFER_TALLY);
        writes(builder, FIELD_load);
        reads(builder, BUFFER_COLLIDERS);
    }
    if (pass_has_totals(pass)) {
        reads_partials(builder);
        reads(builder, BUFFER_SUBTOTALS);
    }
    text_append(&builder->declarations, "#define FINISH %d\n", passes[pass].finish);
    return "sim/finish.comp";
}

/* The first batch shares its program with the block of slot ids. */
static FieldSet fields_of_batch(const Gpu *gpu, int batch) {
    FieldSet set = 0;
    GLuint block = 1;
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        if (field_is_carried(field, gpu->base.options) &&
            block++ / block_limit(gpu) == (GLuint)batch)
            set |= FIELD_BIT(field);
    return set;
}

int gpu_sort_batches(const Gpu *gpu) {
    int batches = 1;
    while (batches < FIELD_COUNT && fields_of_batch(gpu, batches))
        batches++;
    return batches;
}

/* Defines MOVE_BATCH(from, to), which sets these fields aside, or brings them back. */
static void declare_move(Builder *builder, FieldSet moved, FieldSet also_read, bool back) {
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        if (moved & FIELD_BIT(field))
            writes(builder, (back ? 0 : BUFFER_UNSORTED) + (int)field);
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        if ((moved | also_read) & FIELD_BIT(field))
            reads(builder, (back ? BUFFER_UNSORTED : 0) + (int)field);
    text_append(&builder->declarations, "#define MOVE_BATCH(from, to)");
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        if (moved & FIELD_BIT(field))
            text_append(&builder->declarations, " store_%s%s(to, load_%s%s(from));",
                        back ? "" : "unsorted_", fields[field].name, back ? "unsorted_" : "",
                        fields[field].name);
    text_append(&builder->declarations, "\n");
}

static const char *describe_scatter(Builder *builder, int batch) {
    if (batch == 0)
        writes(builder, BUFFER_SLOT_IDS);
    declare_move(builder, fields_of_batch(builder->gpu, batch), batch == 0 ? F(id) : 0, false);
    if (batch == 0) {
        reads(builder, BUFFER_PLACES);
        reads(builder, BUFFER_STARTS);
    }
    return "sim/scatter.comp";
}

static const char *describe_reorder(Builder *builder, int batch) {
    declare_move(builder, fields_of_batch(builder->gpu, batch), F(id), true);
    reads(builder, BUFFER_PLACES);
    reads(builder, BUFFER_STARTS);
    reads(builder, BUFFER_SLOT_IDS);
    return "sim/reorder.comp";
}

/* Declares what a program uses, and returns its file. */
static const char *describe(Builder *builder, int program) {
    switch (program) {
    case PROGRAM_SUBTOTAL:
        builder->program->group = FINISH_GROUP;
        writes(builder, BUFFER_SUBTOTALS);
        reads_partials(builder);
        return "sim/subtotal.comp";
    case PROGRAM_PLAN:
        builder->program->group = 1;
        writes_report(builder);
        writes(builder, BUFFER_MOVES);
        writes(builder, BUFFER_PLAN);
        return "sim/plan.comp";
    case PROGRAM_COUNT_CELLS:
        writes(builder, BUFFER_COUNTS);
        writes(builder, BUFFER_PLACES);
        reads(builder, FIELD_position);
        reads(builder, FIELD_id);
        return "sim/count.comp";
    case PROGRAM_SCAN_BLOCKS:
        builder->program->group = SCAN_GROUP;
        writes(builder, BUFFER_BLOCK_SUMS);
        reads(builder, BUFFER_COUNTS);
        return "sim/scan_blocks.comp";
    case PROGRAM_SCAN_CELLS:
        builder->program->group = SCAN_GROUP;
        writes_report(builder);
        writes(builder, BUFFER_COUNTS);
        writes(builder, BUFFER_STARTS);
        reads(builder, BUFFER_BLOCK_SUMS);
        return "sim/scan_cells.comp";
    case PROGRAM_SEARCH:
        writes(builder, BUFFER_LISTS);
        reads(builder, FIELD_position);
        reads(builder, BUFFER_STARTS);
        return "sim/search.comp";
    default:
        if (program >= PROGRAM_REORDER)
            return describe_reorder(builder, program - PROGRAM_REORDER);
        if (program >= PROGRAM_SCATTER)
            return describe_scatter(builder, program - PROGRAM_SCATTER);
        return program < PROGRAM_FINISH
                   ? describe_pass(builder, (PassId)program)
                   : describe_finish(builder, (PassId)(program - PROGRAM_FINISH));
    }
}

static spume_status compile(Gpu *gpu, int id, Program *program) {
    *program = (Program){.group = gpu->tuning.group};
    Builder builder = {.gpu = gpu, .program = program};
    const char *path = describe(&builder, id);
    if (!is_within_limits(&builder)) {
        text_free(&builder.declarations);
        return FAIL(&gpu->error, SPUME_ERROR_LIMIT,
                    "the GPU program for %s needs %u storage blocks and %u texture units, but may "
                    "have %u and %d; use the cpu backend",
                    id < PASS_COUNT ? passes[id].name : path, builder.blocks, builder.textures,
                    block_limit(gpu), TEXTURE_UNITS);
    }
    Text prelude = {0};
    text_append(&prelude,
                "layout(local_size_x = %d) in;\n#define GROUP %d\n#define SCAN_KEYS %d\n"
                "#define DIMENSIONS %d\n#define OPTIONS %uu\n%s#include \"sim/dialect.glsl\"\n%s",
                program->group, program->group, SCAN_KEYS, gpu->dimensions, gpu->base.options,
                program->writes_report ? "#define WRITES_REPORT\n" : "",
                builder.declarations.failed ? "" : builder.declarations.data);
    spume_status status =
        prelude.failed || builder.declarations.failed
            ? OUT_OF_MEMORY(&gpu->error)
            : program_compute(gpu->context, path, prelude.data, &program->name, &gpu->error);
    text_free(&prelude);
    text_free(&builder.declarations);
    return status;
}

const Program *gpu_program(Gpu *gpu, int program) {
    if (gpu->error.status == SPUME_OK && !gpu->programs[program].name)
        compile(gpu, program, &gpu->programs[program]);
    return gpu->error.status == SPUME_OK ? &gpu->programs[program] : NULL;
}

void gpu_forget_programs(Gpu *gpu) {
    for (int program = 0; program < PROGRAM_COUNT; program++)
        gpu->gl->DeleteProgram(gpu->programs[program].name);
    memset(gpu->programs, 0, sizeof gpu->programs);
}

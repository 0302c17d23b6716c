/* Each block near a particle is sampled by itself, and keeps only the cells that the surface
 * crosses. They are then joined. */
#include "surface/net.h"

#include <stdlib.h>
#include <string.h>

typedef struct Crossed {
    uint16_t place; /* in its block, with x fastest */
    uint16_t wall_edges;
    uint8_t pattern;
    uint32_t vertex; /* its first, within the block's */
    uint32_t twin;   /* the second half of a vertex that was split, or 0 */
} Crossed;

typedef struct Block {
    Crossed *cells; /* by their places */
    Vertex *vertices;
    uint32_t cell_count, vertex_count, quad_count;
    size_t first_vertex, first_quad;
} Block;

typedef struct Weaving {
    const Makings *makings;
    Cubes cubes;
    uint64_t *keys;
    Block *blocks;
    size_t block_count;
    Net *net;
} Weaving;

/* ---- Sampling ------------------------------------------------------------------------------- */

/* A particle wets no cell beyond the bins beside its own. `keys` may be NULL. */
static size_t list_reached_blocks(const Bins *bins, uint64_t *keys) {
    size_t count = 0;
    for (size_t bin = 0; bin < bins->bin_count; bin++) {
        int low[3], high[3];
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = (key_part(bins->keys[bin], axis) - 1) / BLOCK_BINS;
            high[axis] = (key_part(bins->keys[bin], axis) + 1) / BLOCK_BINS;
        }
        for (int z = low[2]; z <= high[2]; z++)
            for (int y = low[1]; y <= high[1]; y++)
                for (int x = low[0]; x <= high[0]; x++, count++)
                    if (keys)
                        keys[count] = key_of(x, y, z);
    }
    return count;
}

static bool list_blocks(Weaving *weaving) {
    size_t count = list_reached_blocks(&weaving->makings->bins, NULL);
    uint64_t *keys = weaving->keys = calloc(count + 1, sizeof *keys);
    if (!keys || !keys_sort(keys, NULL, list_reached_blocks(&weaving->makings->bins, keys)))
        return false;
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || keys[i] != keys[i - 1])
            keys[distinct++] = keys[i];
    weaving->blocks = calloc(distinct + 1, sizeof *weaving->blocks);
    weaving->block_count = weaving->blocks ? distinct : 0;
    return weaving->blocks != NULL;
}

typedef struct Scratch {
    BlockField field;
    Crossed cells[BLOCK * BLOCK * BLOCK];
} Scratch;

static void find_crossed(const Cubes *cubes, Scratch *scratch, Block *block) {
    for (int row = 0; row < BLOCK * BLOCK; row++) {
        const uint32_t *low = &scratch->field.wet[row / BLOCK][row % BLOCK];
        const uint32_t *high = &scratch->field.wet[row / BLOCK + 1][row % BLOCK];
        for (int x = 0; (low[0] | low[1] | high[0] | high[1]) >> x && x < BLOCK; x++) {
            unsigned pattern = (low[0] >> x & 3) | (low[1] >> x & 3) << 2 |
                               (high[0] >> x & 3) << 4 | (high[1] >> x & 3) << 6;
            const Cube *cube = &cubes->of[pattern];
            if (cube->patch_count == 0)
                continue;
            scratch->cells[block->cell_count++] = (Crossed){
                .place = row * BLOCK + x, .pattern = pattern, .vertex = block->vertex_count};
            block->vertex_count += cube->patch_count;
            for (int axis = 0; axis < 3; axis++)
                block->quad_count += cube->patch_of[4 * axis] != NO_PATCH;
        }
    }
}

static bool sample_block(const Weaving *weaving, Scratch *scratch, size_t index) {
    Block *block = &weaving->blocks[index];
    field_sample(&scratch->field, weaving->makings, weaving->keys[index]);
    find_crossed(&weaving->cubes, scratch, block);
    if (block->cell_count == 0)
        return true;
    block->cells = malloc(block->cell_count * sizeof *block->cells);
    block->vertices = malloc(block->vertex_count * sizeof *block->vertices);
    if (!block->cells || !block->vertices)
        return false;
    for (size_t i = 0; i < block->cell_count; i++) {
        Crossed cell = scratch->cells[i];
        int at[3] = {cell.place % BLOCK, cell.place / BLOCK % BLOCK, cell.place / (BLOCK * BLOCK)};
        cell.wall_edges = vertices_of_cell(weaving->makings, &scratch->field, at,
                                           &weaving->cubes.of[cell.pattern], cell.pattern,
                                           block->vertices + cell.vertex);
        block->cells[i] = cell;
    }
    return true;
}

static bool sample_blocks(const Weaving *weaving) {
    bool sampled = true;
#pragma omp parallel num_threads(weaving->makings->threads) reduction(&& : sampled)
    {
        Scratch *scratch = malloc(sizeof *scratch);
#pragma omp for schedule(dynamic)
        for (size_t index = 0; index < weaving->block_count; index++)
            sampled = sampled && scratch && sample_block(weaving, scratch, index);
        free(scratch);
    }
    return sampled;
}

/* ---- Joining -------------------------------------------------------------------------------- */

typedef struct Found {
    const Block *block;
    Crossed *cell; /* NULL if the surface does not cross it */
} Found;

static Found cell_beside(const Weaving *weaving, size_t index, const Crossed *from,
                         const int step[3]) {
    int block[3], place = 0;
    for (int axis = 0, stride = 1; axis < 3; axis++, stride *= BLOCK) {
        int at = BLOCK * key_part(weaving->keys[index], axis) + from->place / stride % BLOCK;
        block[axis] = (at + step[axis]) / BLOCK;
        place += (at + step[axis]) % BLOCK * stride;
    }
    uint64_t key = key_of(block[0], block[1], block[2]);
    if (key != weaving->keys[index])
        index = keys_search(weaving->keys, weaving->block_count, key);
    Found found = {&weaving->blocks[index]};
    bool exists = index < weaving->block_count && weaving->keys[index] == key;
    for (size_t low = 0, high = exists ? found.block->cell_count : 0; low < high && !found.cell;) {
        size_t middle = (low + high) / 2;
        if (found.block->cells[middle].place == place)
            found.cell = &found.block->cells[middle];
        else if (found.block->cells[middle].place < place)
            low = middle + 1;
        else
            high = middle;
    }
    return found;
}

/* Gives a twin to each cell that is pinched against another, numbered from `first`. */
static size_t number_twins(const Weaving *weaving, size_t first) {
    for (size_t index = 0; index < weaving->block_count; index++)
        for (size_t i = 0; i < weaving->blocks[index].cell_count; i++) {
            Crossed *cell = &weaving->blocks[index].cells[i];
            int face = weaving->cubes.of[cell->pattern].pinched_face, step[3] = {0};
            if (face == NO_FACE)
                continue;
            step[face / 2] = face % 2 ? 1 : -1;
            const Crossed *other = cell_beside(weaving, index, cell, step).cell;
            if (other && weaving->cubes.of[other->pattern].pinched_face != NO_FACE)
                cell->twin = (uint32_t)first++;
        }
    return first;
}

static const Cube *split_cube(const Weaving *weaving, const Crossed *cell) {
    return &weaving->cubes.of[255 - cell->pattern];
}

/* Each half moves a little towards its own edges. */
static void split_vertex(const Weaving *weaving, const Block *block, const Crossed *cell) {
    Vertex *halves[] = {&weaving->net->vertices[block->first_vertex + cell->vertex],
                        &weaving->net->vertices[cell->twin]};
    *halves[1] = *halves[0];
    for (int edge = 0; edge < EDGES; edge++) {
        int half = split_cube(weaving, cell)->patch_of[edge];
        for (int axis = 0; half != NO_PATCH && axis < 3; axis++)
            if (axis != edge / 4)
                halves[half]->at.at[axis] += edge_start(edge) >> axis & 1 ? 0.05 : -0.05;
    }
}

/* Of the cell's edge from its first corner along an axis. */
static bool join_quad(const Weaving *weaving, size_t index, const Crossed *cell, int axis,
                      Quad *quad) {
    static const int turn[] = {0, 1, 3, 2}; /* the edge's number in each cell around it */
    for (int k = 0; k < 4; k++) {
        int step[3] = {0}, edge = 4 * axis + turn[k];
        step[(axis + 1) % 3] = -(turn[k] & 1);
        step[(axis + 2) % 3] = -(turn[k] >> 1);
        Found found = cell_beside(weaving, index, cell, step);
        int patch = found.cell ? weaving->cubes.of[found.cell->pattern].patch_of[edge] : NO_PATCH;
        if (patch == NO_PATCH)
            return false;
        bool is_twin = found.cell->twin && split_cube(weaving, found.cell)->patch_of[edge] == 1;
        quad->corners[cell->pattern & 1 ? k : 3 - k] =
            is_twin ? found.cell->twin
                    : (uint32_t)(found.block->first_vertex + found.cell->vertex + patch);
    }
    quad->is_on_wall = cell->wall_edges >> 4 * axis & 1;
    return true;
}

static bool join_block(const Weaving *weaving, size_t index) {
    Block *block = &weaving->blocks[index];
    Quad *quad = weaving->net->quads + block->first_quad;
    if (block->cell_count == 0)
        return true;
    memcpy(weaving->net->vertices + block->first_vertex, block->vertices,
           block->vertex_count * sizeof(Vertex));
    free(block->vertices);
    block->vertices = NULL;
    for (const Crossed *cell = block->cells; cell < block->cells + block->cell_count; cell++) {
        if (cell->twin)
            split_vertex(weaving, block, cell);
        for (int axis = 0; axis < 3; axis++)
            if (weaving->cubes.of[cell->pattern].patch_of[4 * axis] != NO_PATCH &&
                !join_quad(weaving, index, cell, axis, quad++))
                return false;
    }
    return true;
}

static spume_status weave(Weaving *weaving, spume_error *error) {
    Net *net = weaving->net;
    cubes_tabulate(&weaving->cubes);
    if (!list_blocks(weaving) || !sample_blocks(weaving))
        return OUT_OF_MEMORY(error);
    for (Block *block = weaving->blocks; block < weaving->blocks + weaving->block_count; block++) {
        block->first_vertex = net->vertex_count;
        block->first_quad = net->quad_count;
        net->vertex_count += block->vertex_count;
        net->quad_count += block->quad_count;
    }
    if (net->quad_count > INT32_MAX / 4)
        return FAIL(error, SPUME_ERROR_LIMIT, "the surface would have over %d triangles",
                    INT32_MAX / 2);
    net->vertex_count = number_twins(weaving, net->vertex_count);
    net->vertices = malloc((net->vertex_count + 1) * sizeof *net->vertices);
    net->quads = malloc((net->quad_count + 1) * sizeof *net->quads);
    if (!net->vertices || !net->quads)
        return OUT_OF_MEMORY(error);
    bool is_closed = true;
#pragma omp parallel for schedule(dynamic) num_threads(weaving->makings->threads)                  \
    reduction(&& : is_closed)
    for (size_t index = 0; index < weaving->block_count; index++)
        is_closed = join_block(weaving, index) && is_closed;
    return is_closed ? SPUME_OK
                     : FAIL(error, SPUME_ERROR_UNSTABLE,
                            "the surface does not close, which is a fault in Spume");
}

spume_status net_create(Net *net, const Makings *makings, spume_error *error) {
    *net = (Net){0};
    Weaving weaving = {.makings = makings, .net = net};
    spume_status status = weave(&weaving, error);
    for (size_t index = 0; index < weaving.block_count; index++) {
        free(weaving.blocks[index].cells);
        free(weaving.blocks[index].vertices);
    }
    free(weaving.blocks);
    free(weaving.keys);
    return status;
}

void net_free(Net *net) {
    free(net->vertices);
    free(net->quads);
}

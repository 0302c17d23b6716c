/* Lines grow or shrink by a site at a time, all alike, at the surface if there is one and else at
 * an open side. Those that change once more than the rest are spread evenly. */
#include "seed/trim.h"

#include "seed/volume.h"

#include <stdlib.h>

/* Within this share of its volume, a pool is left with its whole layers, which are calmer. */
#define CLOSE_ENOUGH 0.005
/* A closed space is left this much short, since liquid cannot be squeezed in. */
#define ROOM_TO_SPARE 0.008
/* The share of lines that must end in air for a side to count as open. */
#define OPEN_SIDE 0.25
/* In spacings: the nearest that a wall lets a particle come. */
#define CROWDED_CLEARANCE 0.25

/* Up, the four sides, and down. */
enum { WAYS = 6 };

/* Places along a line count from its start, in the trim's way. */
struct Line {
    int64_t last;  /* the place of its last site that the layout keeps; -1 if there is none */
    int64_t shift; /* sites added after that, or taken away if negative */
    bool is_open;  /* there is air after it */
    bool is_crowded;
    Vec crowded; /* from the last site to one more particle, which is not on the lattice */
};

typedef struct Candidate {
    Line *line;
    double rank; /* the lowest goes first */
    size_t number;
    Vec crowded;
} Candidate;

typedef struct Trimmer {
    const Layout *layout;
    Trim *trims;
    size_t members[MAX_FLUIDS], member_count; /* the pool's shapes */
    size_t used_lines, open_lines;
    Candidate *candidates;
} Trimmer;

/* A line, with where it is. */
typedef struct LineAt {
    const Layout *layout;
    size_t fluid;
    const Lattice *lattice;
    Trim *trim;
    Line *line;
    Vec index;
} LineAt;

typedef enum Change { CHANGE_GROW, CHANGE_SHRINK, CHANGE_CROWD } Change;

static size_t line_count(const Trim *trim, const Lattice *lattice) {
    return (size_t)(lattice_site_count(lattice) / lattice->count.at[trim->axis]);
}

static Line *line_through(const Trim *trim, const Lattice *lattice, Vec index) {
    int u = (trim->axis + 1) % 3, v = (trim->axis + 2) % 3;
    return &trim->lines[(size_t)(index.at[u] + lattice->count.at[u] * index.at[v])];
}

/* From an index along the trim's axis to a place, or back. */
static double along_way(const Trim *trim, const Lattice *lattice, double at) {
    return trim->sign > 0 ? at : lattice->count.at[trim->axis] - 1 - at;
}

/* In the scene's frame. */
static Vec step_along(const Lattice *lattice, int axis, double steps) {
    Vec step = {0};
    step.at[axis] = steps * lattice->step.at[axis];
    return quat_rotate(lattice_frame(lattice).rotation, step);
}

static LineAt line_at(const Trimmer *trimmer, size_t fluid, size_t number) {
    LineAt at = {.layout = trimmer->layout,
                 .fluid = fluid,
                 .lattice = &trimmer->layout->lattices[fluid],
                 .trim = &trimmer->trims[fluid],
                 .line = &trimmer->trims[fluid].lines[number]};
    int u = (at.trim->axis + 1) % 3, v = (at.trim->axis + 2) % 3;
    size_t width = (size_t)at.lattice->count.at[u], row = number / width;
    at.index.at[u] = (double)(number % width);
    at.index.at[v] = (double)row;
    return at;
}

static Vec site_at(const LineAt *at, int64_t place) {
    Vec index = at->index;
    index.at[at->trim->axis] = along_way(at->trim, at->lattice, (double)place);
    return lattice_site(at->lattice, index);
}

static bool is_kept(const LineAt *at, int64_t place) {
    return place >= 0 && layout_keeps(at->layout, at->fluid, site_at(at, place));
}

static bool is_other_liquid(const LineAt *at, Vec site) {
    const Scene *scene = at->layout->walls.scene;
    Vec found;
    for (size_t i = 0; i < scene->fluid_count; i++)
        if (i != at->fluid && lattice_overlaps(&at->layout->lattices[i], scene->dimensions, site,
                                               at->lattice->step, &found))
            return true;
    return false;
}

/* Whether a particle would have its whole cell there. */
static bool is_air(const LineAt *at, int64_t place) {
    const Walls *walls = &at->layout->walls;
    double least = LEAST_CLEARANCE * walls->scene->spacing;
    Vec site = site_at(at, place);
    Vec far_side = vec_add(site, step_along(at->lattice, at->trim->axis, 0.499 * at->trim->sign));
    return walls_clearance(walls, site, least, NULL) >= least &&
           walls_clearance(walls, far_side, least, NULL) > 0 && !is_other_liquid(at, site);
}

static void choose_way(Trim *trim, const Lattice *lattice, int way) {
    int up = lattice->gravity > 0 ? -1 : 1;
    bool is_upright = way == 0 || way == WAYS - 1;
    trim->axis = is_upright ? lattice->up : (lattice->up + (way + 1) / 2) % 3;
    trim->sign = is_upright ? (way == 0 ? up : -up) : way % 2 ? 1 : -1;
}

/* Lays the pool's lines along a way, and finds their ends. False if memory runs out. */
static bool lay_lines(Trimmer *trimmer, int way) {
    trimmer->used_lines = trimmer->open_lines = 0;
    for (size_t k = 0; k < trimmer->member_count; k++) {
        size_t fluid = trimmer->members[k];
        const Lattice *lattice = &trimmer->layout->lattices[fluid];
        Trim *trim = &trimmer->trims[fluid];
        choose_way(trim, lattice, way);
        free(trim->lines);
        trim->lines = calloc(line_count(trim, lattice), sizeof(Line));
        if (!trim->lines)
            return false;
        bool exists = axis_used(trimmer->layout->walls.scene->dimensions, trim->axis);
        for (size_t number = 0; number < line_count(trim, lattice); number++) {
            LineAt at = line_at(trimmer, fluid, number);
            int64_t last = exists ? (int64_t)lattice->count.at[trim->axis] - 1 : -1;
            while (last >= 0 && !is_kept(&at, last))
                last--;
            *at.line = (Line){.last = last, .is_open = last >= 0 && is_air(&at, last + 1)};
            trimmer->used_lines += last >= 0;
            trimmer->open_lines += at.line->is_open;
        }
    }
    return true;
}

/* Along the first way that is open, or else the most open. Sets `way` to it. */
static bool lay_best_lines(Trimmer *trimmer, int *way) {
    double most = 0;
    *way = 0;
    for (int tried = 0; tried < WAYS; tried++) {
        if (!lay_lines(trimmer, tried))
            return false;
        double open = (double)trimmer->open_lines / fmax((double)trimmer->used_lines, 1);
        if (open > most) {
            most = open;
            *way = tried;
        }
        if (open >= OPEN_SIDE)
            return true;
    }
    return lay_lines(trimmer, *way);
}

/* Where one more particle fits between a line's end and the wall: straight on if there is room for
 * most of a step, and else in the hollow between this line and the next. */
static bool find_crowded_place(const LineAt *at, Vec *offset) {
    const Walls *walls = &at->layout->walls;
    double least = CROWDED_CLEARANCE * walls->scene->spacing;
    int axis = at->trim->axis;
    Vec end = site_at(at, at->line->last + at->line->shift);
    Vec hollow = vec_add(step_along(at->lattice, (axis + 1) % 3, 0.5),
                         step_along(at->lattice, (axis + 2) % 3, 0.5));
    for (int twentieths = 20; twentieths >= 4; twentieths--) {
        *offset = step_along(at->lattice, axis, at->trim->sign * twentieths / 20.0);
        if (twentieths < 12)
            *offset = vec_add(*offset, hollow);
        if (walls_clearance(walls, vec_add(end, *offset), least, NULL) >= least)
            return true;
    }
    return false;
}

static bool can_change(const Trimmer *trimmer, const LineAt *at, Change change, Vec *crowded) {
    const Line *line = at->line;
    int64_t end = line->last + line->shift;
    if (line->last < 0)
        return false;
    if (change == CHANGE_GROW)
        return line->is_open && is_air(at, end + 1);
    if (!line->is_open && is_other_liquid(at, site_at(at, line->last + 1)))
        return false;
    if (change == CHANGE_SHRINK)
        return (line->is_open || trimmer->open_lines == 0) && is_kept(at, end);
    return !line->is_crowded && !is_other_liquid(at, site_at(at, end + 1)) &&
           find_crowded_place(at, crowded);
}

/* A curved shape stays as true as it can: lines grow where it reaches furthest past them. */
static double rank_of(const LineAt *at, Change change) {
    const Scene *scene = at->layout->walls.scene;
    const Shape *shape = at->lattice->shape;
    double turn = lattice_turn(at->index, at->trim->axis);
    if (at->lattice->filled || change == CHANGE_CROWD)
        return turn;
    Vec next = pose_undo(shape->pose, site_at(at, at->line->last + 1));
    double beyond = shape_distance(shape, scene->dimensions, next) / scene->spacing;
    return turn + 20 * (change == CHANGE_GROW ? beyond : -beyond);
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static size_t list_candidates(Trimmer *trimmer, Change change) {
    size_t count = 0;
    for (size_t k = 0; k < trimmer->member_count; k++) {
        size_t fluid = trimmer->members[k];
        size_t lines = line_count(&trimmer->trims[fluid], &trimmer->layout->lattices[fluid]);
        for (size_t number = 0; number < lines; number++) {
            LineAt at = line_at(trimmer, fluid, number);
            Vec crowded = {0};
            if (!can_change(trimmer, &at, change, &crowded))
                continue;
            trimmer->candidates[count] = (Candidate){at.line, rank_of(&at, change), count, crowded};
            count++;
        }
    }
    qsort(trimmer->candidates, count, sizeof(Candidate), compare_candidates);
    return count;
}

/* Adds or takes away up to `wanted` particles, and returns how many. */
static size_t change_lines(Trimmer *trimmer, Change change, size_t wanted) {
    size_t done = 0;
    for (size_t count; done < wanted && (count = list_candidates(trimmer, change)) > 0;) {
        for (size_t i = 0; i < count && done < wanted; i++, done++) {
            Line *line = trimmer->candidates[i].line;
            line->shift += (change == CHANGE_GROW) - (change == CHANGE_SHRINK);
            line->is_crowded = change == CHANGE_CROWD;
            line->crowded = trimmer->candidates[i].crowded;
        }
    }
    return done;
}

static bool make_up(Trimmer *trimmer, double lack, double volume) {
    int way;
    if (!lay_best_lines(trimmer, &way))
        return false;
    trimmer->candidates = malloc((trimmer->used_lines + 1) * sizeof(Candidate));
    if (!trimmer->candidates)
        return false;
    size_t wanted = (size_t)fabs(lack);
    size_t done = change_lines(trimmer, lack > 0 ? CHANGE_GROW : CHANGE_SHRINK, wanted);
    double crowded = (double)(wanted - done) - floor(ROOM_TO_SPARE * volume);
    bool is_crowded =
        lack > 0 && crowded > 0 && change_lines(trimmer, CHANGE_CROWD, (size_t)crowded) > 0;
    free(trimmer->candidates);
    size_t surface = trimmer->open_lines > 0 ? trimmer->open_lines : trimmer->used_lines;
    double layers = way == 0 && done > 0 ? copysign((double)done / (double)surface, lack) : 0;
    for (size_t k = 0; k < trimmer->member_count; k++) {
        Trim *trim = &trimmer->trims[trimmer->members[k]];
        const Lattice *first = &trimmer->layout->lattices[trimmer->members[0]];
        trim->rise = layers * first->step.at[first->up];
        trim->is_rough = layers != round(layers);
        trim->is_crowded = is_crowded;
    }
    return true;
}

static bool trim_pool(Trimmer *trimmer, size_t pool) {
    const Layout *layout = trimmer->layout;
    double kept = 0;
    trimmer->member_count = 0;
    for (size_t i = pool; i < layout->walls.scene->fluid_count; i++) {
        if (layout->lattices[i].pool != pool)
            continue;
        trimmer->members[trimmer->member_count++] = i;
        kept += layout_count(layout, i);
    }
    double volume = pool_volume(layout, pool), lack = fmax(round(volume), 1) - kept;
    return volume == 0 || lack == 0 || fabs(volume - kept) <= CLOSE_ENOUGH * volume ||
           make_up(trimmer, lack, volume);
}

Trim *trims_plan(const Layout *layout) {
    size_t count = layout->walls.scene->fluid_count;
    Trimmer trimmer = {.layout = layout, .trims = calloc(count + 1, sizeof(Trim))};
    for (size_t i = 0; trimmer.trims && i < count; i++) {
        if (layout->lattices[i].pool == i && !trim_pool(&trimmer, i)) {
            trims_free(trimmer.trims, count);
            return NULL;
        }
    }
    return trimmer.trims;
}

void trims_free(Trim *trims, size_t count) {
    for (size_t i = 0; trims && i < count; i++)
        free(trims[i].lines);
    free(trims);
}

size_t trim_count(const Trim *trim, const Lattice *lattice, Vec index) {
    if (!trim->lines)
        return 1;
    const Line *line = line_through(trim, lattice, index);
    int64_t place = (int64_t)along_way(trim, lattice, index.at[trim->axis]);
    if (place > line->last + line->shift)
        return 0;
    return place == line->last ? 1 + (size_t)line->shift + line->is_crowded : 1;
}

Vec trim_offset(const Trim *trim, const Lattice *lattice, Vec index, size_t particle) {
    if (particle == 0)
        return vec(0, 0, 0);
    const Line *line = line_through(trim, lattice, index);
    Vec offset =
        step_along(lattice, trim->axis, trim->sign * fmin((double)particle, (double)line->shift));
    return (int64_t)particle > line->shift ? vec_add(offset, line->crowded) : offset;
}

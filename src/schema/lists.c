/* The scene's lists. */
#include "schema/items.h"

#include "base/sized.h"

#include <stdlib.h>

typedef struct List {
    const char *key;
    size_t limit;
    ItemReader *read;
} List;

/* In the order in which they are read: a fill and a probe may name a solid. */
enum { SOLIDS, FLUID, TAPS, INLETS, DRAINS, OUTLETS, ABSORBERS, PROBES };
static const List lists[] = {
    [SOLIDS] = {"solids", MAX_SOLIDS, read_solid},
    [FLUID] = {"fluid", MAX_FLUIDS, read_fluid},
    [TAPS] = {"emitters", MAX_TAPS, read_tap},
    [INLETS] = {"inlets", SIDES, read_inlet},
    [DRAINS] = {"drains", MAX_OWN_DRAINS, read_drain},
    [OUTLETS] = {"outlets", SIDES, read_outlet},
    [ABSORBERS] = {"absorbers", MAX_ABSORBERS, read_absorber},
    [PROBES] = {"probes", MAX_PROBES, read_probe},
};

static spume_status count_items(const Reader *reader, const List *list, size_t *count) {
    const Node *node = node_child(reader->description->root, list->key);
    if (!node || node->kind == NODE_NULL)
        return SPUME_OK;
    if (node->kind != NODE_LIST)
        return REFUSE(reader, node, "%s must be a list; start each item with '- '", list->key);
    if (node->count > list->limit)
        return REFUSE_AS(reader, SPUME_ERROR_LIMIT, node->children[list->limit],
                         "%s has %zu items, and the limit is %zu", list->key, node->count,
                         list->limit);
    *count = node->count;
    return SPUME_OK;
}

/* Zeroed room for them. */
static void *make_items(size_t wanted, size_t size, size_t *count) {
    void *items = calloc(wanted + 1, size);
    *count = items ? wanted : 0;
    return items;
}

spume_status read_lists(Reader *reader) {
    Scene *s = reader->scene;
    size_t counts[COUNT_OF(lists)] = {0};
    for (size_t k = 0; k < COUNT_OF(lists); k++)
        TRY(count_items(reader, &lists[k], &counts[k]));
    s->fluids = make_items(counts[FLUID], sizeof(Fluid), &s->fluid_count);
    s->solids = make_items(counts[SOLIDS], sizeof(Solid), &s->solid_count);
    s->emitters = make_items(counts[TAPS] + counts[INLETS], sizeof(Emitter), &s->emitter_count);
    s->inlet_count = counts[INLETS];
    s->drains = make_items(counts[DRAINS] + counts[OUTLETS], sizeof(Drain), &s->drain_count);
    s->outlets = make_items(counts[OUTLETS], sizeof(Outlet), &s->outlet_count);
    s->absorbers = make_items(counts[ABSORBERS], sizeof(Absorber), &s->absorber_count);
    s->probes = make_items(counts[PROBES], sizeof(Probe), &s->probe_count);
    if (!s->fluids || !s->solids || !s->emitters || !s->drains || !s->outlets || !s->absorbers ||
        !s->probes)
        return OUT_OF_MEMORY(reader->error);
    for (size_t k = 0; k < COUNT_OF(lists); k++)
        for (size_t i = 0; i < counts[k]; i++)
            TRY(lists[k].read(reader, reader_item(reader, lists[k].key, i), i));
    return SPUME_OK;
}

#include "geometry/bounds_tree.h"

#include <stdlib.h>

/* Nodes stretch to follow items that move, and are arranged anew once they have grown this much. */
#define MOST_STRETCH 1.25

bool bounds_tree_create(BoundsTree *tree, size_t count) {
    *tree = (BoundsTree){.count = count,
                         .items = calloc(count + 1, sizeof(Bounds)),
                         .nodes = calloc(2 * count + 1, sizeof(BoundsNode)),
                         .order = calloc(count + 1, sizeof(size_t))};
    return tree->items && tree->nodes && tree->order;
}

void bounds_tree_free(BoundsTree *tree) {
    free(tree->items);
    free(tree->nodes);
    free(tree->order);
    *tree = (BoundsTree){0};
}

static size_t node_count(size_t items) {
    return items > 0 ? 2 * items - 1 : 0;
}

static double middle_along(const BoundsTree *tree, size_t item, int axis) {
    return bounds_middle(tree->items[item]).at[axis];
}

/* Moves the lower half of the items along `axis` to the front: Hoare's selection. */
static void halve(const BoundsTree *tree, size_t *items, size_t count, int axis) {
    ptrdiff_t half = (ptrdiff_t)count / 2, first = 0, last = (ptrdiff_t)count - 1;
    while (first < last) {
        double pivot = middle_along(tree, items[half], axis);
        ptrdiff_t low = first, high = last;
        while (low <= high) {
            while (middle_along(tree, items[low], axis) < pivot)
                low++;
            while (middle_along(tree, items[high], axis) > pivot)
                high--;
            if (low <= high) {
                size_t moved = items[low];
                items[low++] = items[high];
                items[high--] = moved;
            }
        }
        if (high < half)
            first = low;
        if (low > half)
            last = high;
    }
}

static void arrange(BoundsTree *tree, size_t node, size_t *items, size_t count) {
    tree->nodes[node] = (BoundsNode){.next = node + node_count(count), .item = items[0]};
    if (count == 1)
        return;
    Bounds middles = bounds_empty();
    for (size_t i = 0; i < count; i++)
        middles = bounds_with(middles, bounds_middle(tree->items[items[i]]));
    halve(tree, items, count, largest_axis(bounds_size(middles)));
    arrange(tree, node + 1, items, count / 2);
    arrange(tree, tree->nodes[node + 1].next, items + count / 2, count - count / 2);
}

/* Fits each node around what is inside it, and returns the sum of their sides. */
static double fit(BoundsTree *tree) {
    double girth = 0;
    for (size_t i = node_count(tree->count); i-- > 0;) {
        BoundsNode *node = &tree->nodes[i];
        if (node->next == i + 1) {
            node->bounds = tree->items[node->item];
            continue;
        }
        Bounds second = tree->nodes[node[1].next].bounds;
        node->bounds = bounds_with(bounds_with(node[1].bounds, second.min), second.max);
        girth += vec_dot(bounds_size(node->bounds), vec(1, 1, 1));
    }
    return girth;
}

void bounds_tree_update(BoundsTree *tree) {
    bool is_arranged = tree->nodes[0].next > 0;
    if (tree->count == 0 || (is_arranged && fit(tree) <= MOST_STRETCH * tree->built_girth))
        return;
    for (size_t i = 0; i < tree->count; i++)
        tree->order[i] = i;
    arrange(tree, 0, tree->order, tree->count);
    tree->built_girth = fit(tree);
}

bool bounds_search_next(BoundsSearch *search) {
    while (search->node < node_count(search->tree->count)) {
        const BoundsNode *node = &search->tree->nodes[search->node];
        if (!bounds_near(node->bounds, search->around, search->reach)) {
            search->node = node->next;
        } else if (node->next == ++search->node) {
            search->item = node->item;
            return true;
        }
    }
    return false;
}

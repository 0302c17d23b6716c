/* Finds which of many boxes are near one, in a time that follows the number found. */
#ifndef SPUME_GEOMETRY_BOUNDS_TREE_H
#define SPUME_GEOMETRY_BOUNDS_TREE_H

#include "geometry/shape.h"

typedef struct BoundsNode {
    Bounds bounds;
    size_t next; /* the first node that is not inside this one; the following one for a leaf */
    size_t item; /* of a leaf */
} BoundsNode;

typedef struct BoundsTree {
    size_t count;
    Bounds *items;      /* the caller's to set, before an update */
    BoundsNode *nodes;  /* each before those inside it */
    size_t *order;      /* scratch space */
    double built_girth; /* the sum of the nodes' sides when they were last arranged */
} BoundsTree;

/* False if memory runs out. Either way, the tree is to be freed. */
bool bounds_tree_create(BoundsTree *tree, size_t count);
void bounds_tree_free(BoundsTree *tree);
/* Follows the items, and allocates nothing. */
void bounds_tree_update(BoundsTree *tree);

typedef struct BoundsSearch {
    const BoundsTree *tree;
    Bounds around;
    double reach;
    size_t node, item;
} BoundsSearch;

static inline BoundsSearch bounds_search(const BoundsTree *tree, Bounds around, double reach) {
    return (BoundsSearch){.tree = tree, .around = around, .reach = reach};
}

/* Sets `item` to the next that is bounds_near(). Their order depends on earlier updates. */
bool bounds_search_next(BoundsSearch *search);

#endif

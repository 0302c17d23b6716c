/* The shapes of fluid, solids and drains: read as written, and then fitted to the spacing. */
#ifndef SPUME_SCHEMA_PART_H
#define SPUME_SCHEMA_PART_H

#include "schema/reader.h"

typedef enum Role { ROLE_FLUID, ROLE_SOLID, ROLE_DRAIN } Role;

typedef struct MeshSource MeshSource;

struct Part {
    Role role;
    const Node *node; /* the item of its list */
    Shape *shape;
    Vec half;   /* before any thickening */
    bool moves; /* it is free or has a motion */
    MeshSource *mesh;
    const Node *fill;
};

/* The keys of a shape, to splice into an item's table. They fill a ShapeDraft. */
extern const Key shape_keys[];
extern const Key box_keys[]; /* fill a Bounds */

typedef struct ShapeDraft {
    Bounds box;
    Vec from, to, position, rotation; /* a sphere's centre is `from` */
    double radius, scale;
    int up;    /* 1, 2 or 3 for x, y or z; 0 where it is not given */
    int holes; /* a Holes, or 0 */
    const Node *file, *outline, *span, *fill;
} ShapeDraft;

spume_status part_make_box(Reader *reader, const Node *node, Bounds box, Shape *shape);
/* Makes `shape` from the item `node`, and adds it to the reader's parts. */
spume_status part_add(Reader *reader, const Node *node, Role role, const ShapeDraft *draft,
                      Shape *shape);
/* Thickens, bakes and triangulates every part for the scene's spacing. It may be repeated. */
spume_status parts_fit(Reader *reader);
void parts_free(Reader *reader);

#endif

/* The header of a PLY file: which elements its body holds, and the properties of each. */
#ifndef SPUME_IMPORT_PLY_HEADER_H
#define SPUME_IMPORT_PLY_HEADER_H

#include "import/binary.h"
#include "import/reading.h"

enum { PLY_MAX_ELEMENTS = 64, PLY_MAX_PROPERTIES = 1024 };

/* The first three are the axes. */
typedef enum PlyUse { PLY_X, PLY_Y, PLY_Z, PLY_FACE, PLY_STRIPS, PLY_UNUSED } PlyUse;

typedef struct PlyProperty {
    PlyUse use;
    NumberType type, count_type; /* the latter has a size only in a list */
} PlyProperty;

typedef struct PlyElement {
    Word name;
    uint64_t count;
    size_t first, end; /* of its properties */
} PlyElement;

typedef struct PlyHeader {
    bool has_format, binary, big_endian;
    PlyElement elements[PLY_MAX_ELEMENTS];
    PlyProperty properties[PLY_MAX_PROPERTIES];
    size_t element_count, property_count;
} PlyHeader;

/* Reads from the word "ply", and leaves the reading's words at the body's first byte. */
spume_status ply_read_header(Reading *reading, PlyHeader *header);

#endif

/* Fills structs from the document's mappings, as tables of keys direct. */
#ifndef SPUME_SCHEMA_READER_H
#define SPUME_SCHEMA_READER_H

#include "document/description.h"
#include "scene/scene.h"

#include <stddef.h>

typedef struct Part Part;

enum {
    MAX_PARTS = MAX_FLUIDS + MAX_SOLIDS + MAX_DRAINS,
    MAX_FILES = MAX_PARTS + MAX_SOLIDS + 2 * MAX_EMITTERS + 1 + 2
};

typedef struct Reader {
    const spume_scene *description;
    const Scene *previous;
    const Listener *listener;
    spume_error *error;
    Scene *scene;
    Part *parts; /* MAX_PARTS of them */
    size_t part_count;
    const Node *file_names[MAX_FILES]; /* of the scene's files */
} Reader;

typedef struct Key Key;

/* Reads the value of `key` from `node` into `value`. */
typedef spume_status ValueReader(Reader *reader, const Key *key, const Node *node, void *value);

/* No value of any key may be larger, which keeps products of them within single precision. */
#define LARGEST_VALUE 1e9

/* A table ends with an empty entry. */
struct Key {
    const char *name; /* NULL splices the table `keys` in */
    ValueReader *read;
    size_t offset;
    bool required;
    bool positive;              /* of a number: 0 is refused */
    double min, max;            /* of a number; a `max` of 0 stands for LARGEST_VALUE */
    const char *const *choices; /* ends with NULL */
    const Key *keys;
};

ValueReader read_number;     /* double */
ValueReader read_integer;    /* int */
ValueReader read_flag;       /* bool */
ValueReader read_choice;     /* int or enum: 1 for the first of `choices` */
ValueReader read_vector;     /* Vec */
ValueReader read_angles;     /* Vec, in radians about x, y and z */
ValueReader read_color;      /* Vec */
ValueReader read_dye;        /* float: see base/dye.h */
ValueReader read_solid_name; /* int: an index or SPUME_TANK, once the solids are read */
ValueReader read_text;       /* const Node *, a scalar */
ValueReader read_later;      /* const Node *, for the caller to read */
ValueReader read_section;    /* a struct that `keys` describes */

static inline const Node *reader_item(const Reader *reader, const char *list, size_t index) {
    return node_child(reader->description->root, list)->children[index];
}

/* The choices of `frame` and of `walls`. */
extern const char *const mount_names[], *const slip_names[];
Mount mount_or_default(const Reader *reader, Mount mount);
/* A solid's or a probe's, to free(). `name` may be NULL, which gives "solid0" and the like. */
spume_status take_name(const Reader *reader, const Node *name, const char *kind, size_t index,
                       char **copy);

spume_status read_mapping(Reader *reader, const Node *node, const Key *keys, void *target);
/* A list of exactly `count` numbers. `form` shows them in messages: "[x, z]". */
spume_status read_numbers(Reader *reader, const Node *node, size_t count, const char *form,
                          double *numbers);
/* The one key of `names`, which ends with NULL, that a mapping has. */
spume_status read_one_of(Reader *reader, const Node *node, const char *const *names, int *which);

/* The file that a node names. One that the previous scene has read is not read again, unless the
 * node has just been set: `data` stays NULL until named_file_load(). */
typedef struct NamedFile {
    SceneFile *entry; /* in the scene's list */
    char *path, *data;
    size_t size;
    uint32_t crc;
} NamedFile;
spume_status read_named_file(Reader *reader, const Node *node, uint64_t limit, NamedFile *file);
spume_status named_file_load(const Reader *reader, const Node *node, uint64_t limit,
                             NamedFile *file);
/* After a failure too. */
void named_file_free(NamedFile *file);

PRINTF_LIKE(4, 5)
void reader_set_error(const Reader *reader, spume_status status, const Node *node,
                      const char *format, ...);
/* Expressions whose value is the status. */
#define REFUSE_AS(reader, status, ...) (reader_set_error(reader, status, __VA_ARGS__), status)
#define REFUSE(reader, ...) REFUSE_AS(reader, SPUME_ERROR_INPUT, __VA_ARGS__)

PRINTF_LIKE(4, 5)
void reader_tell(const Reader *reader, spume_note kind, const Node *node, const char *format, ...);

#endif

/* Checkpoints store this checksum, so it must never change for a scene that is valid today. It is
 * taken from the document and not from Scene, which lets later versions add keys. */
#include "schema/stages.h"

#include "base/sized.h"

#include <zlib.h>

static uint32_t add_text(uint32_t crc, const char *text) {
    return (uint32_t)crc32_z(crc, (const Bytef *)text, strlen(text) + 1);
}

/* A tag, then the bits from the lowest byte up. */
static uint32_t add_bits(uint32_t crc, char tag, uint64_t bits) {
    Bytef bytes[9] = {(Bytef)tag};
    for (int i = 0; i < 8; i++)
        bytes[1 + i] = (Bytef)(bits >> 8 * i);
    return (uint32_t)crc32_z(crc, bytes, sizeof bytes);
}

/* Whether it bears on the liquid's motion. An empty section counts as an absent one. The scheme is
 * left out, since a checkpoint names the one that it was written under. */
static bool matters(const Node *node) {
    static const char *const top_level[] = {"version", "duration", "output",
                                            "camera",  "spacing",  "particles"};
    static const char *const anywhere[] = {"color", "opacity", "visible", "foam", "scheme"};
    for (size_t i = 0; node->key && i < COUNT_OF(anywhere); i++)
        if (strcmp(node->key, anywhere[i]) == 0)
            return false;
    for (size_t i = 0; node->key && !node->parent->parent && i < COUNT_OF(top_level); i++)
        if (strcmp(node->key, top_level[i]) == 0)
            return false;
    for (size_t i = 0; i < node->count; i++)
        if (matters(node->children[i]))
            return true;
    return node->kind == NODE_SCALAR;
}

static uint32_t add_scalar(const Reader *reader, uint32_t crc, const Node *node) {
    for (size_t i = 0; i < reader->scene->file_count; i++)
        if (reader->file_names[i] == node)
            return add_bits(crc, 'f', reader->scene->files[i].crc);
    bool flag = false;
    double number = 0;
    if (node_flag(node, &flag))
        return add_bits(crc, 'b', flag);
    if (!node_number(node, &number) || !isfinite(number))
        return add_text(add_bits(crc, 't', 0), node->text);
    uint64_t bits = 0;
    if (number != 0)
        memcpy(&bits, &number, sizeof bits);
    return add_bits(crc, 'n', bits);
}

/* The child with the least key after `last`, which may be NULL. */
static const Node *next_by_key(const Node *map, const Node *last) {
    const Node *next = NULL;
    for (size_t i = 0; i < map->count; i++) {
        const Node *child = map->children[i];
        if ((!last || strcmp(child->key, last->key) > 0) &&
            (!next || strcmp(child->key, next->key) < 0))
            next = child;
    }
    return next;
}

static uint32_t add_node(const Reader *reader, uint32_t crc, const Node *node) {
    if (node->kind == NODE_SCALAR)
        return add_scalar(reader, crc, node);
    crc = add_bits(crc, '(', 0);
    const Node *child = NULL;
    for (size_t i = 0; i < node->count; i++) {
        child = node->kind == NODE_MAP ? next_by_key(node, child) : node->children[i];
        if (matters(child))
            crc = add_node(reader, child->key ? add_text(crc, child->key) : crc, child);
    }
    return add_bits(crc, ')', 0);
}

uint32_t fingerprint_scene(const Reader *reader) {
    return add_node(reader, 0, reader->description->root);
}

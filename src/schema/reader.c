/* Mappings, files and messages. */
#include "schema/reader.h"

#include "base/file.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

void reader_set_error(const Reader *reader, spume_status status, const Node *node,
                      const char *format, ...) {
    va_list values;
    va_start(values, format);
    Remark remark = description_remark(reader->description, node, node->mark, format, values);
    va_end(values);
    error_set(reader->error, status, "%s", remark.text);
}

void reader_tell(const Reader *reader, spume_note kind, const Node *node, const char *format, ...) {
    if (!reader->listener)
        return;
    va_list values;
    va_start(values, format);
    Remark remark = description_remark(reader->description, node, node->mark, format, values);
    va_end(values);
    tell(reader->listener, kind, "%s", remark.text);
}

static bool ends_table(const Key *key) {
    return !key->name && !key->keys;
}

/* Offers the table's names to `suggestion`, and says whether the typed one is among them. */
static bool offer_keys(const Key *keys, Suggestion *suggestion) {
    bool found = false;
    for (const Key *key = keys; !ends_table(key); key++) {
        if (key->name)
            suggestion_offer(suggestion, key->name);
        found |= key->name ? strcmp(key->name, suggestion->typed) == 0
                           : offer_keys(key->keys, suggestion);
    }
    return found;
}

/* The section of `keys` that has a key called `name`, or NULL. */
static const char *section_with(const Key *keys, const char *name) {
    for (const Key *key = keys; !ends_table(key); key++) {
        const char *section = key->name ? NULL : section_with(key->keys, name);
        if (key->name && key->keys && offer_keys(key->keys, &(Suggestion){.typed = name}))
            section = key->name;
        if (section)
            return section;
    }
    return NULL;
}

static spume_status check_known(const Reader *reader, const Node *child, const Key *keys) {
    Suggestion suggestion = {.typed = child->key};
    if (offer_keys(keys, &suggestion))
        return SPUME_OK;
    Advice advice = suggestion_advice(&suggestion, "the keys here are");
    const char *section = section_with(keys, child->key);
    if (section)
        text_format(advice.text, sizeof advice.text, "; it belongs under '%s'", section);
    else if (strchr(child->key, ':'))
        advice = (Advice){"; put a space after the colon"};
    Node at_key = *child;
    at_key.mark = child->key_mark;
    bool top = !child->parent->parent;
    return REFUSE(reader, &at_key, "unknown key '%.60s'%s%s%s", child->key, top ? "" : " in ",
                  top ? "" : node_path(child->parent).text, advice.text);
}

static spume_status read_keys(Reader *reader, const Node *node, const Key *keys, char *target) {
    for (const Key *key = keys; !ends_table(key); key++) {
        const Node *child = key->name ? node_child(node, key->name) : NULL;
        if (!key->name)
            TRY(read_keys(reader, node, key->keys, target + key->offset));
        else if (child)
            TRY(key->read(reader, key, child, target + key->offset));
        else if (key->required)
            return REFUSE(reader, node, "%s needs the key '%s'", node_path(node).text, key->name);
    }
    return SPUME_OK;
}

/* Values are read in the table's order, so a key may depend on those above it. */
spume_status read_mapping(Reader *reader, const Node *node, const Key *keys, void *target) {
    if (node->kind != NODE_MAP && node->kind != NODE_NULL) {
        Suggestion names = {.typed = ""};
        offer_keys(keys, &names);
        return REFUSE(reader, node, "%s must be a mapping, with keys from: %s",
                      node_path(node).text, names.offered);
    }
    for (size_t i = 0; i < node->count; i++)
        TRY(check_known(reader, node->children[i], keys));
    return read_keys(reader, node, keys, target);
}

spume_status read_section(Reader *reader, const Key *key, const Node *node, void *value) {
    return read_mapping(reader, node, key->keys, value);
}

spume_status read_one_of(Reader *reader, const Node *node, const char *const *names, int *which) {
    Suggestion all = {.typed = ""};
    *which = -1;
    for (int i = 0; names[i]; i++) {
        suggestion_offer(&all, names[i]);
        const Node *child = node_child(node, names[i]);
        if (child && *which >= 0)
            return REFUSE(reader, child, "%s has both '%s' and '%s'; it takes only one of them",
                          node_path(node).text, names[*which], names[i]);
        if (child)
            *which = i;
    }
    if (*which < 0)
        return REFUSE(reader, node, "%s needs one of the keys: %s", node_path(node).text,
                      all.offered);
    return SPUME_OK;
}

static spume_status read_bytes(const Reader *reader, const Node *node, uint64_t limit,
                               NamedFile *file) {
    spume_error cause;
    if (file_read(file->path, limit, &file->data, &file->size, &cause) != SPUME_OK)
        return REFUSE_AS(reader, cause.status, node, "%s", cause.message);
    file->crc = (uint32_t)crc32_z(0, (const Bytef *)file->data, file->size);
    return SPUME_OK;
}

static const SceneFile *read_before(const Reader *reader, const Node *node, const char *path) {
    const Scene *previous = reader->previous;
    if (!previous || description_has_just_set(reader->description, node))
        return NULL;
    for (size_t i = 0; i < previous->file_count; i++)
        if (strcmp(previous->files[i].path, path) == 0)
            return &previous->files[i];
    return NULL;
}

static spume_status take_written_table(const Reader *reader, const Node *node, NamedFile *file) {
    *file = (NamedFile){.path = text_copy(node_path(node).text),
                        .data = text_copy(node->text),
                        .size = strlen(node->text)};
    file->crc = (uint32_t)crc32_z(0, (const Bytef *)node->text, file->size);
    return file->path && file->data ? SPUME_OK : OUT_OF_MEMORY(reader->error);
}

spume_status read_named_file(Reader *reader, const Node *node, uint64_t limit, NamedFile *file) {
    Scene *scene = reader->scene;
    if (strcmp(node->key, "table") == 0 && !node_names_file(node))
        return take_written_table(reader, node, file);
    *file = (NamedFile){.path = description_locate(reader->description, node->text)};
    if (!scene->files)
        scene->files = calloc(MAX_FILES, sizeof(SceneFile));
    char *path = file->path && scene->files ? text_copy(file->path) : NULL;
    if (!path)
        return OUT_OF_MEMORY(reader->error);
    reader->file_names[scene->file_count] = node;
    file->entry = &scene->files[scene->file_count++];
    const SceneFile *known = read_before(reader, node, path);
    *file->entry = (SceneFile){.path = path, .links = known ? known->links : 0};
    if (known)
        file->crc = known->crc;
    else
        TRY(read_bytes(reader, node, limit, file));
    file->entry->crc = file->crc;
    return SPUME_OK;
}

spume_status named_file_load(const Reader *reader, const Node *node, uint64_t limit,
                             NamedFile *file) {
    if (file->data)
        return SPUME_OK;
    TRY(read_bytes(reader, node, limit, file));
    if (file->crc != file->entry->crc)
        return REFUSE(reader, node, "%s has changed since it was read; set %s again to use it",
                      file->path, node_path(node).text);
    return SPUME_OK;
}

void named_file_free(NamedFile *file) {
    free(file->path);
    free(file->data);
    *file = (NamedFile){0};
}

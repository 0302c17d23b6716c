/* Opening, copying and saving descriptions, and pointing into them. */
#include "document/description.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/suggest.h"
#include "base/system_path.h"

#include <stdlib.h>
#include <string.h>

static const EmbeddedFile *builtin(size_t index) {
    const EmbeddedFile *file = embedded_scenes;
    while (file->path && index--)
        file++;
    return file->path ? file : NULL;
}

const char *spume_builtin_name(size_t index) {
    return builtin(index) ? builtin(index)->stem : NULL;
}

const char *spume_builtin_text(size_t index) {
    return builtin(index) ? builtin(index)->text : NULL;
}

/* Takes `root` over. */
static spume_status wrap(Node *root, const char *name, spume_scene **scene, spume_error *error) {
    spume_scene *made = malloc(sizeof *made);
    char *own_name = text_copy(name);
    if (!made || !own_name || !root) {
        free(made);
        free(own_name);
        node_destroy(root);
        return OUT_OF_MEMORY(error);
    }
    *made = (spume_scene){.name = own_name, .root = root};
    *scene = made;
    return SPUME_OK;
}

static spume_status parse(const char *text, size_t size, const char *name, spume_scene **scene,
                          spume_error *error) {
    Node *root = NULL;
    TRY(node_parse(text, size, name, NULL, &root, error));
    if (root->kind == NODE_NULL)
        root->kind = NODE_MAP;
    if (root->kind == NODE_MAP)
        return wrap(root, name, scene, error);
    Mark mark = root->mark;
    node_destroy(root);
    return FAIL(error, SPUME_ERROR_INPUT,
                "%s:%d:%d: a scene is a mapping of keys to values, such as 'spacing: 0.02'", name,
                mark.line, mark.column);
}

spume_status spume_scene_parse(const char *text, const char *name, spume_scene **scene,
                               spume_error *error) {
    if (!text || !scene)
        return FAIL(error, SPUME_ERROR_INPUT, "spume_scene_parse: text and scene cannot be NULL");
    *scene = NULL;
    return parse(text, strlen(text), name ? name : "scene", scene, error);
}

/* For a source that is no readable file. */
static spume_status open_builtin(const char *source, const spume_error *unread, spume_scene **scene,
                                 spume_error *error) {
    Suggestion suggestion = {.typed = source};
    for (const EmbeddedFile *file = embedded_scenes; file->path; file++) {
        if (strcmp(file->stem, source) == 0)
            return parse(file->text, strlen(file->text), source, scene, error);
        suggestion_offer(&suggestion, file->stem);
    }
    if (unread->status != SPUME_ERROR_INPUT || (strpbrk(source, "/\\.") && !suggestion.best))
        return FAIL(error, unread->status, "%s", unread->message);
    return FAIL(error, SPUME_ERROR_INPUT, "%s, and no built-in scene has this name%s",
                unread->message, suggestion_advice(&suggestion, "they are").text);
}

spume_status spume_scene_open(const char *source, spume_scene **scene, spume_error *error) {
    if (!source || !scene)
        return FAIL(error, SPUME_ERROR_INPUT, "spume_scene_open: source and scene cannot be NULL");
    *scene = NULL;
    char *text = NULL;
    size_t size = 0;
    spume_error unread;
    if (file_read(source, MAX_SCENE_BYTES, &text, &size, &unread) != SPUME_OK)
        return open_builtin(source, &unread, scene, error);
    spume_status status = parse(text, size, source, scene, error);
    free(text);
    return status;
}

void spume_scene_destroy(spume_scene *scene) {
    if (!scene)
        return;
    node_destroy(scene->root);
    free(scene->name);
    free(scene);
}

spume_status description_copy(const spume_scene *description, spume_scene **copy,
                              spume_error *error) {
    TRY(wrap(node_copy(description->root), description->name, copy, error));
    (*copy)->has_first_defaults = description->has_first_defaults;
    return SPUME_OK;
}

bool description_has_just_set(const spume_scene *description, const Node *node) {
    while (node && node != description->latest)
        node = node->parent;
    return node != NULL;
}

/* With its last separator. */
static size_t folder_length(const char *path) {
    return (size_t)(system_file_name(path) - path);
}

char *description_locate(const spume_scene *description, const char *path) {
    Text whole = {0};
    int folder = system_path_is_absolute(path) ? 0 : (int)folder_length(description->name);
    text_append(&whole, "%.*s%s", folder, description->name, path);
    if (whole.failed)
        text_free(&whole);
    return whole.data;
}

static bool make_paths_absolute(const spume_scene *description, Node *node) {
    for (size_t i = 0; i < node->count; i++)
        if (!make_paths_absolute(description, node->children[i]))
            return false;
    if (!node_names_file(node))
        return true;
    char *located = description_locate(description, node->text);
    free(node->text);
    node->text = located ? system_absolute_path(located) : NULL;
    free(located);
    return node->text != NULL;
}

spume_status spume_scene_save(const spume_scene *scene, const char *path, spume_error *error) {
    if (!scene || !path)
        return FAIL(error, SPUME_ERROR_INPUT, "spume_scene_save: scene and path cannot be NULL");
    size_t folder = folder_length(path);
    if (folder == folder_length(scene->name) && strncmp(path, scene->name, folder) == 0)
        return node_write(scene->root, path, error);
    Node *root = node_copy(scene->root);
    spume_status status = root && make_paths_absolute(scene, root) ? node_write(root, path, error)
                                                                   : OUT_OF_MEMORY(error);
    node_destroy(root);
    return status;
}

Remark description_remark(const spume_scene *description, const Node *node, Mark mark,
                          const char *format, va_list values) {
    Remark remark;
    while (node && !node->setting)
        node = node->parent;
    if (node)
        text_format(remark.text, sizeof remark.text, "%s: --set %s: ", description->name,
                    node->setting);
    else
        text_format(remark.text, sizeof remark.text, "%s:%d:%d: ", description->name, mark.line,
                    mark.column);
    size_t used = strlen(remark.text);
    text_vformat(remark.text + used, sizeof remark.text - used, format, values);
    /* Quoted text from the scene must not break the line or drive a terminal. */
    for (char *letter = remark.text; *letter; letter++)
        if ((unsigned char)*letter < ' ' || *letter == 0x7f)
            *letter = '?';
    return remark;
}

static const Node *nearest_node(const Node *node, const char *key) {
    while (*key) {
        char name[64];
        size_t length = strcspn(key, ".");
        text_format(name, sizeof name, "%.*s", (int)length, key);
        const Node *child = node_child(node, name);
        if (!child && !node->parent && strcmp(name, "spacing") == 0)
            child = node_child(node, "particles");
        if (!child)
            break;
        node = child;
        key += length + (key[length] == '.');
    }
    return node;
}

spume_status description_fail(const spume_scene *description, const char *key, spume_error *error,
                              spume_status status, const char *format, ...) {
    const Node *node = nearest_node(description->root, key);
    va_list values;
    va_start(values, format);
    Remark remark = description_remark(description, node, node->mark, format, values);
    va_end(values);
    return FAIL(error, status, "%s", remark.text);
}

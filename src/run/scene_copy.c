/* A copy's name starts with the checksum of its bytes. So it is known by name and content, as the
 * run's other files are, and a run can be started from the copies that it is about to replace. */
#include "run/scene_copy.h"

#include "base/file.h"
#include "base/system_folder.h"
#include "import/import.h"
#include "output/folder.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define COPIES "inputs"
#define FIRST_DEFAULTS_LINE "# It is read with the defaults of version 0.1.\n"

enum { PREFIX_LENGTH = 9, LONGEST_NAME = 80 };

typedef struct Name {
    char text[PREFIX_LENGTH + LONGEST_NAME + 1];
} Name;

typedef struct Copier {
    const char *folder;
    const Model *model;
    const Listener *listener;
    spume_error *error;
    Name *names; /* of each of the scene's files; "" until it is copied */
    Text kept;   /* every copy's name, between slashes */
} Copier;

static uint32_t checksum_of(const char *data, size_t size) {
    return (uint32_t)crc32_z(0, (const Bytef *)data, size);
}

static Path path_of(const Copier *copier, const char *name) {
    Path path;
    text_format(path.text, sizeof path.text, "%s/" COPIES "/%s", copier->folder, name);
    return path;
}

static bool has_prefix(const char *name) {
    return strspn(name, "0123456789abcdef") == PREFIX_LENGTH - 1 && name[PREFIX_LENGTH - 1] == '-';
}

static bool is_copy(const Copier *copier, const char *name) {
    Path path = path_of(copier, name);
    char *data = NULL;
    size_t size = 0;
    bool matches = has_prefix(name) && system_path_kind(path.text, NULL) == PATH_FILE &&
                   file_read(path.text, MAX_MESH_BYTES, &data, &size, NULL) == SPUME_OK &&
                   checksum_of(data, size) == strtoul(name, NULL, 16);
    free(data);
    return matches;
}

/* A long name keeps its end, from a whole UTF-8 character. */
static spume_status store(Copier *copier, const char *own_name, const char *data, size_t size,
                          Name *name) {
    own_name += has_prefix(own_name) ? PREFIX_LENGTH : 0;
    while (strlen(own_name) > LONGEST_NAME || (*own_name & 0xC0) == 0x80)
        own_name++;
    text_format(name->text, sizeof name->text, "%08x-%s", checksum_of(data, size), own_name);
    text_append(&copier->kept, "%s/", name->text);
    if (is_copy(copier, name->text))
        return SPUME_OK;
    if (!system_make_folder(path_of(copier, "").text))
        return file_write_failed(path_of(copier, "").text, copier->error);
    FileWriter *file = NULL;
    TRY(file_begin(path_of(copier, name->text).text, true, &file, copier->error));
    file_write(file, data, size);
    return file_commit(file, copier->error);
}

static spume_status store_link(void *user, const char *data, size_t size, char *uri,
                               size_t uri_size) {
    Name name;
    TRY(store(user, "buffer.bin", data, size, &name));
    text_format(uri, uri_size, "%s", name.text);
    return SPUME_OK;
}

static bool is_as_read(const SceneFile *entry, const MeshFile *file) {
    uint32_t links = 0;
    if (!file->bytes || checksum_of(file->bytes, file->size) != entry->crc)
        return false;
    return entry->links == 0 ||
           (mesh_links_checksum(file, &links, NULL) == SPUME_OK && links == entry->links);
}

static spume_status copy_file(Copier *copier, const SceneFile *entry, Name *name) {
    char *data = NULL;
    size_t size = 0;
    if (system_path_kind(entry->path, NULL) == PATH_FILE)
        file_read(entry->path, MAX_MESH_BYTES, &data, &size, NULL);
    MeshFile file = {entry->path, data, size};
    Text relinked = {0};
    spume_status status = SPUME_OK;
    if (!is_as_read(entry, &file))
        tell(copier->listener, SPUME_NOTE_WARNING,
             "%s cannot be read again as it was, so %s has no copy of it to play with", entry->path,
             copier->folder);
    else if (entry->links == 0)
        status = store(copier, system_file_name(entry->path), data, size, name);
    else if (!(status = mesh_relink(&file, store_link, copier, &relinked, copier->error)))
        status = store(copier, system_file_name(entry->path), relinked.data, relinked.length, name);
    text_free(&relinked);
    free(data);
    return status;
}

/* `path` is where the node's file is. */
static spume_status point_at_copy(Copier *copier, Node *node, const char *path) {
    const Scene *scene = copier->model->scene;
    size_t index = 0;
    while (index < scene->file_count && strcmp(scene->files[index].path, path) != 0)
        index++;
    Name *name = &copier->names[index];
    if (index < scene->file_count && !name->text[0])
        TRY(copy_file(copier, &scene->files[index], name));
    Text copy = {0};
    if (name->text[0])
        text_append(&copy, COPIES "/%s", name->text);
    free(node->text);
    node->text = name->text[0] ? copy.data : system_absolute_path(path);
    return node->text && !copy.failed ? SPUME_OK : OUT_OF_MEMORY(copier->error);
}

static spume_status copy_files(Copier *copier, Node *node) {
    for (size_t i = 0; i < node->count; i++)
        TRY(copy_files(copier, node->children[i]));
    if (!node_names_file(node))
        return SPUME_OK;
    char *path = description_locate(copier->model->description, node->text);
    spume_status status = path ? point_at_copy(copier, node, path) : OUT_OF_MEMORY(copier->error);
    free(path);
    return status;
}

static void remove_if_unused(void *user, const char *name) {
    const Copier *copier = user;
    char entry[sizeof(Name) + 2];
    text_format(entry, sizeof entry, "/%s/", name);
    if (!strstr(copier->kept.data, entry) && is_copy(copier, name) &&
        system_remove(path_of(copier, name).text))
        system_remove_folder(path_of(copier, "").text);
}

static spume_status write_all(Copier *copier, Node *root) {
    text_append(&copier->kept, "/");
    TRY(copy_files(copier, root));
    if (copier->kept.failed)
        return OUT_OF_MEMORY(copier->error);
    const char *comment = copier->model->description->has_first_defaults
                              ? RUN_SCENE_LEAD FIRST_DEFAULTS_LINE
                              : RUN_SCENE_LEAD;
    TRY(node_write_after(comment, root, folder_path(copier->folder, RUN_SCENE, 0).text,
                         copier->error));
    system_list_folder(path_of(copier, "").text, remove_if_unused, copier);
    return SPUME_OK;
}

spume_status scene_copy_write(const char *folder, const Model *model, const Listener *listener,
                              spume_error *error) {
    Copier copier = {folder, model, listener, error,
                     calloc(model->scene->file_count + 1, sizeof(Name))};
    Node *root = node_copy(model->description->root);
    spume_status status = root && copier.names ? write_all(&copier, root) : OUT_OF_MEMORY(error);
    node_destroy(root);
    free(copier.names);
    text_free(&copier.kept);
    return status;
}

spume_status scene_copy_open(const char *folder, spume_scene **scene, spume_error *error) {
    Path path = folder_path(folder, RUN_SCENE, 0);
    char *text = NULL;
    TRY(file_read(path.text, MAX_EXPANDED_BYTES, &text, NULL, error));
    spume_status status = spume_scene_parse(text, path.text, scene, error);
    if (status == SPUME_OK)
        (*scene)->has_first_defaults = strstr(text, FIRST_DEFAULTS_LINE) != NULL;
    free(text);
    return status;
}

#include "output/picture.h"

#include "base/file.h"

#include <stb_image_write.h>
#include <stdlib.h>

enum { CHANNELS = 4 };

size_t picture_bytes(const Picture *picture) {
    return (size_t)picture->width * (size_t)picture->height * CHANNELS;
}

spume_status picture_render(Picture *picture, spume_renderer *renderer, spume_sim *sim,
                            const spume_view *view, spume_error *error) {
    Picture sized = {view->width, view->height, NULL};
    sized.pixels = realloc(picture->pixels, picture_bytes(&sized));
    if (!sized.pixels)
        return OUT_OF_MEMORY(error);
    *picture = sized;
    return spume_render_image(renderer, sim, view, sized.pixels, picture_bytes(&sized), error);
}

static void write_encoded(void *file, void *data, int size) {
    file_write(file, data, (size_t)size);
}

spume_status picture_write_png(const Picture *picture, const char *path, spume_error *error) {
    FileWriter *file = NULL;
    TRY(file_begin(path, false, &file, error));
    if (stbi_write_png_to_func(write_encoded, file, picture->width, picture->height, CHANNELS,
                               picture->pixels, 0))
        return file_commit(file, error);
    file_abandon(file);
    return OUT_OF_MEMORY(error);
}

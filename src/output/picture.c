#include "output/picture.h"

#include "base/file.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { CHANNELS = 4 };

/* A PNG file is a signature and chunks: a length, a type, the data and a CRC. The first chunk,
 * IHDR, has a fixed size, and the stamp is a text chunk right after it. */
enum { IHDR_END = 33, CHUNK_FRAME = 12 };
static const char STAMP_LEAD[] = "tEXtComment"; /* with its NUL */
static const char LAST_CHUNK[CHUNK_FRAME] = {0,   0,   0,      0,   'I', 'E',
                                             'N', 'D', '\xAE', 'B', '`', '\x82'};

size_t picture_bytes(const Picture *picture) {
    return (size_t)picture->width * (size_t)picture->height * CHANNELS;
}

spume_status picture_render(Picture *picture, spume_renderer *renderer, spume_sim *sim,
                            const spume_view *view, spume_error *error) {
    spume_state state;
    spume_get_state(sim, &state, sizeof state);
    Picture sized = {view->width, view->height, NULL, state.time};
    sized.pixels = realloc(picture->pixels, picture_bytes(&sized));
    if (!sized.pixels)
        return OUT_OF_MEMORY(error);
    *picture = sized;
    return spume_render_image(renderer, sim, view, sized.pixels, picture_bytes(&sized), error);
}

static void write_number(FileWriter *file, uint32_t number) {
    uint8_t bytes[4] = {number >> 24, number >> 16, number >> 8, number};
    file_write(file, bytes, sizeof bytes);
}

typedef struct Png {
    FileWriter *file;
    Stamp stamp;
} Png;

/* stb hands over the whole file at once. */
static void write_stamped(void *user, void *data, int size) {
    Png *png = user;
    size_t length = strlen(png->stamp.text);
    uLong crc = crc32_z(0, (const Bytef *)STAMP_LEAD, sizeof STAMP_LEAD);
    file_write(png->file, data, IHDR_END);
    write_number(png->file, (uint32_t)(sizeof STAMP_LEAD - strlen("tEXt") + length));
    file_write(png->file, STAMP_LEAD, sizeof STAMP_LEAD);
    file_write(png->file, png->stamp.text, length);
    write_number(png->file, (uint32_t)crc32_z(crc, (const Bytef *)png->stamp.text, length));
    file_write(png->file, (char *)data + IHDR_END, (size_t)size - IHDR_END);
}

spume_status picture_write_png(const Picture *picture, const char *path, spume_error *error) {
    Png png = {.stamp = stamp_of(picture->time)};
    TRY(file_begin(path, false, &png.file, error));
    if (stbi_write_png_to_func(write_stamped, &png, picture->width, picture->height, CHANNELS,
                               picture->pixels, 0))
        return file_commit(png.file, error);
    file_abandon(png.file);
    return OUT_OF_MEMORY(error);
}

/* Unlike editors, stb writes one IDAT chunk and no other, with this zlib header. */
static bool is_plain_stb(const uint8_t *chunk, uint64_t bytes) {
    uint64_t length = (uint32_t)chunk[0] << 24 | chunk[1] << 16 | chunk[2] << 8 | chunk[3];
    return memcmp(chunk + 4, "IDAT\x78\x5E", 6) == 0 &&
           IHDR_END + length + 2 * CHUNK_FRAME == bytes;
}

Finding picture_examine(FILE *stream, uint64_t bytes) {
    uint8_t head[128] = {0};
    const uint8_t *chunk = head + IHDR_END;
    if (fread(head, 1, sizeof head - 1, stream) <= IHDR_END || memcmp(head, "\x89PNG", 4) != 0)
        return (Finding){FILE_FOREIGN, NAN};
    double time = NAN;
    if (memcmp(chunk + 4, STAMP_LEAD, sizeof STAMP_LEAD) == 0)
        time = stamp_time((const char *)chunk + 4 + sizeof STAMP_LEAD);
    if (isnan(time))
        return (Finding){is_plain_stb(chunk, bytes) ? FILE_WHOLE : FILE_FOREIGN, NAN};
    char tail[CHUNK_FRAME];
    bool is_whole = fseek(stream, -CHUNK_FRAME, SEEK_END) == 0 &&
                    fread(tail, sizeof tail, 1, stream) == 1 &&
                    memcmp(tail, LAST_CHUNK, sizeof tail) == 0;
    return (Finding){is_whole ? FILE_WHOLE : FILE_CUT_SHORT, time};
}

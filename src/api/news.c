#include "api/news.h"

#include <string.h>
#include <zlib.h>

static void pass_note(void *user, spume_note kind, const char *text) {
    News *news = user;
    uint32_t checksum = (uint32_t)crc32_z(0, (const Bytef *)text, strlen(text));
    if (news->heard.count < MOST_NOTES_KEPT)
        news->heard.checksums[news->heard.count++] = checksum;
    for (size_t i = 0; i < news->known.count; i++)
        if (news->known.checksums[i] == checksum)
            return;
    tell(news->host, kind, "%s", text);
}

static void pass_progress(void *user, const char *task, double fraction) {
    const News *news = user;
    tell_progress(news->host, task, fraction);
}

Listener news_listener(News *news) {
    return (Listener){pass_note, pass_progress, news};
}

void news_end(News *news, bool is_taken) {
    if (is_taken)
        news->known = news->heard;
    news->heard.count = 0;
}

/* Each change reads the whole scene again. Of what that has to say, the host hears what is new. */
#ifndef SPUME_API_NEWS_H
#define SPUME_API_NEWS_H

#include "base/error.h"

enum { MOST_NOTES_KEPT = 4096 }; /* any more are told again */

typedef struct Notes {
    uint32_t checksums[MOST_NOTES_KEPT];
    size_t count;
} Notes;

typedef struct News {
    const Listener *host;
    Notes known; /* of the present scene */
    Notes heard; /* of the one being read */
} News;

/* To read a scene with. */
Listener news_listener(News *news);
/* After that, with whether the scene has been taken. */
void news_end(News *news, bool is_taken);

#endif

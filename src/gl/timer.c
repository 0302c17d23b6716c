#include "gl/timer.h"

#include <stdlib.h>

/* Enough spans in flight that the oldest has long finished when its queries are needed again. */
enum { SPANS = 512 };

struct GlTimer {
    const GladGLContext *api;
    GLuint starts[SPANS], ends[SPANS];
    double *totals[SPANS];
    size_t collected, ended; /* spans so far; each has the slot of its number modulo SPANS */
};

GlTimer *gl_timer_create(spume_gl *gl) {
    GlTimer *timer = calloc(1, sizeof *timer);
    if (!timer)
        return NULL;
    timer->api = gl_api(gl);
    timer->api->GenQueries(SPANS, timer->starts);
    timer->api->GenQueries(SPANS, timer->ends);
    return timer;
}

void gl_timer_destroy(GlTimer *timer) {
    if (!timer)
        return;
    timer->api->DeleteQueries(SPANS, timer->starts);
    timer->api->DeleteQueries(SPANS, timer->ends);
    free(timer);
}

static void collect_oldest(GlTimer *timer) {
    size_t slot = timer->collected++ % SPANS;
    GLuint64 start = 0;
    GLuint64 end = 0;
    timer->api->GetQueryObjectui64v(timer->starts[slot], GL_QUERY_RESULT, &start);
    timer->api->GetQueryObjectui64v(timer->ends[slot], GL_QUERY_RESULT, &end);
    if (end > start)
        *timer->totals[slot] += (double)(end - start) * 1e-9;
}

void gl_timer_begin(GlTimer *timer, double *seconds) {
    if (!timer)
        return;
    if (timer->ended - timer->collected == SPANS)
        collect_oldest(timer);
    size_t slot = timer->ended % SPANS;
    timer->totals[slot] = seconds;
    timer->api->QueryCounter(timer->starts[slot], GL_TIMESTAMP);
}

void gl_timer_end(GlTimer *timer) {
    if (timer)
        timer->api->QueryCounter(timer->ends[timer->ended++ % SPANS], GL_TIMESTAMP);
}

void gl_timer_collect(GlTimer *timer) {
    while (timer && timer->collected < timer->ended)
        collect_oldest(timer);
}

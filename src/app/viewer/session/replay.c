#include "app/viewer/session/replay.h"

#include "base/system.h"
#include "output/folder.h"

#include <stdlib.h>
#include <string.h>

typedef struct Opening {
    const char *folder;
    const Arguments *arguments;
    const spume_options *options;
    Replay replay;
    History history;
    spume_error bad_frame, bad_probes; /* neither stops it from playing */
} Opening;

static spume_status apply_sets(spume_run *run, const Arguments *arguments, spume_error *error) {
    for (size_t k = 0; arguments && k < arguments->set_count; k++) {
        const char *assignment = arguments->sets[k], *equals = strchr(assignment, '=');
        char key[256];
        text_format(key, sizeof key, "%.*s", (int)(equals - assignment), assignment);
        TRY(spume_run_set(run, key, equals + 1, error));
    }
    return SPUME_OK;
}

static spume_status show_first(Opening *opening, spume_error *error) {
    Replay *replay = &opening->replay;
    for (; replay->at < replay->count; replay->wanted = ++replay->at) {
        spume_status status = spume_run_show(replay->run, replay->at, error);
        if (status != SPUME_ERROR_INPUT)
            return status;
        replay->frames[replay->at].is_bad = true;
        if (replay->at == 0)
            opening->bad_frame = *error;
    }
    return FAIL(error, SPUME_ERROR_INPUT, "%s; no other frame can be read either",
                opening->bad_frame.message);
}

static spume_status open_run(void *argument, spume_error *error) {
    Opening *opening = argument;
    Replay *replay = &opening->replay;
    TRY(spume_run_open(opening->folder, opening->options, &replay->run, error));
    TRY(apply_sets(replay->run, opening->arguments, error));
    replay->frames = calloc(spume_run_get_frame_count(replay->run), sizeof *replay->frames);
    if (!replay->frames)
        return OUT_OF_MEMORY(error);
    for (spume_frame frame; spume_run_get_frame(replay->run, replay->count, &frame, sizeof frame);)
        replay->frames[replay->count++] = (ReplayFrame){frame.number, frame.time};
    TRY(show_first(opening, error));
    TRY(history_start(&opening->history, spume_run_get_sim(replay->run), error));
    if (opening->history.width > 0)
        history_import(&opening->history, folder_path(opening->folder, RUN_PROBES, 0).text,
                       &opening->bad_probes);
    return SPUME_OK;
}

static void tell_of_frame(Session *session, size_t index, const spume_error *failure) {
    cJSON *entry = session_entry(session, failure ? "bad_frame" : "show");
    cJSON_AddNumberToObject(entry, "frame", (double)session->replay.frames[index].number);
    if (failure) {
        cJSON_AddStringToObject(entry, "message", failure->message);
        session_say(session, true, "%s", failure->message);
    }
    session_log(session, entry);
}

spume_status replay_open(Session *session, const char *folder, const Arguments *arguments,
                         spume_error *error) {
    Opening opening = {folder, arguments, &session->options};
    spume_status status = session_do(session, (Task){"Loading", open_run, &opening}, error);
    if (status != SPUME_OK) {
        spume_run_destroy(opening.replay.run);
        free(opening.replay.frames);
        return status;
    }
    spume_scene_destroy(session->scene);
    session->scene = NULL;
    session_adopt(session, spume_run_get_sim(opening.replay.run), opening.history);
    session->replay = opening.replay;
    session->replay.shown_at = system_seconds();
    if (opening.bad_probes.status)
        session_say(session, true, "%s; the plots end there", opening.bad_probes.message);
    if (opening.bad_frame.status)
        tell_of_frame(session, 0, &opening.bad_frame);
    return SPUME_OK;
}

void replay_seek(Replay *replay, double index) {
    replay->wanted = (size_t)fmin(fmax(round(index), 0), (double)replay->count - 1);
}

static spume_status show(void *argument, spume_error *error) {
    const Replay *replay = argument;
    return spume_run_show(replay->run, replay->at, error);
}

void replay_follow(Session *session) {
    Replay *replay = &session->replay;
    if (replay->wanted == replay->at)
        return;
    replay->at = replay->wanted;
    replay->shown_at = system_seconds();
    spume_error error;
    bool is_bad = session_do(session, (Task){"Reading a frame", show, replay}, &error) != SPUME_OK;
    replay->frames[replay->at].is_bad = is_bad;
    if (!is_bad)
        session_refresh(session);
    tell_of_frame(session, replay->at, is_bad ? &error : NULL);
}

void replay_play(Session *session, double rate) {
    Replay *replay = &session->replay;
    if (session->paused || replay->wanted != replay->at)
        return;
    if (replay->at + 1 == replay->count) {
        session_pause(session, true);
        return;
    }
    const ReplayFrame *frame = &replay->frames[replay->at];
    double interval = (frame[1].time - frame->time) / rate, due = replay->shown_at + interval;
    if (system_seconds() < due)
        return;
    replay->wanted++;
    replay_follow(session);
    /* The display's beat makes each frame a little late, which must not add up. */
    replay->shown_at = fmax(due, replay->shown_at - interval);
}

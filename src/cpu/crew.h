/* How many threads to work with. They wait for each other after every pass, so on a busy machine
 * each pass would last until the system has let the last of them run: far longer than with fewer.
 * The number changes no result. */
#ifndef SPUME_CPU_CREW_H
#define SPUME_CPU_CREW_H

typedef struct Crew {
    int most, working;
    double worked, stalled; /* seconds, since it was last reviewed */
    double rest, grows_at;  /* how long it stays smaller, and until when */
} Crew;

Crew crew_of(int most);

/* After a pass that took from `start` to `end`, and in which the first thread to run out of work
 * waited for `wait` seconds. */
void crew_note_pass(Crew *crew, double start, double end, double wait);

#endif

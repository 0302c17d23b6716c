#include "cpu/crew.h"

#include <math.h>

/* In seconds. A wait for another thread's last block is shorter than STALL, and one for its turn on
 * a core is longer. */
static const double STALL = 1e-3, REVIEW = 0.03, SHORTEST_REST = 0.1, LONGEST_REST = 1;

Crew crew_of(int most) {
    return (Crew){.most = most, .working = most, .rest = SHORTEST_REST};
}

void crew_note_pass(Crew *crew, double start, double end, double wait) {
    crew->worked += end - start;
    crew->stalled += wait > STALL ? wait : 0;
    if (crew->worked < REVIEW)
        return;
    if (crew->stalled > crew->worked / 3 && crew->working > 1) {
        crew->working -= (crew->working + 3) / 4;
        crew->grows_at = end + crew->rest;
        crew->rest = fmin(2 * crew->rest, LONGEST_REST);
    } else if (crew->working == crew->most) {
        crew->rest = SHORTEST_REST;
    } else if (end >= crew->grows_at) {
        crew->working++;
    }
    crew->worked = crew->stalled = 0;
}

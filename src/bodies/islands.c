/* An island's bodies come in reverse breadth-first order, which is Cuthill and McKee's way to keep
 * the entries of a matrix near its diagonal. */
#include "bodies/islands.h"

#define NO_LINK SIZE_MAX

struct IslandNode {
    size_t first_link; /* twice a contact's number, plus the body's side in it */
    int place;         /* NOT_FREE until it is reached */
};

static IslandNode *node_of(const Islands *islands, const Rigid *body) {
    return &islands->nodes[body - islands->crowd->rigids];
}

bool islands_reserve(Islands *islands, size_t bodies, size_t contacts) {
    Island *island = &islands->island;
    islands->nodes = room_for(&islands->node_room, bodies, sizeof(IslandNode));
    islands->links = room_for(&islands->link_room, 2 * contacts, sizeof(size_t));
    island->bodies = room_for(&islands->body_room, bodies, sizeof(Rigid *));
    island->contacts = room_for(&islands->contact_room, contacts, sizeof(Contact *));
    return islands->nodes && islands->links && island->bodies && island->contacts;
}

bool islands_begin(Islands *islands, const Crowd *crowd) {
    size_t bodies = 1 + crowd->scene->solid_count, contacts = crowd->contact_count;
    if (!islands_reserve(islands, bodies, contacts))
        return false;
    islands->crowd = crowd;
    islands->next_body = 0;
    for (size_t body = 0; body < bodies; body++)
        islands->nodes[body] = (IslandNode){NO_LINK, NOT_FREE};
    for (size_t link = 2 * contacts; link-- > 0;) {
        const Rigid *body = crowd->contacts[link / 2].bodies[link % 2];
        if (!rigid_is_free(body))
            continue;
        islands->links[link] = node_of(islands, body)->first_link;
        node_of(islands, body)->first_link = link;
    }
    return true;
}

static void reach(Islands *islands, Rigid *body) {
    Island *island = &islands->island;
    IslandNode *node = node_of(islands, body);
    if (node->first_link == NO_LINK || node->place != NOT_FREE)
        return;
    node->place = (int)island->body_count;
    island->bodies[island->body_count++] = body;
}

static void spread_from(Islands *islands, const Rigid *body) {
    Island *island = &islands->island;
    for (size_t link = node_of(islands, body)->first_link; link != NO_LINK;
         link = islands->links[link]) {
        const Contact *contact = &islands->crowd->contacts[link / 2];
        Rigid *other = contact->bodies[1 - link % 2];
        reach(islands, other);
        if (link % 2 == 0 || !rigid_is_free(other))
            island->contacts[island->contact_count++] = contact;
    }
}

const Island *islands_next(Islands *islands) {
    Island *island = &islands->island;
    island->body_count = island->contact_count = 0;
    while (island->body_count == 0 && islands->next_body <= islands->crowd->scene->solid_count)
        reach(islands, &islands->crowd->rigids[islands->next_body++]);
    for (size_t i = 0; i < island->body_count; i++)
        spread_from(islands, island->bodies[i]);
    for (size_t i = 0, j = island->body_count; i < j--; i++) {
        Rigid *moved = island->bodies[i];
        island->bodies[i] = island->bodies[j];
        island->bodies[j] = moved;
        node_of(islands, island->bodies[i])->place = (int)i;
        node_of(islands, moved)->place = (int)j;
    }
    return island->body_count > 0 ? island : NULL;
}

int islands_place_of(const Islands *islands, const Rigid *body) {
    return node_of(islands, body)->place;
}

void islands_free(Islands *islands) {
    free(islands->node_room.data);
    free(islands->link_room.data);
    free(islands->body_room.data);
    free(islands->contact_room.data);
}

/* The readers of the lists' items, and what they share. */
#ifndef SPUME_SCHEMA_ITEMS_H
#define SPUME_SCHEMA_ITEMS_H

#include "schema/stages.h"

typedef spume_status ItemReader(Reader *reader, const Node *node, size_t index);

/* body_keys.c */
ItemReader read_fluid, read_solid;
/* flow_keys.c */
ItemReader read_tap, read_drain, read_inlet, read_outlet, read_absorber;
/* probe_keys.c */
ItemReader read_probe;

#endif

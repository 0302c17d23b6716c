/* frames.csv: a row for each frame, with its time and spacing, and where each body was. */
#ifndef SPUME_OUTPUT_FRAME_LIST_H
#define SPUME_OUTPUT_FRAME_LIST_H

#include "output/table.h"

#define FRAME_LIST_LEAD "frame,time [s],spacing [m]"

/* A body's columns, in their order. */
typedef struct BodyRow {
    double position[3], rotation[4], velocity[3], spin[3];
} BodyRow;

/* A table of {0} gets its path and its header. */
void frame_list_start(Table *table, const char *folder, const spume_sim *sim);
/* Adds the simulation's state to the text that waits. */
void frame_list_add(Table *table, const spume_sim *sim, int64_t frame, double time);

typedef struct ListedFrame {
    int64_t number;
    double time, spacing; /* in a damaged row, those that would follow from the rows before */
    char *bodies;         /* the rest of the row; NULL if it is damaged */
} ListedFrame;

typedef struct FrameList {
    Path path;
    char *text;
    ListedFrame *frames; /* the first is on line 2 */
    size_t count;
} FrameList;

/* To free, after a failure too. A last row that is still being written is left out. */
spume_status frame_list_read(FrameList *list, const char *folder, spume_error *error);
/* The tank's and then the solids'. */
spume_status frame_list_bodies(const FrameList *list, size_t index, BodyRow *bodies, size_t count,
                               spume_error *error);
void frame_list_free(FrameList *list);

#endif

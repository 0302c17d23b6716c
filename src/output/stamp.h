/* Every frame carries a stamp with its time. It tells a run's files from a user's of like names,
 * with no list that could be lost or out of date. */
#ifndef SPUME_OUTPUT_STAMP_H
#define SPUME_OUTPUT_STAMP_H

typedef struct Stamp {
    char text[64];
} Stamp;

Stamp stamp_of(double time);
/* The time of the stamp that `text` starts with; NAN if there is none. */
double stamp_time(const char *text);

typedef enum Condition {
    FILE_FOREIGN,   /* another program wrote it */
    FILE_BLANK,     /* empty, or zeros, as a power cut leaves one */
    FILE_CUT_SHORT, /* and stamped */
    FILE_WHOLE
} Condition;

/* What a look at a file shows. */
typedef struct Finding {
    Condition condition;
    double time; /* NAN with no stamp */
} Finding;

#endif

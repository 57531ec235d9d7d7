/* What a run tells of how it was set up and timed, as text that can be compared. */
#ifndef ANALYSIS_COMPARE_SETUP_FIELDS_H
#define ANALYSIS_COMPARE_SETUP_FIELDS_H

#include "analysis/run.h"

/* The times that a profile may give, the best first. The two sums tell nothing of the others. */
typedef enum { TIME_ELAPSED, TIME_LONGEST_THREAD, TIME_CPU_SUM, TIME_GPU_SUM, TIME_NONE } TimeKind;

/* The best time that the run has, by which it is compared; MISSING for TIME_NONE. */
TimeKind run_time_kind(Run *run);
const char *time_kind_name(TimeKind kind);
double run_seconds(Run *run);

typedef enum {
    SETUP_INFORMS,
    SETUP_CONFOUNDS,
    SETUP_DEFINES /* repetitions must agree in it */
} SetupRole;

typedef struct {
    const char *key, *aliases; /* the other names that --varying takes for it */
    const char *heading;
    SetupRole role;
    const char *(*find)(Run *run); /* or else it is this property */
    const char *section, *property;
} SetupField;

/* The last has no key. */
extern const SetupField setup_fields[];

/* NULL if the run did not record it. The run owns it. */
const char *setup_value(Run *run, const SetupField *field);

#endif

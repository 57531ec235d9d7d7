/* What a run tells of how it was set up and timed, as text that can be compared. */
#ifndef ANALYSIS_COMPARE_SETUP_FIELDS_H
#define ANALYSIS_COMPARE_SETUP_FIELDS_H

#include "analysis/run.h"

/* The kinds of time that a profile may give, best first. A sum compares only with its own kind. */
typedef enum { TIME_ELAPSED, TIME_LONGEST_THREAD, TIME_CPU_SUM, TIME_GPU_SUM, TIME_NONE } TimeKind;

/* The best time that the run has, by which it is compared; MISSING for TIME_NONE. */
TimeKind run_time_kind(Run *run);
const char *time_kind_name(TimeKind kind);
double run_seconds(Run *run);

/* What a difference in a field means. Each role includes those before it. */
typedef enum {
    SETUP_INFORMS,   /* it is listed */
    SETUP_CONFOUNDS, /* it may explain a change in time by itself */
    SETUP_DEFINES,   /* the runs are not repetitions of one another */
} SetupRole;

typedef struct {
    const char *key, *aliases; /* the other names that --varying takes for it */
    const char *heading;
    SetupRole role;
    const char *(*find)(Run *run); /* or else it is this property */
    const char *section, *property;
} SetupField;

/* The list ends with a field whose key is NULL. */
extern const SetupField setup_fields[];

/* NULL if the run did not record it. The run owns it. */
const char *setup_value(Run *run, const SetupField *field);

#endif

/* Describes how a run was set up and timed, as text fields that can be compared. */
#ifndef ANALYSIS_COMPARE_SETUP_FIELDS_H
#define ANALYSIS_COMPARE_SETUP_FIELDS_H

#include "analysis/time/length.h"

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

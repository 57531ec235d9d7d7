/* Describes how a run was set up and timed, as text fields that can be compared. */
#ifndef ANALYSIS_COMPARE_SETUP_FIELDS_H
#define ANALYSIS_COMPARE_SETUP_FIELDS_H

#include "analysis/time/length.h"

/* What a difference in a field means. Each role includes those before it. */
typedef enum {
    SETUP_INFORMS,   /* The difference is listed. */
    SETUP_CONFOUNDS, /* It may explain a change in time by itself. */
    SETUP_DEFINES,   /* The runs are not repetitions of one another. */
} SetupRole;

typedef struct {
    const char *key, *aliases; /* the other names that --varying takes for it */
    const char *heading;
    SetupRole role;

    /* If this is NULL, the value is the run's property that is named below. */
    const char *(*find)(Run *run);

    const char *section, *property;
} SetupField;

/* The list ends with a field whose key is NULL. */
extern const SetupField setup_fields[];

/* Returns the field's value, or NULL if the run did not record it. The run owns the text. */
const char *setup_value(Run *run, const SetupField *field);

#endif

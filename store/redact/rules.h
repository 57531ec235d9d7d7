/* What --redact does with each piece of text in the schema. */
#ifndef STORE_REDACT_RULES_H
#define STORE_REDACT_RULES_H

#include <stdbool.h>

typedef enum {
    /* The whole text gives way to a stand-in. */
    REDACT_UNLISTED, /* as REDACT_VALUE, for want of a rule */
    REDACT_VALUE,
    REDACT_LABEL,
    REDACT_USER,
    REDACT_GROUP,
    REDACT_ACCOUNT,
    REDACT_JOB,
    REDACT_HOST,
    REDACT_INPUT, /* the name of a profile or of a job's data often holds the user and the job */
    REDACT_FOLDER,

    /* Some of it does. */
    REDACT_COMMAND, /* the directory and the arguments */
    REDACT_FILE,    /* the directory */
    REDACT_WORDS,   /* directories, and the run's users, groups, accounts, jobs and hosts */
    REDACT_FLAGS,   /* those, the last part of each path too, and the values of macros */
    REDACT_MESSAGE, /* as REDACT_FLAGS, and the name of the input and whatever is quoted */
    REDACT_CODE,    /* only the directories of source files and libraries */

    REDACT_AWAY,     /* leaves it empty */
    REDACT_NOTHING,  /* hpcbrief's own words */
    REDACT_PROPERTY, /* see the last two functions below */
} Treatment;

Treatment column_treatment(const char *table, const char *column);

/* For the value of an environment variable, and for that of any other property by its `content`. */
Treatment variable_treatment(const char *name, const char *value);
Treatment content_treatment(const char *name);

#endif

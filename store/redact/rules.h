/* What --redact does with each piece of text in the schema. */
#ifndef STORE_REDACT_RULES_H
#define STORE_REDACT_RULES_H

#include <stdbool.h>

typedef enum {
    /* These replace the whole text with a stand-in. */
    REDACT_UNLISTED, /* a column without a rule; treated like REDACT_VALUE */
    REDACT_VALUE,
    REDACT_LABEL,
    REDACT_USER,
    REDACT_GROUP,
    REDACT_ACCOUNT,
    REDACT_JOB,
    REDACT_HOST,
    REDACT_INPUT, /* the name of a profile or of a job's data often holds the user and the job */
    REDACT_FOLDER,

    /* These replace only parts of the text. */
    REDACT_COMMAND, /* the directory and the arguments */
    REDACT_FILE,    /* the directory */
    REDACT_WORDS,   /* directories, and the run's users, groups, accounts, jobs and hosts */
    REDACT_FLAGS,   /* like REDACT_WORDS, and also whole paths and the values of macros */
    REDACT_MESSAGE, /* like REDACT_FLAGS, and also the input's name and quoted text */
    REDACT_CODE,    /* only the directories of source files and libraries */

    REDACT_AWAY,     /* makes the text empty */
    REDACT_NOTHING,  /* keeps the text, which is hpcbrief's own */
    REDACT_PROPERTY, /* decided by variable_treatment() or content_treatment() */
} Treatment;

Treatment column_treatment(const char *table, const char *column);

/*
 * These choose the treatment of a property's value: the first for an environment variable, and the
 * second for any other property, by the name in its column `content`.
 */
Treatment variable_treatment(const char *name, const char *value);
Treatment content_treatment(const char *name);

#endif

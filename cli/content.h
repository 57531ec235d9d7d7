/* Classifies an existing file, so that no output overwrites a user's data. */
#ifndef CLI_CONTENT_H
#define CLI_CONTENT_H

#include "base/error.h"

typedef enum {
    CONTENT_NONE,    /* the path does not exist */
    CONTENT_PAGE,    /* a page that hpcbrief wrote, without data */
    CONTENT_TEXT,    /* an empty file, or other text such as an earlier export */
    CONTENT_SPECIAL, /* a pipe, a device, a folder, or a link that leads nowhere */

    /* The following count as the user's data. */
    CONTENT_PAGE_WITH_DATA,
    CONTENT_PROFILE,
    CONTENT_DATABASE,
    CONTENT_SETTINGS,   /* a template, or a file for --thresholds */
    CONTENT_BINARY,     /* hpcbrief writes only text, so this is never an earlier output */
    CONTENT_UNREADABLE, /* it may be anything */
} Content;

/*
 * Never call this on a database that this process has open: closing the file would drop its locks.
 */
Content content_of(const char *path);

/* Returns a description such as "a profile" for content that no output may replace, or NULL. */
const char *content_data_name(Content content);

#endif

/* Tells what an existing file holds, so that no output takes the place of a user's data. */
#ifndef CLI_CONTENT_H
#define CLI_CONTENT_H

#include "base/error.h"

typedef enum {
    CONTENT_NONE, /* there is no such name */
    CONTENT_PAGE, /* a page that hpcbrief wrote, without data */
    CONTENT_TEXT, /* other text that is no profile, such as an earlier export; or nothing at all */
    CONTENT_SPECIAL, /* a pipe, a device, a folder, or a link that leads nowhere */

    /* These are data. */
    CONTENT_PAGE_WITH_DATA,
    CONTENT_PROFILE,
    CONTENT_DATABASE,
    CONTENT_SETTINGS,   /* a template, or a file for --thresholds */
    CONTENT_BINARY,     /* hpcbrief writes only text, so this is never an earlier output */
    CONTENT_UNREADABLE, /* it may be anything */
} Content;

/* Do not ask about a database that is open here: closing the file would drop its locks. */
Content content_of(const char *path);

/* Words such as "a profile" for data, which no output may replace. NULL for anything else. */
const char *content_data_name(Content content);

#endif

/* Describes a column of a table. JSON, CSV, text and HTML all use this one description. */
#ifndef ANALYSIS_COLUMN_H
#define ANALYSIS_COLUMN_H

#include "base/span.h"
#include "base/value.h"

typedef enum {
    UNIT_TEXT,
    UNIT_CODE, /* text that names code or a file; a page may shorten it */
    UNIT_ID,   /* a number that is only a name */
    UNIT_RANK,
    UNIT_COUNT,
    UNIT_AMOUNT, /* a count that spans many sizes, so each is shown in its own unit: 15.8 M */
    UNIT_NUMBER,
    UNIT_SECONDS,
    UNIT_DURATION, /* seconds that span many sizes, so each is shown in its own unit */
    UNIT_BYTES,
    UNIT_PERCENT,  /* 0 to 100 */
    UNIT_FRACTION, /* 0 to 1, shown as a percentage */
    UNIT_FACTOR,   /* a speedup */
} Unit;

/* How a column's values are combined when a page folds many rows into one. */
typedef enum { FOLD_NOTHING, FOLD_SUM, FOLD_MIN, FOLD_MAX } Fold;

/* A list of columns ends with one that has no key. */
typedef struct {
    const char *key; /* stable: scripts depend on it */
    const char *heading;
    Unit unit;
    const char *help;
    Fold fold;
    double good, bad; /* if they differ: it is good from the first on, and bad past the second */
} Column;

static inline bool unit_is_text(Unit unit)
{
    return unit == UNIT_TEXT || unit == UNIT_CODE;
}

static inline bool value_is_known(Value value)
{
    return value.text || known(value.number);
}

size_t columns_count(const Column *columns);

/* The place of the column with that key, which must exist. */
size_t column_index(const Column *columns, const char *key);

#endif

/* Describes a column of a table. JSON, CSV, text and HTML all use this one description. */
#ifndef ANALYSIS_COLUMN_H
#define ANALYSIS_COLUMN_H

#include "base/span.h"
#include "base/value.h"

typedef enum {
    UNIT_TEXT,
    UNIT_CODE, /* text that names code or a file; a page may shorten it */
    UNIT_ID,   /* a number that identifies something, such as a pid */
    UNIT_RANK,
    UNIT_COUNT,
    UNIT_AMOUNT, /* a count that may be of any magnitude, shown with a prefix: 15.8 M */
    UNIT_NUMBER,
    UNIT_SECONDS,
    UNIT_DURATION, /* seconds that may be of any magnitude, shown with a prefix: 12 ms */
    UNIT_BYTES,
    UNIT_PERCENT,  /* 0 to 100 */
    UNIT_FRACTION, /* 0 to 1, shown as a percentage */
    UNIT_FACTOR,   /* a speedup */
} Unit;

/* How a column's values are combined when a page folds many rows into one. */
typedef enum { FOLD_NOTHING, FOLD_SUM, FOLD_MIN, FOLD_MAX } Fold;

/* A list of columns ends with one that has no key. */
typedef struct {
    const char *key; /* Scripts depend on the key, so it must not change. */
    const char *heading;
    Unit unit;
    const char *help;
    Fold fold;

    /*
     * The limits for grading a value: it is good from `good` on, and bad beyond `bad`. If the two
     * are equal, values are not graded.
     */
    double good, bad;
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

/* Returns the index of the column with that key, which must exist. */
size_t column_index(const Column *columns, const char *key);

#endif

/*
 * Formats figures for people to read. The pool owns the results, and a missing figure gives NULL.
 */
#ifndef RENDER_FORMAT_H
#define RENDER_FORMAT_H

#include "analysis/column.h"

#define SMALL_SECONDS 0.01 /* format_number() gives less than this in a smaller unit. */

/* Formats a figure with its unit and about three digits: "8.7 s", "45 %", "4 KiB", "rank 5". */
const char *format_number(Pool *pool, Unit unit, double number);

/*
 * Formats a figure without the units that a heading or a sentence can give once: seconds, percent
 * and rank.
 */
const char *format_bare(Pool *pool, Unit unit, double number);

/*
 * Works like format_bare(), but gives a whole column the same decimals, chosen for its largest
 * figure.
 */
const char *format_cell(Pool *pool, Unit unit, double number, double largest);

/* Returns the unit that format_bare() and format_cell() leave out, for a heading, or NULL. */
const char *format_unit(Unit unit);

/* Returns the unit of a figure's exact value, which has no prefix: "s", "B", "%" or NULL. */
const char *format_exact_unit(Unit unit);

/* Formats a tick of an axis that rises in steps of `step` up to `top`. */
const char *format_tick(Pool *pool, Unit unit, double number, double step, double top);

/*
 * Shortens a path towards `limit` characters by dropping its first folders. The last part always
 * stays whole.
 */
const char *format_path(Pool *pool, const char *path, size_t limit);

/*
 * Shortens a name to at most `limit` characters. It drops C++ arguments or whole folders first, and
 * then the middle.
 */
const char *format_name(Pool *pool, const char *name, size_t limit);

/* Cuts text off after `limit` characters. */
const char *format_text(Pool *pool, const char *text, size_t limit);

/* These give "2026-12-25 17:22 UTC" for a time in ISO 8601, or in seconds since 1970. */
const char *format_date(Pool *pool, const char *iso);
const char *format_moment(Pool *pool, double seconds);

/* Returns "good", "fair" or "bad" by the column's limits, or NULL if it has none. */
const char *format_grade(const Column *column, double number);

#endif

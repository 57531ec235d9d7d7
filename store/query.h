/*
 * Runs SQL with bound values. A value is never pasted into a statement, and text is made valid
 * UTF-8 before it is bound. The store records failures (see store.h).
 *
 * The values are bound to ?1, ?2 and so on, and a statement need not use them all. A missing value
 * is bound as NULL, and a whole number as an integer.
 */
#ifndef STORE_QUERY_H
#define STORE_QUERY_H

#include "base/value.h"
#include "store/store.h"

/* Runs a statement that returns no rows. It is compiled only once, so this is cheap in a loop. */
void store_do(Store *store, const char *sql, Values values);

/* Returns the id of the row that the last INSERT added. */
int64_t store_last_id(const Store *store);

/* Returns the number of rows that the last INSERT, UPDATE or DELETE changed. */
int store_changes(const Store *store);

/* These return the first column of the first row, or MISSING or NULL if there is no row. */
double store_number(Store *store, const char *sql, Values values);
const char *store_text(Store *store, Pool *pool, const char *sql, Values values);

typedef struct {
    Store *store;
    struct sqlite3_stmt *statement;
    bool is_kept; /* the store owns the statement */
} Query;

Query store_query(Store *store, const char *sql, Values values);

/*
 * Like store_query(), for a query that runs thousands of times. Its statement is compiled once and
 * reused, so the query must end before the same SQL is run again.
 */
Query store_query_often(Store *store, const char *sql, Values values);

/* Moves to the next row. After the last it ends the query and returns false. */
bool query_next(Query *query);

/* Ends a query that was not read to its end. */
void query_end(Query *query);

/* Loops over the rows. To leave early, call query_end(&row). */
#define EACH_ROW(row, store, sql, values) \
    for (Query row = store_query(store, sql, values); query_next(&(row));)

/* Like EACH_ROW, but with store_query_often(). */
#define EACH_ROW_OFTEN(row, store, sql, values) \
    for (Query row = store_query_often(store, sql, values); query_next(&(row));)

/*
 * These read a column of the current row. Columns count from 0. An SQL NULL is returned as MISSING,
 * 0 and NULL respectively.
 */
double query_number(const Query *query, int column);
int64_t query_id(const Query *query, int column);
const char *query_text(const Query *query, int column); /* valid until the next row */

/*
 * query_read() fills variables from consecutive columns, starting at `first`: first the TEXTS(),
 * which it copies into the pool, and then the NUMBERS().
 */
#define TEXTS(...) ((const char **const[]){__VA_ARGS__, NULL})
#define NUMBERS(...) ((double *const[]){__VA_ARGS__, NULL})
void query_read(const Query *query, int first, Pool *pool, const char **const *texts,
                double *const *numbers);

#endif

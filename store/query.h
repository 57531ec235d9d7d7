/*
 * SQL with bound values. A value is never pasted into a statement, and text is made valid UTF-8 on
 * its way in. Failures stick in the store (see store.h).
 *
 * The values are those of ?1, ?2 and so on, and a statement need not use them all. A missing value
 * is bound as NULL, and a whole number as an integer.
 */
#ifndef STORE_QUERY_H
#define STORE_QUERY_H

#include "base/value.h"
#include "store/store.h"

/* Runs a statement that gives no rows. It is compiled once, so this is cheap in a loop. */
void store_do(Store *store, const char *sql, Values values);

/* The id that the last INSERT made. */
int64_t store_last_id(const Store *store);

/* The rows that the last INSERT, UPDATE or DELETE changed. */
int store_changes(const Store *store);

/* The first column of the first row; MISSING or NULL if there is none. */
double store_number(Store *store, const char *sql, Values values);
const char *store_text(Store *store, Pool *pool, const char *sql, Values values);

typedef struct {
    Store *store;
    struct sqlite3_stmt *statement;
    bool is_kept; /* the store owns the statement */
} Query;

Query store_query(Store *store, const char *sql, Values values);

/*
 * The same for a query that is asked thousands of times. It is compiled only once, so it must end
 * before it is asked again.
 */
Query store_query_often(Store *store, const char *sql, Values values);

/* Moves to the next row. After the last it ends the query and returns false. */
bool query_next(Query *query);

/* Ends a query that was not read to its end. */
void query_end(Query *query);

/* Loops over the rows. To leave early, call query_end(&row). */
#define EACH_ROW(row, store, sql, values) \
    for (Query row = store_query(store, sql, values); query_next(&(row));)

/* The same with store_query_often(). */
#define EACH_ROW_OFTEN(row, store, sql, values) \
    for (Query row = store_query_often(store, sql, values); query_next(&(row));)

/* Columns of the current row, from 0. NULL reads as MISSING, 0 and NULL. */
double query_number(const Query *query, int column);
int64_t query_id(const Query *query, int column);
const char *query_text(const Query *query, int column); /* valid until the next row */

/* Fills fields from the columns that start at `first`: the texts, copied, and then the numbers. */
#define TEXTS(...) ((const char **const[]){__VA_ARGS__, NULL})
#define NUMBERS(...) ((double *const[]){__VA_ARGS__, NULL})
void query_read(const Query *query, int first, Pool *pool, const char **const *texts,
                double *const *numbers);

#endif

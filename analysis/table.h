/*
 * The named tables of a run. JSON and CSV give them whole, and pages cut and format them. To add a
 * table, write a constant TableSpec and list it in analysis/catalog.c.
 */
#ifndef ANALYSIS_TABLE_H
#define ANALYSIS_TABLE_H

#include "analysis/column.h"
#include "analysis/run.h"

/* Use this as the `needs` of a table whose `fill` chooses the source itself, or sets it to NULL. */
#define ANY_SOURCE "(SELECT id AS source FROM source)"

enum { TABLE_PARAMETERS = 3 };

typedef struct TableSpec TableSpec;
typedef struct Table Table;

struct TableSpec {
    const char *name; /* Scripts depend on the name, so it must not change. */
    const char *help;
    const Column *columns;
    const char *needs; /* the data that the source must have, as run_source() takes it */

    /*
     * One of these two gives the rows. In the query, ?1 is the id of the source and ?2 is the
     * scope.
     */
    const char *sql;
    void (*fill)(Table *table);

    /* Optional. It gives the values of ?3, ?4 and ?5 in the query. */
    void (*parameters)(const Table *table, Value values[TABLE_PARAMETERS]);

    bool is_large; /* The JSON report leaves the table out, and only `export` gives it. */

    /*
     * The layout of a line, for a table that other tools read as plain lines rather than as CSV.
     * Each _ stands for the next cell as a single word, and each * stands for the next cell
     * unchanged.
     */
    const char *line;
    bool is_bare; /* Those lines have no line of headings. */
};

/* Receives a row, which is valid only during the call. */
typedef void RowSink(void *context, const Value *row);

struct Table {
    const TableSpec *spec;
    Run *run;
    const Source *source; /* NULL if the run lacks the data */

    /* The id of a region, unless the table's declaration says otherwise. 0 is the whole run. */
    int64_t scope;

    LIST(const Value *) rows;

    RowSink *sink;
    void *context;
};

/*
 * Returns the table, which the run owns. If the run lacks the data, it has no source and no rows.
 */
const Table *table_of(Run *run, const TableSpec *spec, int64_t scope);

/* Passes each row to `sink` without keeping it. Returns false if the run lacks the data. */
bool table_scan(Run *run, const TableSpec *spec, RowSink *sink, void *context);

/* A `fill` function calls this to add a row, with a value for each column. The row is copied. */
void table_add(Table *table, Values row);

/* A `fill` function calls this to add the rows of a query, written like TableSpec.sql. */
void table_fill_by_query(Table *table, const char *sql);

/* The same, with the rows in the order of table_ranking(). It is faster than ORDER BY in SQL. */
void table_fill_ranked(Table *table, const char *sql, const char *key);

double table_number(const Table *table, size_t row, const char *key);
const char *table_text(const Table *table, size_t row, const char *key);

/* Returns the sum of a column's known values, or MISSING if it has none. */
double table_sum(const Table *table, const char *key);

/* The indexes of the rows by a column, with the largest value first and missing ones last. */
size_t *table_ranking(Pool *pool, const Table *table, const char *key);

#endif

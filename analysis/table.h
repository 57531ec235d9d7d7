/*
 * The named tables of a run. JSON and CSV give them whole; pages fold and format them.
 * A table is one constant TableSpec, and one line in analysis/catalog.c.
 */
#ifndef ANALYSIS_TABLE_H
#define ANALYSIS_TABLE_H

#include "analysis/column.h"
#include "analysis/run.h"

/* For the `needs` of a table whose `fill` picks the source itself, or sets it to NULL. */
#define ANY_SOURCE "(SELECT id AS source FROM source)"

typedef struct TableSpec TableSpec;
typedef struct Table Table;

struct TableSpec {
    const char *name; /* stable */
    const char *help;
    const Column *columns;
    const char *needs; /* picks the source, as for run_source() */

    /* One of these gives the rows. In the query ?1 is the source and ?2 the scope. */
    const char *sql;
    void (*fill)(Table *table);

    bool is_large; /* it grows with messages or stacks, so only `export` gives it */

    /*
     * For a table that other tools read as plain lines rather than CSV: the layout of a line.
     * Each _ stands for the next cell as one word, and each * for the next cell as it is.
     */
    const char *line;
    bool is_bare; /* those lines have no heading */
};

/* Takes a row that lasts only for the call. */
typedef void RowSink(void *context, const Value *row);

struct Table {
    const TableSpec *spec;
    Run *run;
    const Source *source; /* NULL if the run lacks the data */
    int64_t scope;        /* a region, for the tables that have them; 0 is the whole run */
    LIST(const Value *) rows;

    RowSink *sink;
    void *context;
};

/* Never NULL: a run that lacks the data gets no source and no rows. The run owns the table. */
const Table *table_of(Run *run, const TableSpec *spec, int64_t scope);

/* Hands over the rows without keeping them. False if the run lacks the data. */
bool table_scan(Run *run, const TableSpec *spec, RowSink *sink, void *context);

/* For `fill`: adds a row, with a value for each column. */
void table_add(Table *table, Values row);

/* For `fill`: adds the rows of a query, as TableSpec.sql would. */
void table_fill_by_query(Table *table, const char *sql);

double table_number(const Table *table, size_t row, const char *key);
const char *table_text(const Table *table, size_t row, const char *key);

/* The sum of a column's known values; MISSING if it has none. */
double table_sum(const Table *table, const char *key);

#endif

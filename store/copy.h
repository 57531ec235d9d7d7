/*
 * Copies runs from one store to another. The target's schema says what there is to copy, so a new
 * table or column needs no code here. Text is made valid on the way, as the origin may be a
 * stranger's. A failure sticks in the store where it happened: ask store_ok() of both.
 */
#ifndef STORE_COPY_H
#define STORE_COPY_H

#include "store/query.h"
#include "store/runs.h"

typedef struct Copier Copier;

/*
 * `without` is NULL, or patterns ("event|stack*") for tables of measurements to leave empty.
 * End it with copier_free(), before either store is closed.
 */
Copier *copier_new(Store *from, Store *to, const char *without);
void copier_free(Copier *copier);

/* A cell that is neither a number nor NULL. */
typedef struct {
    const char *table, *column;
    const Query *row; /* the table's columns in their order, but for those that name the owner */
    int index;
} CopiedText;

/* Has all text pass through `rewrite`, whose result must last until its next call. */
typedef const char *Rewrite(void *context, const CopiedText *cell);
void copier_rewrite(Copier *copier, Rewrite *rewrite, void *context);

/* Adds all rows below a source to a source that the target has already. */
void copy_measurements(Copier *copier, int64_t source, int64_t into);

/* Adds the run with its id, label, tags and sources, and gives its serial in the target. */
int64_t copy_run(Copier *copier, int64_t run);

typedef enum { MERGE_KNOWN, MERGE_EXTENDED, MERGE_ADDED } MergeOutcome;

/*
 * As copy_run(), unless the target has the same job: a run of that id, or one with a source in
 * common. That run gains the sources and the tags that it lacks, and the fuller version of a source
 * that both have. It keeps its id, its label and the values of its own tags.
 */
MergeOutcome merge_run(Copier *copier, int64_t run);

#endif

/*
 * Copies runs from one store to another. The target's schema decides what is copied, so a new table
 * or column needs no code here. Text is made valid UTF-8 on the way, because the origin may be
 * untrusted. A failure is recorded in the store where it happened, so check both with store_ok().
 */
#ifndef STORE_COPY_H
#define STORE_COPY_H

#include "store/query.h"
#include "store/runs.h"

typedef struct Copier Copier;

/*
 * `without` is NULL, or has patterns such as "event|stack*" for the tables of measurements that are
 * not copied. Call copier_free() before closing either store.
 */
Copier *copier_new(Store *from, Store *to, const char *without);
void copier_free(Copier *copier);

/* A text cell that is being copied. */
typedef struct {
    const char *table, *column;
    /* The table's columns in order, without those that identify the run or source. */
    const Query *row;
    int index;
} CopiedText;

/*
 * Makes the copier pass all text through `rewrite`. Each result must stay valid until the next call
 * of `rewrite`.
 */
typedef const char *Rewrite(void *context, const CopiedText *cell);
void copier_rewrite(Copier *copier, Rewrite *rewrite, void *context);

/* Copies all measurements of `source` to the source `into`, which already exists in the target. */
void copy_measurements(Copier *copier, int64_t source, int64_t into);

/* Copies the run with its id, label, tags and sources, and returns its serial in the target. */
int64_t copy_run(Copier *copier, int64_t run);

typedef enum { MERGE_KNOWN, MERGE_EXTENDED, MERGE_ADDED } MergeOutcome;

/*
 * Like copy_run(), unless the target already has the same job: a run with the same id, or one that
 * shares a source. That run then gains the sources and tags that it lacks, and where both have a
 * version of a source, it keeps the more complete one. Its id, its label and the values of its own
 * tags do not change.
 */
MergeOutcome merge_run(Copier *copier, int64_t run);

#endif

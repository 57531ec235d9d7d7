/*
 * What counters mean, whichever tool named them. The knowledge is in three files: events.tsv maps
 * each event to a quantity, formulas.tsv derives further quantities, and trees.tsv arranges
 * quantities into trees.
 */
#ifndef ANALYSIS_COUNTERS_MODEL_H
#define ANALYSIS_COUNTERS_MODEL_H

#include "analysis/run.h"
#include "store/event_name.h"

typedef enum { REACH_CORE, REACH_ANY, REACH_KERNEL, REACH_NODE } Reach;

typedef struct {
    const char *key, *names;
    Reach reach;
    double scale;
} EventLine;

typedef struct {
    const char *key, *title;
    int depth;
} TreeLine;

typedef struct {
    LIST(EventLine) events;
    LIST(TreeLine) trees;
    Interner keys;
    LIST(Strings) formulas; /* the formulas of each quantity, indexed by the numbers of `keys` */
} CounterModel;

/* Returns the model, which the run owns. */
const CounterModel *counter_model(Run *run);

/* Returns the first line of events.tsv that matches the event, or NULL. */
const EventLine *model_event(const CounterModel *model, const char *event);

#endif

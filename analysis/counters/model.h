/*
 * What counters mean, whichever tool named them. It is all data: events.tsv gives each event a
 * quantity, formulas.tsv derives further ones, and trees.tsv arranges them.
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
    LIST(Strings) formulas; /* by key */
} CounterModel;

/* The run owns it. */
const CounterModel *counter_model(Run *run);

/* The first line that knows the event, or NULL. */
const EventLine *model_event(const CounterModel *model, const char *event);

#endif

#include "analysis/counters/model.h"

#include "base/resource.h"

typedef struct {
    const char *at[4];
} Cells;

typedef LIST(Cells) Lines;

/* Returns the rows of a built-in table, with empty cells where a row ends early. */
static Lines lines_of(Pool *pool, const char *resource)
{
    Lines lines = {0};
    ResourceRows rows = resource_rows(pool, resource);
    EACH (row, rows) {
        Cells cells;
        for (size_t i = 0; i < COUNT_OF(cells.at); i++)
            cells.at[i] = i < row->count ? row->items[i] : "";
        PUSH(pool, lines, cells);
    }
    return lines;
}

static Strings *formulas_of(CounterModel *model, const char *key)
{
    size_t number = intern(&model->keys, span_of(key));
    if (number == model->formulas.count)
        PUSH(model->keys.pool, model->formulas, (Strings){0});
    return &model->formulas.items[number];
}

static Reach reach_named(const char *name)
{
    static const char *const names[] = {"core", "any", "kernel", "node"};
    size_t reach = 0;
    while (reach + 1 < COUNT_OF(names) && !same(names[reach], name))
        reach++;
    return (Reach)reach;
}

static const void *load_model(Run *run, const void *subject, int64_t scope)
{
    (void)subject, (void)scope;
    static const char *const from_source[] = {"seconds", "thread_seconds", "node_joules"};
    Pool *pool = run->pool;
    CounterModel *model = NEW(pool, CounterModel);
    model->keys.pool = pool;
    for (size_t i = 0; i < COUNT_OF(from_source); i++)
        formulas_of(model, from_source[i]);
    Lines lines = lines_of(pool, "analysis/counters/events.tsv");
    EACH (line, lines) {
        PUSH(pool, model->events,
             (EventLine){line->at[0], line->at[3], reach_named(line->at[1]),
                         parse_number(span_of(line->at[2]))});
        formulas_of(model, line->at[0]);
    }
    lines = lines_of(pool, "analysis/counters/formulas.tsv");
    EACH (line, lines) {
        Strings *formulas = formulas_of(model, line->at[0]);
        PUSH(pool, *formulas, line->at[1]);
    }
    lines = lines_of(pool, "analysis/counters/trees.tsv");
    EACH (line, lines)
        PUSH(pool, model->trees, (TreeLine){line->at[0], line->at[2], line->at[1][0] - '0'});
    return model;
}

const CounterModel *counter_model(Run *run)
{
    return run_memo(run, load_model, NULL, 0);
}

const EventLine *model_event(const CounterModel *model, const char *event)
{
    EACH (line, model->events)
        if (matches_any(event, line->names))
            return line;
    return NULL;
}

#include "analysis/run_load.h"

#include "analysis/counters/doubts.h"
#include "analysis/run_store.h"
#include "analysis/time/allocation.h"

static const char *copy_of(Run *run, const Query *row, int column)
{
    return pool_copy(run->pool, query_text(row, column));
}

static void load_lists(Run *run)
{
    Values serial = VALUES(NUMBER(run->serial));
    EACH_ROW_OFTEN (row, run->store, "SELECT key, value FROM tag WHERE run = ? ORDER BY key",
                    serial)
        PUSH(run->pool, run->tags, (Tag){copy_of(run, &row, 0), copy_of(run, &row, 1)});
    EACH_ROW_OFTEN (
        row, run->store,
        "SELECT id, format, kind, path, tool FROM source WHERE run = ? ORDER BY priority, id",
        serial)
        PUSH(run->pool, run->sources,
             (Source){query_id(&row, 0), run->sources.count, copy_of(run, &row, 1),
                      copy_of(run, &row, 2), copy_of(run, &row, 3), copy_of(run, &row, 4)});
    EACH (source, run->sources)
        EACH_ROW_OFTEN (row, run->store,
                        "SELECT code, text FROM warning WHERE source = ? ORDER BY id",
                        VALUES(NUMBER(source->id)))
            PUSH(run->pool, run->warnings, (Warning){copy_of(run, &row, 0), copy_of(run, &row, 1)});
}

Run *run_load(Pool *pool, Store *store, int64_t serial)
{
    Run *run = NEW(pool, Run);
    *run = (Run){pool, store, serial, "", "", .memo_names = {pool}, .memo_keys = {pool}};
    const char **fields[] = {&run->id,   &run->label, &run->app,    &run->command,
                             &run->user, &run->job,   &run->started};
    EACH_ROW_OFTEN (row, store,
                    "SELECT id, label, app, command, user, job, started FROM runs WHERE serial = ?",
                    VALUES(NUMBER(serial)))
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            *fields[i] = copy_of(run, &row, (int)i);
    load_lists(run);
    if (!run_is_only_accounting(run))
        warn_of_counters(run);
    return run;
}

const char *source_title(const Source *source)
{
    if (source->tool)
        return source->tool;
    /* These files need not name their tool, and the name of a format means little to a reader. */
    if (matches_any(source->format, "perf-script|perf-data|perf-report"))
        return "perf record";
    return same(source->format, "folded") ? "a stack sampler" : source->format;
}

#include "analysis/run.h"

#include "analysis/counters/doubts.h"
#include "analysis/findings/tuning.h"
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

const Tuning *run_tuning(const Run *run)
{
    return run->tuning ? run->tuning : tuning_new(run->pool);
}

static const void *find_source(Run *run, const void *data, int64_t scope)
{
    (void)scope;
    const char *sql = pool_printf(run->pool, "SELECT 1 FROM (SELECT * FROM %s) WHERE source = ?",
                                  (const char *)data);
    EACH (source, run->sources)
        if (known(store_number(run->store, sql, VALUES(NUMBER(source->id)))))
            return source;
    return NULL;
}

const Source *run_source(Run *run, const char *data)
{
    return run_memo_named(run, find_source, data, 0);
}

double source_measure(Run *run, const Source *source, Measure key)
{
    if (!source)
        return MISSING;
    return store_number(run->store, "SELECT value FROM measure WHERE source = ? AND key = ?",
                        VALUES(NUMBER(source->id), TEXT(measure_name(key))));
}

const char *run_property(Run *run, const char *section, const char *key)
{
    const char *value = NULL;
    EACH_ROW_OFTEN (row, run->store,
                    "SELECT value FROM source JOIN property ON property.source = source.id"
                    " WHERE run = ? AND section = ? AND key = ? AND value NOT NULL"
                    " ORDER BY priority, source.id, property.id LIMIT 1",
                    VALUES(NUMBER(run->serial), TEXT(section), TEXT(key)))
        value = copy_of(run, &row, 0);
    return value;
}

const void *run_memo(Run *run, Computation *compute, const void *subject, int64_t scope)
{
    const uint64_t key[] = {(uintptr_t)compute, (uintptr_t)subject, (uint64_t)scope};
    size_t number = intern(&run->memo_keys, KEY(key));
    if (number == run->memos.count) {
        PUSH(run->pool, run->memos, NULL); /* holds the place while `compute` makes others */
        const void *result = compute(run, subject, scope);
        run->memos.items[number] = result;
    }
    return run->memos.items[number];
}

const void *run_memo_named(Run *run, Computation *compute, const char *name, int64_t scope)
{
    return run_memo(run, compute, intern_string(&run->memo_names, span_of(name)), scope);
}

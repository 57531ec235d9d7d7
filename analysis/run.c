#include "analysis/run.h"

#include "analysis/run_store.h"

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
        value = pool_copy(run->pool, query_text(&row, 0));
    return value;
}

const void *run_memo(Run *run, Computation *compute, const void *subject, int64_t scope)
{
    const uint64_t key[] = {(uintptr_t)compute, (uintptr_t)subject, (uint64_t)scope};
    size_t number = intern(&run->memo_keys, KEY(key));
    if (number == run->memos.count) {
        /* This reserves the slot, because `compute` may add other results to the list. */
        PUSH(run->pool, run->memos, NULL);
        const void *result = compute(run, subject, scope);
        run->memos.items[number] = result;
    }
    return run->memos.items[number];
}

const void *run_memo_named(Run *run, Computation *compute, const char *name, int64_t scope)
{
    return run_memo(run, compute, intern_string(&run->memo_names, span_of(name)), scope);
}

#include "store/runs.h"

#include <inttypes.h>

#include "base/digest.h"
#include "base/secrets.h"
#include "base/text.h"
#include "store/query.h"
#include "store/select.h"

bool tag_parse(Pool *pool, const char *text, Tag *tag, Error *error)
{
    size_t length = strcspn(text, "=,");
    if (!length || text[length] != '=' || strchr(text, ','))
        return fail(error,
                    "'%s' is not a tag. Write KEY=VALUE, without a comma, as in compiler=gcc.",
                    text);
    *tag = (Tag){span_copy(pool, (Span){text, length}), text + length + 1};
    if (select_reserves(tag->key))
        return fail(error, "every run has its own '%s', so a tag needs another key.", tag->key);
    return true;
}

/*
 * Returns the serial in the first row, or 0. The statement is cached, because an ingest runs these
 * queries for every job.
 */
static int64_t look_up_run(Store *store, const char *sql, Values values)
{
    Query row = store_query_often(store, sql, values);
    int64_t run = query_next(&row) ? query_id(&row, 0) : 0;
    query_end(&row);
    return run;
}

int64_t runs_find(Store *store, const char *uid)
{
    return look_up_run(store, "SELECT id FROM run WHERE uid = ?", VALUES(TEXT(uid)));
}

int64_t runs_last(Store *store)
{
    return (int64_t)known_or(store_number(store, "SELECT max(id) FROM run", NO_VALUES), 0);
}

const char *runs_uid(Pool *pool, Strings digests)
{
    SORT(digests, by_rising_string);
    Text all = text_new(pool);
    EACH (digest, digests)
        text_join(&all, " ", *digest);
    return pool_printf(pool, "%012" PRIx64, digest_of(text_span(&all)).hash >> 16);
}

void runs_renew_uid(Store *store, int64_t run)
{
    Pool *pool = pool_new();
    Strings digests = {0};
    EACH_ROW (row, store, "SELECT digest FROM source WHERE run = ?", VALUES(NUMBER(run)))
        PUSH(pool, digests, pool_copy(pool, query_text(&row, 0)));
    store_do(store, "UPDATE run SET uid = ? WHERE id = ?",
             VALUES(TEXT(runs_uid(pool, digests)), NUMBER(run)));
    pool_free(pool);
}

int64_t runs_add(Store *store, const char *uid, const char *label)
{
    Pool *pool = pool_new();
    store_do(store, "INSERT INTO run (uid, label) VALUES (?, ?)",
             VALUES(TEXT(uid), TEXT(without_secrets(pool, label))));
    pool_free(pool);
    return store_last_id(store);
}

int64_t runs_holding(Store *store, const char *digest, int64_t among)
{
    return look_up_run(store, "SELECT run FROM source WHERE digest = ? AND ? IN (0, run)",
                       VALUES(TEXT(digest), NUMBER(among)));
}

void runs_attach(Store *store, int64_t run, int64_t source, const char *digest)
{
    store_do(store, "UPDATE source SET run = ?, digest = ? WHERE id = ?",
             VALUES(NUMBER(run), TEXT(digest), NUMBER(source)));
}

void runs_detach(Store *store, int64_t source)
{
    store_do(store, "UPDATE source SET run = NULL, digest = NULL WHERE id = ?",
             VALUES(NUMBER(source)));
}

void runs_absorb(Store *store, int64_t kept, int64_t absorbed)
{
    Values runs = VALUES(NUMBER(absorbed), NUMBER(kept));
    store_do(store, "UPDATE source SET run = ?2 WHERE run = ?1", runs);
    store_do(store, "UPDATE seen SET run = ?2 WHERE run = ?1", runs);
    store_do(store, "UPDATE OR IGNORE tag SET run = ?2 WHERE run = ?1", runs);
    store_do(store, "DELETE FROM run WHERE id = ?1", runs);
}

void runs_relabel(Store *store, int64_t run, const char *label)
{
    Pool *pool = pool_new();
    store_do(store, "UPDATE run SET label = ? WHERE id = ?",
             VALUES(TEXT(without_secrets(pool, label)), NUMBER(run)));
    pool_free(pool);
}

void runs_tag(Store *store, int64_t run, Tag tag)
{
    Pool *pool = pool_new();
    store_do(store,
             tag.value ? "REPLACE INTO tag (run, key, value) VALUES (?, ?, ?)"
                       : "DELETE FROM tag WHERE run = ? AND key = ?",
             VALUES(NUMBER(run), TEXT(tag.key), TEXT(without_secrets(pool, tag.value))));
    pool_free(pool);
}

RunState runs_state(Store *store, Pool *pool, int64_t run)
{
    RunState state = {"", ""};
    /* Properties are counted because --keep-env stores more of them for the same profile. */
    EACH_ROW_OFTEN (
        row, store,
        "SELECT uid, uid || quote(label)"
        " || quote((SELECT group_concat(quote(key) || quote(value)) FROM tag WHERE run = ?1))"
        " || quote((SELECT group_concat(quote(digest) || quote(path) ||"
        "   (SELECT count(value) FROM property WHERE source = source.id))"
        "  FROM source WHERE run = ?1)),"
        " (SELECT min(kind = 'accounting') FROM source WHERE run = ?1)"
        " FROM run WHERE id = ?1",
        VALUES(NUMBER(run)))
        state = (RunState){.id = pool_copy(pool, query_text(&row, 0)),
                           .text = pool_copy(pool, query_text(&row, 1)),
                           .is_only_accounting = query_id(&row, 2) != 0};
    return state;
}

Strings runs_source_tables(Store *store, Pool *pool)
{
    Strings names = {0};
    EACH_ROW (row, store,
              "SELECT m.name FROM sqlite_master AS m, pragma_table_info(m.name, 'main') AS c"
              " WHERE m.type = 'table' AND c.cid = 0 AND c.name = 'source' AND c.pk = 1"
              " AND m.name NOT GLOB '*[^a-z_]*'",
              NO_VALUES)
        PUSH(pool, names, pool_copy(pool, query_text(&row, 0)));
    return names;
}

void runs_remove_detached(Store *store)
{
    Pool *pool = pool_new();
    Strings tables = runs_source_tables(store, pool);
    EACH (table, tables)
        store_do(
            store,
            pool_printf(pool,
                        "DELETE FROM %s WHERE source IN (SELECT id FROM source WHERE run IS NULL)",
                        *table),
            NO_VALUES);
    store_do(store, "DELETE FROM source WHERE run IS NULL", NO_VALUES);
    pool_free(pool);
}

void runs_remove(Store *store, int64_t run)
{
    /* A source's digest begins with that of its bundle, which other runs may share. */
    store_do(store,
             "DELETE FROM seen_file WHERE bundle IN"
             " (SELECT substr(digest, 1, 17 + instr(substr(digest, 18), '-')) FROM source"
             "  WHERE run = ?1)"
             " AND NOT EXISTS (SELECT 1 FROM source WHERE +run <> ?1"
             "  AND digest > bundle AND digest < rtrim(bundle, '-') || '.')",
             VALUES(NUMBER(run)));
    store_do(store, "UPDATE source SET run = NULL WHERE run = ?", VALUES(NUMBER(run)));
    runs_remove_detached(store);
    store_do(store, "DELETE FROM tag WHERE run = ?", VALUES(NUMBER(run)));
    /* A stamp is kept for all of its runs or for none. */
    store_do(store, "DELETE FROM seen WHERE stamp IN (SELECT stamp FROM seen WHERE run = ?)",
             VALUES(NUMBER(run)));
    store_do(store, "DELETE FROM run WHERE id = ?", VALUES(NUMBER(run)));
}

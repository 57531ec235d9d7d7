#include "ingest/page/sound.h"

#include "store/runs.h"

#define RANK_LIMIT "16777216"
#define MEASURE(key) "(SELECT value FROM measure WHERE source = ?1 AND key = '" key "')"

/* It does not exist, or is in a circle. Some row of a circle comes no later than its parent. */
#define BAD_PARENT                                                                                 \
    "parent != 0 AND parent NOT IN (SELECT id FROM [%s] WHERE source = ?1) OR EXISTS ("            \
    "WITH RECURSIVE up (id, depth) AS (SELECT id, 0 FROM [%s] WHERE source = ?1 AND parent >= id"  \
    " UNION ALL SELECT parent, depth + 1 FROM up JOIN [%s] AS t ON t.source = ?1 AND t.id = up.id" \
    " WHERE depth < 200) SELECT 1 FROM up WHERE depth = 200)"

/* What the names of the columns do not tell: rows that must not exist. */
static const struct {
    const char *table, *condition;
} impossible[] = {
    {"measure", "key = 'slices' AND value NOT BETWEEN 1 AND 400"},
    {"measure",
     "key IN ('ranks_per_bin', 'thread_slice_span') AND value NOT BETWEEN 1 AND " RANK_LIMIT},
    {"measure", "key = 'ranks_declared' AND value NOT BETWEEN 0 AND " RANK_LIMIT},
    {"region", "parent >= id"},
    {"frame", "parent >= id"},
    {"traffic", "max(bin, peer_bin) >= 128 OR min(bin, peer_bin) < 0"},
};

/* The condition under which an INTEGER column's value is wrong. */
static const char *fault_of(Pool *pool, Strings tables, const char *table, const char *column)
{
    const char *last_word = strrchr(column, '_') ? strrchr(column, '_') + 1 : column;
    const char *target = same(column, "part")    ? "region"
                         : same(column, "scope") ? "counter_scope"
                                                 : last_word;
    if (same(column, "id")) /* gaps are allowed, but none that would make an array by id huge */
        return pool_printf(
            pool, "id NOT BETWEEN 1 AND %s + (SELECT count(*) FROM [%s] WHERE source = ?1)",
            same(table, "process") ? RANK_LIMIT : "1000000", table);
    if (same(column, "parent"))
        return pool_printf(pool, BAD_PARENT, table, table, table);
    if (same(column, "category"))
        return "category NOT IN (SELECT id FROM sample_categories)";
    if (same(column, "slice"))
        return "slice < 0 OR slice >= ifnull(" MEASURE("slices") ", 0)";
    if (same(last_word, "rank"))
        return pool_printf(pool, "[%s] NOT BETWEEN 0 AND " RANK_LIMIT, column);
    if (strings_have(tables, target))
        return pool_printf(pool,
                           "[%s] != 0 AND [%s] NOT IN (SELECT id FROM [%s] WHERE source = ?1)",
                           column, column, target);
    return NULL;
}

static bool has_row(Writer *writer, const char *table, const char *condition)
{
    const char *sql = pool_printf(writer->pool, "SELECT 1 FROM [%s] WHERE source = ?1 AND (%s)",
                                  table, condition);
    return known(store_number(writer->store, sql, VALUES(NUMBER(writer->id))));
}

static const char *unsound_column(Writer *writer, Strings tables, const char *table)
{
    Pool *pool = writer->pool;
    Strings columns = {0};
    EACH_ROW (row, writer->store,
              "SELECT name FROM pragma_table_info(?) WHERE type = 'INTEGER' AND cid > 0",
              VALUES(TEXT(table)))
        PUSH(pool, columns, pool_copy(pool, query_text(&row, 0)));
    EACH (column, columns) {
        const char *fault = fault_of(pool, tables, table, *column);
        if (fault && has_row(writer, table,
                             pool_printf(pool, "typeof([%s]) = 'real' OR %s", *column, fault)))
            return *column;
    }
    return NULL;
}

const char *unsoundness(Writer *writer)
{
    Strings tables = runs_source_tables(writer->store, writer->pool);
    EACH (table, tables) {
        const char *column =
            has_row(writer, *table, "1") ? unsound_column(writer, tables, *table) : NULL;
        if (column)
            return pool_printf(writer->pool, "%s.%s has an impossible value", *table, column);
    }
    for (size_t i = 0; i < COUNT_OF(impossible); i++)
        if (has_row(writer, impossible[i].table, impossible[i].condition))
            return pool_printf(writer->pool, "%s has an impossible row", impossible[i].table);
    return NULL;
}

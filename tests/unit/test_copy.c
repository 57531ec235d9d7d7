#include "tests/unit/support.h"

#include "analysis/run_load.h"
#include "store/copy.h"

/* A table of any other shape would be left behind by `merge`, `remove` and --embed-data. */
static void every_table_belongs_to_a_source_or_is_known(void **state)
{
    Fixture *fixture = *state;
    Interner copied = {fixture->pool};
    Strings tables = runs_source_tables(fixture->store, fixture->pool);
    EACH (table, tables)
        intern(&copied, span_of(*table));
    EACH_ROW (row, fixture->store,
              "SELECT name FROM sqlite_master WHERE type = 'table'"
              " AND name NOT IN ('run', 'tag', 'source', 'seen', 'seen_file')",
              NO_VALUES)
        if (intern_find(&copied, span_of(query_text(&row, 0))) == NOT_FOUND)
            fail_msg("the key of table %s does not start with `source`", query_text(&row, 0));
}

static void add_future_table(Store *store)
{
    store_do(store, "CREATE TABLE future (source INTEGER, id, value, PRIMARY KEY (source, id))",
             NO_VALUES);
}

static void a_new_table_is_copied_exactly(void **state)
{
    Fixture *fixture = *state;
    Run *run = ingest_text(fixture, "job.folded", "main;solve 10\n");
    Store *target = store_temporary(&fixture->error);
    add_future_table(fixture->store);
    add_future_table(target);
    store_do(fixture->store,
             "INSERT INTO future VALUES (?1, 1, 9007199254740993), (?1, 2, NULL),"
             " (?1, 4, CAST(x'611b' AS TEXT)), (?1 + 1, 1, 'of another source')",
             VALUES(NUMBER(run->sources.items[0].id)));

    Copier *copier = copier_new(fixture->store, target, "function*");
    copy_run(copier, run->serial);
    int64_t second = copy_run(copier, run->serial);
    copier_free(copier);

    assert_string_equal(store_text(target, fixture->pool,
                                   "SELECT group_concat(quote(value), ' ') FROM future"
                                   " WHERE source = (SELECT id FROM source WHERE run = ?)",
                                   VALUES(NUMBER(second))),
                        "9007199254740993 NULL 'a\uFFFD'");
    assert_near(store_number(target, "SELECT count(*) FROM function", NO_VALUES), 0);
    assert_string_equal(run_load(fixture->pool, target, second)->id, run->id);
    assert_true(store_ok(target, &fixture->error));
    store_close(target);
}

TESTS(TEST(every_table_belongs_to_a_source_or_is_known), TEST(a_new_table_is_copied_exactly))

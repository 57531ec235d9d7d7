/* Transactions, migrations, values and the writer. */
#include "tests/unit/support.h"

#include "base/path.h"
#include "store/classify/code_kind.h"
#include "store/schema.h"

static const char *const migrations[] = {NULL, NULL, "ALTER TABLE t ADD COLUMN b DEFAULT 2",
                                         "UPDATE t SET b = b * 10"};
static const Schema first = {1, "CREATE TABLE t (a); INSERT INTO t VALUES (1)"};
static const Schema third = {3, "CREATE TABLE t (a, b)", migrations};

static double number(Store *store, const char *sql)
{
    return store_number(store, sql, NO_VALUES);
}

static const char *database_of(Fixture *fixture, const Schema *schema)
{
    const char *path = path_join(fixture->pool, fixture->folder, "runs.db");
    store_close(schema_open(schema, path, STORE_CREATE, &fixture->error));
    assert_false(failed(&fixture->error));
    return path;
}

static void reading_migrates_only_a_copy(void **state)
{
    Fixture *fixture = *state;
    const char *path = database_of(fixture, &first);
    Span before = read_file(fixture, path);
    Store *store = schema_open(&third, path, STORE_READ, &fixture->error);
    assert_near(number(store, "SELECT a + b FROM t"), 21);
    store_close(store);
    assert_true(span_equals(read_file(fixture, path), before));
}

static void writing_migrates_in_place_and_once(void **state)
{
    Fixture *fixture = *state;
    const char *path = database_of(fixture, &first);
    for (int round = 0; round < 2; round++) {
        Store *store = schema_open(&third, path, STORE_WRITE, &fixture->error);
        assert_near(number(store, "SELECT a + b FROM t"), 21);
        store_close(store);
    }
    assert_null(schema_open(&first, path, STORE_READ, &fixture->error));
    assert_contains(fixture->error.message, "has format 3");
}

static void a_failed_migration_changes_nothing(void **state)
{
    Fixture *fixture = *state;
    const char *const broken[] = {NULL, NULL, migrations[2], "UPDATE absent SET b = 0"};
    const char *path = database_of(fixture, &first);
    Span before = read_file(fixture, path);
    assert_null(schema_open(&(Schema){3, "", broken}, path, STORE_WRITE, &fixture->error));
    assert_true(span_equals(read_file(fixture, path), before));
}

static void a_missing_migration_is_an_error(void **state)
{
    Fixture *fixture = *state;
    const char *const incomplete[] = {NULL, NULL, migrations[2], ""};
    const char *path = database_of(fixture, &first);
    Span before = read_file(fixture, path);
    Schema schema = {.version = 3, .create = third.create, .migrations = incomplete};
    assert_null(schema_open(&schema, path, STORE_WRITE, &fixture->error));
    assert_contains(fixture->error.message, "without the migration to format 3");
    assert_true(span_equals(read_file(fixture, path), before));
}

static void views_are_made_anew_after_a_migration(void **state)
{
    Fixture *fixture = *state;
    Schema old = {.version = 1,
                  .create = "CREATE TABLE t (a); INSERT INTO t VALUES (1);"
                            "CREATE VIEW kept AS SELECT a FROM t; CREATE VIEW gone AS SELECT 1"};
    Schema new = {.version = 3,
                  .create = "CREATE TABLE t (a, b); CREATE VIEW kept AS SELECT a + b FROM t",
                  .migrations = migrations};
    Store *store = schema_open(&new, database_of(fixture, &old), STORE_WRITE, &fixture->error);
    assert_near(number(store, "SELECT * FROM kept"), 21);
    assert_near(number(store, "SELECT count(*) FROM sqlite_master WHERE type = 'view'"), 1);
    store_close(store);
}

static void the_first_failure_sticks_and_nothing_is_committed(void **state)
{
    Fixture *fixture = *state;
    const char *path = database_of(fixture, &first);
    Store *store = schema_open(&first, path, STORE_WRITE, &fixture->error);
    store_begin(store);
    store_do(store, "INSERT INTO t VALUES (2)", NO_VALUES);
    store_do(store, "INSERT INTO first_absent VALUES (3)", NO_VALUES);
    store_do(store, "INSERT INTO second_absent VALUES (4)", NO_VALUES);
    assert_near(number(store, "SELECT count(*) FROM t"), MISSING);
    assert_false(store_commit(store, &fixture->error));
    assert_contains(fixture->error.message, "first_absent");
    store_close(store);

    store = schema_open(&first, path, STORE_READ, &(Error){0});
    assert_near(number(store, "SELECT count(*) FROM t"), 1);
    store_close(store);
}

static void savepoints_nest(void **state)
{
    Store *store = ((Fixture *)*state)->store;
    store_savepoint(store);
    runs_add(store, "1", "kept");
    store_savepoint(store);
    runs_add(store, "2", "undone");
    store_end_savepoint(store, false);
    store_end_savepoint(store, true);
    assert_true(runs_find(store, "1") && !runs_find(store, "2"));
}

static void values_keep_their_kinds(void **state)
{
    Fixture *fixture = *state;
    const char *quoted =
        store_text(fixture->store, fixture->pool,
                   "SELECT quote(?) || quote(?) || quote(?) || quote(?) || quote(?)",
                   VALUES(NUMBER(0x1p53), NUMBER(MISSING), NUMBER(0.5), TEXT(NULL), TEXT("'\xFF")));
    assert_string_equal(quoted, "9007199254740992NULL0.5NULL'''\uFFFD'");
}

static void a_batch_loses_no_row_at_any_count(void **state)
{
    Fixture *fixture = *state;
    for (int count = 168; count <= 172; count++) { /* around the rows of one statement */
        Writer *writer = writer_new(fixture->pool, fixture->store, "test", KIND_MPI, "");
        Batch batch = batch_new(writer, "neighbour(rank, peer, sent_bytes)");
        for (int row = 1; row <= count; row++)
            BATCH_PUT(&batch, row, 0, row);
        batch_flush(&batch);
        assert_near(store_number(fixture->store,
                                 "SELECT sum(sent_bytes) FROM neighbour WHERE source = ?",
                                 VALUES(NUMBER(writer->id))),
                    count * (count + 1) / 2.0);
    }
}

static void a_region_is_part_of_all_around_it(void **state)
{
    Fixture *fixture = *state;
    Writer *writer = writer_new(fixture->pool, fixture->store, "test", KIND_MPI, "");
    int64_t outer = writer_region(writer, 0, "solve", false);
    int64_t inner = writer_region(writer, outer, "solve", false);
    assert_int_not_equal(inner, outer);
    assert_int_equal(writer_region(writer, outer, "solve", false), inner);
    assert_near(store_number(fixture->store, "SELECT count(*) FROM region_part WHERE part = ?",
                             VALUES(NUMBER(inner))),
                3);
}

static void the_view_of_categories_lists_the_enum(void **state)
{
    Fixture *fixture = *state;
    assert_near(number(fixture->store, "SELECT count(*) FROM sample_categories"), CATEGORY_COUNT);
    EACH_ROW (row, fixture->store, "SELECT id, name FROM sample_categories", NO_VALUES)
        assert_int_equal(category_named(query_text(&row, 1)), query_id(&row, 0));
}

static void kernel_modules_are_told_by_their_base_names(void **state)
{
    (void)state;
    const char *const kernel[] = {"[kernel.kallsyms]", "kernel.kallsyms", "[guest.kernel.kallsyms]",
                                  "/boot/vmlinux-6.1", "vmlinuz-6.1",     "ext4.ko",
                                  "/lib/ext4.ko.zst"};
    const char *const others[] = {"",       "kernel",       "libkernel.so",
                                  "[vdso]", "/vmlinux/app", "a.ko.so"};
    for (size_t i = 0; i < COUNT_OF(kernel); i++)
        assert_true(is_kernel_module(span_of(kernel[i])));
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(is_kernel_module(span_of(others[i])));
}

TESTS(TEST(reading_migrates_only_a_copy), TEST(writing_migrates_in_place_and_once),
      TEST(a_failed_migration_changes_nothing), TEST(a_missing_migration_is_an_error),
      TEST(views_are_made_anew_after_a_migration),
      TEST(the_first_failure_sticks_and_nothing_is_committed), TEST(savepoints_nest),
      TEST(values_keep_their_kinds), TEST(a_batch_loses_no_row_at_any_count),
      TEST(a_region_is_part_of_all_around_it), TEST(the_view_of_categories_lists_the_enum),
      TEST(kernel_modules_are_told_by_their_base_names))

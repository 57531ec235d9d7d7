/*
 * What every unit test starts from: cmocka, and a fixture that holds a pool, an empty store and an
 * empty folder. The tests run in the project's root, so tests/fixtures/ is at hand.
 *
 *     static void counts_ranks(void **state)
 *     {
 *         Run *run = ingest_text(*state, "job.ipm.xml", "<task ...");
 *         assert_near(table_sum(table_of(run, &mpi_calls_table, 0), "calls"), 12);
 *     }
 *
 *     TESTS(TEST(counts_ranks))
 */
#ifndef TESTS_UNIT_SUPPORT_H
#define TESTS_UNIT_SUPPORT_H

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#undef fail /* the name is taken by base/error.h; cmocka's fail_msg() would use it */
#undef fail_msg
#define fail_msg(...)              \
    do {                           \
        print_error(__VA_ARGS__);  \
        print_error("\n");         \
        _fail(__FILE__, __LINE__); \
    } while (0)

#include "analysis/run.h"
#include "ingest/reader.h"

typedef struct {
    Pool *pool;
    Store *store;          /* temporary, inside a transaction; a failure in it fails the test */
    const char *folder;    /* removed after the test */
    IngestOptions options; /* for the next ingest */
    Error error;           /* why the last ingest gave no run */
} Fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

/* A test whose *state is a fresh Fixture. */
#define TEST(function) cmocka_unit_test_setup_teardown(function, fixture_set_up, fixture_tear_down)

/* The main() of a file of tests. */
#define TESTS(...)                                                       \
    int main(void)                                                       \
    {                                                                    \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                 \
        return cmocka_run_group_tests_name(__FILE__, tests, NULL, NULL); \
    }

/* Writes a file into the fixture's folder, making any folders in `name`, and returns its path. */
const char *write_file(Fixture *fixture, const char *name, Span content);

Span read_file(Fixture *fixture, const char *path);

/* Reads a file or folder into the store and gives its first run; or NULL, with fixture->error. */
Run *try_ingest(Fixture *fixture, const char *path);

/* The same for input that must be readable. */
Run *ingest_path(Fixture *fixture, const char *path);
Run *ingest_text(Fixture *fixture, const char *name, const char *content);

bool has_warning(const Run *run, const char *code);

/* Equal to nine digits. A missing number equals only a missing one. */
#define assert_near(actual, expected) check_near(actual, expected, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, const char *what, const char *file, int line);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

#endif

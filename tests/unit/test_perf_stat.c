#include "tests/unit/support.h"

#include <stdio.h>

#include "analysis/counters/counters.h"
#include "ingest/perf/stat/row.h"
#include "ingest/perf/stat/stat.h"

#define TITLE " Performance counter stats for './app 4':\n\n"
#define ELAPSED "\n       2.000000000 seconds time elapsed\n"

static void check_row(const char *line, const char *scope, double value, const char *event,
                      double running)
{
    StatRow row;
    if (row_parse(span_of(line), &row) == FORM_NONE || !span_is(row.event, event) ||
        (scope[0] ? !span_is(row.scope, scope) : row.scope.length > 0))
        fail_msg("misread: %s", line);
    assert_near(row.value, value);
    assert_near(row.running_percent, running);
}

static double count_of(Run *run, const char *event)
{
    const Table *table = table_of(run, &counters_table, 0);
    for (size_t row = 0; row < table->rows.count; row++)
        if (same(table_text(table, row, "event"), event))
            return table_number(table, row, "value");
    return MISSING;
}

static double runs_in(Fixture *fixture)
{
    return store_number(fixture->store, "SELECT count(*) FROM run", NO_VALUES);
}

static void reads_text_in_any_locale(void **state)
{
    (void)state;
    static const char *const clocks[] = {"1234567.89",
                                         "1,234,567.89",
                                         "1.234.567,89",
                                         "1\u202F234\u202F567,89",
                                         "1\u00A0234\u00A0567,89",
                                         "1 234 567,89",
                                         "1\u2019234\u2019567.89",
                                         "12,34,567.89",
                                         "123,4567.89"};
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        char line[100];
        snprintf(line, sizeof line, "   %s msec task-clock   #  0,9 CPUs utilized", clocks[i]);
        check_row(line, "", 1234567.89, "task-clock", 100);
    }
    check_row("   10.913      page-faults   #  5,260 K/sec  (58,73%)", "", 10913, "page-faults",
              58.73);
    check_row("   10,913 cycles  # 1.2 GHz  ( +-  0.9% ) [25.00%]", "", 10913, "cycles", 25);
    check_row("   123.456789 task-clock (msec)", "", 123.456789, "task-clock", 100);
}

static void reads_scopes(void **state)
{
    (void)state;
    check_row("  worker 1 2-4587     96   cs", "worker 1 2-4587", 96, "cs", 100);
    check_row("CPU3     1,096   cs", "CPU3", 1096, "cs", 100);
    check_row("  1.000123456 S0-D0-C3     2     196   cs", "S0-D0-C3", 196, "cs", 100);
    check_row("N1,16,233,46,msec,task-clock,233458552,100,00,0,CPUs utilized", "N1", 233.46,
              "task-clock", 100);
    check_row("a,b-12,7,,cs,100,50.00,,", "a,b-12", 7, "cs", 50);
    check_row("{\"cpu\" : \"3\", \"counter-value\" : \"5,500000\", \"event\" : \"cs\", "
              "\"pcnt-running\" : 99,50}",
              "3", 5.5, "cs", 99.5);
}

static void reads_csv_with_any_separator(void **state)
{
    (void)state;
    check_row("5;;cpu/event=1,umask=2/u;100;58,73;;", "", 5, "cpu/event=1,umask=2/u", 58.73);
    check_row("5,,cpu/event=1,umask=2/u,8,53%,100,58,73,,", "", 5, "cpu/event=1,umask=2/u", 58.73);
    check_row("5\t\tcycles\t100\t100\t\t", "", 5, "cycles", 100);
    check_row("\"10,898\",,cycles,\"75,051,357\",100.00,,", "", 10898, "cycles", 100);
    check_row("10.898;;cycles;75.051.357;100,00;;", "", 10898, "cycles", 100);
    check_row("5::cycles:u:100:100.00::", "", 5, "cycles:u", 100);
    check_row("1.5 5  cycles 100 16.60 0.2 GHz", "", 5, "cycles", 16.6);
    check_row("1.5 <not counted>  cycles 0 0.00  ", "", MISSING, "cycles", 0);
    check_row("\"5\",\"\",\"cycles\",\"100\",\"100\"", "", 5, "cycles", 100);
}

static void unsupported_is_not_zero(void **state)
{
    Run *run = ingest_text(*state, "s.txt",
                           TITLE "   <not supported>      cycles\n"
                                 "               900      instructions\n" ELAPSED);
    assert_near(count_of(run, "cycles"), MISSING);
    assert_string_equal(table_text(table_of(run, &counters_table, 0), 0, "state"), "not supported");
    assert_near(metric_value(run, METRIC_IPC), MISSING);
    assert_string_equal(run->app, "app");
}

static void a_clock_has_three_spellings(void **state)
{
    static const char *const rows[] = {"1500.00 msec task-clock", "1500.250000 task-clock (msec)",
                                       "1,500,000,000 task-clock:u"};
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Run *run = ingest_text(fixture, "s.txt",
                               pool_printf(fixture->pool, TITLE "%s\n" ELAPSED, rows[i]));
        assert_near(metric_value(run, METRIC_CPU_SECONDS), i == 1 ? 1.50025 : 1.5);
    }
}

static void sums_intervals_once(void **state)
{
    Run *run =
        ingest_text(*state, "s.txt",
                    "#           time             counts unit events\n"
                    "     1.000000000                 10      cs\n"
                    "step 1 done\n"
                    "     2.000000000      <not counted>      cs\n"
                    "     2.500000000                  5      cs\n\n" TITLE
                    "                15      cs\n\n       2.600000000 seconds time elapsed\n");
    assert_near(runs_in(*state), 1);
    assert_near(count_of(run, "cs"), 15);
    assert_near(metric_value(run, METRIC_WALL_SECONDS), 2.6);
    assert_int_equal(table_of(run, &counter_intervals_table, 0)->rows.count, 2);
}

static void an_event_in_two_groups_counts_once(void **state)
{
    Run *run = ingest_text(*state, "s.csv",
                           "100,,cycles,9,50.00,,\n200,,instructions,9,50.00,,\n"
                           "104,,cycles,9,50.00,,\n30,,branches,9,50.00,,\n");
    assert_near(runs_in(*state), 1);
    assert_near(metric_value(run, METRIC_IPC), 2);
}

static void appended_csv_is_several_executions(void **state)
{
    Run *run = ingest_text(*state, "s.csv",
                           "100,,cycles,9,100.00,,\n200,,instructions,9,100.00,,\n"
                           "300,,cycles,9,100.00,,\n300,,instructions,9,100.00,,\n");
    assert_near(runs_in(*state), 2);
    assert_near(count_of(run, "cycles"), 100);
}

static void csv_finds_its_wall_time(void **state)
{
    Run *run =
        ingest_text(*state, "a.csv", "1000.00,msec,task-clock,9,100.00,0.500,CPUs utilized\n");
    assert_near(metric_value(run, METRIC_WALL_SECONDS), 2);
    run = ingest_text(*state, "b.csv", "1000,00;msec;task-clock;9;100,00;1;CPUs utilized\n");
    assert_near(metric_value(run, METRIC_WALL_SECONDS), MISSING);
    run = ingest_text(*state, "c.csv",
                      "S0,4,3000000000,ns,duration_time,9,100.00,,\nS1,4,3000000000,ns,duration_"
                      "time,9,100.00,,\n");
    assert_near(count_of(run, "duration_time"), 3e9);
    assert_near(metric_value(run, METRIC_WALL_SECONDS), 3);
}

static void the_programs_output_is_no_count(void **state)
{
    Run *run = ingest_text(*state, "s.txt",
                           "$ perf stat ./app\n40 iterations\n" TITLE
                           "                 7      cs\nDone with it\n300 workers\n");
    assert_int_equal(table_of(run, &counters_table, 0)->rows.count, 1);
    assert_true(has_warning(run, "truncated"));
    assert_null(try_ingest(*state, write_file(*state, "log.txt", span_of("40 iterations\n"))));
}

static void another_table_is_not_claimed(void **state)
{
    const char *table =
        "id,module,level,samples,percent\n12,app,Innermost,300,41.25\n7,,Single,9,0.5\n";
    assert_null(stat_reader.detect(span_of(table)));
    (void)state;
}

static void a_damaged_row_is_pointed_out(void **state)
{
    Run *run =
        ingest_text(*state, "s.csv", "5,,cs,9,100.00,,\n,,,,,,\n7,,faults,9,n/a,1.0,K/sec\n");
    assert_true(has_warning(run, "damaged"));
    assert_contains(run->warnings.items[0].text, "s.csv:3:");
}

static void times_alone_make_a_run(void **state)
{
    Run *run = ingest_text(*state, "s.txt",
                           " Performance counter stats for 'srun ./app' (5 runs):\n\n"
                           "   0,388 +- 0,016 seconds time elapsed  ( +-  4,20% )\n");
    assert_near(metric_value(run, METRIC_WALL_SECONDS), 0.388);
    assert_int_equal(run->warnings.count, 0);
    assert_null(run->app);
}

static void no_cut_invents_a_count(void **state)
{
    static const char *const files[] = {
        TITLE "             1,200      cycles     \n             3,400      instructions   # 2.8 "
              "x\n" ELAPSED,
        "1200,,cycles,9,100.00,,\n3400,,instructions,9,100.00,,\n",
        ("{\"counter-value\" : \"1200.0\", \"event\" : \"cycles\"}\n"
         "{\"counter-value\" : \"3400.0\", \"event\" : \"instructions\"}\n")};
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (size_t length = 1; length <= strlen(files[i]); length++) {
            Run *run = try_ingest(fixture, write_file(fixture, "cut", (Span){files[i], length}));
            const Table *table = run ? table_of(run, &counters_table, 0) : NULL;
            for (size_t row = 0; table && row < table->rows.count; row++) {
                assert_string_equal(table_text(table, row, "event"),
                                    row ? "instructions" : "cycles");
                assert_near(table_number(table, row, "value"), row ? 3400 : 1200);
            }
            if (table && table->rows.count &&
                known(metric_value(run, METRIC_COUNTER_RUNNING_PERCENT)))
                assert_near(metric_value(run, METRIC_COUNTER_RUNNING_PERCENT), 100);
        }
}

TESTS(TEST(reads_text_in_any_locale), TEST(reads_scopes), TEST(reads_csv_with_any_separator),
      TEST(unsupported_is_not_zero), TEST(a_clock_has_three_spellings), TEST(sums_intervals_once),
      TEST(an_event_in_two_groups_counts_once), TEST(appended_csv_is_several_executions),
      TEST(csv_finds_its_wall_time), TEST(the_programs_output_is_no_count),
      TEST(another_table_is_not_claimed), TEST(a_damaged_row_is_pointed_out),
      TEST(times_alone_make_a_run), TEST(no_cut_invents_a_count))

/* Joining by job id, with a reader of accounting that holds one job on each line. */
#include "ingest/ingest.h"
#include "store/source_facts.h"
#include "tests/unit/support.h"

/* A line is "JOB START SECONDS". */
static bool read_jobs(Reading *reading)
{
    Stream *stream = reading_open(reading, &reading->bundle->files.items[0]);
    for (Span line, job, start; stream_line(stream, &line);) {
        bool is_first = stream_line_number(stream) == 1;
        Writer *writer = is_first ? reading->writer : reading_add_source(reading);
        span_split(&line, ' ', &job);
        span_split(&line, ' ', &start);
        writer->app = "name of the job";
        writer->job = span_copy(reading->pool, job);
        writer->started = parse_number(start);
        writer_measure(writer, MEASURE_WALL_SECONDS, parse_number(line));
        writer_flag(writer, MEASURE_COVERS_WHOLE_JOB);
    }
    return reading_close(reading, stream);
}

static const Reader accounting = {.name = "accounting", .kind = KIND_COUNTERS, .read = read_jobs};

static Bundle *bundle_of(Fixture *fixture, const Reader *reader, const char *name, const char *text)
{
    const char *path = write_file(fixture, name, span_of(text));
    Bundle *bundle = NEW(fixture->pool, Bundle);
    *bundle = (Bundle){.reader = reader, .path = path, .label = name};
    PUSH(fixture->pool, bundle->files, (Input){.path = path, .name = path});
    return bundle;
}

static Bundle *jobs(Fixture *fixture, const char *name, const char *lines)
{
    return bundle_of(fixture, &accounting, name, lines);
}

static Bundle *profile(Fixture *fixture, const char *name, int job, int start)
{
    const char *log =
        pool_printf(fixture->pool,
                    "<ipm_job_profile>\n<task ipm_version=\"2.0.6\" mpi_rank=\"0\" mpi_size=\"1\" "
                    "stamp_init=\"%d\">\n<job start=\"%d\">%d</job>\n<perf wtime=\"10\"></perf>\n"
                    "<cmdline>./halo</cmdline>\n</task>\n</ipm_job_profile>\n",
                    start, start, job);
    return bundle_of(fixture, reader_named("ipm"), name, log);
}

/* Ingests the bundles, and describes every stored run by its sources: "ipm:7+accounting:7 ...". */
static const char *ingest_all(Fixture *fixture, Bundle **bundles, size_t count)
{
    Ingest ingest = {.pool = fixture->pool, .store = fixture->store, .options = &fixture->options};
    ingest_bundles(&ingest, (Bundles){.items = bundles, .count = count});
    assert_int_equal(ingest.warnings.count, 0);
    return store_text(fixture->store, fixture->pool,
                      "SELECT group_concat(sources, ' ') FROM (SELECT"
                      " (SELECT group_concat(format || ':' || job, '+') FROM"
                      "  (SELECT * FROM source WHERE run = run.id ORDER BY format DESC)) AS sources"
                      " FROM run ORDER BY id)",
                      NO_VALUES);
}

#define INGEST(...) \
    ingest_all(*state, (Bundle *[]){__VA_ARGS__}, COUNT_OF(((Bundle *[]){__VA_ARGS__})))

static void jobs_join_profiles_of_this_command_and_of_earlier_ones(void **state)
{
    INGEST(profile(*state, "a/7.xml", 7, 1010));
    assert_string_equal(INGEST(jobs(*state, "jobs", "7 1000 60\n8 1000 60\n9 1000 60\n6 1000 60\n"),
                               profile(*state, "b/8.xml", 8, 1010)),
                        "ipm:7+accounting:7 ipm:8+accounting:8 accounting:9 accounting:6");
    assert_string_equal(INGEST(profile(*state, "c/9.xml", 9, 1010)),
                        "ipm:7+accounting:7 ipm:8+accounting:8 ipm:9+accounting:9 accounting:6");
}

static void another_job_or_a_reused_id_stays_apart(void **state)
{
    assert_string_equal(INGEST(jobs(*state, "job.txt", "7 1000 60\n"),
                               profile(*state, "job.xml", 8, 1010),
                               profile(*state, "next-year/job.xml", 7, 30000000)),
                        "accounting:7 ipm:8 ipm:7");
}

static void a_job_joins_its_nearest_step(void **state)
{
    INGEST(profile(*state, "second.xml", 7, 1040), profile(*state, "first.xml", 7, 1001));
    assert_string_equal(INGEST(jobs(*state, "a/jobs", "7 1000 60\n")), "ipm:7 ipm:7+accounting:7");
}

static void a_later_record_of_a_job_replaces_the_earlier(void **state)
{
    Fixture *fixture = *state;
    INGEST(jobs(fixture, "monday", "7 1000 60\n8 2000 5\n"));
    assert_string_equal(INGEST(jobs(fixture, "tuesday", "8 2000 90\n7 1000 60\n9 3000 1\n")),
                        "accounting:7 accounting:8 accounting:9");
    assert_near(store_number(fixture->store, "SELECT sum(wall_seconds) FROM runs", NO_VALUES), 151);
}

TESTS(TEST(jobs_join_profiles_of_this_command_and_of_earlier_ones),
      TEST(another_job_or_a_reused_id_stays_apart), TEST(a_job_joins_its_nearest_step),
      TEST(a_later_record_of_a_job_replaces_the_earlier))

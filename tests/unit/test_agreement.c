#include "tests/unit/support.h"

#include "analysis/run_load.h"
#include "analysis/time/agreement.h"
#include "store/write/writer.h"

/* A run with a source of each kind, in the order of belief, and with those wall times. */
static Disagreement disagreement_of(Fixture *fixture, double mpi, double counters, double samples)
{
    const double seconds[] = {[KIND_MPI] = mpi, [KIND_CODE] = MISSING, counters, samples};
    int64_t run = runs_add(fixture->store, "0123456789ab", "job");
    for (SourceKind kind = KIND_MPI; kind <= KIND_SAMPLES; kind++) {
        Writer *writer = writer_new(fixture->pool, fixture->store, kind_name(kind), kind, "job");
        writer_measure(writer, MEASURE_WALL_SECONDS, seconds[kind]);
        runs_attach(fixture->store, run, writer->id, kind_name(kind));
    }
    return sources_disagreement(run_load(fixture->pool, fixture->store, run));
}

static void a_tenth_is_agreement(void **state)
{
    assert_null(disagreement_of(*state, 10, 10.9, 9.2).other);
    assert_null(disagreement_of(*state, MISSING, 10, MISSING).other);
}

static void names_the_furthest_from_the_believed(void **state)
{
    Disagreement found = disagreement_of(*state, 10, 12, 5);
    assert_string_equal(found.believed->kind, "mpi");
    assert_string_equal(found.other->kind, "samples");
    assert_near(found.percent, 100);
    assert_string_equal(disagreement_of(*state, MISSING, 12, 5).believed->kind, "counters");
}

TESTS(TEST(a_tenth_is_agreement), TEST(names_the_furthest_from_the_believed))

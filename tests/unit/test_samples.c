/* The accumulator of samples, and what the analysis makes of its stacks. */
#include "analysis/code/call_tree.h"
#include "analysis/code/neighbours.h"
#include "analysis/run_load.h"
#include "analysis/run_store.h"
#include "analysis/time/account.h"
#include "analysis/time/notable.h"
#include "analysis/timeline/timeline.h"
#include "store/write/samples/samples.h"
#include "store/write/samples/symbol.h"
#include "tests/unit/support.h"

typedef struct {
    Fixture *fixture;
    Writer *writer;
    Samples *samples;
} Profile;

static Profile profile_new(Fixture *fixture)
{
    Writer *writer = writer_new(fixture->pool, fixture->store, "test", KIND_SAMPLES, "test");
    return (Profile){fixture, writer, samples_new(writer)};
}

/* `stack` is "leaf caller ...", each as NAME or NAME@OBJECT; the object "k" is the kernel. */
static void add(Profile *profile, int tid, const char *stack, double weight, double time)
{
    uint32_t frames[8];
    size_t depth = 0;
    for (Span rest = span_of(stack), object, name; span_split(&rest, ' ', &object);) {
        span_split(&object, '@', &name);
        Frame frame = {name, object.at ? object : span_of("app"), span_is(object, "k")};
        frames[depth++] = samples_frame(profile->samples, frame);
    }
    uint32_t thread = samples_thread(profile->samples, (ThreadKey){NULL, MISSING, 1, tid});
    samples_add(profile->samples, &(Sample){thread, frames, depth, 0, weight, 1, time});
}

static Run *finish(Profile *profile)
{
    Store *store = profile->fixture->store;
    samples_finish(profile->samples, (SampleUnit){"clock", 1, true});
    writer_finish(profile->writer);
    int64_t serial = runs_add(store, "000000000000", "test");
    runs_attach(store, serial, profile->writer->id, "digest");
    return run_load(profile->fixture->pool, store, serial);
}

static const Function *named(Run *run, const char *name)
{
    EACH (function, functions_of(run)->all)
        if (same(function->name, name))
            return function;
    fail_msg("there is no function %s", name);
    return NULL;
}

static double number(Run *run, const char *sql)
{
    return store_number(run->store, sql, NO_VALUES);
}

static void makes_names_readable(void **state)
{
    static const char *const names[][2] = {
#ifdef HAVE_CXA_DEMANGLE
        {"_ZN4mesh6refineEi", "mesh::refine(int)"},
#endif
        {"_Znonsense", "_Znonsense"},
        {"__physics_MOD_step._omp_fn.0", "physics::step._omp_fn.0"},
        {"physics_mp_step_", "physics::step"},
        {"_QMphysicsPstep", "physics::step"},
        {"_QMphysicsSimplPstep..omp_par", "physics::step..omp_par"},
        {"_QMphysicsFstepPflux", "flux"},
        {"_QFPflux", "flux"},
        {"_QPstep", "step"},
        {"_QQmain", "MAIN__"},
        {"_QMphysicsEgrid", "_QMphysicsEgrid"},
        {"pow@@GLIBC_2.29", "pow"},
        {"cfree@GLIBC_2.2.5", "free"},
        {"pow@plt", "pow@plt"},
        {"__GI___libc_write", "__libc_write"},
        {"Ljava/io/File;::open", "java.io.File.open"},
        {"Ljava/io/File;.open(Ljava/lang/String;)V", "java.io.File.open"},
        {"_", "_"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(readable_name(fixture->pool, names[i][0]), names[i][1]);
}

static void tells_categories(void **state)
{
    static const char *const stacks[][2] = {
        {"solve main", "Binary"},
        {"fault@k solve", "System"},
        {"idle@k", "System"},
        {"@libmpi.so.40 main", "MPI"},
        {"copy@k memcpy@libc.so.6 @ @mca_btl_vader.so", "MPI"},
        {"MPI_Send main", "MPI"},
        {"mpi_setup main", "Binary"},
        {"reduce @libmpi.so.40", "Binary"},
        {"syscall@libc.so.6 @libgomp.so.1", "OMP"},
        {"malloc@libc.so.6 @libgomp.so.1", "Memory"},
        {"futex@k __lll_lock_wait@libc.so.6 main", "Pthread"},
        {"start_thread@libc.so.6", "Others"},
        {"vfs_write@k write@libpthread-2.17.so", "IO"},
        {"__memmove_avx@libc.so.6 main", "String"},
        {"fault@k __memmove_avx@libc.so.6 main", "System"},
        {"pow@libm.so.6 main", "Math"},
        {"part@libmetis.so main", "Others"},
        {"sched_yield@libc.so.6 main", "System"},
        {"sched_yield@libc.so.6 @", "System"},
        {"sched_yield@libc.so.6 @libomp.so", "OMP"},
    };
    for (size_t i = 0; i < COUNT_OF(stacks); i++) {
        Profile profile = profile_new(*state);
        add(&profile, 1, stacks[i][0], 1, MISSING);
        const char *category = functions_of(finish(&profile))->all.items[0].category;
        if (!same(category, stacks[i][1]))
            fail_msg("%s is %s, not %s", stacks[i][0], category, stacks[i][1]);
    }
}

static void gives_orphan_yields_to_mpi(void **state)
{
    Profile profile = profile_new(*state);
    add(&profile, 1, "schedule@k sched_yield@libc.so.6 @", 3, 0);
    add(&profile, 1, "MPI_Init@libmpi.so main", 1, 1);
    Run *run = finish(&profile);
    assert_string_equal(named(run, "schedule")->category, "MPI");
    EACH (time, timeline_of(run)->activities)
        assert_int_equal(time->category, CATEGORY_MPI);
}

static void spreads_functions_over_threads(void **state)
{
    Profile profile = profile_new(*state);
    add(&profile, 1, "solve main", 6, MISSING);
    add(&profile, 2, "solve main", 1, MISSING);
    add(&profile, 2, "wait main", 1, MISSING);
    const Function *solve = named(finish(&profile), "solve");
    assert_near(solve->self_percent, 87.5);
    assert_near(solve->self_seconds, 0.875 * 6);
    assert_near(solve->min_seconds, 1);
    assert_near(solve->mean_seconds, 3.5);
    assert_near(solve->deviation_percent, sqrt(2 * 25 * 25));
}

static void counts_recursion_once(void **state)
{
    Profile profile = profile_new(*state);
    add(&profile, 1, "sort sort sort main", 5, MISSING);
    add(&profile, 1, "swap sort split sort main", 3, MISSING);
    add(&profile, 1, "sort", 2, MISSING);
    Run *run = finish(&profile);
    const Function *sort = named(run, "sort");
    assert_near(sort->total_percent, 100);
    Neighbours callers = callers_of(run, stacks_of(run), sort);
    assert_int_equal(callers.count, 2);
    assert_near(callers.items[0].weight, 8);
    assert_null(callers.items[1].function);
    Neighbours callees = callees_of(run, stacks_of(run), sort);
    assert_int_equal(callees.count, 1);
    assert_string_equal(callees.items[0].function->name, "swap");
    assert_near(callees.items[0].weight, 3);
}

static void finds_the_users_caller(void **state)
{
    Profile profile = profile_new(*state);
    add(&profile, 1, "_int_malloc@libc.so.6 malloc@libc.so.6 grow main", 6, MISSING);
    add(&profile, 1, "free@libc.so.6 main", 2, MISSING);
    Run *run = finish(&profile);
    Caller caller = user_caller_of_function(run, named(run, "_int_malloc"));
    assert_string_equal(caller.function->name, "grow");
    assert_near(caller.percent, 100);
    assert_string_equal(user_caller_of_function(run, named(run, "free")).function->name, "main");
    assert_null(user_caller_of_function(run, named(run, "main")).function);
}

static const char *outline(Pool *pool, CallTree tree)
{
    Text text = text_new(pool);
    EACH (node, tree.nodes)
        text_printf(&text, "%d:%s=%g ", node->depth, node->function->name, node->total);
    return text.data;
}

static void builds_trees_both_ways(void **state)
{
    Profile profile = profile_new(*state);
    add(&profile, 1, "dot a main", 2, MISSING);
    add(&profile, 1, "dot b main", 3, MISSING);
    add(&profile, 1, "b main", 1, MISSING);
    Run *run = finish(&profile);
    const Stacks *stacks = stacks_of(run);
    Pool *pool = run->pool;
    assert_string_equal(
        outline(pool, top_down_tree(pool, stacks, stacks->weights, (TreeLimits){4, 9})),
        "0:main=6 1:b=4 2:dot=3 1:a=2 ");
    assert_string_equal(
        outline(pool, bottom_up_tree(pool, stacks, stacks->weights, (TreeLimits){9, 2})),
        "0:dot=5 1:b=3 1:a=2 0:b=1 1:main=1 ");
}

static void check_slices(Fixture *fixture, bool is_reversed)
{
    enum { SAMPLES = 20000, THREADS = 199 };
    Profile profile = profile_new(fixture);
    for (int i = 0; i < SAMPLES; i++) {
        int step = is_reversed ? SAMPLES - 1 - i : i;
        add(&profile, 1 + i % THREADS, step < SAMPLES / 2 ? "setup main" : "pow@libm.so.6 main", 1,
            step / 1000.0);
    }
    Run *run = finish(&profile);
    double slices = source_measure(run, run->sources.items, MEASURE_SLICES);
    double width = source_measure(run, run->sources.items, MEASURE_SLICE_SECONDS);
    assert_true(slices >= 100 && slices <= 400 && fabs(slices * width - 20) <= 2 * width);
    assert_near(number(run, "SELECT max(slice) + 1 FROM slice_function"), slices);
    assert_near(number(run, "SELECT sum(weight) FROM slice_function"), SAMPLES);
    assert_near(number(run, "SELECT sum(weight) FROM slice_thread"), SAMPLES);
    double turn =
        number(run, "SELECT min(slice) FROM slice_thread JOIN call_path ON call_path.id = call_path"
                    " JOIN function ON function.id = function WHERE name = 'pow'");
    assert_true(fabs(turn * width - 10) <= width);
}

static void bounds_the_slices(void **state)
{
    check_slices(*state, false);
}

static void slices_samples_out_of_order(void **state)
{
    check_slices(*state, true);
}

static void picks_the_threads_that_stand_out(void **state)
{
    Profile profile = profile_new(*state);
    for (int tid = 1; tid <= 50; tid++)
        add(&profile, tid, tid == 9 ? "write@libc.so.6 main" : "solve main",
            tid == 30 ? 500 : 100 + tid, MISSING);
    Run *run = finish(&profile);
    Text chosen = text_new(run->pool);
    Notables notables = notable_places(run->pool, places_of(run));
    EACH (notable, notables)
        text_printf(&chosen, "%g %s, ", notable->place->number, notable->reason);
    assert_string_equal(chosen.data, "1 least, 9 unusual, 25 typical, 30 most, ");
}

TESTS(TEST(makes_names_readable), TEST(tells_categories), TEST(gives_orphan_yields_to_mpi),
      TEST(spreads_functions_over_threads), TEST(counts_recursion_once),
      TEST(finds_the_users_caller), TEST(builds_trees_both_ways), TEST(bounds_the_slices),
      TEST(slices_samples_out_of_order), TEST(picks_the_threads_that_stand_out))

#include "ingest/ipm/rank.h"

#define REST_LABEL "ipm_noregion"
#define KERNEL_PREFIX "@CUDA_EXEC_STRM"

RankWriter rank_writer_new(Writer *writer, int64_t size, bool keep_events)
{
    return (RankWriter){.writer = writer,
                        .calls = calls_new(writer, size, keep_events),
                        .counters = counters_new(writer),
                        .names = {writer->pool},
                        .size = size};
}

/* The result is valid until the next call. */
static IpmName *meaning_of(RankWriter *ranks, Span name)
{
    size_t number = intern(&ranks->names, name);
    if (number == ranks->meanings.count)
        PUSH(ranks->writer->pool, ranks->meanings, (IpmName){ranks->names.keys.items[number].at});
    return &ranks->meanings.items[number];
}

void rank_writer_classify(RankWriter *ranks, const IpmWrapped *call)
{
    meaning_of(ranks, call->name)->module = call->module;
}

static CallFamily family_of(const char *name, const char *module)
{
    if (span_starts(span_of(name), KERNEL_PREFIX))
        return FAMILY_KERNEL;
    if (same(module, "MPIIO") || same(module, "POSIXIO"))
        return same(module, "MPIIO") ? FAMILY_MPIIO : FAMILY_POSIX;
    if (span_starts(span_of(name), "MPI_") || same(module, "MPI"))
        return FAMILY_MPI;
    if (matches_any(name, "@OMP_*"))
        return FAMILY_OPENMP;
    if (matches_any(name, "cu*|@CUDA_*"))
        return FAMILY_GPU;
    bool is_io =
        matches_any(name, "*open*|*close|*read*|*write*|*seek*|*sync|*stat*|*flush|unlink");
    return !module && is_io ? FAMILY_POSIX : FAMILY_OTHER;
}

static const IpmName *call_named(RankWriter *ranks, Span name)
{
    IpmName *meaning = meaning_of(ranks, name);
    if (meaning->call)
        return meaning;
    const char *text = meaning->text;
    meaning->call = calls_define(ranks->calls, text, family_of(text, meaning->module));
    CallRole role = calls_role(ranks->calls, meaning->call);
    /* A wait's size and peer come from a status that may never have been filled. */
    meaning->has_size = role != ROLE_WAIT;
    meaning->has_peer =
        role == ROLE_SEND || role == ROLE_RECEIVE ||
        matches_any(text, "MPI_*bcast|MPI_Reduce|MPI_Ireduce|MPI_Gather*|MPI_Igather*|"
                          "MPI_Scatter*|MPI_Iscatter*|MPI_*send_init|MPI_Recv_init");
    meaning->has_false_peer = same(text, "MPI_Recv");
    meaning->is_startup = role == ROLE_STARTUP;
    return meaning;
}

/* IPM counts MPI_Init and MPI_Finalize without timing them, and writes 0 s. */
static double timed(const IpmName *call, double seconds)
{
    return call->is_startup && seconds == 0 ? MISSING : seconds;
}

static bool is_rest(const IpmRegion *region)
{
    return region->parent == NO_PARENT && same(region->label, REST_LABEL);
}

/* Some 2.x builds never close ipm_noregion, and write nonsense for it. */
static void repair_rest(Task *task)
{
    IpmRegion *rest = NULL;
    ProcessTime left = task->time;
    EACH (region, task->regions) {
        if (is_rest(region)) {
            rest = region;
        } else if (region->parent == NO_PARENT) {
            left.wall -= region->time.wall;
            left.user -= region->time.user;
            left.system -= region->time.system;
            left.mpi -= region->time.mpi;
        }
    }
    if (!rest || !task_is_version_2(task) || (rest->time.entries > 0 && known(rest->time.wall)))
        return;
    double *times[] = {&left.wall, &left.user, &left.system, &left.mpi};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        *times[i] = *times[i] < 0 ? 0 : *times[i];
    rest->time = left;
}

/* Returns the store's id for each of the task's regions. Each rank has its own numbering. */
static const int64_t *define_regions(RankWriter *ranks, const Task *task)
{
    int64_t *ids = NEW_ARRAY(task->pool, int64_t, task->regions.count + 1);
    EACH (region, task->regions)
        ids[region - task->regions.items] =
            writer_region(ranks->writer, region->parent == NO_PARENT ? 0 : ids[region->parent],
                          region->label, is_rest(region));
    return ids;
}

static bool is_outermost(const Task *task, size_t region)
{
    return task->regions.items[region].parent == NO_PARENT;
}

/*
 * Late builds of 2.0.6 put the whole rank's counts in ipm_noregion, so the other regions' counts
 * are subtracted.
 */
static void take_regions_from_rest(Task *task)
{
    EACH (rest, task->counters) {
        if (rest->region == NO_PARENT || !is_rest(&task->regions.items[rest->region]))
            continue;
        EACH (other, task->counters)
            if (span_equals(other->name, rest->name) && other->region != rest->region &&
                other->region != NO_PARENT && is_outermost(task, other->region))
                rest->value -= other->value;
        rest->value = rest->value < 0 ? MISSING : rest->value;
    }
}

/* Writes the counters, and notes the counted flops in the task for write_times(). */
static void write_counters(RankWriter *ranks, Task *task, const int64_t *ids, int64_t process)
{
    if (known(task->threads))
        take_regions_from_rest(task);
    EACH (counter, task->counters) {
        const char *name = meaning_of(ranks, counter->name)->text;
        if (counter->region == NO_PARENT || !name[0] || same(name, "NULL") || same(name, "(null)"))
            continue;
        int64_t id = counters_named(ranks->counters, name);
        Count count = {.counter = id, .region = ids[counter->region], .value = counter->value};
        counters_add(ranks->counters, process, count);
        if (is_outermost(task, counter->region))
            counters_add(ranks->counters, process, (Count){.counter = id, .value = count.value});
        if (!same(name, "PAPI_FP_OPS"))
            continue;
        task->regions.items[counter->region].time.flops = counter->value;
        if (is_outermost(task, counter->region))
            task->time.flops = add_known(task->time.flops, counter->value);
    }
    counters_flush(ranks->counters);
}

/* IPM 0.98's gflop is taken from whichever counter came first, which need not count flops. */
static bool gflop_is_believable(const Task *task)
{
    if (task_is_version_2(task) || known(task->time.flops) || !(task->gflop > 0))
        return false;
    EACH (counter, task->counters)
        if (counter->region != NO_PARENT &&
            (span_is(counter->name, "PAPI_TOT_INS") || span_is(counter->name, "PAPI_TOT_CYC")) &&
            fabs(task->regions.items[counter->region].gflop * 1e9 / counter->value - 1) < 1e-3)
            return false;
    return true;
}

static void write_times(RankWriter *ranks, Task *task, const int64_t *ids)
{
    bool use_gflop = gflop_is_believable(task);
    if (use_gflop)
        task->time.flops = task->gflop * 1e9;
    calls_add_time(ranks->calls, 0, task->time);
    EACH (region, task->regions) {
        if (use_gflop)
            region->time.flops = region->gflop * 1e9;
        calls_add_time(ranks->calls, ids[region - task->regions.items], region->time);
    }
}

static void write_calls(RankWriter *ranks, const Task *task, const int64_t *ids)
{
    EACH (func, task->funcs) {
        const IpmName *call = call_named(ranks, func->name);
        bool lacks_status = call->has_false_peer && func->bytes == 0;
        double bytes = call->has_size && !lacks_status ? func->bytes : MISSING;
        double seconds = timed(call, func->seconds);
        if (func->region != NO_PARENT)
            calls_add(ranks->calls, ids[func->region], call->call, func->count, seconds, bytes);
        if (func->region == NO_PARENT || is_outermost(task, func->region))
            calls_add(ranks->calls, 0, call->call, func->count, seconds, bytes);
    }
}

/* The time of a GPU kernel is logged under its stream, with a pointer to its name. */
static int64_t kernel_of(RankWriter *ranks, const Task *task, const IpmEntry *entry)
{
    if (entry->pointer.length && span_starts(entry->name, KERNEL_PREFIX))
        EACH (kernel, task->kernels)
            if (kernel->address && kernel->name && span_is(entry->pointer, kernel->address))
                return calls_define(ranks->calls, kernel->name, FAMILY_KERNEL);
    return 0;
}

static Event event_of(RankWriter *ranks, const Task *task, const IpmEntry *entry, int64_t region)
{
    int64_t kernel = kernel_of(ranks, task, entry);
    const IpmName *call = call_named(ranks, entry->name);
    /* Under MPI_STATUS_IGNORE a receive logs 0 bytes from rank 0. */
    bool lacks_status = call->has_false_peer && entry->bytes == 0 && entry->peer == 0;
    bool has_peer = call->has_peer && !lacks_status && entry->peer < (double)ranks->size;
    return (Event){.region = region,
                   .call = kernel ? kernel : call->call,
                   .bytes = call->has_size && !lacks_status ? entry->bytes : MISSING,
                   .peer = has_peer ? floor(entry->peer) : MISSING,
                   .calls = entry->count,
                   .seconds = timed(call, entry->seconds),
                   .min_seconds = timed(call, entry->min_seconds),
                   .max_seconds = timed(call, entry->max_seconds)};
}

static void write_events(RankWriter *ranks, const Task *task, const int64_t *ids)
{
    Interner numbers = {task->pool};
    LIST(int64_t) regions = {0}; /* indexed by the number in `numbers` */
    EACH (region, task->regions) {
        size_t position = (size_t)(region - task->regions.items);
        double number = known_or(region->id, (double)position);
        if (intern_is_new(&numbers, KEY(number)))
            PUSH(task->pool, regions, ids[position]);
    }
    EACH (entry, task->hash) {
        size_t found = intern_find(&numbers, KEY(entry->region));
        Event event =
            event_of(ranks, task, entry, found < regions.count ? regions.items[found] : 0);
        calls_add_event(ranks->calls, &event);
    }
}

int64_t rank_write(RankWriter *ranks, Task *task)
{
    int64_t process = calls_begin_rank(ranks->calls, (int64_t)task->rank);
    EACH (module, task->modules)
        if (same(*module, "POSIXIO"))
            calls_watch_io(ranks->calls);
    repair_rest(task);
    const int64_t *ids = define_regions(ranks, task);
    write_counters(ranks, task, ids, process);
    write_times(ranks, task, ids);
    write_calls(ranks, task, ids);
    write_events(ranks, task, ids);
    calls_end_rank(ranks->calls);
    return process;
}

void rank_writer_finish(RankWriter *ranks)
{
    counters_finish(ranks->counters);
    calls_finish(ranks->calls);
}

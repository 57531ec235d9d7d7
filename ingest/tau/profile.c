#include "ingest/tau/profile.h"

#include "base/path.h"
#include "store/write/timers/timers.h"

#define MICROSECONDS 1e6

TauProfile tau_profile(Reading *reading)
{
    Interner empty = {.pool = reading->pool};
    return (TauProfile){.reading = reading,
                        .thread_keys = empty,
                        .timer_names = empty,
                        .metrics = empty,
                        .facts = empty};
}

static bool allows(const TauProfile *profile, const char *what, size_t count, size_t limit)
{
    return reading_allows(profile->reading, profile->name, profile->line,
                          (SizeLimit){.what = what, .count = count, .limit = limit});
}

size_t tau_thread(TauProfile *profile, TauPlace place)
{
    size_t number = intern(&profile->thread_keys, KEY(place));
    if (number == profile->threads.count)
        PUSH(profile->reading->pool, profile->threads,
             (TauThread){.place = place, .started = MISSING});
    return allows(profile, "ranks", (size_t)place.node + 1, TIMED_THREAD_LIMIT) &&
                   allows(profile, "threads", (size_t)place.thread + 1, TIMED_THREAD_LIMIT) &&
                   allows(profile, "threads", profile->threads.count, TIMED_THREAD_LIMIT)
               ? number
               : NOT_FOUND;
}

size_t tau_timer(TauProfile *profile, Span name, Span groups)
{
    Pool *pool = profile->reading->pool;
    size_t number = intern(&profile->timer_names, span_trim(name));
    if (number == profile->timers.count)
        PUSH(pool, profile->timers,
             (TauTimer){.name = profile->timer_names.keys.items[number],
                        .groups = span_copy(pool, groups)});
    return allows(profile, "distinct timers", profile->timers.count, NAME_COUNT_LIMIT) ? number
                                                                                       : NOT_FOUND;
}

size_t tau_metric(TauProfile *profile, Span name)
{
    size_t number = intern(&profile->metrics, name);
    return allows(profile, "metrics", number + 1, TIMED_COUNTER_LIMIT) ? number : NOT_FOUND;
}

bool tau_add_cell(TauProfile *profile, TauCell cell)
{
    PUSH(profile->reading->pool, profile->cells, cell);
    return allows(profile, "timers in all threads", profile->cells.count, ROW_COUNT_LIMIT);
}

static void describe_run(Writer *writer, Span name, const char *value)
{
    static const struct {
        const char *name, *section, *key;
    } properties[] = {
        {"CPU Type", SECTION_EXPERIMENT, PROPERTY_CPU},
        {"OS Machine", SECTION_EXPERIMENT, PROPERTY_ARCHITECTURE},
        {"OS Release", SECTION_EXPERIMENT, PROPERTY_OS},
        {"TAU_CALLPATH", SECTION_TOOL, "TAU_CALLPATH"},
        {"TAU_CALLPATH_DEPTH", SECTION_TOOL, "TAU_CALLPATH_DEPTH"},
        {"TAU_SAMPLING", SECTION_TOOL, "TAU_SAMPLING"},
        {"TAU_THROTTLE", SECTION_TOOL, "TAU_THROTTLE"},
    };
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        if (span_is(name, properties[i].name))
            writer_describe(writer, CONTENT_TECHNICAL, properties[i].section, properties[i].key,
                            value);
    if (span_is(name, "Executable"))
        writer->app = path_base(value);
    else if (span_is(name, "Command Line"))
        writer->command = value;
    else if (span_is(name, "username"))
        writer->user = value;
    else if (span_is(name, "SLURM_JOB_ID") || span_is(name, "SLURM_JOBID"))
        writer->job = value;
    else if (span_is(name, "TAU Version"))
        writer->tool = pool_printf(writer->pool, "TAU %s", value);
}

void tau_add_fact(TauProfile *profile, size_t thread, Span name, Span value)
{
    Pool *pool = profile->reading->pool;
    TauThread *own = &profile->threads.items[thread];
    if (!value.length)
        return;
    if (span_is(name, "Hostname") || (span_is(name, "Node Name") && !own->host))
        own->host = span_copy(pool, value);
    else if (span_is(name, "Starting Timestamp"))
        own->started = parse_amount(value) / MICROSECONDS;
    else if (span_is(name, "CUDA Stream") || span_is(name, "ROCM_QUEUE_ID"))
        own->is_gpu = true;
    else if (intern_is_new(&profile->facts, name))
        describe_run(profile->reading->writer, name, span_copy(pool, value));
}

void tau_add_event(TauProfile *profile, size_t thread, Span name, double count, double mean)
{
    static const struct {
        const char *event, *call;
    } collectives[] = {
        {"Message size for broadcast", "MPI_Bcast"},
        {"Message size for reduce", "MPI_Reduce"},
        {"Message size for all-reduce", "MPI_Allreduce"},
        {"Message size for all-to-all", "MPI_Alltoall"},
        {"Message size for scan", "MPI_Scan"},
        {"Message size sent to all nodes", "MPI_Send"},
        {"Message size sent to all nodes", "MPI_Isend"},
    };
    for (size_t i = 0; i < COUNT_OF(collectives) && known(count * mean); i++)
        if (span_is(span_trim(name), collectives[i].event))
            PUSH(profile->reading->pool, profile->messages,
                 (TauMessages){.thread = (uint32_t)thread,
                               .call = collectives[i].call,
                               .count = count,
                               .bytes = count * mean});
}

double tau_take_number(Span *rest)
{
    Span word = {0};
    *rest = span_trim(*rest);
    span_split(rest, ' ', &word);
    return parse_number(word);
}

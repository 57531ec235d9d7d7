#include "ingest/ipm/job.h"

#include "base/path.h"
#include "ingest/secrets.h"
#include "store/write/locations.h"

enum { COUNTERS_CANCELLED = 1 << 25, COMPLETED = 1 << 27, INTERRUPTED = 1 << 28 };

enum { HOST_LENGTH = 15 }; /* IPM 2.x truncates host names to this length */

static const char *stated(Pool *pool, const char *text)
{
    return same(text, "unknown") ? NULL : pool_copy(pool, text);
}

static const char *app_of(Pool *pool, const Task *task)
{
    Span path = span_of(task->command ? task->command : "");
    path.length = strcspn(path.at, " ");
    if (!path.length && task->executable && !same(task->executable, "unknown"))
        path = span_of(task->executable);
    return path.length ? stated(pool, path_base(span_copy(pool, path))) : NULL;
}

static void describe_number(Writer *writer, const char *key, double number, const char *unit)
{
    if (number > 0)
        writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXPERIMENT, key,
                        pool_printf(writer->pool, "%s%s", exact_digits(number).text, unit));
}

static void describe(Writer *writer, const Task *task)
{
    Pool *pool = writer->pool;
    Text modules = text_new(pool);
    EACH (module, task->modules)
        text_join(&modules, ", ", *module);
    writer->tool = task->version ? pool_printf(pool, "IPM %s", task->version) : "IPM";
    writer->app = app_of(pool, task);
    writer->command = stated(pool, task->command);
    writer->user = stated(pool, task->user);
    writer->job = stated(pool, task->job);
    writer_describe(writer, CONTENT_GROUP, SECTION_EXPERIMENT, "Group", stated(pool, task->group));
    writer_property(writer, SECTION_EXPERIMENT, "Codename", stated(pool, task->code));
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXPERIMENT, PROPERTY_ARCHITECTURE,
                    task->system);
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXPERIMENT, PROPERTY_CPU, task->cpu);
    describe_number(writer, "Cores per Socket", task->cores, "");
    describe_number(writer, "CPUs per Node", task->cpus, "");
    describe_number(writer, "Maximal Frequency", task->megahertz, " MHz");
    if (task->threads > 1) /* it is also 1 where OMP_NUM_THREADS was not set */
        describe_number(writer, "OpenMP Threads", task->threads, "");
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXPERIMENT, "Network Adapter",
                    stated(pool, task->adapter));
    writer_describe(writer, CONTENT_PATH, SECTION_EXECUTABLE, "Path",
                    stated(pool, task->executable));
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_TOOL, "Modules", modules.data);
    writer_property(writer, SECTION_TOOL, "Log Written As", task->log_name);
    writer_measure(writer, MEASURE_RANKS_DECLARED, task->size);
    writer_measure(writer, MEASURE_HOSTS_DECLARED, task->hosts);
    writer_measure(writer, MEASURE_THREADS_PER_RANK, task->threads);
}

/* Records the known quirks of this IPM version as flags, which store/measures.def explains. */
static void note_quirks(Writer *writer, const Task *task)
{
    if (!task_is_version_2(task))
        return;
    writer_flag(writer, MEASURE_SIZES_ARE_BUCKETED);
    writer_flag(writer, MEASURE_WALL_INCLUDES_STARTUP);
    if (task->version && strverscmp(task->version, "2.0.6") < 0)
        writer_flag(writer, MEASURE_PEERS_ARE_LOCAL);
}

Job *job_new(Writer *writer, const IngestOptions *options, const Task *first)
{
    Job *job = NEW(writer->pool, Job);
    *job = (Job){writer,
                 options,
                 rank_writer_new(writer, (int64_t)first->size, !options->drop_events),
                 .seen = {writer->pool},
                 .is_version_2 = task_is_version_2(first),
                 .started = MISSING,
                 .ended = MISSING};
    describe(writer, first);
    note_quirks(writer, first);
    return job;
}

static void note_state(Job *job, const Task *task)
{
    uint64_t flags = task->flags < 0x1p53 ? (uint64_t)task->flags : 0;
    job->is_interrupted |= (flags & INTERRUPTED) != 0;
    job->is_unfinished |= !(flags & COMPLETED);
    job->lost_counters |= (flags & COUNTERS_CANCELLED) != 0;
    job->with_hash += task->has_hash;
    job->has_cut_hosts |= job->is_version_2 && task->host && strlen(task->host) == HOST_LENGTH;
    job->started = fmin(job->started, task->started > 0 ? task->started : MISSING);
    job->ended = fmax(job->ended, task->ended > 0 ? task->ended : MISSING);
}

/* Only rank 0 logs the executable and the environment, and its task need not come first. */
static void note_executable_and_environment(Job *job, const Task *task)
{
    Writer *writer = job->writer;
    if (!job->has_executable && (task->file_type || task->libraries)) {
        job->has_executable = true;
        writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXECUTABLE, "File Type",
                        stated(writer->pool, task->file_type));
        writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXECUTABLE, "Libraries",
                        stated(writer->pool, task->libraries));
    }
    if (job->has_environment)
        return;
    job->has_environment = task->environment.count > 0;
    EACH (assignment, task->environment)
        store_variable(writer, job->options, *assignment);
}

static void write_process(Job *job, const Task *task, int64_t id)
{
    ProcessRow process = process_row(id, task->rank);
    process.host = task->host;
    process.pid = task->pid;
    process.started = task->started > 0 ? task->started : MISSING;
    if (task->gbyte > 0)
        process.memory_bytes = round(task->gbyte * 0x1p30);
    if (task->sent > 0 || task->received > 0) { /* IPM writes 0 where it has no switch counters. */
        process.switch_sent_bytes = task->sent;
        process.switch_received_bytes = task->received;
    }
    if (!job->is_version_2) {
        process.tool_log_seconds = task->log_seconds;
        process.tool_report_seconds = task->report_seconds;
    }
    if (task->has_hash)
        process.tool_entries = (double)task->hash.count;
    writer_process(job->writer, process);
    if (task->host && task->joules > 0) /* Every rank of a node reads the same meter. */
        writer_node_energy(job->writer, task->host, task->joules);
}

static void add_task(Job *job, Task *task)
{
    write_process(job, task, rank_write(&job->ranks, task));
    note_state(job, task);
    note_executable_and_environment(job, task);
}

static bool claim_rank(Job *job, double rank)
{
    return rank < (double)job->ranks.size && intern_is_new(&job->seen, KEY(rank));
}

void job_add(Job *job, Task *task, size_t line)
{
    if (task->is_copy)
        PUSH(job->writer->pool, job->copies, (Copy){task->rank, task->original, line});
    else if (task->size == (double)job->ranks.size && claim_rank(job, task->rank))
        add_task(job, task);
    else
        note_problem(&job->stale, line);
}

/*
 * Adds the ranks that were logged as copies, and returns their number. A copy whose original is not
 * in the log stays a missing rank.
 */
static size_t add_copies(Job *job)
{
    size_t added = 0;
    EACH (copy, job->copies) {
        if (intern_find(&job->seen, KEY(copy->original)) == NOT_FOUND)
            continue;
        if (!claim_rank(job, copy->rank)) {
            note_problem(&job->stale, copy->line);
            continue;
        }
        int64_t process =
            calls_copy_rank(job->ranks.calls, (int64_t)copy->original, (int64_t)copy->rank);
        writer_process(job->writer, process_row(process, copy->rank));
        added++;
    }
    return added;
}

/* In IPM 2.x, if rank 0 writes the whole log, it puts its own memory use into every task. */
static void drop_copied_memory(Job *job)
{
    double values = store_number(
        job->writer->store, "SELECT count(DISTINCT memory_bytes) FROM process WHERE source = ?",
        VALUES(NUMBER(job->writer->id)));
    if (!job->is_version_2 || job->seen.keys.count < 2 || values != 1)
        return;
    writer_do(job->writer,
              "UPDATE process SET memory_bytes = NULL WHERE source = ?1"
              " AND id > (SELECT min(id) FROM process WHERE source = ?1)",
              NO_VALUES);
    writer_flag(job->writer, MEASURE_MEMORY_IS_OF_ONE_RANK);
}

/*
 * In a clustered log, a peer is an offset from the task's own rank, so the traffic matrix would be
 * wrong.
 */
static void drop_traffic(Job *job, const char *name, size_t copies)
{
    writer_do(job->writer, "DELETE FROM traffic WHERE source = ?", NO_VALUES);
    writer_do(job->writer, "DELETE FROM rank_traffic WHERE source = ?", NO_VALUES);
    writer_do(job->writer, "DELETE FROM neighbour WHERE source = ?", NO_VALUES);
    writer_do(job->writer, "UPDATE event SET peer = NULL WHERE source = ?", NO_VALUES);
    writer_warn(
        job->writer, "clustered",
        "%s: IPM logged %zu of the ranks only as copies of similar ones, so they have those "
        "ranks' times and no peers are known. Use an IPM built without clustering.",
        name, copies);
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void warn_of_damage(const Job *job, const char *name)
{
    size_t found = job->seen.keys.count;
    if (job->damaged.count)
        writer_incomplete(job->writer, INCOMPLETE_DAMAGED,
                          "%s:%zu: left out %zu damaged task%s, the first at this line. "
                          "Look at that line, or copy the log again.",
                          name, job->damaged.line, job->damaged.count, plural(job->damaged.count));
    if (job->stale.count)
        writer_warn(job->writer, "stale-tail",
                    "%s:%zu: left out %zu task%s of an older log that this one was written over. "
                    "Remove old logs before a run.",
                    name, job->stale.line, job->stale.count, plural(job->stale.count));
    if (found == (size_t)job->ranks.size)
        return;
    const char *place =
        job->cut.count ? pool_printf(job->writer->pool, "%s:%zu", name, job->cut.line) : name;
    writer_incomplete(
        job->writer, INCOMPLETE_MISSING_RANKS,
        "%s: the log %s %zu of its %lld ranks. Every figure covers only those. "
        "Check the quota and the time limit of the job, and that the log was copied whole.",
        place, job->cut.count ? "breaks off in this task, after" : "holds only", found,
        (long long)job->ranks.size);
}

static const char *state_of(const Job *job)
{
    if (job->is_version_2)
        return NULL; /* IPM 2.x writes no flags */
    return job->is_interrupted ? "interrupted" : job->is_unfinished ? "not finished" : "completed";
}

void job_finish(Job *job, const char *name)
{
    Writer *writer = job->writer;
    size_t copies = add_copies(job);
    rank_writer_finish(&job->ranks);
    drop_copied_memory(job);
    if (copies)
        drop_traffic(job, name, copies);
    if (job->has_cut_hosts)
        writer_measure(writer, MEASURE_HOST_NAMES_CUT_AT, HOST_LENGTH);
    writer->started = job->started;
    writer_measure(writer, MEASURE_ENDED, job->ended);
    writer_measure(writer, MEASURE_RANKS_WITH_EVENTS, (double)job->with_hash);
    writer_measure(writer, MEASURE_RANKS_WITH_PEERS, copies ? 0 : (double)job->with_hash);
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXPERIMENT, "State", state_of(job));
    if (!job->is_version_2 && (job->is_interrupted || job->is_unfinished))
        writer_incomplete(writer, INCOMPLETE_FAILED,
                          "%s: IPM says that the job did not run to its end. Check its time limit "
                          "and its output.",
                          name);
    warn_of_damage(job, name);
    if (job->lost_counters)
        writer_warn(writer, "counters-cancelled",
                    "%s: IPM gave up its hardware counters during the run, so they are too low. "
                    "Make sure that nothing else uses PAPI.",
                    name);
}

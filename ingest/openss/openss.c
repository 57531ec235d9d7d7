#include "ingest/openss/openss.h"

#include "base/path.h"
#include "ingest/openss/block.h"
#include "ingest/openss/symbols.h"

#define VERSION_TABLE "Open|SpeedShop"
#define NANOSECOND 1e-9

/* A time span in nanoseconds. A zeroed Period is empty. */
typedef struct {
    uint64_t begin, end;
} Period;

typedef struct {
    int64_t id;
    uint32_t number; /* its number in `samples` */
    size_t process;
    double weight;
    bool is_worker; /* false for a helper that was sampled only now and then */
    Period period;
} Thread;

typedef struct {
    bool has_rank;
    size_t threads;
    double weight;
    LIST(uint32_t) workers; /* their numbers */
    Period period;
} Process;

typedef struct {
    Writer *writer;
    Foreign foreign;
    Samples *samples;
    Symbols *symbols;

    int64_t collector;
    const char *experiment;
    Interner thread_ids, process_keys;
    LIST(Thread) threads;
    LIST(Process) processes;
    LIST(uint32_t) stack;
    size_t blocks, bad_blocks, repeated_blocks;
    bool mixes_threads;
} Experiment;

static const char *detect(Span head)
{
    if (!span_starts(head, "SQLite format 3"))
        return NULL;
    return span_find(head, VERSION_TABLE) || foreign_opens_with_number(head) ? "database" : NULL;
}

static bool choose_collector(Experiment *it)
{
    Text others = text_new(it->writer->pool);
    EACH_FOREIGN_ROW (row, &it->foreign, "Collectors", "id, unique_id") {
        const char *name = span_copy(it->writer->pool, foreign_bytes(row, 1));
        if (it->experiment || !(same(name, "pcsamp") || same(name, "usertime"))) {
            text_join(&others, ", ", name);
            continue;
        }
        it->experiment = name;
        it->collector = sqlite3_column_int64(row, 0);
    }
    if (failed(it->foreign.error))
        return false;
    if (!it->experiment)
        return fail(it->foreign.error,
                    "%s holds %s%.200s, and hpcbrief reads only pcsamp and usertime. Run the job "
                    "again with osspcsamp or ossusertime.",
                    it->foreign.name, others.length ? "the experiment " : "no experiment",
                    others.data);
    if (others.length)
        writer_warn(it->writer, "other-experiments",
                    "%s: only the experiment %s was read, and not %.200s.", it->foreign.name,
                    it->experiment, others.data);
    return true;
}

/* A POSIX thread's id is an address, so threads are numbered from 1 as the process lists them. */
static void add_thread(Experiment *it, sqlite3_stmt *row)
{
    Pool *pool = it->writer->pool;
    int64_t id = sqlite3_column_int64(row, 0);
    if (!intern_is_new(&it->thread_ids, KEY(id)))
        return;
    const char *host = span_copy(pool, foreign_bytes(row, 1));
    double pid = foreign_number(row, 2), rank = foreign_number(row, 3);
    size_t process = intern(&it->process_keys, span_of(pool_printf(pool, "%.0f %s", pid, host)));
    if (process == it->processes.count)
        PUSH(pool, it->processes, (Process){rank >= 0});
    double tid = (double)++it->processes.items[process].threads;
    ThreadKey key = {*host ? host : NULL, rank >= 0 && rank < INT32_MAX ? floor(rank) : MISSING,
                     pid, tid};
    PUSH(pool, it->threads, (Thread){id, samples_thread(it->samples, key), process});
}

static void extend(Period *period, ThreadTimeSpan when)
{
    if (!when.begin || when.begin >= when.end || when.end == UINT64_MAX)
        return;
    period->begin = period->end && period->begin < when.begin ? period->begin : when.begin;
    period->end = period->end > when.end ? period->end : when.end;
}

static double length_of(Period period)
{
    return period.end ? (double)(period.end - period.begin) : MISSING;
}

static void weigh_block(Experiment *it, Thread *thread, ThreadTimeSpan when, const Block *block)
{
    Process *process = &it->processes.items[thread->process];
    double weight = 0;
    for (size_t at = 0; at < block->length; at++)
        weight += block_count(block, at) * block->interval;
    thread->weight += weight;
    process->weight += weight;
    extend(&thread->period, when);
    extend(&process->period, when);
}

static void add_sample(Experiment *it, const Thread *thread, Sample sample)
{
    if (!it->mixes_threads || !thread->is_worker) {
        samples_add(it->samples, &sample);
        return;
    }
    const Process *process = &it->processes.items[thread->process];
    sample.weight /= (double)process->workers.count;
    sample.count /= (double)process->workers.count;
    EACH (number, process->workers) {
        sample.thread = *number;
        samples_add(it->samples, &sample);
    }
}

/*
 * In usertime data, an address with a count is a leaf. The addresses after it that have no count
 * are its callers.
 */
static void add_block(Experiment *it, Thread *thread, ThreadTimeSpan when, const Block *block)
{
    bool has_stacks = same(it->experiment, "usertime");
    for (size_t at = 0; at < block->length;) {
        Sample sample = {thread->number, .count = block_count(block, at), .time = MISSING};
        it->stack.count = 0;
        do {
            uint64_t address = block_address(block, at++);
            if (!address && it->stack.count)
                continue;
            CodePosition position = symbols_find(it->symbols, when, address);
            sample.line = it->stack.count ? sample.line : position.line;
            PUSH(it->writer->pool, it->stack, position.frame);
        } while (has_stacks && at < block->length && block_count(block, at) == 0);
        sample.frames = it->stack.items;
        sample.depth = it->stack.count;
        sample.weight = sample.count * block->interval;
        if (sample.count > 0)
            add_sample(it, thread, sample);
    }
}

/* A thread that is stopped several times sends its last block each time. */
static bool is_repeat(Interner *seen, ThreadTimeSpan when, const Block *block)
{
    const uint64_t key[] = {(uint64_t)when.thread, when.begin,
                            hash_bytes(span_between(block->addresses, block->counts))};
    return block->length && !intern_is_new(seen, KEY(key));
}

typedef void BlockVisitor(Experiment *it, Thread *thread, ThreadTimeSpan when, const Block *block);

static void visit_blocks(Experiment *it, BlockVisitor *visit)
{
    Interner seen = {it->writer->pool};
    it->blocks = it->bad_blocks = it->repeated_blocks = 0;
    EACH_FOREIGN_ROW (row, &it->foreign, "Data", "collector, thread, time_begin, time_end, data") {
        if (sqlite3_column_int64(row, 0) != it->collector)
            continue;
        ThreadTimeSpan when = {sqlite3_column_int64(row, 1), openss_unsigned(row, 2),
                               openss_unsigned(row, 3)};
        size_t number = intern_find(&it->thread_ids, KEY(when.thread));
        Block block;
        it->blocks++;
        if (number >= it->threads.count || !block_decode(foreign_bytes(row, 4), &block))
            it->bad_blocks++;
        else if (is_repeat(&seen, when, &block))
            it->repeated_blocks++;
        else
            visit(it, &it->threads.items[number], when, &block);
    }
}

/*
 * Older releases have one timer for a process, and the kernel delivers its ticks to any thread.
 * This shows as a thread with more time than its lifetime. Only the process's sum is then true.
 */
static void check_threads(Experiment *it)
{
    const double slack = 1.2, grace = 0.1 / NANOSECOND, least_of_even = 0.02;
    EACH (thread, it->threads) {
        Process *process = &it->processes.items[thread->process];
        thread->is_worker =
            thread->weight > least_of_even * process->weight / (double)process->threads;
        if (thread->is_worker)
            PUSH(it->writer->pool, process->workers, thread->number);
        it->mixes_threads |=
            process->threads > 1 && thread->weight > slack * length_of(thread->period) + grace;
    }
    if (it->mixes_threads)
        writer_flag(it->writer, MEASURE_THREADS_ARE_MIXED);
    if (it->mixes_threads)
        writer_warn(
            it->writer, "threads-mixed",
            "%s: a thread has more time than it lived, because one timer served its process. "
            "Times are means over a process's threads, which understates what only one of them "
            "does, such as MPI. Use a release of Open|SpeedShop that has a timer for each thread.",
            it->foreign.name);
}

/*
 * The clocks of hosts differ, so each process is timed by its own clock. A launcher outlives the
 * ranks, so processes without a rank are left out if the busiest has one.
 */
static void describe(Experiment *it, const Thread *busiest)
{
    Writer *writer = it->writer;
    double wall = MISSING;
    EACH (process, it->processes)
        if (process->period.end &&
            process->has_rank == it->processes.items[busiest->process].has_rank) {
            wall = fmax(wall, length_of(process->period) * NANOSECOND);
            writer->started = fmin(writer->started, (double)process->period.begin * NANOSECOND);
        }
    writer_measure(writer, MEASURE_WALL_SECONDS, wall);
    writer_flag(writer, MEASURE_LACKS_KERNEL);
    const char *program = symbols_program(it->symbols, busiest->id);
    writer->tool = pool_printf(writer->pool, "Open|SpeedShop %s", it->experiment);
    writer->app = program ? path_base(program) : NULL;
    writer_describe(writer, CONTENT_PATH, SECTION_EXECUTABLE, "Path", program);
}

static bool finish(Experiment *it)
{
    const Thread *busiest = NULL;
    EACH (thread, it->threads)
        busiest = thread->weight > (busiest ? busiest->weight : 0) ? thread : busiest;
    if (!busiest)
        return fail(it->foreign.error, "%s holds no samples%s.", it->foreign.name,
                    it->bad_blocks ? " that can be decoded. Copy it again, or repeat the experiment"
                                   : ". Check that the program ran, and for long enough");
    if (it->bad_blocks)
        writer_incomplete(
            it->writer, INCOMPLETE_DAMAGED,
            "%s: left out %zu of %zu blocks of samples that cannot be decoded, so the "
            "times are too low. Copy it again, or repeat the experiment.",
            it->foreign.name, it->bad_blocks, it->blocks);
    if (it->repeated_blocks)
        writer_warn(it->writer, "repeated-samples",
                    "%s: %zu of %zu blocks of samples were stored more than once, and count once "
                    "here. Open|SpeedShop itself may show higher times.",
                    it->foreign.name, it->repeated_blocks, it->blocks);
    samples_finish(it->samples, (SampleUnit){"cpu-clock", NANOSECOND, true});
    describe(it, busiest);
    return true;
}

static bool read_experiment(Experiment *it)
{
    Foreign *foreign = &it->foreign;
    if (!foreign_has(foreign, VERSION_TABLE))
        return fail(foreign->error, "%s is a database, but not one of Open|SpeedShop.",
                    foreign->name);
    if (!choose_collector(it))
        return false;
    it->symbols = symbols_load(foreign, it->samples);
    EACH_FOREIGN_ROW (row, foreign, "Threads", "id, host, pid, mpi_rank")
        add_thread(it, row);
    visit_blocks(it, weigh_block);
    check_threads(it);
    visit_blocks(it, add_block);
    return !failed(foreign->error) && finish(it);
}

static bool read_database(Reading *reading)
{
    Input *file = &reading->bundle->files.items[0];
    Stream *stream = reading_open(reading, file);
    if (!stream)
        return false;
    Pool *pool = reading->pool;
    Experiment experiment = {reading->writer, .samples = samples_new(reading->writer),
                             .thread_ids = {pool}, .process_keys = {pool}};
    bool is_open = foreign_open(&experiment.foreign, pool, stream, file->name, reading->error);
    bool read = reading_close(reading, stream) && is_open && read_experiment(&experiment);
    foreign_close(&experiment.foreign);
    return read;
}

const Reader openss_reader = {
    .name = "openss",
    .description = "Open|SpeedShop database of pcsamp or usertime",
    .kind = KIND_SAMPLES,
    .detect = detect,
    .read = read_database,
};

#include "analysis/io/io_log.h"

#include "analysis/metric.h"
#include "analysis/run_store.h"
#include "analysis/time/agreement.h"
#include "analysis/time/length.h"

/* A row of file_use whose time the tool summed over all ranks. */
typedef struct {
    size_t file;
    const FileUse *use;
} SummedUse;

typedef struct {
    Run *run;
    IoLog *log;
    Interner file_ids;
    LIST(SummedUse) summed;
} Loader;

static IoFile *add_file(Loader *loader, int64_t id)
{
    size_t number = intern(&loader->file_ids, KEY(id));
    if (number == loader->log->files.count)
        PUSH(loader->run->pool, loader->log->files,
             (IoFile){.is_total = !id,
                      .stripes = MISSING,
                      .stripe_bytes = MISSING,
                      .own = file_use_unknown()});
    return &loader->log->files.items[number];
}

static void load_files(Loader *loader)
{
    Pool *pool = loader->run->pool;
    EACH_ROW (row, loader->run->store,
              "SELECT id, ifnull('<' || stream || '>', path), stripes, stripe_bytes, mount,"
              " stream NOT NULL FROM file WHERE source = ? ORDER BY id",
              VALUES(NUMBER(loader->log->source->id))) {
        IoFile *file = add_file(loader, query_id(&row, 0));
        query_read(&row, 1, pool, TEXTS(&file->name), NUMBERS(&file->stripes, &file->stripe_bytes));
        file->mount = query_id(&row, 4);
        file->is_stream = query_id(&row, 5);
    }
}

/*
 * A rank may use a file through several interfaces, so the interfaces' rank counts are not added
 * up.
 */
static void add_own_use(IoFile *file, const FileUse *use)
{
    double ranks = fmax(file->own.ranks, use->ranks);
    file_use_add(&file->own, use);
    file->own.ranks = ranks;
}

#define ADDRESS(figure) &(figure)

static void load_uses(Loader *loader)
{
    Pool *pool = loader->run->pool;
    EACH_ROW (row, loader->run->store,
              "SELECT file, is_nested, is_summed, interface, " FILE_USE_COLUMNS
              " FROM file_use WHERE source = ? ORDER BY file, interface",
              VALUES(NUMBER(loader->log->source->id))) {
        FileUse *use = NEW(pool, FileUse);
        Interface interface = interface_named(query_text(&row, 3));
        if (interface == INTERFACE_COUNT)
            continue;
        query_read(&row, 4, pool, TEXTS(NULL), NUMBERS(FILE_USE_FIGURES(ADDRESS, *use)));
        IoFile *file = add_file(loader, query_id(&row, 0));
        file->uses[interface] = use;
        if (query_id(&row, 1))
            continue;
        add_own_use(file, use);
        if (query_id(&row, 2))
            PUSH(pool, loader->summed,
                 (SummedUse){.file = (size_t)(file - loader->log->files.items), .use = use});
    }
    EACH_ROW (row, loader->run->store,
              "SELECT file, least_bytes, most_bytes, reads + writes FROM request_size"
              " WHERE source = ? AND interface = 'posix' ORDER BY file, least_bytes",
              VALUES(NUMBER(loader->log->source->id))) {
        IoFile *file = add_file(loader, query_id(&row, 0));
        PUSH(pool, file->posix_sizes,
             (SizeRange){.least_bytes = query_number(&row, 1),
                         .most_bytes = query_number(&row, 2),
                         .requests = query_number(&row, 3)});
    }
}

/* MPI-IO's bytes pass through POSIX, and are counted there. */
static void count_bytes(IoFile *file)
{
    file->own.read_bytes = file->own.written_bytes = MISSING;
    for (Interface interface = 0; interface < INTERFACE_COUNT; interface++) {
        const FileUse *use = file->uses[interface];
        if (!use || interface == INTERFACE_MPIIO)
            continue;
        file->own.read_bytes = add_known(file->own.read_bytes, use->read_bytes);
        file->own.written_bytes = add_known(file->own.written_bytes, use->written_bytes);
    }
}

/* A log that ran out of room may lack a file's POSIX records and still have its MPI-IO records. */
static void raise_bytes(IoFile *file)
{
    const FileUse *mpiio = file->uses[INTERFACE_MPIIO];
    if (!mpiio)
        return;
    file->own.read_bytes = fmax(file->own.read_bytes, mpiio->read_bytes);
    file->own.written_bytes = fmax(file->own.written_bytes, mpiio->written_bytes);
}

static IoRank *add_rank(Loader *loader, Interner *numbers, double rank)
{
    size_t number = intern(numbers, KEY(rank));
    if (number == loader->log->ranks.count)
        PUSH(loader->run->pool, loader->log->ranks, (IoRank){.rank = rank});
    return &loader->log->ranks.items[number];
}

static int by_rank(const void *left, const void *right)
{
    const IoRank *a = left, *b = right;
    return COMPARE(a->rank, b->rank);
}

static void load_ranks(Loader *loader)
{
    IoLog *log = loader->log;
    Interner numbers = {.pool = loader->run->pool};
    EACH_ROW (row, loader->run->store, "SELECT rank, seconds, bytes FROM rank_io WHERE source = ?",
              VALUES(NUMBER(log->source->id))) {
        IoRank *rank = add_rank(loader, &numbers, query_number(&row, 0));
        rank->seconds = rank->own_seconds = known_or(query_number(&row, 1), 0);
        rank->own_bytes = query_number(&row, 2);
    }
    EACH (summed, loader->summed) {
        const FileUse *use = summed->use;
        double seconds = known_or(file_use_seconds(use), 0), each = seconds / log->rank_count;
        if (known(use->slowest_rank + use->slowest_seconds)) {
            each = known_or(ratio(fmax(seconds - use->slowest_seconds, 0), log->rank_count - 1), 0);
            add_rank(loader, &numbers, use->slowest_rank)->seconds += use->slowest_seconds - each;
        }
        log->files.items[summed->file].summed_seconds += each;
        log->other_seconds += each;
    }
    EACH (rank, log->ranks)
        rank->seconds += log->other_seconds;
    SORT(log->ranks, by_rank);
}

/* Returns the factor by which the slowest rank's time had to be cut to fit into the run. */
static double summarise_ranks(IoLog *log)
{
    double most = log->other_seconds;
    log->other_seconds = fmin(log->other_seconds, log->length);
    double sum = log->other_seconds * fmax(log->rank_count - (double)log->ranks.count, 0);
    log->slowest_rank = MISSING;
    EACH (rank, log->ranks) {
        if (log->has_ranks && (rank->seconds > most || !known(log->slowest_rank))) {
            most = rank->seconds;
            log->slowest_rank = rank->rank;
        }
        rank->seconds = fmin(rank->seconds, log->length);
        sum += rank->seconds;
    }
    bool is_timed = known(file_use_seconds(&log->total));
    log->mean_seconds = is_timed ? sum / log->rank_count : MISSING;
    log->slowest_seconds = is_timed ? fmin(most, log->length) : MISSING;
    log->has_overlap = times_differ(most, log->slowest_seconds);
    return known_or(ratio(log->slowest_seconds, most), 1);
}

static int by_falling_cost(const void *left, const void *right)
{
    const IoFile *a = left, *b = right;
    int order = COMPARE(fmax(b->mean_seconds, b->critical_seconds),
                        fmax(a->mean_seconds, a->critical_seconds));
    return order ? order : strcmp(a->name ? a->name : "", b->name ? b->name : "");
}

static void rank_files(IoLog *log, double critical_scale)
{
    double mean_scale = known_or(ratio(log->mean_seconds, file_use_seconds(&log->total)), 0);
    EACH (file, log->files) {
        bool is_slowest = file->own.slowest_rank == log->slowest_rank;
        file->mean_seconds = known_or(file_use_seconds(&file->own), 0) * mean_scale;
        file->critical_seconds =
            (is_slowest ? file->own.slowest_seconds : file->summed_seconds) * critical_scale;
    }
    SORT(log->files, by_falling_cost);
}

static const void *compute_log(Run *run, const void *source, int64_t scope)
{
    (void)scope;
    IoLog *log = NEW(run->pool, IoLog);
    *log = (IoLog){.source = source,
                   .length = source_duration(run, source),
                   .rank_count = fmax(metric_in(run, source, METRIC_RANKS), 1),
                   .is_partial = source_flag(run, source, MEASURE_IO_IS_PARTIAL),
                   .has_ranks = true,
                   .total = file_use_unknown(),
                   .read_bytes = MISSING,
                   .written_bytes = MISSING};
    Loader loader = {.run = run, .log = log, .file_ids = {.pool = run->pool}};
    load_files(&loader);
    load_uses(&loader);
    EACH (file, log->files) {
        count_bytes(file);
        file_use_add(&log->total, &file->own);
        if (log->is_partial)
            raise_bytes(file);
        log->read_bytes = add_known(log->read_bytes, file->own.read_bytes);
        log->written_bytes = add_known(log->written_bytes, file->own.written_bytes);
        log->has_ranks &= !file->is_total;
    }
    load_ranks(&loader);
    rank_files(log, summarise_ranks(log));
    return log;
}

const IoLog *io_log_of(Run *run)
{
    const Source *source = run_source(run, "measure WHERE key = 'logs_files'");
    return source ? run_memo(run, compute_log, source, 0) : NULL;
}

double io_log_bytes(const IoLog *log)
{
    return add_known(log->read_bytes, log->written_bytes);
}

double io_log_rank_seconds(const IoLog *log, double rank)
{
    const IoRank *found = log->ranks.count ? bsearch(&(IoRank){.rank = rank}, log->ranks.items,
                                                     log->ranks.count, sizeof(IoRank), by_rank)
                                           : NULL;
    return found ? found->seconds : log->other_seconds;
}

void io_cost_add(IoCost *cost, const IoFile *file, double seconds)
{
    double share = fmin(known_or(ratio(seconds, file_use_seconds(&file->own)), 0), 1);
    if (!(share > 0))
        return;
    cost->mean_seconds += share * file->mean_seconds;
    cost->critical_seconds += share * file->critical_seconds;
    cost->files++;
    double alone = share * fmax(file->mean_seconds, file->critical_seconds);
    if (!cost->worst || alone > cost->worst_seconds) {
        cost->worst = file;
        cost->worst_seconds = alone;
    }
}

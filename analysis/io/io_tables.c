#include "analysis/io/io_tables.h"

#include "analysis/io/io_log.h"
#include "analysis/run_store.h"
#include "analysis/time/balance.h"
#include "base/order.h"
#include "base/text.h"

bool io_is_partial(Run *run)
{
    return io_log_of(run) && io_log_of(run)->is_partial;
}

double io_bytes_without_posix(Run *run)
{
    const IoLog *log = io_log_of(run);
    return log ? io_log_bytes(log) - known_or(file_use_bytes(&log->total), 0) : MISSING;
}

double io_shown_total(Run *run, MetricKey key)
{
    const IoLog *log = io_log_of(run);
    if (log && key == METRIC_IO_BYTES_READ)
        return log->read_bytes;
    return log && key == METRIC_IO_BYTES_WRITTEN ? log->written_bytes : metric_value(run, key);
}

/* If the log is joined to times by rank, the share must agree with what the Summary's bar shows. */
static double io_percent(Run *run, const Source *source)
{
    const IoLog *log = io_log_of(run);
    const Balance *balance = log ? balance_of(run, 0) : NULL;
    if (balance && balance->source == source && balance->has_logged_io)
        return 100 * ratio(spread_mean(balance->useful) - spread_mean(balance->computing),
                           balance->wall.max);
    return log && log->source == source ? 100 * ratio(log->mean_seconds, log->length) : MISSING;
}

static double count_files(const IoLog *log)
{
    double count = 0;
    EACH (file, log->files)
        count += !file->is_stream;
    return log->files.count && log->has_ranks ? count : MISSING;
}

static double look_up(Run *run, const Source *source, const char *key)
{
    const IoLog *log = io_log_of(run);
    if (!log || log->source != source)
        return MISSING;
    double slowest = log->has_ranks ? log->slowest_seconds : MISSING;
    switch (metric_named(key)) {
    case METRIC_IO_BYTES_READ:
        return log->total.read_bytes;
    case METRIC_IO_BYTES_WRITTEN:
        return log->total.written_bytes;
    case METRIC_IO_FILES:
        return count_files(log);
    case METRIC_IO_MEAN_SECONDS:
        return log->mean_seconds;
    case METRIC_IO_SLOWEST_SECONDS:
        return slowest;
    case METRIC_IO_METADATA_PERCENT:
        return 100 * ratio(log->total.metadata_seconds, file_use_seconds(&log->total));
    case METRIC_IO_BYTES_PER_SECOND:
        return ratio(io_log_bytes(log), slowest);
    default:
        return MISSING;
    }
}

#define METADATA_HELP "Opening, closing, seeking and asking for a file's status."

const MetricSpec io_metrics[] = {
    {{"io_percent", "Time in I/O", UNIT_PERCENT,
      "The share of the run's time that is in I/O calls, averaged over all ranks."},
     .compute = io_percent},
    {{"io_mean_seconds", "I/O, Mean Rank", UNIT_SECONDS,
      "The time in I/O calls, averaged over the ranks."},
     .look_up = look_up},
    {{"io_slowest_seconds", "I/O, Slowest Rank", UNIT_SECONDS,
      "The time in I/O calls of the rank that spent longest in them."},
     .look_up = look_up},
    {{"io_metadata_percent", "Metadata Share", UNIT_PERCENT,
      "The share of the I/O time that moves no data. " METADATA_HELP},
     .look_up = look_up},
    {{"io_bytes_read", "Read", UNIT_BYTES,
      "The bytes that went through POSIX and stdio. That includes MPI-IO and HDF5, which use "
      "those."},
     .look_up = look_up},
    {{"io_bytes_written", "Written", UNIT_BYTES,
      "The bytes that went through POSIX and stdio. That includes MPI-IO and HDF5, which use "
      "those."},
     .look_up = look_up},
    {{"io_bytes_per_second", "Bandwidth (per second)", UNIT_BYTES,
      "The bytes read and written, divided by the I/O time of the slowest rank."},
     .look_up = look_up},
    {{"io_files", "Files", UNIT_COUNT, "The files that were used, without the standard streams."},
     .look_up = look_up},
    {{NULL}},
};

/* clang-format off */
#define COST_COLUMN {"seconds", "Time", UNIT_SECONDS, \
    "Its time on the average rank or on the slowest rank, whichever is longer."}
#define VOLUME_COLUMNS \
    {"read_bytes", "Read", UNIT_BYTES, NULL, FOLD_SUM}, \
    {"written_bytes", "Written", UNIT_BYTES, NULL, FOLD_SUM}, \
    {"reads", "Reads", UNIT_COUNT, NULL, FOLD_SUM}, \
    {"writes", "Writes", UNIT_COUNT, NULL, FOLD_SUM}, \
    {"opens", "Opens", UNIT_COUNT, NULL, FOLD_SUM}
#define TIME_COLUMNS \
    {"read_seconds", "Reading", UNIT_SECONDS, "The mean over all ranks of the job.", FOLD_SUM}, \
    {"write_seconds", "Writing", UNIT_SECONDS, "The mean over all ranks of the job.", FOLD_SUM}, \
    {"metadata_seconds", "Metadata", UNIT_SECONDS, \
     METADATA_HELP " The mean over all ranks of the job.", FOLD_SUM}
#define BANDWIDTH_COLUMN {"bytes_per_second", "Per second", UNIT_BYTES, \
    "The bytes read and written, divided by the time of the rank that took longest."}

#define VOLUME_CELLS(use) NUMBER((use).read_bytes), NUMBER((use).written_bytes), \
    NUMBER((use).reads), NUMBER((use).writes), NUMBER((use).opens)
#define TIME_CELLS(use, log) NUMBER((use).read_seconds / (log)->rank_count), \
    NUMBER((use).write_seconds / (log)->rank_count), \
    NUMBER((use).metadata_seconds / (log)->rank_count)
/* clang-format on */

#define HAS_LOG "measure WHERE key = 'logs_files'"

typedef struct {
    const char *path, *type;
    FileUse use;
    IoCost cost;
    double files;
} Mount;

typedef LIST(Mount) Mounts;

/*
 * Returns the file systems, indexed by id. The first entry stands for the files that are on none.
 */
static Mounts load_mounts(const Table *table)
{
    Pool *pool = table->run->pool;
    Mounts mounts = {0};
    PUSH(pool, mounts, (Mount){.use = file_use_unknown()});
    EACH_ROW (row, table->run->store, "SELECT path, type FROM mount WHERE source = ? ORDER BY id",
              VALUES(NUMBER(table->source->id)))
        PUSH(pool, mounts,
             (Mount){.path = pool_copy(pool, query_text(&row, 0)),
                     .type = pool_copy(pool, query_text(&row, 1)),
                     .use = file_use_unknown()});
    return mounts;
}

static Mount *mount_of(Mounts mounts, const IoFile *file)
{
    return &mounts.items[(size_t)file->mount < mounts.count ? file->mount : 0];
}

static const char *interface_title(Interface interface)
{
    static const char *const titles[INTERFACE_COUNT] = {
        [INTERFACE_POSIX] = "POSIX", [INTERFACE_MPIIO] = "MPI-IO", [INTERFACE_STDIO] = "STDIO"};
    return titles[interface];
}

/* A file that MPI-IO has opened always shows in POSIX too, so POSIX is not listed beside it. */
static void list_interfaces(Text *list, const IoFile *file)
{
    text_clear(list);
    for (Interface interface = 0; interface < INTERFACE_COUNT; interface++)
        if (file->uses[interface] && (interface != INTERFACE_POSIX || !file->uses[INTERFACE_MPIIO]))
            text_join(list, ", ", interface_title(interface));
}

static void fill_files(Table *table)
{
    const IoLog *log = io_log_of(table->run);
    Mounts mounts = load_mounts(table);
    Text interfaces = text_new(table->run->pool);
    double *slowest = NEW_ARRAY(table->run->pool, double, log->files.count);
    for (size_t i = 0; i < log->files.count; i++)
        slowest[i] = log->files.items[i].own.slowest_seconds;
    size_t *order = order_falling(table->run->pool, slowest, log->files.count);
    for (size_t i = 0; i < log->files.count; i++) {
        const IoFile *file = &log->files.items[order[i]];
        const FileUse *own = &file->own;
        if (file->is_total)
            continue;
        list_interfaces(&interfaces, file);
        table_add(table, VALUES(TEXT(file->name), TEXT(mount_of(mounts, file)->path),
                                TEXT(interfaces.data), NUMBER(own->ranks),
                                NUMBER(fmax(file->mean_seconds, file->critical_seconds)),
                                VOLUME_CELLS(*own), TIME_CELLS(*own, log),
                                NUMBER(own->slowest_seconds), NUMBER(own->slowest_rank),
                                NUMBER(ratio(file_use_bytes(own), own->slowest_seconds)),
                                NUMBER(file->stripes), NUMBER(file->stripe_bytes)));
    }
}

const TableSpec io_files_table = {
    .name = "io_files",
    .help = "time, bytes and requests by file",
    .columns =
        (const Column[]){
            {"path", "File", UNIT_CODE},
            {"mount", "File system", UNIT_CODE},
            {"interfaces", "Through", UNIT_TEXT},
            {"ranks", "Ranks", UNIT_COUNT, "The ranks that opened the file."},
            COST_COLUMN,
            VOLUME_COLUMNS,
            TIME_COLUMNS,
            {"slowest_seconds", "Longest", UNIT_SECONDS,
             "The longest time that any rank spent on the file.", FOLD_MAX},
            {"slowest_rank", "Slowest rank", UNIT_RANK},
            BANDWIDTH_COLUMN,
            {"stripes", "Stripes", UNIT_COUNT, "The storage targets that the file is spread over."},
            {"stripe_bytes", "Stripe size", UNIT_BYTES},
            {NULL},
        },
    .needs = HAS_LOG,
    .fill = fill_files,
};

static int by_falling_cost(const void *left, const void *right)
{
    const Mount *a = left, *b = right;
    int order = COMPARE(io_cost_seconds(b->cost), io_cost_seconds(a->cost));
    return order ? order : strcmp(a->path ? a->path : "", b->path ? b->path : "");
}

static void fill_file_systems(Table *table)
{
    const IoLog *log = io_log_of(table->run);
    Mounts mounts = load_mounts(table);
    EACH (file, log->files) {
        Mount *mount = mount_of(mounts, file);
        mount->files += !file->is_total && !file->is_stream;
        file_use_add(&mount->use, &file->own);
        io_cost_add(&mount->cost, file, file_use_seconds(&file->own));
    }
    SORT(mounts, by_falling_cost);
    EACH (mount, mounts) {
        double seconds = io_cost_seconds(mount->cost);
        double longest = fmax(seconds, mount->use.slowest_seconds);
        if (mount->path && mount->files > 0)
            table_add(table,
                      VALUES(TEXT(mount->path), TEXT(mount->type), NUMBER(mount->files),
                             NUMBER(seconds), VOLUME_CELLS(mount->use), TIME_CELLS(mount->use, log),
                             NUMBER(ratio(file_use_bytes(&mount->use), longest))));
    }
}

const TableSpec io_file_systems_table = {
    .name = "io_file_systems",
    .help = "time, bytes and requests by file system",
    .columns =
        (const Column[]){
            {"mount", "File system", UNIT_CODE},
            {"type", "Type", UNIT_TEXT},
            {"files", "Files", UNIT_COUNT, NULL, FOLD_SUM},
            COST_COLUMN,
            VOLUME_COLUMNS,
            TIME_COLUMNS,
            BANDWIDTH_COLUMN,
            {NULL},
        },
    .needs = HAS_LOG,
    .fill = fill_file_systems,
};

static void fill_interfaces(Table *table)
{
    static const Interface outermost_first[] = {INTERFACE_MPIIO, INTERFACE_POSIX, INTERFACE_STDIO};
    const IoLog *log = io_log_of(table->run);
    for (size_t i = 0; i < COUNT_OF(outermost_first); i++) {
        Interface interface = outermost_first[i];
        FileUse sum = file_use_unknown();
        double files = 0;
        bool is_used = false;
        EACH (file, log->files) {
            if (!file->uses[interface])
                continue;
            file_use_add(&sum, file->uses[interface]);
            files += file->is_total ? MISSING : !file->is_stream;
            is_used = true;
        }
        double requests = file_use_requests(&sum);
        if (is_used)
            table_add(table,
                      VALUES(TEXT(interface_title(interface)), NUMBER(files), VOLUME_CELLS(sum),
                             TIME_CELLS(sum, log), NUMBER(sum.seeks), NUMBER(sum.stats),
                             NUMBER(sum.syncs), NUMBER(100 * ratio(sum.collective, requests)),
                             NUMBER(100 * ratio(sum.sequential, requests)),
                             NUMBER(100 * ratio(sum.misaligned, requests))));
    }
}

const TableSpec io_interfaces_table = {
    .name = "io_interfaces",
    .help = "time, bytes and requests in MPI-IO, POSIX and the C library's streams",
    .columns =
        (const Column[]){
            {"interface", "Interface", UNIT_TEXT},
            {"files", "Files", UNIT_COUNT},
            VOLUME_COLUMNS,
            TIME_COLUMNS,
            {"seeks", "Seeks", UNIT_COUNT},
            {"stats", "Stats", UNIT_COUNT},
            {"syncs", "Syncs", UNIT_COUNT},
            {"collective_percent", "Collective", UNIT_PERCENT,
             "The share of the requests that the ranks made together."},
            {"sequential_percent", "Sequential", UNIT_PERCENT,
             "The share of the requests that began at or after the end of the previous one."},
            {"misaligned_percent", "Misaligned", UNIT_PERCENT,
             "The share of the requests that did not begin at the start of a block or stripe."},
            {NULL},
        },
    .needs = HAS_LOG,
    .fill = fill_interfaces,
};

const TableSpec io_request_sizes_table = {
    .name = "io_request_sizes",
    .help = "reads and writes by range of size",
    .columns =
        (const Column[]){
            {"interface", "Interface", UNIT_TEXT},
            {"least_bytes", "From", UNIT_BYTES},
            {"most_bytes", "Up to", UNIT_BYTES},
            {"reads", "Reads", UNIT_COUNT, NULL, FOLD_SUM},
            {"writes", "Writes", UNIT_COUNT, NULL, FOLD_SUM},
            {NULL},
        },
    .needs = "request_size",
    .sql = "SELECT replace(upper(interface), 'MPIIO', 'MPI-IO'), least_bytes,"
           " max(most_bytes), sum(reads), sum(writes) FROM request_size WHERE source = ?1"
           " GROUP BY interface, least_bytes ORDER BY interface DESC, least_bytes",
};

static void fill_ranks(Table *table)
{
    const IoLog *log = io_log_of(table->run);
    if (!log->has_ranks || !log->ranks.count)
        return;
    EACH (rank, log->ranks)
        table_add(table, VALUES(NUMBER(rank->rank), NUMBER(1), NUMBER(rank->seconds),
                                NUMBER(rank->own_seconds), NUMBER(rank->own_bytes)));
    double others = log->rank_count - (double)log->ranks.count;
    if (others > 0)
        table_add(table, VALUES(NUMBER(MISSING), NUMBER(others), NUMBER(log->other_seconds),
                                NUMBER(0), NUMBER(0)));
}

const TableSpec io_ranks_table = {
    .name = "io_ranks",
    .help = "I/O time by rank; a last row without a rank stands for each of the others",
    .columns =
        (const Column[]){
            {"rank", "Rank", UNIT_RANK},
            {"ranks", "Ranks", UNIT_COUNT},
            {"seconds", "In I/O", UNIT_SECONDS,
             "The rank's time in I/O. For a file that all ranks open, the log has only the slowest "
             "rank's time, so the rest is divided evenly among the others."},
            {"own_seconds", "Own files", UNIT_SECONDS, "In files that not all ranks open."},
            {"own_bytes", "Own bytes", UNIT_BYTES, "In files that not all ranks open."},
            {NULL},
        },
    .needs = HAS_LOG,
    .fill = fill_ranks,
    .is_large = true,
};

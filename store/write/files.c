#include "store/write/files.h"

#define KIB 1024.0
#define MIB (1024 * KIB)

static const double range_ends[REQUEST_RANGES] = {
    100, KIB, 10 * KIB, 100 * KIB, MIB, 4 * MIB, 10 * MIB, 100 * MIB, 1024 * MIB, MISSING};

/* The sum of a file's records for one interface. */
typedef struct {
    FileRecord total;
    bool is_nested;
} Sum;

struct FileUses {
    Sum *by_interface[INTERFACE_COUNT];
};

/*
 * One rank's part of a Sum. It is kept until the end, because only then is it known whether the Sum
 * is nested in another and must not count.
 */
typedef struct {
    const Sum *sum;
    int64_t rank;
    double seconds, bytes;
} RankPart;

typedef struct {
    const char *type;
    size_t id; /* 0 until it is written */
} Mount;

struct FileWriter {
    Writer *writer;
    Interner file_keys, mount_paths;
    LIST(LoggedFile *) files;
    LIST(Mount) mounts;
    LIST(RankPart) rank_parts;
    FileUses totals;
    bool has_files[INTERFACE_COUNT];
    size_t written_mounts;
};

FileWriter *files_new(Writer *writer)
{
    FileWriter *files = NEW(writer->pool, FileWriter);
    *files = (FileWriter){.writer = writer,
                          .file_keys = {.pool = writer->pool},
                          .mount_paths = {.pool = writer->pool}};
    return files;
}

LoggedFile *files_find(FileWriter *files, uint64_t key)
{
    Pool *pool = files->writer->pool;
    size_t number = intern(&files->file_keys, KEY(key));
    if (number == files->files.count) {
        PUSH(pool, files->files, NEW(pool, LoggedFile));
        *LAST(files->files) = (LoggedFile){.stripes = MISSING, .stripe_bytes = MISSING};
    }
    return files->files.items[number];
}

void files_mount(FileWriter *files, Span path, Span type)
{
    Pool *pool = files->writer->pool;
    if (!span_starts(path, "/"))
        return;
    size_t number = intern(&files->mount_paths, path);
    if (number == files->mounts.count)
        PUSH(pool, files->mounts, (Mount){.type = span_copy(pool, type)});
    /* An automounter is listed at the same path as the file system that it has mounted. */
    else if (same(files->mounts.items[number].type, "autofs") && !span_is(type, "autofs"))
        files->mounts.items[number].type = span_copy(pool, type);
}

size_t files_count(const FileWriter *files)
{
    return files->files.count + files->mounts.count;
}

void files_add(FileWriter *files, LoggedFile *file, const FileRecord *record)
{
    Pool *pool = files->writer->pool;
    if (file && !file->uses)
        file->uses = NEW(pool, FileUses);
    files->has_files[record->interface] |= file != NULL;
    Sum **place = &(file ? file->uses : &files->totals)->by_interface[record->interface];
    if (!*place) {
        *place = NEW(pool, Sum);
        (*place)->total = (FileRecord){.interface = record->interface, .use = file_use_unknown()};
    }
    FileRecord *total = &(*place)->total;
    FileUse use = record->use;
    if (record->rank == ALL_RANKS) {
        total->rank = ALL_RANKS;
    } else {
        use.ranks = 1;
        use.slowest_rank = (double)record->rank;
        use.slowest_seconds = file_use_seconds(&use);
        use.slowest_bytes = file_use_bytes(&use);
        PUSH(pool, files->rank_parts,
             (RankPart){.sum = *place,
                        .rank = record->rank,
                        .seconds = use.slowest_seconds,
                        .bytes = use.slowest_bytes});
    }
    file_use_add(&total->use, &use);
    for (size_t range = 0; range < REQUEST_RANGES; range++) {
        total->reads_by_size[range] += record->reads_by_size[range];
        total->writes_by_size[range] += record->writes_by_size[range];
    }
}

/* Returns the id of the mount point that holds the path, writing it if it is new, or MISSING. */
static double mount_of(FileWriter *files, const char *path)
{
    for (size_t length = path ? strlen(path) : 0; length > 0; length--) {
        if (length > 1 && path[length] && path[length] != '/')
            continue;
        size_t number = intern_find(&files->mount_paths, (Span){path, length});
        if (number >= files->mounts.count)
            continue;
        Mount *mount = &files->mounts.items[number];
        if (!mount->id) {
            mount->id = ++files->written_mounts;
            writer_put(files->writer, "mount(id, path, type)",
                       VALUES(NUMBER(mount->id), TEXT(files->mount_paths.keys.items[number].at),
                              TEXT(mount->type)));
        }
        return (double)mount->id;
    }
    return MISSING;
}

static void write_sum(Writer *writer, size_t file, const Sum *sum)
{
    const FileRecord *total = &sum->total;
    const char *interface = interface_name(total->interface);
    writer_put(writer, "file_use(file, interface, is_nested, is_summed, " FILE_USE_COLUMNS ")",
               VALUES(NUMBER(file), TEXT(interface), NUMBER(sum->is_nested),
                      NUMBER(total->rank == ALL_RANKS), FILE_USE_FIGURES(NUMBER, total->use)));
    for (size_t range = 0; range < REQUEST_RANGES; range++)
        if (total->reads_by_size[range] + total->writes_by_size[range] > 0)
            writer_put(
                writer, "request_size(file, interface, least_bytes, most_bytes, reads, writes)",
                VALUES(NUMBER(file), TEXT(interface), NUMBER(range ? range_ends[range - 1] + 1 : 0),
                       NUMBER(range_ends[range]), NUMBER(total->reads_by_size[range]),
                       NUMBER(total->writes_by_size[range])));
}

/*
 * MPI-IO's time includes that of its POSIX calls, so POSIX is normally marked as nested. If POSIX
 * took longer, the program also used it directly. Then POSIX is the better figure, and MPI-IO is
 * marked as nested.
 */
static void write_uses(Writer *writer, size_t file, const FileUses *uses)
{
    Sum *posix = uses->by_interface[INTERFACE_POSIX], *mpiio = uses->by_interface[INTERFACE_MPIIO];
    if (posix && mpiio) {
        mpiio->is_nested = known_or(file_use_seconds(&posix->total.use), 0) >
                           known_or(file_use_seconds(&mpiio->total.use), 0);
        posix->is_nested = !mpiio->is_nested;
    }
    for (Interface interface = 0; interface < INTERFACE_COUNT; interface++)
        if (uses->by_interface[interface])
            write_sum(writer, file, uses->by_interface[interface]);
}

static int by_rank(const void *left, const void *right)
{
    const RankPart *a = left, *b = right;
    return a->rank != b->rank ? COMPARE(a->rank, b->rank)
                              : COMPARE(known_or(a->seconds, 0), known_or(b->seconds, 0));
}

static void write_ranks(FileWriter *files)
{
    Batch rows = batch_new(files->writer, "rank_io(rank, seconds, bytes)");
    double seconds = MISSING, bytes = MISSING;
    SORT(files->rank_parts, by_rank);
    EACH (part, files->rank_parts) {
        if (!part->sum->is_nested && part->sum->total.rank != ALL_RANKS) {
            seconds = add_known(seconds, part->seconds);
            bytes = add_known(bytes, part->bytes);
        }
        if (part != &LAST(files->rank_parts) && part[1].rank == part->rank)
            continue;
        if (known(seconds))
            BATCH_PUT(&rows, (double)part->rank, seconds, bytes);
        seconds = bytes = MISSING;
    }
    batch_flush(&rows);
}

void files_finish(FileWriter *files)
{
    size_t id = 0;
    EACH (item, files->files) {
        const LoggedFile *file = *item;
        if (!file->uses)
            continue;
        id++;
        const char *path = file->stream ? NULL : file->path;
        writer_put(files->writer, "file(id, path, stream, mount, stripes, stripe_bytes)",
                   VALUES(NUMBER(id), TEXT(path), TEXT(file->stream), NUMBER(mount_of(files, path)),
                          NUMBER(file->stripes), NUMBER(file->stripe_bytes)));
        write_uses(files->writer, id, file->uses);
    }
    for (Interface interface = 0; interface < INTERFACE_COUNT; interface++)
        if (files->has_files[interface])
            files->totals.by_interface[interface] = NULL;
    write_uses(files->writer, 0, &files->totals);
    write_ranks(files);
}

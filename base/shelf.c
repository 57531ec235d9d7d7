#include "base/shelf.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/intern.h"
#include "base/path.h"
#include "base/stream.h"

#define LEDGER ".hpcbrief-files"
#define LOCK ".hpcbrief-lock"
#define UNKNOWN "-"

typedef struct {
    const char *name;
    const char *stamp;  /* of what is on the disk, or UNKNOWN; NULL unless the file is ours */
    const char *wanted; /* NULL if it is not */
} File;

struct Shelf {
    Pool *pool;
    const char *folder;
    int lock;
    Interner names, subfolders;
    LIST(File) files; /* by name */
    bool is_dirty;    /* the ledger is behind */
    ShelfCounts counts;
};

static File *file_named(Shelf *shelf, Span name)
{
    size_t number = intern(&shelf->names, name);
    if (number == shelf->files.count)
        PUSH(shelf->pool, shelf->files, (File){shelf->names.keys.items[number].at});
    return &shelf->files.items[number];
}

static const char *path_of(const Shelf *shelf, const char *name)
{
    return path_join(shelf->pool, shelf->folder, name);
}

/* Whatever has happened to the ledger, it must not lead out of the folder. */
static bool is_plain_name(const char *name)
{
    return name[0] && !strchr("./", name[0]) && !strstr(name, "/.") &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789._~-/")];
}

static bool read_ledger(Shelf *shelf, Error *error)
{
    const char *path = path_of(shelf, LEDGER);
    if (access(path, F_OK) != 0)
        return true;
    Stream *stream = stream_open(path, error);
    if (!stream)
        return false;
    for (Span line, stamp; stream_line(stream, &line) && span_split(&line, ' ', &stamp);)
        if (line.length && is_plain_name(span_copy(shelf->pool, line)))
            file_named(shelf, line)->stamp = span_copy(shelf->pool, stamp);
    bool is_whole = stream_status(stream, error) == STREAM_WHOLE;
    stream_close(stream);
    return is_whole;
}

static bool write_ledger(Shelf *shelf, Error *error)
{
    Outfile out;
    if (!shelf->is_dirty)
        return true;
    if (!outfile_open(&out, shelf->pool, path_of(shelf, LEDGER), error))
        return false;
    EACH (file, shelf->files)
        if (file->stamp)
            fprintf(out.file, "%s %s\n", file->stamp, file->name);
    shelf->is_dirty = false;
    return outfile_commit(&out, error);
}

static bool make_folder(const char *path, Error *error)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST ||
           fail(error, "cannot make the folder %s: %s.", path, strerror(errno));
}

static bool take_lock(Shelf *shelf, Error *error)
{
    shelf->lock = open(path_of(shelf, LOCK), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (shelf->lock < 0)
        return fail(error, "cannot write in %s: %s.", shelf->folder, strerror(errno));
    flock(shelf->lock, LOCK_EX); /* without locks, files are still replaced whole */
    return true;
}

Shelf *shelf_open(const char *folder, Error *error)
{
    Pool *pool = pool_new();
    Shelf *shelf = NEW(pool, Shelf);
    *shelf = (Shelf){pool, pool_copy(pool, folder), -1, {pool}, {pool}};
    if (make_folder(folder, error) && take_lock(shelf, error) && read_ledger(shelf, error))
        return shelf;
    shelf_close(shelf);
    return NULL;
}

void shelf_close(Shelf *shelf)
{
    if (!shelf)
        return;
    if (shelf->lock >= 0)
        close(shelf->lock);
    pool_free(shelf->pool);
}

/* When a machine crashes, a file that was just renamed can come back empty. */
static bool is_filled_file(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

bool shelf_want(Shelf *shelf, const char *name, const char *stamp)
{
    File *file = file_named(shelf, span_of(name));
    file->wanted = pool_copy(shelf->pool, stamp);
    if (file->stamp && !is_filled_file(path_of(shelf, name)))
        file->stamp = UNKNOWN;
    return !same(file->stamp, stamp);
}

void shelf_forgo(Shelf *shelf, const char *name)
{
    file_named(shelf, span_of(name))->wanted = NULL;
}

static bool is_strangers(const Shelf *shelf, const File *file)
{
    struct stat status;
    return lstat(path_of(shelf, file->name), &status) == 0 &&
           (!file->stamp || !S_ISREG(status.st_mode));
}

bool shelf_claim(Shelf *shelf, Error *error)
{
    EACH (file, shelf->files) {
        if (!file->wanted || same(file->wanted, file->stamp))
            continue;
        if (!is_plain_name(file->name))
            return fail(error, "%s is no name for a file of %s.", file->name, shelf->folder);
        if (is_strangers(shelf, file))
            return fail(error,
                        "%s is in the way: hpcbrief did not make it, and has left it as it is. "
                        "Move it, or choose another folder.",
                        path_of(shelf, file->name));
        file->stamp = UNKNOWN;
        shelf->is_dirty = true;
    }
    return write_ledger(shelf, error);
}

bool shelf_begin(Shelf *shelf, Outfile *out, Pool *pool, const char *name, Error *error)
{
    const char *path = path_join(pool, shelf->folder, name), *folder = path_folder(pool, path);
    if (intern_is_new(&shelf->subfolders, span_of(folder))) {
        if (!make_folder(folder, error))
            return false;
        outfile_sweep(folder, 0);
    }
    return outfile_open(out, pool, path, error);
}

bool shelf_commit(Shelf *shelf, Outfile *out, const char *name, Error *error)
{
    if (!outfile_commit(out, error))
        return false;
    File *file = file_named(shelf, span_of(name));
    file->stamp = file->wanted;
    shelf->is_dirty = true;
    shelf->counts.written++;
    return true;
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(File *const *)a)->name, (*(File *const *)b)->name);
}

static bool remove_file(Shelf *shelf, File *file, Error *error)
{
    const char *path = path_of(shelf, file->name);
    if (!is_strangers(shelf, file) && unlink(path) != 0 && errno != ENOENT)
        return fail(error, "cannot remove %s: %s.", path, strerror(errno));
    file->stamp = NULL;
    shelf->is_dirty = true;
    shelf->counts.removed++;
    return true;
}

bool shelf_finish(Shelf *shelf, Error *error)
{
    LIST(File *) unwanted = {0};
    EACH (file, shelf->files)
        if (file->stamp && !file->wanted)
            PUSH(shelf->pool, unwanted, file);
    SORT(unwanted, by_name);
    EACH (file, unwanted)
        if (!remove_file(shelf, *file, error))
            return false;
    outfile_sweep(shelf->folder, 0);
    return write_ledger(shelf, error);
}

ShelfCounts shelf_counts(const Shelf *shelf)
{
    return shelf->counts;
}

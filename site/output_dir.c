#include "site/output_dir.h"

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

struct OutputDir {
    Pool *pool;
    const char *folder;
    int lock;
    Interner names, subfolders;
    LIST(File) files; /* by name */
    bool is_dirty;    /* the ledger is behind */
    OutputCounts counts;
};

static File *file_named(OutputDir *output, Span name)
{
    size_t number = intern(&output->names, name);
    if (number == output->files.count)
        PUSH(output->pool, output->files, (File){output->names.keys.items[number].at});
    return &output->files.items[number];
}

static const char *path_of(const OutputDir *output, const char *name)
{
    return path_join(output->pool, output->folder, name);
}

/* Whatever has happened to the ledger, it must not lead out of the folder. */
static bool is_plain_name(const char *name)
{
    return name[0] && !strchr("./", name[0]) && !strstr(name, "/.") &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789._~-/")];
}

static bool read_ledger(OutputDir *output, Error *error)
{
    const char *path = path_of(output, LEDGER);
    if (access(path, F_OK) != 0)
        return true;
    Stream *stream = stream_open(path, error);
    if (!stream)
        return false;
    for (Span line, stamp; stream_line(stream, &line) && span_split(&line, ' ', &stamp);)
        if (line.length && is_plain_name(span_copy(output->pool, line)))
            file_named(output, line)->stamp = span_copy(output->pool, stamp);
    bool is_whole = stream_status(stream, error) == STREAM_WHOLE;
    stream_close(stream);
    return is_whole;
}

static bool write_ledger(OutputDir *output, Error *error)
{
    Outfile out;
    if (!output->is_dirty)
        return true;
    if (!outfile_open(&out, output->pool, path_of(output, LEDGER), error))
        return false;
    EACH (file, output->files)
        if (file->stamp)
            fprintf(out.file, "%s %s\n", file->stamp, file->name);
    output->is_dirty = false;
    return outfile_commit(&out, error);
}

static bool make_folder(const char *path, Error *error)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST ||
           fail(error, "cannot make the folder %s: %s.", path, strerror(errno));
}

static bool take_lock(OutputDir *output, Error *error)
{
    output->lock = open(path_of(output, LOCK), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (output->lock < 0)
        return fail(error, "cannot write in %s: %s.", output->folder, strerror(errno));
    flock(output->lock, LOCK_EX); /* without locks, files are still replaced whole */
    return true;
}

OutputDir *output_dir_open(const char *folder, Error *error)
{
    Pool *pool = pool_new();
    OutputDir *output = NEW(pool, OutputDir);
    *output = (OutputDir){pool, pool_copy(pool, folder), -1, {pool}, {pool}};
    if (make_folder(folder, error) && take_lock(output, error) && read_ledger(output, error))
        return output;
    output_dir_close(output);
    return NULL;
}

void output_dir_close(OutputDir *output)
{
    if (!output)
        return;
    if (output->lock >= 0)
        close(output->lock);
    pool_free(output->pool);
}

/* When a machine crashes, a file that was just renamed can come back empty. */
static bool is_filled_file(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

bool output_dir_want(OutputDir *output, const char *name, const char *stamp)
{
    File *file = file_named(output, span_of(name));
    file->wanted = pool_copy(output->pool, stamp);
    if (file->stamp && !is_filled_file(path_of(output, name)))
        file->stamp = UNKNOWN;
    return !same(file->stamp, stamp);
}

void output_dir_forgo(OutputDir *output, const char *name)
{
    file_named(output, span_of(name))->wanted = NULL;
}

static bool is_strangers(const OutputDir *output, const File *file)
{
    struct stat status;
    return lstat(path_of(output, file->name), &status) == 0 &&
           (!file->stamp || !S_ISREG(status.st_mode));
}

bool output_dir_claim(OutputDir *output, Error *error)
{
    EACH (file, output->files) {
        if (!file->wanted || same(file->wanted, file->stamp))
            continue;
        if (!is_plain_name(file->name))
            return fail(error, "%s is no name for a file of %s.", file->name, output->folder);
        if (is_strangers(output, file))
            return fail(error,
                        "%s is in the way: hpcbrief did not make it, and has left it as it is. "
                        "Move it, or choose another folder.",
                        path_of(output, file->name));
        file->stamp = UNKNOWN;
        output->is_dirty = true;
    }
    return write_ledger(output, error);
}

bool output_dir_begin(OutputDir *output, Outfile *out, Pool *pool, const char *name, Error *error)
{
    const char *path = path_join(pool, output->folder, name), *folder = path_folder(pool, path);
    if (intern_is_new(&output->subfolders, span_of(folder))) {
        if (!make_folder(folder, error))
            return false;
        outfile_sweep(folder, 0);
    }
    return outfile_open(out, pool, path, error);
}

bool output_dir_commit(OutputDir *output, Outfile *out, const char *name, Error *error)
{
    if (!outfile_commit(out, error))
        return false;
    File *file = file_named(output, span_of(name));
    file->stamp = file->wanted;
    output->is_dirty = true;
    output->counts.written++;
    return true;
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(File *const *)a)->name, (*(File *const *)b)->name);
}

static bool remove_file(OutputDir *output, File *file, Error *error)
{
    const char *path = path_of(output, file->name);
    if (!is_strangers(output, file) && unlink(path) != 0 && errno != ENOENT)
        return fail(error, "cannot remove %s: %s.", path, strerror(errno));
    file->stamp = NULL;
    output->is_dirty = true;
    output->counts.removed++;
    return true;
}

bool output_dir_finish(OutputDir *output, Error *error)
{
    LIST(File *) unwanted = {0};
    EACH (file, output->files)
        if (file->stamp && !file->wanted)
            PUSH(output->pool, unwanted, file);
    SORT(unwanted, by_name);
    EACH (file, unwanted)
        if (!remove_file(output, *file, error))
            return false;
    outfile_sweep(output->folder, 0);
    return write_ledger(output, error);
}

OutputCounts output_dir_counts(const OutputDir *output)
{
    return output->counts;
}

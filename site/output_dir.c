#include "site/output_dir.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/intern.h"
#include "base/path.h"
#include "site/manifest.h"

#define LOCK ".hpcbrief-lock"

/* The stamp of a file that is ours, but missing, damaged or about to be written. */
#define UNKNOWN "-"

typedef struct {
    ManifestLine line;  /* describes the file on disk; its stamp is NULL unless it is ours */
    const char *wanted; /* the stamp that it should have; NULL if the file is not wanted */
} File;

struct OutputDir {
    Pool *pool;
    const char *folder;
    OutputHooks hooks;
    int lock;
    Interner names, subfolders;
    LIST(File) files;   /* indexed by the number in `names` */
    bool needs_rewrite; /* the manifest is outdated, or has overridden lines */
    OutputCounts counts;
};

static File *file_named(OutputDir *output, const char *name)
{
    size_t number = intern(&output->names, span_of(name));
    if (number == output->files.count)
        PUSH(output->pool, output->files, (File){.line.name = output->names.keys.items[number].at});
    return &output->files.items[number];
}

static const char *path_of(const OutputDir *output, const char *name)
{
    return path_join(output->pool, output->folder, name);
}

static bool load_manifest(OutputDir *output, Error *error)
{
    ManifestLines lines = {0};
    if (!manifest_read(output->pool, output->folder, &lines, error))
        return false;
    EACH (line, lines)
        file_named(output, line->name)->line = *line;
    output->needs_rewrite = lines.count > output->files.count;
    return true;
}

static bool save_manifest(OutputDir *output, Error *error)
{
    if (!output->needs_rewrite)
        return true;
    ManifestLines lines = {0};
    EACH (file, output->files)
        if (file->line.stamp)
            PUSH(output->pool, lines, file->line);
    output->needs_rewrite = false;
    return manifest_write(output->folder, lines, error);
}

static bool make_folder(const char *path, Error *error)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST ||
           fail(error, "cannot make the folder %s: %s.", path, strerror(errno));
}

/* On a file system without locks the build goes on, since files are still replaced whole. */
static bool take_lock(OutputDir *output, Error *error)
{
    output->lock = open(path_of(output, LOCK), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (output->lock < 0)
        return fail(error, "cannot write in %s: %s.", output->folder, strerror(errno));
    if (flock(output->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        output->hooks.announce_wait(output->hooks.context);
        flock(output->lock, LOCK_EX);
    }
    return true;
}

OutputDir *output_dir_open(const char *folder, OutputHooks hooks, Error *error)
{
    Pool *pool = pool_new();
    OutputDir *output = NEW(pool, OutputDir);
    *output = (OutputDir){.pool = pool,
                          .folder = pool_copy(pool, folder),
                          .hooks = hooks,
                          .lock = -1,
                          .names = {pool},
                          .subfolders = {pool}};
    if (make_folder(folder, error) && take_lock(output, error) && load_manifest(output, error))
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

/* Returns the file's size, or -1 unless it is a regular file. */
static int64_t size_on_disk(const OutputDir *output, const char *name)
{
    struct stat status;
    bool is_regular = lstat(path_of(output, name), &status) == 0 && S_ISREG(status.st_mode);
    return is_regular ? status.st_size : -1;
}

Strings output_dir_list(const OutputDir *output, Pool *pool, const char *patterns)
{
    Strings names = {0};
    EACH (file, output->files)
        if (file->line.stamp && matches_any(file->line.name, patterns) &&
            size_on_disk(output, file->line.name) >= 0)
            PUSH(pool, names, pool_copy(pool, file->line.name));
    return names;
}

void output_dir_invalidate(OutputDir *output, const char *name)
{
    File *file = file_named(output, name);
    if (file->line.stamp)
        file->line.stamp = UNKNOWN;
}

bool output_dir_want(OutputDir *output, const char *name, const char *stamp)
{
    File *file = file_named(output, name);
    file->wanted = pool_copy(output->pool, stamp);
    /* When a machine crashes, a file that was just renamed can come back empty or cut. */
    if (file->line.stamp && size_on_disk(output, name) != file->line.size)
        file->line.stamp = UNKNOWN;
    return !same(file->line.stamp, stamp);
}

void output_dir_forgo(OutputDir *output, const char *name)
{
    file_named(output, name)->wanted = NULL;
}

const char *output_dir_note(OutputDir *output, const char *name)
{
    return file_named(output, name)->line.note;
}

/* Whether the file's name is taken by something that this module may neither replace nor remove. */
static bool is_foreign(const OutputDir *output, const File *file)
{
    struct stat status;
    const char *path = path_of(output, file->line.name);
    return lstat(path, &status) == 0 &&
           (!file->line.stamp || !S_ISREG(status.st_mode) || output->hooks.holds_data(path));
}

bool output_dir_claim(OutputDir *output, Error *error)
{
    EACH (file, output->files) {
        const char *name = file->line.name;
        if (!file->wanted || same(file->wanted, file->line.stamp))
            continue;
        if (!manifest_allows(name))
            return fail(error, "%s is no name for a file of %s.", name, output->folder);
        if (is_foreign(output, file))
            return fail(error,
                        "%s is in the way: hpcbrief did not make it, and has left it as it is. "
                        "Move it, or choose another folder.",
                        path_of(output, name));
        file->line = (ManifestLine){.stamp = UNKNOWN, .name = name};
        output->needs_rewrite = true;
    }
    return save_manifest(output, error);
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

bool output_dir_commit(OutputDir *output, Outfile *out, const char *name, const char *note,
                       Error *error)
{
    if (!outfile_commit(out, error))
        return false;
    File *file = file_named(output, name);
    file->line.stamp = file->wanted;
    file->line.size = size_on_disk(output, name);
    file->line.note = pool_copy(output->pool, note);
    output->needs_rewrite = true;
    output->counts.written++;
    return manifest_append(output->folder, &file->line, error);
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(File *const *)a)->line.name, (*(File *const *)b)->line.name);
}

static bool remove_file(OutputDir *output, File *file, Error *error)
{
    const char *path = path_of(output, file->line.name);
    if (!is_foreign(output, file)) {
        if (unlink(path) != 0 && errno != ENOENT)
            return fail(error, "cannot remove %s: %s.", path, strerror(errno));
        output->counts.removed++;
    }
    file->line.stamp = NULL;
    output->needs_rewrite = true;
    return true;
}

bool output_dir_finish(OutputDir *output, Error *error)
{
    LIST(File *) unwanted = {0};
    EACH (file, output->files)
        if (file->line.stamp && !file->wanted)
            PUSH(output->pool, unwanted, file);
    SORT(unwanted, by_name);
    EACH (file, unwanted)
        if (!remove_file(output, *file, error))
            return false;
    outfile_sweep(output->folder, 0);
    return save_manifest(output, error);
}

OutputCounts output_dir_counts(const OutputDir *output)
{
    return output->counts;
}

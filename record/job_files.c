#include "record/job_files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/child.h"
#include "base/path.h"
#include "ingest/record/folder.h"

/* All ranks of a launch are assumed to start within this time, so an older folder is not theirs. */
enum { LAUNCH_SECONDS = 600 };

enum { BLOCK_SIZE = 4096, SPARE_BYTES = 2048 };

static bool cannot_write(Error *error, const char *path)
{
    return fail(error, "cannot write %s: %s.", path, strerror(errno));
}

static bool make_folders(Pool *pool, const char *path)
{
    if (mkdir(path, 0777) == 0 || errno == EEXIST)
        return true;
    const char *parent = path_folder(pool, path);
    return errno == ENOENT && !same(parent, path) && make_folders(pool, parent) &&
           (mkdir(path, 0777) == 0 || errno == EEXIST);
}

static int create(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

/*
 * Reserves a part's name in the job's folder. On failure errno says why, and EEXIST means that the
 * name is taken.
 */
static bool take_name(JobFiles *files, Pool *pool, const char *job_folder, const char *name)
{
    *files = (JobFiles){
        .job_folder = job_folder, .stem = path_join(pool, job_folder, name), .facts_file = -1};
    if (!make_folders(pool, job_folder))
        return false;
    int marker = create(path_join(pool, job_folder, RECORD_MARKER));
    if (marker < 0 && errno != EEXIST)
        return false;
    close_descriptor(&marker);
    files->facts_file = create(pool_printf(pool, "%s" FACTS_ENDING, files->stem));
    return files->facts_file >= 0;
}

bool job_files_join(JobFiles *files, Pool *pool, const char *job_folder, const char *name,
                    Error *error)
{
    return take_name(files, pool, job_folder, name) || cannot_write(error, job_folder);
}

/*
 * Tells whether the folder belongs to another job. A rank may share a recent folder with the other
 * ranks of its launch. Any other part needs a new folder, and claims it by creating it here.
 */
static bool is_of_other_job(Pool *pool, const char *job_folder, const char *name)
{
    struct stat status;
    if (!span_starts(span_of(name), PART_RANK))
        return make_folders(pool, path_folder(pool, job_folder)) && mkdir(job_folder, 0777) != 0 &&
               errno == EEXIST;
    return stat(path_join(pool, job_folder, RECORD_MARKER), &status) == 0 &&
           (status.st_mtime < time(NULL) - LAUNCH_SECONDS || access(job_folder, W_OK) != 0);
}

bool job_files_open(JobFiles *files, Pool *pool, const char *folder, const char *launch,
                    const char *name, Error *error)
{
    for (size_t number = 1;; number++) {
        const char *job_folder =
            path_join(pool, folder, pool_printf(pool, "%s-%zu", launch, number));
        if (is_of_other_job(pool, job_folder, name))
            continue;
        if (take_name(files, pool, job_folder, name))
            return true;
        if (errno != EEXIST)
            return cannot_write(error, job_folder);
    }
}

const char *job_files_new_set(Pool *pool, const char *folder)
{
    for (size_t number = 1; make_folders(pool, folder); number++) {
        const char *set = path_join(pool, folder, pool_printf(pool, SET_PREFIX "%zu", number));
        if (mkdir(set, 0777) == 0)
            return set;
        if (errno != EEXIST)
            break;
    }
    return folder;
}

int job_files_create(const JobFiles *files, Pool *pool, const char *ending, Error *error)
{
    const char *path = pool_printf(pool, "%s%s", files->stem, ending);
    int descriptor = create(path);
    if (descriptor < 0)
        cannot_write(error, path);
    return descriptor;
}

/*
 * Reserves disk space by appending blanks, which leave the JSON before them valid if the disk fills
 * up.
 */
static bool reserve(JobFiles *files, Pool *pool, size_t length)
{
    if (length <= files->facts_size)
        return true;
    size_t more = (length + SPARE_BYTES) / BLOCK_SIZE * BLOCK_SIZE + BLOCK_SIZE - files->facts_size;
    ssize_t written = pwrite(files->facts_file, pool_printf(pool, "%*s", (int)more, ""), more,
                             (off_t)files->facts_size);
    files->facts_size += written > 0 ? (size_t)written : 0;
    errno = written < 0 ? errno : ENOSPC;
    return length <= files->facts_size;
}

/*
 * The file is overwritten in place, which needs no free space and puts less load on a metadata
 * server.
 */
bool job_files_write_facts(JobFiles *files, const Facts *facts, Error *error)
{
    Pool *pool = pool_new();
    const char *json = facts_to_json(pool, facts);
    if (!reserve(files, pool, strlen(json) + 1)) {
        Facts fewer = *facts;
        fewer.threads.count = 0;
        json = facts_to_json(pool, &fewer);
    }
    bool done =
        reserve(files, pool, strlen(json) + 1) &&
        pwrite(files->facts_file, pool_printf(pool, "%-*s\n", (int)files->facts_size - 1, json),
               files->facts_size, 0) == (ssize_t)files->facts_size;
    if (!done)
        cannot_write(error, pool_printf(pool, "%s" FACTS_ENDING, files->stem));
    pool_free(pool);
    return done;
}

void job_files_close(JobFiles *files)
{
    close_descriptor(&files->facts_file);
}

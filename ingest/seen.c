#include "ingest/seen.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>

/* Some file systems, Lustre among them, keep whole seconds only. */
enum { SETTLING_SECONDS = 2 };

static bool describe_file(Text *state, const Input *file)
{
    struct stat status;
    if (file->pipe || stat(file->path, &status) != 0 ||
        status.st_mtime > time(NULL) - SETTLING_SECONDS)
        return false;
    text_printf(state, " %ju %jd %jd.%ld %jd.%ld", (uintmax_t)status.st_ino,
                (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    return true;
}

static bool describe_bundle(Text *state, const Bundle *bundle)
{
    text_join(state, "\n", bundle->reader->name);
    EACH (file, bundle->files)
        if (!describe_file(state, file))
            return false;
    return bundle->files.count && !bundle->part;
}

const char *seen_stamp(Pool *pool, Bundles bundles, const IngestOptions *options)
{
    Text state = text_new(pool);
    text_printf(&state, "%d %s %s", options->grouping, options->event ? options->event : "",
                options->rank_pattern ? options->rank_pattern : "");
    EACH (bundle, bundles)
        if (!describe_bundle(&state, *bundle))
            return NULL;
    return pool_printf(pool, "%016" PRIx64, digest_of(text_span(&state)).hash);
}

Serials seen_runs(Store *store, Pool *pool, const char *stamp)
{
    Serials runs = {0};
    EACH_ROW (row, store, "SELECT run FROM seen WHERE stamp = ? ORDER BY id", VALUES(TEXT(stamp)))
        PUSH(pool, runs, query_id(&row, 0));
    return runs;
}

void seen_note(Store *store, const char *stamp, int64_t run)
{
    store_do(store, "INSERT INTO seen (stamp, run) VALUES (?, ?)",
             VALUES(TEXT(stamp), NUMBER(run)));
}

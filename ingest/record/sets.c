#include "ingest/record/sets.h"

#include "base/path.h"
#include "ingest/record/folder.h"
#include "ingest/record/reader.h"

const char *set_of_job(Pool *pool, const char *job_folder)
{
    const char *parent = path_folder(pool, job_folder);
    return matches_with_case(path_base(parent), SET_PREFIX "[0-9]*") ? parent : NULL;
}

bool sets_are_unmixed(Pool *pool, Bundles bundles, Error *error)
{
    const Bundle *previous = NULL;
    EACH (item, bundles) {
        const Bundle *job = *item;
        if (job->reader != &record_reader)
            continue;
        if (previous && previous->argument == job->argument) {
            const char *a = set_of_job(pool, previous->path), *b = set_of_job(pool, job->path);
            if (!same(a, b))
                return fail(error,
                            "%s and %s come from different commands, so they may not be "
                            "repetitions of one program. Name one of them as the side. To pool "
                            "them, move their jobs into one folder.",
                            a ? a : previous->path, b ? b : job->path);
        }
        previous = job;
    }
    return true;
}

#include "cli/rank_sides.h"

#include <sys/stat.h>

#include "cli/database.h"
#include "ingest/perf/rank_files.h"
#include "ingest/tau/tau.h"

static const char *job_of(const Request *request, const char *operand)
{
    struct stat status;
    if (is_selector(operand) || stat(operand, &status) != 0 || S_ISDIR(status.st_mode))
        return NULL;
    const char *folder = tau_run_folder(request->pool, operand);
    return folder ? folder
                  : path_without_rank(request->pool, operand, request->ingest.rank_pattern);
}

void rank_sides_gather(Request *request, size_t least_sides)
{
    Pool *pool = request->pool;
    Strings sides = {0}, *further = NEW_ARRAY(pool, Strings, request->operands.count + 1);
    Interner jobs = {.pool = pool};
    LIST(size_t) side_of_job = {0};
    EACH (operand, request->operands) {
        const char *job = job_of(request, *operand);
        size_t number = job ? intern(&jobs, span_of(job)) : NOT_FOUND;
        if (number == side_of_job.count)
            PUSH(pool, side_of_job, sides.count);
        size_t side = job ? side_of_job.items[number] : sides.count;
        if (side < sides.count && same(sides.items[side], *operand)) /* the same job, named again */
            side = side_of_job.items[number] = sides.count;
        PUSH(pool, *(side < sides.count ? &further[side] : &sides), *operand);
    }
    if (request->ingest.grouping == GROUP_EACH || sides.count < least_sides)
        return;
    request->operands = sides;
    request->further_ranks = further;
}

#include "cli/rank_sides.h"

#include <sys/stat.h>

#include "cli/database.h"
#include "cli/say.h"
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

static void warn_of_one_job(Request *request)
{
    say_warning(request,
                "these %zu files look like the ranks of one job, so each rank is taken as a side. "
                "To compare two jobs, name the files or folders of both, as in 'hpcbrief %s "
                "old-rank* new-rank*'. To see this job as a whole, use 'hpcbrief report'. If you "
                "do mean to compare ranks, add --each.",
                request->operands.count, request->command->name);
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
    if (request->ingest.grouping == GROUP_EACH)
        return;
    if (sides.count < least_sides) {
        request->compare.is_one_job = sides.count < request->operands.count;
        if (request->compare.is_one_job)
            warn_of_one_job(request);
        return;
    }
    request->operands = sides;
    request->further_ranks = further;
}

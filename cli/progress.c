#include "cli/progress.h"

#include <time.h>

#include "cli/say.h"

enum { BAR_WIDTH = 30 };

static double now(void)
{
    struct timespec moment;
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return (double)moment.tv_sec + (double)moment.tv_nsec / 1e9;
}

static void advance(void *context, uint64_t bytes)
{
    Progress *progress = context;
    double moment = now();
    progress->done += bytes;
    if (moment - progress->started < 1 || moment - progress->drawn < 0.1)
        return;
    progress->drawn = moment;
    double share = ratio((double)progress->done, (double)progress->total);
    fputs("\rReading ", stderr);
    if (share <= 1) { /* the size of a pipe is not known */
        char bar[BAR_WIDTH + 1] = {0};
        memset(bar, '#', (size_t)(share * BAR_WIDTH));
        fprintf(stderr, "[%-*s] %3.0f %%  ", BAR_WIDTH, bar, 100 * share);
    }
    fprintf(stderr, "%.0f MB\033[K", (double)progress->done / 1e6);
    fflush(stderr);
}

StreamWatcher progress_start(Progress *progress, const Request *request, uint64_t total)
{
    *progress = (Progress){.total = total, .started = now()};
    return (StreamWatcher){says_to_terminal() && !request->is_quiet ? advance : NULL, progress};
}

void progress_end(Progress *progress)
{
    if (progress->drawn > 0)
        fputs("\r\033[K", stderr);
    fflush(stderr);
    progress->drawn = 0;
}

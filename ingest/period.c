#include "ingest/period.h"

/* The ranks of a large job start slowly, and the clocks of its nodes may disagree. */
#define DATE_SLACK_SECONDS 120.0
#define SAME_HOST_SLACK_SECONDS 1.0

/* The text of each rank may be written long after the job, one file at a time. */
#define MODIFIED_SLACK_SECONDS 3600.0

static bool are_apart(double start, double end, double other_start, double other_end, double slack)
{
    return end > 0 && other_end > 0 && (other_start > end + slack || start > other_end + slack);
}

bool periods_differ(FilePeriod a, FilePeriod b)
{
    bool are_dated = a.end > 0 && b.end > 0;
    if (!are_dated &&
        are_apart(a.modified, a.modified, b.modified, b.modified, MODIFIED_SLACK_SECONDS))
        return true;
    return are_apart(a.start, a.end, b.start, b.end, DATE_SLACK_SECONDS) ||
           (a.host && a.host == b.host &&
            are_apart(a.first_sample, a.last_sample, b.first_sample, b.last_sample,
                      SAME_HOST_SLACK_SECONDS));
}

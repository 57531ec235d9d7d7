#include "ingest/perf/rank_files.h"

#include <regex.h>

#include "base/path.h"
#include "ingest/recognise.h"

#define RANK_MARKER "[^a-z]rank[_.-]?([0-9]+)" /* does not match pagerank2 */
#define LAST_NUMBER "([0-9]+)[^0-9/]*$"

typedef struct {
    double rank;      /* missing if the path has none */
    const char *rest; /* the path without its marker */
} Marker;

bool rank_pattern_check(const char *pattern, Error *error)
{
    regex_t regex;
    char problem[200] = "it has no group";
    int code = regcomp(&regex, pattern, REG_EXTENDED);
    bool is_valid = code == 0 && regex.re_nsub > 0;
    if (code == 0)
        regfree(&regex);
    else
        regerror(code, &regex, problem, sizeof problem);
    return is_valid || fail(error,
                            "--rank-pattern '%s' cannot be used: %s. Give an extended regular "
                            "expression whose first group is the rank, such as 'task([0-9]+)'.",
                            pattern, problem);
}

static Marker match(Pool *pool, const char *path, const char *within, const regex_t *regex)
{
    regmatch_t found[2];
    int64_t rank = -1;
    if (regexec(regex, within, COUNT_OF(found), found, 0) != 0 || found[1].rm_so < 0 ||
        !parse_integer(span_between(within + found[1].rm_so, within + found[1].rm_eo), &rank) ||
        rank < 0)
        return (Marker){MISSING, path};
    int start = (int)(within - path + found[0].rm_so);
    return (Marker){(double)rank, pool_printf(pool, "%.*s%s", start + (path[start] == '/'), path,
                                              within + found[0].rm_eo)};
}

/* Searches the file's own name first, and then the whole path. */
static Marker search(Pool *pool, const char *path, const char *pattern, int flags)
{
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED | flags) != 0)
        return (Marker){MISSING, path};
    path = pool_printf(pool, "/%s", path);
    Marker marker = match(pool, path, path_base(path) - (flags == REG_ICASE), &regex);
    if (!known(marker.rank))
        marker = match(pool, path, path, &regex);
    regfree(&regex);
    return marker;
}

static Marker marker_of(Pool *pool, const char *path, const IngestOptions *options)
{
    if (options->rank_pattern)
        return search(pool, path, options->rank_pattern, 0);
    Marker marker = {MISSING, path};
    if (strcasestr(path, "rank")) /* compiling the expression costs far more */
        marker = search(pool, path, RANK_MARKER, REG_ICASE);
    if (!known(marker.rank) && options->grouping == GROUP_ONE_RUN)
        return search(pool, path, LAST_NUMBER, 0);
    return marker;
}

/* Returns "halo" for halo-rank0.data, and the folder's name for rank0.data. */
static const char *label_without(Pool *pool, Marker marker, const char *path)
{
    char *label = pool_copy(pool, label_of(pool, marker.rest));
    for (size_t end = strlen(label); end > 0 && strchr("._-", label[end - 1]);)
        label[--end] = '\0';
    if (label[0] && label[0] != '.')
        return label_of(pool, label);
    return path_base(path_resolve(pool, path_folder(pool, path)));
}

bool rank_file_joins(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options)
{
    /* A slow copy spreads the dates of many files, so each is compared with the one before it. */
    if (options->grouping != GROUP_ONE_RUN &&
        periods_differ(LAST(bundle->files).period, file->period))
        return false;
    Pool *scratch = pool_new();
    Marker first = marker_of(scratch, bundle->files.items[0].path, options);
    Marker next = known(first.rank) ? marker_of(scratch, file->path, options) : first;
    bool joins = known(next.rank) && next.rank != first.rank &&
                 (same(first.rest, next.rest) || options->grouping == GROUP_ONE_RUN);
    if (joins && bundle->files.count == 1)
        bundle->label = label_without(pool, first, file->path);
    pool_free(scratch);
    return joins;
}

const char *rank_file_key(Pool *pool, const Input *file, const IngestOptions *options)
{
    return marker_of(pool, file->path, options).rest;
}

const char *path_without_rank(Pool *pool, const char *path, const char *rank_pattern)
{
    Marker marker = marker_of(pool, path, &(IngestOptions){.rank_pattern = rank_pattern});
    return known(marker.rank) ? marker.rest : NULL;
}

const double *ranks_of_files(Reading *reading)
{
    const Bundle *bundle = reading->bundle;
    double *ranks = NEW_ARRAY(reading->pool, double, bundle->files.count + 1), highest = 0;
    Interner seen = {reading->pool};
    ranks[0] = MISSING;
    for (size_t i = 0; bundle->files.count > 1 && i < bundle->files.count; i++) {
        ranks[i] = marker_of(reading->pool, bundle->files.items[i].path, reading->options).rank;
        highest = fmax(highest, ranks[i]);
        size_t first = intern(&seen, KEY(ranks[i]));
        if (first != i) {
            fail(reading->error,
                 "%s and %s are both rank %.0f. Name the files of one job, or say with "
                 "--rank-pattern where the rank is.",
                 bundle->files.items[first].name, bundle->files.items[i].name, ranks[i]);
            return NULL;
        }
    }
    if (bundle->files.count > 1 && highest >= (double)bundle->files.count &&
        reading->options->grouping != GROUP_ONE_RUN)
        writer_incomplete(
            reading->writer, INCOMPLETE_MISSING_RANKS,
            "%s: there are files for %zu ranks, but the highest is rank %.0f. The figures "
            "cover only those that are there.",
            bundle->label, bundle->files.count, highest);
    return ranks;
}

const double *marked_ranks(Reading *reading)
{
    const Bundle *bundle = reading->bundle;
    IngestOptions by_marker = {.rank_pattern = reading->options->rank_pattern};
    double *ranks = NEW_ARRAY(reading->pool, double, bundle->files.count);
    bool all_have_one = bundle->files.count > 1;
    for (size_t i = 0; i < bundle->files.count; i++) {
        ranks[i] = marker_of(reading->pool, bundle->files.items[i].path, &by_marker).rank;
        all_have_one &= known(ranks[i]);
    }
    for (size_t i = 0; !all_have_one && i < bundle->files.count; i++)
        ranks[i] = MISSING;
    return ranks;
}

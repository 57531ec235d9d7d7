#include "ingest/maqao/tables.h"

#include "base/path.h"
#include "base/word.h"

bool table_read(Profile *profile, const TableKind *kind, Stream *stream, const char *name)
{
    if (!stream)
        return false;
    /*
     * An experiment has a file for every loop and thread, so each file's memory is freed at once.
     */
    Pool *pool = pool_new();
    Csv csv;
    if (csv_open(&csv, pool, stream, name, kind->wanted, profile->reading->error)) {
        csv.points_may_group &= !profile->reading->bundle->part; /* MAQAO never groups digits */
        kind->read(profile, &csv);
        if (csv.is_cut)
            writer_incomplete(profile->reading->writer, INCOMPLETE_TRUNCATED,
                              "%s:%zu: the table breaks off in this row. Copy it again, or end "
                              "the line if the table is whole.",
                              name, csv.line);
    }
    pool_free(pool);
    return reading_close(profile->reading, stream) && !csv.failed;
}

bool table_next(Csv *csv)
{
    while (csv_next(csv))
        if (csv->row.cells.count > 1)
            return true;
    return false;
}

/*
 * Removes "_NUMBER" from the end of the name. Host and module names may contain underscores, so
 * file names are parsed from the end.
 */
static const char *cut_number(Pool *pool, Span *name)
{
    const char *bar = memrchr(name->at, '_', name->length);
    int64_t number = 0;
    if (!bar || !parse_integer(span_between(bar + 1, span_end(*name)), &number))
        return NULL;
    const char *digits = span_copy(pool, span_between(bar + 1, span_end(*name)));
    *name = span_between(name->at, bar);
    return digits;
}

bool thread_of_file(Pool *pool, const char *path, ThreadName *name)
{
    const char *base = path_base(path);
    if (!matches_any(base, "lprof_functions_*|lprof_loops_*"))
        return false;
    Span rest = span_of(strchr(base + strlen("lprof_"), '_') + 1);
    take_suffix(&rest, ".gz");
    take_suffix(&rest, ".csv");
    name->thread = cut_number(pool, &rest);
    bool is_marked = take_suffix(&rest, "_T"); /* stand-alone LProf: xp_NAME_H_host_P_pid_T_tid */
    name->process = cut_number(pool, &rest);
    const char *host = is_marked && take_suffix(&rest, "_P") ? span_find(rest, "_H_") : NULL;
    name->node = span_copy(pool, host ? span_between(host + strlen("_H_"), span_end(rest)) : rest);
    return name->thread && name->process;
}

bool thread_file_is_current(Profile *profile, const char *path)
{
    ThreadName name;
    return thread_of_file(profile->pool, path, &name) &&
           (!profile->categories.count ||
            profile_find_scope(profile, name.node, name.process, name.thread));
}

bool loop_of_file(Pool *pool, const char *path, const char **module, double *number)
{
    Span rest = span_of(path_base(path));
    take_suffix(&rest, ".gz");
    const char *digits = take_suffix(&rest, "_cqa.csv") ? cut_number(pool, &rest) : NULL;
    if (!digits)
        return false;
    *module = span_copy(pool, rest);
    *number = parse_number(span_of(digits));
    return true;
}

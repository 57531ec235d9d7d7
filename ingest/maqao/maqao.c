#include "ingest/maqao/maqao.h"

#include "base/path.h"
#include "ingest/maqao/experiment.h"
#include "ingest/maqao/shared_functions.h"
#include "ingest/maqao/tables.h"
#include "ingest/recognise.h"

/* The kinds of table, in the order in which they are read. */
static const TableKind *const kinds[] = {
    &run_times_kind, &metrics_kind, &variables_kind,   &threads_kind, &categories_kind,
    &functions_kind, &loops_kind,   &loop_models_kind, &cqa_kind,     &objects_kind,
};

static bool is_kind(Span head, const TableKind *kind)
{
    if (kind == &variables_kind && !span_find(head, "\nmaqao_version;"))
        return false;
    return csv_has(head, kind->wanted) && !(kind->unless && csv_has(head, kind->unless));
}

/*
 * A table of loops also has the columns of a table of functions, so the later kinds are tried
 * first.
 */
static const TableKind *kind_of(Span head)
{
    if (span_starts(head, "name;time_p;time_s;cpi_ratio")) /* This is the table of modules. */
        return NULL;
    for (size_t i = COUNT_OF(kinds); i-- > 0;)
        if (is_kind(head, kinds[i]))
            return kinds[i];
    return NULL;
}

static const char *detect(Span head)
{
    const TableKind *kind = kind_of(head);
    return kind ? kind->name : NULL;
}

/* Whether the file is a piece: one of the many files that each describe one thread or one loop. */
static bool is_piece(Pool *pool, const char *path)
{
    ThreadName thread;
    const char *module = NULL;
    double number = MISSING;
    return thread_of_file(pool, path, &thread) || loop_of_file(pool, path, &module, &number);
}

/* Returns a file's name without the words that name the table, or NULL if it has no such words. */
static const char *stem_of(Pool *pool, const char *path)
{
    static const char table_words[] = "lprof|maqao|func*|loop*|categor*|threads|expert|cqa|summary|"
                                      "xp|run|global|metrics|local|vars|compilation|options";
    if (is_piece(pool, path))
        return NULL;
    Text stem = text_new(pool);
    bool names_table = false;
    for (const char *at = label_of(pool, path); *at;) {
        Span word = {at, strcspn(at, "_-. ")};
        bool is_table_word = matches_any(span_copy(pool, word), table_words);
        if (word.length && !is_table_word)
            text_join(&stem, "_", span_copy(pool, word));
        names_table |= is_table_word;
        at += word.length + (at[word.length] != '\0');
    }
    return names_table ? stem.data : NULL;
}

/*
 * "Name" or "Category" beside a time could be a list of runners or a time sheet. Then only the
 * file's name, as in functions.csv, can show that it is a profile.
 */
static bool is_doubtful(Span head, const char *path)
{
    static const char profile_headings[] =
        "function_name|Source Function|Function|Symbol|Routine|loop_id|Loop|Module|Samples|"
        "time_p|Self (s)|Self (%)";
    const TableKind *kind = kind_of(head);
    if ((kind != &functions_kind && kind != &loops_kind && kind != &categories_kind) ||
        csv_has(head, profile_headings))
        return false;
    Pool *pool = pool_new();
    bool is_named_as_table =
        is_piece(pool, path) ||
        matches_any(path_base(path), "*lprof*|*maqao*|*func*|*loop*|*categoriz*");
    pool_free(pool);
    return !is_named_as_table;
}

/*
 * Stand-alone LProf names a thread's file like its summary, with _H_HOST and more at the end. Other
 * pieces belong with ONE View's own tables, whose stem is empty.
 */
static const char *job_name(Pool *pool, const Input *file)
{
    const char *name = path_base(file->path), *host = strstr(name, "_H_"), *stem = "";
    if (!is_piece(pool, name))
        stem = stem_of(pool, name);
    else if (host)
        stem = stem_of(pool, span_copy(pool, span_between(name, host)));
    return stem ? stem : label_of(pool, name);
}

/* A source has one table of each variety, and one piece of each name. */
static bool repeats_table(Pool *pool, const Bundle *bundle, const Input *file)
{
    bool is_one_of_many = is_piece(pool, file->path);
    if (is_one_of_many && !bundle->is_named &&
        same(path_folder(pool, file->path), path_folder(pool, bundle->path)))
        /* Names in one folder are distinct, so thousands of them need not be compared. */
        return false;
    EACH (other, bundle->files)
        if (same(other->variety, file->variety) &&
            (is_one_of_many ? same(path_base(other->path), path_base(file->path))
                            : !is_piece(pool, other->path)))
            return true;
    return false;
}

/* Whether the file and a table of the bundle are the loops and the functions of two programs. */
static bool is_of_other_program(Pool *pool, const Bundle *bundle, const Input *file)
{
    bool is_loops = same(file->variety, loops_kind.name);
    if ((!is_loops && !same(file->variety, functions_kind.name)) || is_piece(pool, file->path))
        return false;
    EACH (other, bundle->files)
        if (same(other->variety, is_loops ? functions_kind.name : loops_kind.name) &&
            !is_piece(pool, other->path))
            return is_loops ? tables_share_no_function(file, other)
                            : tables_share_no_function(other, file);
    return false;
}

static bool joins(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options)
{
    Pool *scratch = pool_new();
    const char *stem = stem_of(scratch, file->path), *first = stem_of(scratch, bundle->path);
    bool belongs =
        !repeats_table(scratch, bundle, file) &&
        (options->grouping == GROUP_ONE_RUN ||
         ((!stem || !first || same(stem, first)) && !is_of_other_program(scratch, bundle, file)));
    if (belongs && bundle->files.count == 1)
        bundle->label = first && first[0]
                            ? pool_copy(pool, first)
                            : path_base(path_resolve(pool, path_folder(pool, bundle->path)));
    pool_free(scratch);
    return belongs;
}

static bool read_file(Profile *profile, Input *file)
{
    Stream *stream = reading_open(profile->reading, file);
    const TableKind *kind = stream ? kind_of(stream_head(stream)) : NULL;
    if (stream && !kind) {
        stream_close(stream);
        return fail(profile->reading->error,
                    "%s has no heading of a table of functions, loops or categories. One needs "
                    "the columns Function and Time (s) or Coverage (%%); see docs/maqao.md.",
                    file->name);
    }
    return table_read(profile, kind, stream, file->name);
}

/*
 * Returns the file's position in the order of reading. Whole tables come before the pieces that add
 * to them, and both follow the order of `kinds`.
 */
static size_t pass_of(Pool *pool, const Input *file)
{
    size_t pass = 0;
    while (pass < COUNT_OF(kinds) && !same(kinds[pass]->name, file->variety))
        pass++;
    return pass + (is_piece(pool, file->path) ? COUNT_OF(kinds) : 0);
}

static bool is_needless(Profile *profile, const Input *file)
{
    ThreadName name;
    return thread_of_file(profile->pool, file->path, &name) &&
           (!thread_file_is_current(profile, file->path) ||
            (same(file->variety, loops_kind.name) && profile->loops.has_table));
}

static bool read_files(Profile *profile)
{
    Bundle *bundle = profile->reading->bundle;
    size_t *passes = NEW_ARRAY(profile->pool, size_t, bundle->files.count);
    for (size_t i = 0; i < bundle->files.count; i++)
        passes[i] = pass_of(profile->pool, &bundle->files.items[i]);
    for (size_t pass = 0; pass <= 2 * COUNT_OF(kinds); pass++)
        for (size_t i = 0; i < bundle->files.count; i++)
            if (passes[i] == pass && !is_needless(profile, &bundle->files.items[i]) &&
                !read_file(profile, &bundle->files.items[i]))
                return false;
    return true;
}

static bool read_profile(Reading *reading)
{
    Profile profile = profile_new(reading);
    const Bundle *bundle = reading->bundle;
    if (bundle->part)
        experiment_read(&profile);
    else if (!read_files(&profile))
        return false;
    if (!profile.scopes.count && !profile.functions.all.count && !profile.loops.all.count &&
        !known(profile_number(&profile, "profiled_time")))
        return fail(reading->error,
                    "%s has no row with a thread, a function or a loop. Check that the program "
                    "ran long enough to be sampled.",
                    bundle->part ? bundle->path : bundle->files.items[0].name);
    return profile_write(&profile);
}

const Reader maqao_reader = {
    .name = "maqao",
    .description = "MAQAO experiment folder, LProf or CQA table, or a CSV table like them",
    .kind = KIND_CODE,
    .detect = detect,
    .read = read_profile,
    .claim_folder = experiment_runs,
    .joins = joins,
    .job_name = job_name,
    .is_doubtful = is_doubtful,
};

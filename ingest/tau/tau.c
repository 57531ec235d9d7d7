#include "ingest/tau/tau.h"

#include "base/path.h"
#include "ingest/tau/profile.h"

#define METRIC_FOLDERS "MULTI__*"
#define THREAD_FILES "profile.*"
#define MERGED "merged"

static const char *detect(Span head)
{
    head = span_trim(head);
    size_t digits = leading_digits(head);
    if (digits && span_starts(span_after(head, digits), " templated_functions"))
        return "thread";
    return span_starts(head, "<profile_xml>") || span_find(head, "\n<profile_xml>") ? MERGED : NULL;
}

/* Whether the name is profile.NODE.CONTEXT.THREAD, perhaps packed. */
static bool parse_place(const char *path, TauPlace *place)
{
    Span rest = span_of(path_base(path)), word;
    int64_t numbers[3];
    if (!span_split(&rest, '.', &word) || !span_is(word, "profile"))
        return false;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (!span_split(&rest, '.', &word) || !parse_integer(word, &numbers[i]))
            return false;
    if (numbers[0] < -1 || numbers[1] < 0 || numbers[2] < 0 ||
        (rest.length && !span_is(rest, "gz")))
        return false;
    /* TAU's node -1 is a process without a rank. */
    *place = (TauPlace){
        .node = numbers[0] < 0 ? 0 : numbers[0], .context = numbers[1], .thread = numbers[2]};
    return true;
}

static bool is_thread_file(const char *path)
{
    return parse_place(path, &(TauPlace){0});
}

static void list_thread_files(Pool *pool, const char *folder, Strings *paths)
{
    Strings names = path_list(pool, folder, THREAD_FILES);
    EACH (name, names)
        if (is_thread_file(*name))
            PUSH(pool, *paths, path_join(pool, folder, *name));
}

/* With several metrics, each has a folder. Any files beside those are of another run. */
static Strings files_of_run(Pool *pool, const char *folder, const char *part)
{
    Strings paths = {0};
    if (!same(part, "metrics")) {
        list_thread_files(pool, folder, &paths);
        return paths;
    }
    Strings metrics = path_list(pool, folder, METRIC_FOLDERS);
    EACH (metric, metrics)
        list_thread_files(pool, path_join(pool, folder, *metric), &paths);
    return paths;
}

static Strings claim_folder(Pool *pool, const char *folder)
{
    static const char *const kinds[] = {"time", "metrics"};
    Pool *scratch = pool_new();
    Strings parts = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (files_of_run(scratch, folder, kinds[i]).count)
            PUSH(pool, parts, kinds[i]);
    pool_free(scratch);
    return parts;
}

static bool owns(const char *path)
{
    return is_thread_file(path) || matches_with_case(path_base(path), METRIC_FOLDERS);
}

/* The folder of the run that a file belongs to. */
static const char *folder_of(Pool *pool, const char *path)
{
    const char *folder = path_resolve(pool, path_folder(pool, path));
    return matches_with_case(path_base(folder), METRIC_FOLDERS) ? path_folder(pool, folder)
                                                                : folder;
}

const char *tau_run_folder(Pool *pool, const char *path)
{
    return is_thread_file(path) ? folder_of(pool, path) : NULL;
}

static const char *run_folder(Pool *pool, const Input *file, const IngestOptions *options)
{
    (void)options;
    return folder_of(pool, file->path);
}

static bool joins(Pool *pool, Bundle *bundle, const Input *file, const IngestOptions *options)
{
    const Input *first = &bundle->files.items[0];
    if (!is_thread_file(file->path) || !is_thread_file(first->path))
        return false;
    const char *folder = run_folder(pool, file, options);
    if (!same(folder, run_folder(pool, first, options)))
        return false;
    bundle->label = path_base(folder);
    return true;
}

static bool read_input(TauProfile *profile, Input *file)
{
    Stream *stream = reading_open(profile->reading, file);
    if (!stream)
        return false;
    TauPlace place = {0};
    parse_place(file->path, &place);
    profile->name = file->name;
    profile->line = 1;
    if (same(detect(stream_head(stream)), MERGED))
        tau_read_merged(profile, stream);
    else
        tau_read_text(profile, stream, place);
    return reading_close(profile->reading, stream);
}

static bool read_run(Reading *reading)
{
    Bundle *bundle = reading->bundle;
    TauProfile profile = tau_profile(reading);
    profile.name = bundle->path;
    Strings paths =
        bundle->part ? files_of_run(reading->pool, bundle->path, bundle->part) : (Strings){0};
    EACH (path, paths)
        if (!read_input(&profile, &(Input){.path = *path, .name = *path}))
            return false;
    EACH (file, bundle->files)
        if (!read_input(&profile, file))
            return false;
    return tau_write(&profile);
}

const Reader tau_reader = {
    .name = "tau",
    .description = "TAU profile.N.C.T files or their folder, or tauprofile.xml",
    .kind = KIND_MPI,
    .other_kinds = KIND_BIT(KIND_SAMPLES) | KIND_BIT(KIND_COUNTERS),
    .detect = detect,
    .read = read_run,
    .claim_folder = claim_folder,
    .owns = owns,
    .joins = joins,
    .group_key = run_folder,
};

#include "ingest/maqao/experiment.h"

#include <sys/stat.h>

#include "base/path.h"
#include "ingest/maqao/settings.h"

enum { FOLDERS = 5 };

typedef struct {
    Profile *profile;
    const char *lprof;            /* NULL if the run has no such folder */
    const char *folders[FOLDERS]; /* where its files may be, the most specific first */
} Layout;

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool has_content(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

static int by_version(const void *left, const void *right)
{
    return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

Strings experiment_runs(Pool *pool, const char *folder)
{
    const char *shared = path_join(pool, folder, "shared");
    Strings names = path_list(pool, shared, "lprof|run_[0-9]*|lprof*_run_[0-9]*"), runs = {0};
    Interner seen = {pool};
    EACH (name, names) {
        const char *run = same(*name, "lprof") ? "run_0" : strstr(*name, "run_");
        Strings tables = path_list(pool, path_join(pool, shared, *name),
                                   "lprof_*.csv|expert_*.csv|global_metrics.*");
        if (run && tables.count && intern_is_new(&seen, span_of(run)))
            PUSH(pool, runs, run);
    }
    SORT(runs, by_version);
    return runs;
}

static Layout layout_of(Profile *profile)
{
    Pool *pool = profile->pool;
    const char *top = profile->reading->bundle->path, *run = profile->reading->bundle->part;
    const char *shared = path_join(pool, top, "shared");
    Layout layout = {profile};
    const char *const lprofs[] = {pool_printf(pool, "%s/lprof_npsu_%s", shared, run),
                                  pool_printf(pool, "%s/lprof_%s", shared, run),
                                  path_join(pool, shared, "lprof")};
    for (size_t i = 0; i < COUNT_OF(lprofs) && !layout.lprof; i++)
        layout.lprof = is_folder(lprofs[i]) ? lprofs[i] : NULL;
    const char *const folders[FOLDERS] = {path_join(pool, shared, run), layout.lprof, shared,
                                          path_join(pool, top, "static_data"), top};
    memcpy(layout.folders, folders, sizeof folders);
    return layout;
}

static const char *find(const Layout *layout, const char *name)
{
    for (size_t i = 0; i < FOLDERS; i++) {
        const char *folder = layout->folders[i];
        const char *path = folder ? path_join(layout->profile->pool, folder, name) : NULL;
        if (path && has_content(path))
            return path;
    }
    return NULL;
}

static void warn_of_damage(Reading *reading)
{
    enum { MOST_WARNINGS = 10 };
    if (reading->writer->warnings < MOST_WARNINGS)
        writer_incomplete(reading->writer, INCOMPLETE_DAMAGED,
                          "%s The rest of that file is left out.", reading->error->message);
    *reading->error = (Error){0};
}

static void read_table(Profile *profile, const TableKind *kind, const char *path)
{
    if (path && !table_read(profile, kind, reading_open_path(profile->reading, path), path))
        warn_of_damage(profile->reading);
}

static LuaEntries read_lua_file(Profile *profile, Pool *pool, const char *path)
{
    Stream *stream = path ? reading_open_path(profile->reading, path) : NULL;
    LuaEntries entries = stream ? lua_read(pool, stream) : (LuaEntries){0};
    if (path && !(stream && reading_close(profile->reading, stream)))
        warn_of_damage(profile->reading);
    return entries;
}

static void read_variables(const Layout *layout)
{
    const char *path = find(layout, "local_vars.csv");
    Stream *stream = path ? reading_open_path(layout->profile->reading, path) : NULL;
    bool is_wide = stream && csv_has(stream_head(stream), wide_variables_kind.wanted) &&
                   !csv_has(stream_head(stream), variables_kind.wanted);
    if (path && !table_read(layout->profile, is_wide ? &wide_variables_kind : &variables_kind,
                            stream, path))
        warn_of_damage(layout->profile->reading);
}

static void read_settings(const Layout *layout)
{
    static const char *const names[] = {"time.lua", "global_metrics.lua", "local_vars.txt",
                                        "config.lua", "config.json"};
    Profile *profile = layout->profile;
    read_table(profile, &run_times_kind, find(layout, "expert_run.csv"));
    read_table(profile, &metrics_kind, find(layout, "global_metrics.csv"));
    read_variables(layout);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        settings_take(profile, read_lua_file(profile, profile->pool, find(layout, names[i])));
}

/* If there is a table for the whole run, a thread's table adds only its hottest functions. */
static void read_threads(const Layout *layout)
{
    Profile *profile = layout->profile;
    Strings names = path_list(profile->pool, layout->lprof,
                              profile->loops.has_table ? "lprof_functions_*.csv"
                                                       : "lprof_functions_*.csv|lprof_loops_*.csv");
    EACH (name, names)
        if (thread_file_is_current(profile, *name))
            read_table(profile, matches_any(*name, "lprof_loops_*") ? &loops_kind : &functions_kind,
                       path_join(profile->pool, layout->lprof, *name));
}

static void read_models(Profile *profile, const char *folder)
{
    Strings names = path_list(profile->pool, folder, "*_cqa.csv");
    EACH (name, names) {
        const char *module = NULL, *path = path_join(profile->pool, folder, *name);
        double number = MISSING;
        if (loop_of_file(profile->pool, *name, &module, &number) && has_content(path) &&
            (!profile->loops.has_table ||
             profile_find_code(profile, &profile->loops, module, number, NULL) != NOT_FOUND))
            read_table(profile, &cqa_kind, path);
    }
}

/* Returns the sampled loop that a key such as "_12" stands for, or NULL. */
static Code *loop_at(Profile *profile, const char *module, const LuaEntry *entry)
{
    if (!entry->key || entry->key[0] != '_' || entry->value)
        return NULL;
    double number = parse_number(span_of(entry->key + 1));
    size_t index = profile_find_code(profile, &profile->loops, module, number, NULL);
    return index < profile->loops.all.count ? profile->loops.all.items[index] : NULL;
}

static void take_nest(Profile *profile, Pool *pool, const char *module, LuaEntries entries)
{
    const Code **around = NEW_ARRAY(pool, const Code *, entries.count + 1);
    for (size_t i = 0; i < entries.count; i++) {
        const Code *outer = entries.items[i].parent < i ? around[entries.items[i].parent] : NULL;
        Code *loop = loop_at(profile, module, &entries.items[i]);
        if (loop && outer)
            loop->parent_number = outer->number;
        around[i] = loop ? loop : outer;
    }
}

/* Each function has a file, called fct_MODULE_ID.lua or .json, or in 2.12 MODULE_fct_ID.lua. */
static void read_nests(Profile *profile, const char *folder)
{
    Strings names = path_list(profile->pool, folder, "fct_*_*.lua|fct_*_*.json|*_fct_*.lua");
    EACH (name, names) {
        Pool *pool = pool_new();
        Span module = span_between(*name, strrchr(*name, '_'));
        if (span_ends(module, "_fct"))
            module.length -= strlen("_fct");
        else if (span_starts(module, "fct_"))
            module = span_after(module, strlen("fct_"));
        const char *path = path_join(pool, folder, *name);
        if (has_content(path))
            take_nest(profile, pool, span_copy(pool, module), read_lua_file(profile, pool, path));
        pool_free(pool);
    }
}

/* Replaces the likes of "run_3" in the label with the run's own name, if it has one. */
static void name_run(Profile *profile)
{
    Bundle *bundle = profile->reading->bundle;
    const char *name = profile_setting(profile, "__name");
    name = name ? name : profile_setting(profile, "base_run_name");
    const char *suffix = pool_printf(profile->pool, " %s", bundle->part);
    if (name && span_ends(span_of(bundle->label), suffix))
        bundle->label =
            pool_printf(profile->pool, "%.*s %s", (int)(strlen(bundle->label) - strlen(suffix)),
                        bundle->label, name);
}

void experiment_read(Profile *profile)
{
    Layout layout = layout_of(profile);
    Pool *pool = profile->pool;
    const char *top = profile->reading->bundle->path;
    read_settings(&layout);
    read_table(profile, &threads_kind, find(&layout, "lprof_categorization.csv"));
    read_table(profile, &functions_kind, find(&layout, "lprof_functions.csv"));
    read_table(profile, &loops_kind, find(&layout, "lprof_loops.csv"));
    read_table(profile, &loop_models_kind, find(&layout, "expert_loops.csv"));
    if (layout.lprof)
        read_threads(&layout);
    read_models(profile, path_join(pool, top, "static_data/cqa"));
    read_models(profile, path_join(pool, top, "cqa"));
    read_nests(profile, path_join(pool, top, "static_data/hierarchy"));
    read_nests(profile, path_join(pool, top, "shared/hierarchy"));
    read_table(profile, &objects_kind, find(&layout, "sources/compilation_options.csv"));
    read_table(profile, &libraries_kind, find(&layout, "lprof_libraries.csv"));
    read_table(profile, &libraries_kind, find(&layout, "lprof_modules.csv"));
    name_run(profile);
}

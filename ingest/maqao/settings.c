#include "ingest/maqao/settings.h"

#include "base/path.h"
#include "ingest/secrets.h"

static void read_pairs(Profile *profile, Csv *csv)
{
    size_t key = csv_column(csv, "metric"), value = csv_column(csv, "value");
    csv->is_ragged = true;
    while (csv_next(csv))
        profile_set(profile, csv_text(csv, key), csv_text(csv, value));
}

static void read_one_row(Profile *profile, Csv *csv)
{
    csv->is_ragged = true;
    if (csv_next(csv))
        for (size_t column = 0; column < csv->headings.count; column++)
            profile_set(profile, csv->headings.items[column], csv_text(csv, column));
}

const TableKind run_times_kind = {"times", "time & profiled_time", .read = read_one_row};
const TableKind metrics_kind = {"metrics", "metric & help & value & color", .read = read_pairs};
const TableKind variables_kind = {"variables", "metric & value", .read = read_pairs};
const TableKind wide_variables_kind = {"variables", "maqao_version", .read = read_one_row};

static const char *parent_key(LuaEntries entries, const LuaEntry *entry)
{
    return entry->parent < entries.count ? entries.items[entry->parent].key : NULL;
}

/* An environment variable is {name = "...", value = "..."} in a list. */
static bool is_variable(LuaEntries entries, const LuaEntry *entry)
{
    return same(entry->key, "value") && entry->value && entry->parent < entries.count &&
           same(entry[-1].key, "name") && entry[-1].value &&
           same(parent_key(entries, &entries.items[entry->parent]), "environment_variables");
}

void settings_take(Profile *profile, LuaEntries entries)
{
    Reading *reading = profile->reading;
    EACH (entry, entries) {
        const char *table = parent_key(entries, entry);
        if (is_variable(entries, entry))
            store_variable(reading->writer, reading->options,
                           pool_printf(profile->pool, "%s=%s", entry[-1].value, entry->value));
        if (!entry->key ||
            !(entry->parent == NOT_FOUND || same(table, "config") || same(table, "metrics")))
            continue;
        const char *dot = strrchr(entry->key, '.'); /* oneview.local_vars.KEY */
        profile_set(profile, dot ? dot + 1 : entry->key, entry->value);
    }
}

/* Returns the value of the first key in "a|b" that has one. */
static const char *setting(const Profile *profile, const char *keys)
{
    const char *value = NULL;
    for (Span rest = span_of(keys), key; !value && span_split(&rest, '|', &key);)
        value = profile_setting(profile, span_copy(profile->pool, key));
    return value;
}

/* Appends the pattern, with placeholders such as <executable> and <number_processes> filled in. */
static void add_expanded(const Profile *profile, Text *text, const char *pattern)
{
    if (pattern && text->length)
        text_add(text, " ");
    for (const char *at = pattern; at && *at;) {
        Span name = {at + 1, *at == '<' ? strcspn(at + 1, "<>") : 0};
        const char *value = *span_end(name) == '>'
                                ? profile_setting(profile, span_copy(profile->pool, name))
                                : NULL;
        text_add_span(text, value ? span_of(value) : (Span){at, 1});
        at = value ? span_end(name) + 1 : at + 1;
    }
}

/* A table without MAQAO's usual file name may come from any profiler. */
static const char *tool_of(const Bundle *bundle)
{
    bool is_own = bundle->part || matches_any(path_base(bundle->path), "lprof_*|expert_*") ||
                  same(bundle->files.items[0].variety, cqa_kind.name);
    return is_own ? "MAQAO" : "a MAQAO-like tool";
}

static void describe_run(Profile *profile, Writer *writer)
{
    const char *executable = setting(profile, "executable|binary");
    const char *version = setting(profile, "maqao_version");
    Text command = text_new(profile->pool);
    add_expanded(profile, &command, setting(profile, "mpi_command"));
    add_expanded(profile, &command, setting(profile, "run_command"));
    writer->app = executable ? path_base(executable) : NULL;
    writer->command = command.length ? command.data : NULL;
    writer->started = profile_number(profile, "universal_timestamp");
    writer->tool = version ? pool_printf(profile->pool, "MAQAO %s", version)
                           : tool_of(profile->reading->bundle);
}

/* Adds the "shown ..." settings, which are reformatted versions of recorded ones. */
static void derive_settings(Profile *profile)
{
    double kilohertz = profile_number(profile, "max_frequency");
    double threads = profile_number(profile, "threads_per_core");
    const char *type = setting(profile, "experiment_type");
    if (kilohertz > 0)
        profile_set(profile, "shown frequency",
                    pool_printf(profile->pool, "%.3g GHz", kilohertz / 1e6));
    if (threads > 0)
        profile_set(profile, "shown hyperthreading", threads > 1 ? "on" : "off");
    Text kinds = text_new(profile->pool);
    for (Span rest = span_of(type ? type : ""), kind; span_split(&rest, ';', &kind);)
        if (span_trim(kind).length)
            text_join(&kinds, " + ", span_copy(profile->pool, span_trim(kind)));
    profile_set(profile, "shown type", kinds.data);
}

static void write_summary(Profile *profile, Writer *writer)
{
    static const struct {
        const char *heading, *settings;
        PropertyContent content;
    } rows[] = {
        {"Experiment Name", "experiment_name", CONTENT_PRIVATE},
        {"Run Name", "__name|base_run_name", CONTENT_PRIVATE},
        {"Executable", "executable|binary", CONTENT_PATH},
        {"Timestamp", "timestamp|one_lprof_timestamp", CONTENT_TECHNICAL},
        {"Experiment Type", "shown type", CONTENT_TECHNICAL},
        {"Rank Numbers", "shown ranks", CONTENT_TECHNICAL},
        {"Machine", "hostnames|hostname", CONTENT_HOST},
        {PROPERTY_CPU, "cpui_model_name", CONTENT_TECHNICAL},
        {PROPERTY_ARCHITECTURE, "architecture", CONTENT_TECHNICAL},
        {"Micro Architecture", "uarchitecture", CONTENT_TECHNICAL},
        {"Cache Size", "cpui_cache_size", CONTENT_TECHNICAL},
        {"Number of Cores", "cpui_cpu_cores", CONTENT_TECHNICAL},
        {"Number of sockets", "sockets", CONTENT_TECHNICAL},
        {"Number of cores per socket", "cores_per_socket", CONTENT_TECHNICAL},
        {"Hyperthreading", "shown hyperthreading", CONTENT_TECHNICAL},
        {"Maximal Frequency", "shown frequency", CONTENT_TECHNICAL},
        {"Frequency Driver", "driver_frequency", CONTENT_TECHNICAL},
        {"Frequency Governor", "scaling_governor", CONTENT_TECHNICAL},
        {"Huge Pages", "huge_pages", CONTENT_TECHNICAL},
        {PROPERTY_OS, "os_version", CONTENT_TECHNICAL},
        {"Architecture used during static analysis", "cqa_arch", CONTENT_TECHNICAL},
        {"Micro Architecture used during static analysis", "cqa_uarch", CONTENT_TECHNICAL},
        {"MAQAO version", "maqao_version", CONTENT_TECHNICAL},
        {"MAQAO build", "maqao_build", CONTENT_TECHNICAL},
        {PROPERTY_COMPILER, "shown compilers", CONTENT_FLAGS},
        {"Comments", "comments", CONTENT_PRIVATE},
    };
    derive_settings(profile);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        writer_describe(writer, rows[i].content, SECTION_EXPERIMENT, rows[i].heading,
                        setting(profile, rows[i].settings));
}

static void write_own_figures(Profile *profile, Writer *writer)
{
    static const struct {
        Measure key;
        const char *own;
        bool is_of_loops;
    } figures[] = {
        {MEASURE_USER_CODE_PERCENT, "user_time"},
        {MEASURE_COMPILER_SCORE, "compilation_options"},
        {MEASURE_SPEEDUP_PERFECT_RUNTIME, "speedup_if_perfect_MPI_OMP_PTHREAD"},
        {MEASURE_SPEEDUP_PERFECT_BALANCE, "speedup_if_perfect_MPI_OMP_PTHREAD_LOAD_DISTRIBUTION"},
        {MEASURE_LOOPS_PERCENT, "loops_time", true},
        {MEASURE_INNERMOST_LOOPS_PERCENT, "innerloops_time", true},
        {MEASURE_ARRAY_ACCESS_EFFICIENCY, "array_access_efficiency", true},
        {MEASURE_SPEEDUP_PERFECT_FLOW, "flow_complexity", true},
        {MEASURE_SPEEDUP_NO_SCALAR_INTEGER, "speedup_if_clean", true},
        {MEASURE_SPEEDUP_FP_VECTORISED, "speedup_if_fp_vect", true},
        {MEASURE_SPEEDUP_FULLY_VECTORISED, "speedup_if_fully_vectorised", true},
        {MEASURE_SPEEDUP_ONLY_FP, "speedup_if_FP_only", true},
        {MEASURE_LOOPS80_NO_SCALAR_INTEGER, "nb_loops_80_if_clean", true},
        {MEASURE_LOOPS80_FP_VECTORISED, "nb_loops_80_if_fp_vect", true},
        {MEASURE_LOOPS80_FULLY_VECTORISED, "nb_loops_80_if_fully_vect", true},
        {MEASURE_LOOPS80_ONLY_FP, "nb_loops_80_if_FP_only", true},
    };
    bool has_no_loops = profile->loops.has_table && !profile->loops.all.count;
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (!figures[i].is_of_loops || !has_no_loops)
            writer_measure(writer, figures[i].key, profile_number(profile, figures[i].own));
    if (has_no_loops) {
        writer_measure(writer, MEASURE_LOOPS_PERCENT, 0);
        writer_measure(writer, MEASURE_INNERMOST_LOOPS_PERCENT, 0);
    }
}

void settings_write(Profile *profile)
{
    Writer *writer = profile->reading->writer;
    describe_run(profile, writer);
    write_summary(profile, writer);
    write_own_figures(profile, writer);
    double wall = known_or(profile_number(profile, "time"), profile->wall_seconds);
    writer_measure(writer, MEASURE_WALL_SECONDS,
                   known_or(wall, profile_number(profile, "application_time")));
}

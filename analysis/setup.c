#include "analysis/setup.h"

#include "analysis/metric.h"
#include "analysis/objects.h"
#include "analysis/workers.h"
#include "base/path.h"
#include "base/text.h"
#include "store/vocabulary.h"

/* Variables that name a job or a login, and so differ whatever was changed. */
#define PASSING_VARIABLES                                                                   \
    "*JOB*ID|*_PID|*PID|*PORT*|*_UID|*_GID|*_TIME|*TMPDIR*|*SESSION*|*_URI*|*NODELIST|PWD|" \
    "OLDPWD|*_NODENAME|*_ADDR|*_IPADDR|*STEP*ID|*NAMESPACE|*_FILE_LOCATION|*_RANK"

#define BLANKS " \t\n"
#define UNSET "(not set)"

static const struct {
    const char *metric, *name;
} times[] = {
    [TIME_ELAPSED] = {"wall_seconds", "elapsed time"},
    [TIME_LONGEST_THREAD] = {"profiled_seconds", "time of the longest thread"},
    [TIME_CPU_SUM] = {"cpu_seconds", "CPU time of all threads"},
    [TIME_GPU_SUM] = {"gpu_kernel_seconds", "time of all GPU kernels"},
    [TIME_NONE] = {"", NULL},
};

TimeKind run_time_kind(Run *run)
{
    TimeKind kind = 0;
    while (kind < TIME_NONE && !(metric_value(run, times[kind].metric) > 0))
        kind++;
    return kind;
}

const char *time_kind_name(TimeKind kind)
{
    return times[kind].name;
}

double run_seconds(Run *run)
{
    return metric_value(run, times[run_time_kind(run)].metric);
}

static const char *count_text(Run *run, double count)
{
    return known(count) ? pool_printf(run->pool, "%.0f", count) : NULL;
}

static const char *program_of(Run *run)
{
    return run->app ? path_base(run->app) : NULL;
}

/* What follows the program's name on the command line. */
static const char *arguments_of(Run *run)
{
    const char *program = program_of(run);
    if (!run->command)
        return NULL;
    Span rest = span_trim(span_of(run->command)), word;
    for (Span words = rest; program && span_split(&words, ' ', &word);)
        if (same(path_base(span_copy(run->pool, word)), program)) {
            rest = span_between(word.at, span_end(rest));
            break;
        }
    span_split(&rest, ' ', &word);
    return rest.length ? span_copy(run->pool, span_trim(rest)) : "(none)";
}

static const char *ranks_of(Run *run)
{
    return count_text(run, metric_value(run, "ranks"));
}

static const char *threads_of(Run *run)
{
    if (!run_source(run, "thread"))
        return NULL;
    double threads = workers_of(run) / known_or(metric_value(run, "ranks"), 1);
    return known(threads) ? pool_printf(run->pool, "%g", round(threads * 10) / 10) : NULL;
}

static const char *nodes_of(Run *run)
{
    return count_text(run, metric_value(run, "hosts"));
}

static const char *machine_of(Run *run)
{
    const Source *source = run_source(run, "node");
    return source ? store_text(run->store, run->pool,
                               "SELECT min(name) || CASE WHEN count(*) > 1 THEN ' to ' || max(name)"
                               " ELSE '' END FROM node WHERE source = ?",
                               VALUES(NUMBER(source->id)))
                  : NULL;
}

/* Of the object that holds most time. */
static const char *compiler_of(Run *run)
{
    const Objects *objects = objects_of(run);
    for (size_t i = 0; objects && i < objects->all.count; i++)
        if (objects->all.items[i].compiler)
            return objects->all.items[i].compiler;
    return run_property(run, SECTION_EXPERIMENT, PROPERTY_COMPILER);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted names, one to a line. The output of ldd also holds addresses, which change by chance. */
static const char *libraries_of(Run *run)
{
    Strings names = {0};
    const Table *table = table_of(run, &libraries_table, 0);
    EACH (row, table->rows)
        PUSH(run->pool, names, path_base((*row)[0].text));
    const char *listing = run_property(run, SECTION_EXECUTABLE, "Libraries");
    for (const char *at = names.count ? NULL : listing; at && *at; at += strspn(at, BLANKS)) {
        const char *word = span_copy(run->pool, (Span){at, strcspn(at, BLANKS)});
        if (word[0] == '/')
            PUSH(run->pool, names, word);
        at += strlen(word);
    }
    SORT(names, by_name);
    Text lines = text_new(run->pool);
    EACH (name, names)
        text_join(&lines, "\n", *name);
    return names.count ? lines.data : NULL;
}

static const char *event_of(Run *run)
{
    return store_text(run->store, run->pool,
                      "SELECT e.name FROM source JOIN sampled_event AS e ON e.source = source.id"
                      " WHERE run = ? AND is_main ORDER BY priority, source.id",
                      VALUES(NUMBER(run->serial)));
}

/* The one whose clock is believed. */
static const char *tool_of(Run *run)
{
    return run->sources.count ? run->sources.items[0].tool : NULL;
}

static const char *clock_of(Run *run)
{
    return time_kind_name(run_time_kind(run));
}

typedef enum { INFORMS, CONFOUNDS, DEFINES /* repetitions must agree in it */ } Weight;

typedef struct {
    const char *key, *also; /* the other names that --varying takes for it */
    const char *heading;
    Weight weight;
    const char *(*find)(Run *run); /* or else it is this property */
    const char *section, *property;
} Trait;

static const Trait traits[] = {
    {"program", "app|binary", "Program", DEFINES, program_of},
    {"ranks", "size", "Ranks", DEFINES, ranks_of},
    {"threads", "size", "Threads per process", DEFINES, threads_of},
    {"input", "arguments|command", "Arguments", CONFOUNDS, arguments_of},
    {"cpu", "processor|architecture|arch|machine", "Processor", CONFOUNDS, NULL, SECTION_EXPERIMENT,
     PROPERTY_CPU},
    {"architecture", "arch|cpu|processor|machine", "Architecture", INFORMS, NULL,
     SECTION_EXPERIMENT, PROPERTY_ARCHITECTURE},
    {"machine", "host|hosts", "Machine", INFORMS, machine_of},
    {"nodes", "size", "Nodes", INFORMS, nodes_of},
    {"os", "machine", "Operating system", INFORMS, NULL, SECTION_EXPERIMENT, PROPERTY_OS},
    {"compiler", "flags", "Compiler and flags", INFORMS, compiler_of},
    {"libraries", "library", "Libraries", INFORMS, libraries_of},
    {"event", "events", "Sampled event", CONFOUNDS, event_of},
    {"tool", "profiler", "Profiler", CONFOUNDS, tool_of},
    {"clock", "tool|profiler", "Kind of time", CONFOUNDS, clock_of},
};

static const void *compute_trait(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const Trait *trait = subject;
    return trait->find ? trait->find(run) : run_property(run, trait->section, trait->property);
}

static const char *trait_of(Run *run, const Trait *trait)
{
    return run_memo(run, compute_trait, trait, 0);
}

static bool names_trait(const char *name, const Trait *trait)
{
    return matches_any(name, trait->key) || matches_any(name, trait->also);
}

bool setup_varies(Strings varying, const char *key)
{
    EACH (name, varying) {
        for (size_t i = 0; i < COUNT_OF(traits); i++)
            if (same(traits[i].key, key) && names_trait(*name, &traits[i]))
                return true;
        if (same(*name, key))
            return true;
    }
    return false;
}

static bool differ(const char *a, const char *b)
{
    return a && b && !same(a, b);
}

static const Trait *first_difference(Run *a, Run *b, Weight least, Strings varying)
{
    for (const Trait *trait = traits; trait < traits + COUNT_OF(traits); trait++)
        if (trait->weight >= least && !setup_varies(varying, trait->key) &&
            differ(trait_of(a, trait), trait_of(b, trait)))
            return trait;
    return NULL;
}

bool setup_is_comparable(Run *a, Run *b, Strings varying)
{
    return !first_difference(a, b, CONFOUNDS, varying);
}

const char *setup_signature(Run *run, Strings varying)
{
    Text signature = text_new(run->pool);
    for (const Trait *trait = traits; trait < traits + COUNT_OF(traits); trait++)
        if (trait->weight >= CONFOUNDS && !setup_varies(varying, trait->key) &&
            trait_of(run, trait))
            text_printf(&signature, "%s=%s\n", trait->key, trait_of(run, trait));
    return signature.data;
}

bool setup_differs(Run *a, Run *b, const char *key)
{
    for (const Trait *trait = traits; trait < traits + COUNT_OF(traits); trait++)
        if (same(trait->key, key))
            return differ(trait_of(a, trait), trait_of(b, trait));
    return false;
}

const char *setup_mismatch(Run *a, Run *b, const char *values[2])
{
    const Trait *trait = first_difference(a, b, DEFINES, (Strings){0});
    if (!trait)
        return NULL;
    values[0] = trait_of(a, trait);
    values[1] = trait_of(b, trait);
    return trait->key;
}

/* Reads one thing of a run: `what` is a Trait, or the name of a variable or tag. */
typedef const char *Reading(Run *run, const void *what);

static const char *read_trait(Run *run, const void *trait)
{
    return trait_of(run, trait);
}

static const char *read_variable(Run *run, const void *name)
{
    const Source *source = run_source(run, "property WHERE section = '" SECTION_ENVIRONMENT "'");
    return source ? store_text(run->store, run->pool,
                               "SELECT CASE count(*) WHEN 0 THEN ?4 ELSE min(value) END"
                               " FROM property WHERE source = ?1 AND section = ?2 AND key = ?3",
                               VALUES(NUMBER(source->id), TEXT(SECTION_ENVIRONMENT), TEXT(name),
                                      TEXT(UNSET)))
                  : NULL;
}

static const char *read_tag(Run *run, const void *key)
{
    EACH (tag, run->tags)
        if (same(tag->key, key))
            return tag->value;
    return NULL;
}

typedef struct {
    Pool *pool;
    const Runs *sides;
    size_t count;
    SetupDifferences found;
} Survey;

/* The distinct values of a side, joined. */
static const char *side_value(Pool *pool, Runs side, Reading *read, const void *what,
                              bool *is_mixed)
{
    Interner seen = {pool};
    Text joined = text_new(pool);
    EACH (run, side) {
        const char *value = read(*run, what);
        if (value && intern_is_new(&seen, span_of(value)))
            text_join(&joined, " | ", value);
    }
    *is_mixed |= seen.keys.count > 1;
    return seen.keys.count ? joined.data : NULL;
}

/* What changes from one repetition to the next is left out, unless it confounds. */
static void survey_one(Survey *survey, SetupDifference row, Reading *read, const void *what)
{
    const char *first = NULL;
    bool differs = false, is_mixed = false;
    row.values = NEW_ARRAY(survey->pool, const char *, survey->count);
    for (size_t side = 0; side < survey->count; side++) {
        row.values[side] = side_value(survey->pool, survey->sides[side], read, what, &is_mixed);
        first = first ? first : row.values[side];
        differs |= differ(first, row.values[side]);
    }
    if (is_mixed ? row.confounds : differs)
        PUSH(survey->pool, survey->found, row);
}

static Interner variable_names(Survey *survey)
{
    Interner names = {survey->pool};
    for (size_t side = 0; side < survey->count; side++) {
        Run *run = survey->sides[side].items[0];
        EACH_ROW (row, run->store,
                  "SELECT key FROM source JOIN property ON property.source = source.id"
                  " WHERE run = ? AND section = ? AND value NOT NULL ORDER BY key",
                  VALUES(NUMBER(run->serial), TEXT(SECTION_ENVIRONMENT)))
            if (!matches_any(query_text(&row, 0), PASSING_VARIABLES))
                intern(&names, span_of(query_text(&row, 0)));
    }
    return names;
}

SetupDifferences setup_differences(Pool *pool, const Runs *sides, size_t count, Strings varying)
{
    Survey survey = {pool, sides, count};
    for (const Trait *trait = traits; trait < traits + COUNT_OF(traits); trait++) {
        bool varies = setup_varies(varying, trait->key);
        survey_one(&survey,
                   (SetupDifference){trait->key, trait->heading, NULL, varies,
                                     !varies && trait->weight >= CONFOUNDS},
                   read_trait, trait);
    }
    EACH (tag, sides[0].items[0]->tags)
        survey_one(&survey,
                   (SetupDifference){tag->key, pool_printf(pool, "Tag %s", tag->key), NULL,
                                     setup_varies(varying, tag->key)},
                   read_tag, tag->key);
    Interner variables = variable_names(&survey);
    EACH (name, variables.keys) {
        bool varies = setup_varies(varying, name->at) || setup_varies(varying, "environment");
        survey_one(&survey, (SetupDifference){name->at, name->at, NULL, varies}, read_variable,
                   name->at);
    }
    SetupDifferences ordered = {0};
    for (int wanted = 1; wanted >= 0; wanted--)
        EACH (row, survey.found)
            if ((row->confounds || row->is_varying) == wanted)
                PUSH(pool, ordered, *row);
    return ordered;
}

bool setup_knows(Runs runs, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        if (names_trait(name, &traits[i]))
            return true;
    EACH (run, runs)
        if (read_tag(*run, name) || run_property(*run, SECTION_ENVIRONMENT, name))
            return true;
    return same(name, "environment");
}

const char *setup_keys(Pool *pool)
{
    Text keys = text_new(pool);
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        text_join(&keys, ", ", traits[i].key);
    text_join(&keys, ", ", "environment");
    return keys.data;
}

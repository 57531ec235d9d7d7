#include "analysis/compare/setup_fields.h"

#include "analysis/code/objects.h"
#include "analysis/metric.h"
#include "analysis/part.h"
#include "analysis/run_store.h"
#include "analysis/time/account.h"
#include "base/path.h"
#include "base/text.h"
#include "store/vocabulary.h"

#define BLANKS " \t\n"

static const char *count_text(Run *run, double count)
{
    return known(count) ? pool_printf(run->pool, "%.0f", count) : NULL;
}

static const char *program_of(Run *run)
{
    return run->app ? path_base(run->app) : NULL;
}

/* Returns what follows the program's name on the command line. */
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
    return count_text(run, metric_value(run, METRIC_RANKS));
}

static const char *threads_of(Run *run)
{
    if (!run_source(run, "thread"))
        return NULL;
    double threads = workers_of(run) / known_or(metric_value(run, METRIC_RANKS), 1);
    return known(threads) ? pool_printf(run->pool, "%g", round(threads * 10) / 10) : NULL;
}

static const char *nodes_of(Run *run)
{
    return count_text(run, metric_value(run, METRIC_HOSTS));
}

static const char *machine_of(Run *run)
{
    const Source *source = run_source(run, "node");
    if (!source)
        return NULL;
    Values id = VALUES(NUMBER(source->id));
    const char *first =
        store_text(run->store, run->pool, "SELECT min(name) FROM node WHERE source = ?", id);
    const char *last =
        store_text(run->store, run->pool, "SELECT max(name) FROM node WHERE source = ?", id);
    return same(first, last) ? first : pool_printf(run->pool, "%s to %s", first, last);
}

/* Returns the compiler line of the object file that has most time. */
static const char *compiler_of(Run *run)
{
    const Objects *objects = objects_of(run);
    for (size_t i = 0; objects && i < objects->all.count; i++)
        if (objects->all.items[i].compiler)
            return objects->all.items[i].compiler;
    return run_property(run, SECTION_EXPERIMENT, PROPERTY_COMPILER);
}

/*
 * Returns the names of the libraries, sorted and one to a line. Only the paths are taken from the
 * output of ldd, because its addresses change from run to run.
 */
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
    SORT(names, by_rising_string);
    Text lines = text_new(run->pool);
    EACH (name, names)
        text_join(&lines, "\n", *name);
    return names.count ? lines.data : NULL;
}

/*
 * The event includes whether the kernel was sampled. Otherwise the kernel's time would seem to have
 * vanished on a side that did not sample it.
 */
static const char *event_of(Run *run)
{
    const Source *source = run_source(run, "sampled_event WHERE is_main");
    if (!source)
        return NULL;
    const char *name = store_text(run->store, run->pool,
                                  "SELECT name FROM sampled_event WHERE source = ? AND is_main",
                                  VALUES(NUMBER(source->id)));
    bool lacks_kernel = source_flag(run, source, MEASURE_LACKS_KERNEL);
    return name && lacks_kernel ? pool_printf(run->pool, "%s, without the kernel", name) : name;
}

/* Returns the tool of the first source, from which the run's time is taken. */
static const char *tool_of(Run *run)
{
    return run->sources.count ? run->sources.items[0].tool : NULL;
}

static const char *clock_of(Run *run)
{
    const char *kind = time_kind_name(run_time_kind(run)), *part = shown_part(run).name;
    return kind && part ? pool_printf(run->pool, "%s of a part (%s)", kind, part) : kind;
}

const SetupField setup_fields[] = {
    {"program", "app|binary", "Program", SETUP_DEFINES, program_of},
    {"ranks", "size", "Ranks", SETUP_DEFINES, ranks_of},
    {"threads", "size", "Threads per process", SETUP_DEFINES, threads_of},
    {"input", "arguments|command", "Arguments", SETUP_CONFOUNDS, arguments_of},
    {"cpu", "processor|architecture|arch|machine", "Processor", SETUP_CONFOUNDS, NULL,
     SECTION_EXPERIMENT, PROPERTY_CPU},
    {"architecture", "arch|cpu|processor|machine", "Architecture", SETUP_INFORMS, NULL,
     SECTION_EXPERIMENT, PROPERTY_ARCHITECTURE},
    {"machine", "host|hosts", "Machine", SETUP_INFORMS, machine_of},
    {"nodes", "size", "Nodes", SETUP_INFORMS, nodes_of},
    {"os", "machine", "Operating system", SETUP_INFORMS, NULL, SECTION_EXPERIMENT, PROPERTY_OS},
    {"compiler", "flags", "Compiler and flags", SETUP_INFORMS, compiler_of},
    {"libraries", "library", "Libraries", SETUP_INFORMS, libraries_of},
    {"event", "events", "Sampled event", SETUP_CONFOUNDS, event_of},
    {"tool", "profiler", "Profiler", SETUP_CONFOUNDS, tool_of},
    {"clock", "tool|profiler", "Kind of time", SETUP_CONFOUNDS, clock_of},
    {NULL},
};

static const void *compute_field(Run *run, const void *subject, int64_t scope)
{
    (void)scope;
    const SetupField *field = subject;
    return field->find ? field->find(run) : run_property(run, field->section, field->property);
}

const char *setup_value(Run *run, const SetupField *field)
{
    return run_memo(run, compute_field, field, 0);
}

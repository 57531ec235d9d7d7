#include "ingest/ingest.h"

#include <inttypes.h>

#include "ingest/group.h"
#include "ingest/seen.h"
#include "ingest/versions.h"

/* A source that has been written to the store, and belongs to no run yet. */
typedef struct {
    int64_t id;
    Bundle *bundle;
    const char *digest, *label;
    Tags tags;
    bool continues_run; /* it belongs to the run of the source before it */
    bool is_whole_bundle;
    StoredVersion version;
} NewSource;

typedef LIST(NewSource) NewSources;

/*
 * Bundles that are read together, and then kept or rolled back together. That is one bundle, or all
 * of them under --one-run.
 */
typedef struct {
    Ingest *ingest;
    Pool *pool;
    NewSources sources;
    bool has_changed, has_leftovers;
} Step;

static bool joins_everything(const Ingest *ingest)
{
    return ingest->into || ingest->options->grouping == GROUP_ONE_RUN;
}

static void take_origin(Pool *pool, NewSource *source, const Origin *origin)
{
    source->digest = pool_copy(pool, origin->digest);
    source->label = pool_copy(pool, origin->label);
    source->continues_run = !origin->opens_run;
    EACH (tag, origin->tags)
        PUSH(pool, source->tags,
             (Tag){.key = pool_copy(pool, tag->key), .value = pool_copy(pool, tag->value)});
}

static NewSource describe_source(Pool *pool, const Reading *reading, size_t number)
{
    Bundle *bundle = reading->bundle;
    const Writer *writer = reading->writers.items[number];
    SourceDigest digest = {
        .content = reading->digest,
        .execution = pool_printf(pool, "%s%zu", bundle->part ? bundle->part : "", number),
    };
    if (writer->content.length)
        digest = (SourceDigest){.content = writer->content, .execution = ""};
    NewSource source = {
        .id = writer->id,
        .bundle = bundle,
        .digest = source_digest_text(pool, digest),
        .label = reading->writers.count > 1
                     ? pool_printf(pool, "%s #%zu", bundle->label, number + 1)
                     : pool_copy(pool, bundle->label),
        .is_whole_bundle = reading->writers.count == 1,
    };
    if (writer->label)
        source.label = pool_copy(pool, writer->label);
    if (!run_part_is_whole(reading->options->part)) {
        const char *part = run_part_text(pool, reading->options->part);
        digest.execution = pool_printf(pool, "%s of part %016" PRIx64, digest.execution,
                                       digest_of(span_of(part)).hash);
        source.digest = source_digest_text(pool, digest);
        source.label = pool_printf(pool, "%s (%s)", source.label, part);
    }
    if (reading->origins.count)
        take_origin(pool, &source, &reading->origins.items[number]);
    return source;
}

static void collect_sources(Step *step, const Reading *reading)
{
    const Ingest *ingest = step->ingest;
    EACH (writer, reading->writers)
        writer_finish(*writer);
    bool has_versions = !ingest->keep_repeats && !reading->origins.count;
    Versions versions = has_versions ? versions_find(reading) : (Versions){0};
    for (size_t number = 0; number < reading->writers.count; number++) {
        NewSource source = describe_source(step->pool, reading, number);
        if (has_versions && !runs_holding(ingest->store, source.digest, 0))
            source.version = versions_match(&versions, number, source.digest);
        PUSH(step->pool, step->sources, source);
    }
    if (has_versions)
        versions_note(reading);
}

/*
 * Refuses --time and --focus for a format that cannot apply them. Its figures for the whole run
 * would otherwise be mistaken for those of the part.
 */
static bool can_read_part(const Reading *reading)
{
    const Reader *reader = reading->bundle->reader;
    RunPart part = reading->options->part;
    bool lacks_times = run_part_cuts_time(part) && !reader->takes_time;
    if (!lacks_times && (!part.focus || reader->takes_focus))
        return true;
    return fail(reading->error, "%s cannot be cut by %s, because its format is %s. That takes %s.",
                reading->bundle->path, lacks_times ? "--time" : "--focus", reader->name,
                lacks_times ? "a perf.data or the output of perf script"
                            : "a perf.data, the output of perf script, or folded stacks");
}

static void read_bundle(Step *step, Bundle *bundle)
{
    Ingest *ingest = step->ingest;
    Error error = {0};
    Reading reading = {
        .pool = pool_new(), .bundle = bundle, .options = ingest->options, .error = &error};
    const char *label = bundle->label;
    store_savepoint(ingest->store);
    reading.writer = writer_new(reading.pool, ingest->store, bundle->reader->name,
                                bundle->reader->kind, bundle->path);
    PUSH(reading.pool, reading.writers, reading.writer);
    bool read = can_read_part(&reading) && bundle->reader->read(&reading);
    if (read)
        collect_sources(step, &reading);
    /* If the store itself has failed, the whole command reports that instead. */
    else if (store_ok(ingest->store, &error))
        PUSH(ingest->pool, *(bundle->is_named ? &ingest->errors : &ingest->warnings),
             pool_copy(ingest->pool, error.message));
    store_end_savepoint(ingest->store, read);
    /* A reader may have set a label from its own pool, which is about to be freed. */
    bundle->label = label;
    pool_free(reading.pool);
}

/*
 * Returns the stored run that holds a version of any of the sources, or 0 if no run does or several
 * do.
 */
static int64_t run_holding(Store *store, NewSources sources)
{
    int64_t found = 0;
    EACH (source, sources) {
        int64_t run = source->version.run;
        if (!run)
            run = runs_holding(store, source->digest, 0);
        if (run && found && run != found)
            return 0;
        found = run ? run : found;
    }
    return found;
}

static const char *uid_of(Pool *pool, NewSources sources)
{
    Strings digests = {0};
    EACH (source, sources)
        PUSH(pool, digests, source->digest);
    return runs_uid(pool, digests);
}

static int64_t add_run(const Step *step, const char *uid, const NewSource *first)
{
    const Ingest *ingest = step->ingest;
    const char *label = ingest->options->label;
    int64_t run = runs_add(ingest->store, uid, label ? label : first->label);
    EACH (tag, first->tags)
        runs_tag(ingest->store, run, *tag);
    return run;
}

/* Adds the source to an existing run, unless the run has an equal or more complete version. */
static IngestOutcome add_to_stored_run(Step *step, int64_t run, const NewSource *source)
{
    Store *store = step->ingest->store;
    StoredVersion version = source->version.run == run ? source->version : (StoredVersion){0};
    bool adds_nothing =
        runs_holding(store, source->digest, run) || (version.source && !version.is_outdated);
    step->has_leftovers |= adds_nothing || version.source;
    if (adds_nothing)
        return INGEST_KNOWN;
    step->has_changed = true;
    runs_attach(store, run, source->id, source->digest);
    if (!version.source)
        return INGEST_EXTENDED;
    runs_detach(store, version.source);
    return version.differs ? INGEST_UPDATED : INGEST_KNOWN;
}

/* Assigns sources that certainly belong together to one run, which may be new or stored. */
static void place(Step *step, NewSources sources)
{
    Ingest *ingest = step->ingest;
    const char *uid = uid_of(step->pool, sources);
    int64_t stored = ingest->into, first_version = 0;
    if (!stored && !ingest->keep_repeats)
        stored = first_version = runs_find(ingest->store, uid);
    if (!stored && !ingest->keep_repeats)
        stored = run_holding(ingest->store, sources);
    int64_t run = stored ? stored : add_run(step, uid, &sources.items[0]);
    EACH (source, sources) {
        IngestOutcome outcome = INGEST_STORED;
        /* A run with this id began as these sources, and may have grown since. */
        if (first_version)
            outcome = INGEST_KNOWN;
        else if (stored)
            outcome = add_to_stored_run(step, run, source);
        else
            runs_attach(ingest->store, run, source->id, source->digest);
        PUSH(ingest->pool, ingest->sources,
             (Ingested){.run = run,
                        .outcome = outcome,
                        .bundle = source->bundle,
                        .is_whole_bundle = source->is_whole_bundle});
    }
    step->has_changed |= !stored;
    step->has_leftovers |= first_version != 0;
}

static void read_bundles(Ingest *ingest, Bundles bundles)
{
    Step step = {.ingest = ingest, .pool = pool_new()};
    store_savepoint(ingest->store);
    EACH (bundle, bundles)
        read_bundle(&step, *bundle);
    NewSources all = step.sources;
    for (size_t first = 0, end = 1; first < all.count; first = end++) {
        while (end < all.count && (joins_everything(ingest) || all.items[end].continues_run))
            end++;
        place(&step, (NewSources){.items = all.items + first, .count = end - first});
    }
    if (step.has_changed && step.has_leftovers)
        runs_remove_detached(ingest->store);
    /* Known data is rolled back, so that it does not even leave free pages in the file. */
    store_end_savepoint(ingest->store, step.has_changed);
    pool_free(step.pool);
}

static void read_unless_seen(Ingest *ingest, Bundles bundles)
{
    bool may_skip = !ingest->keep_repeats && !ingest->into;
    const char *stamp = may_skip ? seen_stamp(ingest->pool, bundles, ingest->options) : NULL;
    Serials runs = stamp ? seen_runs(ingest->store, ingest->pool, stamp) : (Serials){0};
    EACH (run, runs)
        PUSH(ingest->pool, ingest->sources, (Ingested){.run = *run, .bundle = bundles.items[0]});
    if (runs.count)
        return;
    size_t first = ingest->sources.count, problems = ingest->errors.count + ingest->warnings.count;
    read_bundles(ingest, bundles);
    if (stamp && problems == ingest->errors.count + ingest->warnings.count)
        for (size_t i = first; i < ingest->sources.count; i++)
            seen_note(ingest->store, stamp, ingest->sources.items[i].run);
}

/* Under --one-run all bundles share one step, except that each side of a comparison has its own. */
static bool share_step(const Ingest *ingest, const Bundle *a, const Bundle *b)
{
    return ingest->options->grouping == GROUP_ONE_RUN &&
           (!ingest->keeps_inputs_apart || a->argument == b->argument);
}

static void list_runs(Ingest *ingest)
{
    Interner serials = {.pool = ingest->pool};
    EACH (source, ingest->sources) {
        size_t number = intern(&serials, KEY(source->run));
        if (number == ingest->runs.count)
            PUSH(ingest->pool, ingest->runs, *source);
        if (source->outcome > ingest->runs.items[number].outcome)
            ingest->runs.items[number].outcome = source->outcome;
    }
}

void ingest_bundles(Ingest *ingest, Bundles bundles)
{
    int64_t last_old_run = runs_last(ingest->store);
    for (size_t first = 0, end = 1; first < bundles.count; first = end++) {
        while (end < bundles.count && share_step(ingest, bundles.items[first], bundles.items[end]))
            end++;
        read_unless_seen(ingest, (Bundles){.items = bundles.items + first, .count = end - first});
    }
    if (ingest->options->grouping == GROUP_BY_RULES)
        group_sources(ingest, last_old_run);
    list_runs(ingest);
    EACH (ingested, ingest->runs)
        EACH (tag, ingest->options->tags)
            runs_tag(ingest->store, ingested->run, *tag);
}

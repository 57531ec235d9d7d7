#include "ingest/ingest.h"

#include <inttypes.h>

#include "ingest/seen.h"

typedef struct {
    int64_t id;
    const char *digest, *label;
    Tags tags;
    bool continues; /* the run of the source before it */
} Stored;

typedef LIST(Stored) StoredList;

static const char *source_digest(Pool *pool, const Reading *reading, size_t number)
{
    const char *part = reading->bundle->part;
    return pool_printf(pool, "%016" PRIx64 "-%" PRIu64 "-%s%zu", reading->digest.hash,
                       reading->digest.length, part ? part : "", number);
}

static Stored with_origin(Pool *pool, int64_t source, const Origin *origin)
{
    Stored stored = {source, pool_copy(pool, origin->digest), pool_copy(pool, origin->label),
                     .continues = !origin->opens_run};
    EACH (tag, origin->tags)
        PUSH(pool, stored.tags, (Tag){pool_copy(pool, tag->key), pool_copy(pool, tag->value)});
    return stored;
}

/* The bundle's first source joins the group's run; any further ones stand alone. */
static void collect(Ingest *ingest, const Reading *reading, StoredList *joined, StoredList *alone)
{
    EACH (writer, reading->writers) {
        size_t number = (size_t)(writer - reading->writers.items);
        const char *label = pool_copy(ingest->pool, reading->bundle->label);
        if (reading->writers.count > 1)
            label = pool_printf(ingest->pool, "%s #%zu", label, number + 1);
        writer_finish(*writer);
        Stored stored = {(*writer)->id, source_digest(ingest->pool, reading, number), label};
        if (reading->origins.count)
            stored = with_origin(ingest->pool, stored.id, &reading->origins.items[number]);
        bool joins = (!number && !reading->origins.count) || ingest->into ||
                     ingest->options->grouping == GROUP_ONE_RUN;
        PUSH(ingest->pool, *(joins ? joined : alone), stored);
    }
}

static void read_bundle(Ingest *ingest, Bundle *bundle, StoredList *joined, StoredList *alone)
{
    Error error = {0};
    Reading reading = {pool_new(), bundle, ingest->options, .error = &error};
    const char *label = bundle->label;
    store_mark(ingest->store);
    reading.writer = writer_new(reading.pool, ingest->store, bundle->reader->name,
                                bundle->reader->kind, bundle->path);
    PUSH(reading.pool, reading.writers, reading.writer);
    bool read = bundle->reader->read(&reading);
    if (read)
        collect(ingest, &reading, joined, alone);
    else if (store_ok(ingest->store, &error)) /* a failed store is the whole command's failure */
        PUSH(ingest->pool, *(bundle->is_named ? &ingest->errors : &ingest->warnings),
             pool_copy(ingest->pool, error.message));
    store_settle(ingest->store, read);
    bundle->label = label; /* a reader may have set one from its own pool */
    pool_free(reading.pool);
}

static int by_digest(const void *left, const void *right)
{
    return strcmp(((const Stored *)left)->digest, ((const Stored *)right)->digest);
}

static const char *uid_of(Pool *pool, StoredList sources)
{
    StoredList sorted = {0};
    EACH (source, sources)
        PUSH(pool, sorted, *source);
    SORT(sorted, by_digest);
    Text digests = text_new(pool);
    EACH (source, sorted)
        text_join(&digests, " ", source->digest);
    return pool_printf(pool, "%012" PRIx64, digest_of(text_span(&digests)).hash >> 16);
}

static Ingested run_for(Ingest *ingest, StoredList sources)
{
    const char *uid = uid_of(ingest->pool, sources), *label = ingest->options->label;
    int64_t run = ingest->into;
    if (!run && !ingest->keep_repeats)
        run = runs_find(ingest->store, uid);
    if (!run && !ingest->keep_repeats && sources.count == 1)
        run = runs_holding(ingest->store, sources.items[0].digest, 0);
    if (run)
        return (Ingested){run, false};
    return (Ingested){runs_add(ingest->store, uid, label ? label : sources.items[0].label), true};
}

/* Gives the sources to their run, and says whether that changed anything. */
static bool place(Ingest *ingest, StoredList sources)
{
    Ingested ingested = run_for(ingest, sources);
    bool is_fresh = ingested.is_new;
    EACH (source, sources) {
        if (!is_fresh && runs_holding(ingest->store, source->digest, ingested.run)) {
            runs_remove_source(ingest->store, source->id);
            continue;
        }
        runs_attach(ingest->store, ingested.run, source->id, source->digest);
        ingested.is_new = true;
    }
    if (is_fresh)
        EACH (tag, sources.items[0].tags)
            runs_tag(ingest->store, ingested.run, *tag);
    PUSH(ingest->pool, ingest->runs, ingested);
    return ingested.is_new;
}

static void read_group(Ingest *ingest, const Group *group)
{
    StoredList joined = {0}, alone = {0};
    store_mark(ingest->store);
    EACH (bundle, *group)
        read_bundle(ingest, *bundle, &joined, &alone);
    bool changed = joined.count && place(ingest, joined);
    for (size_t first = 0, end = 1; first < alone.count; first = end++) {
        while (end < alone.count && alone.items[end].continues)
            end++;
        changed |= place(ingest, (StoredList){alone.items + first, end - first});
    }
    store_settle(ingest->store, changed); /* known data leaves not even free pages behind */
}

static void read_unless_seen(Ingest *ingest, const Group *group)
{
    const char *stamp = seen_stamp(ingest->pool, group, ingest->options);
    Serials runs = seen_runs(ingest->store, ingest->pool, stamp);
    EACH (run, runs)
        PUSH(ingest->pool, ingest->runs, (Ingested){*run, false});
    if (runs.count)
        return;
    size_t first = ingest->runs.count, problems = ingest->errors.count + ingest->warnings.count;
    read_group(ingest, group);
    if (stamp && problems == ingest->errors.count + ingest->warnings.count)
        for (size_t i = first; i < ingest->runs.count; i++)
            seen_note(ingest->store, stamp, ingest->runs.items[i].run);
}

void ingest_group(Ingest *ingest, const Group *group)
{
    size_t first = ingest->runs.count;
    if (ingest->keep_repeats || ingest->into)
        read_group(ingest, group);
    else
        read_unless_seen(ingest, group);
    for (size_t i = first; i < ingest->runs.count; i++)
        EACH (tag, ingest->options->tags)
            runs_tag(ingest->store, ingest->runs.items[i].run, *tag);
}

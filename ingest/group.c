#include "ingest/group.h"

#include <ctype.h>

#include "base/path.h"
#include "ingest/evidence.h"
#include "ingest/recognise.h"

typedef struct {
    Ingest *ingest; /* NULL for runs that come from another database */
    Store *store;
    int64_t last_old_run;
    Serials moved_to;  /* for each new run, the run that it has joined, or 0 */
    size_t *arguments; /* for each new run, the input that it came from */
    bool keeps_inputs_apart;
    Pool *scratch; /* emptied after each decision */
} Grouper;

static void clear_scratch(Grouper *grouper)
{
    pool_free(grouper->scratch);
    grouper->scratch = pool_new();
}

static bool is_new(const Grouper *grouper, int64_t run)
{
    return run > grouper->last_old_run;
}

static size_t index_of(const Grouper *grouper, int64_t new_run)
{
    return (size_t)(new_run - grouper->last_old_run - 1);
}

/* The run that now holds the sources that were first given to `run`. */
static int64_t current(const Grouper *grouper, int64_t run)
{
    while (is_new(grouper, run) && grouper->moved_to.items[index_of(grouper, run)])
        run = grouper->moved_to.items[index_of(grouper, run)];
    return run;
}

static SourceFactsList facts_of(const Grouper *grouper, int64_t run)
{
    return source_facts_of_run(grouper->store, grouper->scratch, run);
}

static bool may_join(const Grouper *grouper, Evidence evidence, int64_t a, int64_t b)
{
    if (a == b || (!is_new(grouper, a) && !is_new(grouper, b)))
        return false;
    if (grouper->keeps_inputs_apart && is_new(grouper, a) && is_new(grouper, b) &&
        grouper->arguments[index_of(grouper, a)] != grouper->arguments[index_of(grouper, b)])
        return false;
    return evidence_allows(grouper->scratch, evidence, facts_of(grouper, a), facts_of(grouper, b));
}

/*
 * Merges the later run into the earlier one, which keeps its label. If that run is new, its id is
 * recomputed from all its sources.
 */
static int64_t join(Grouper *grouper, int64_t a, int64_t b)
{
    int64_t kept = a < b ? a : b, absorbed = a < b ? b : a;
    runs_absorb(grouper->store, kept, absorbed);
    grouper->moved_to.items[index_of(grouper, absorbed)] = kept;
    if (is_new(grouper, kept))
        runs_renew_uid(grouper->store, kept);
    return kept;
}

static bool takes_part(const Ingested *source)
{
    return !source->bundle->reader->holds_runs;
}

/*
 * Among the runs that share this run's job id and may join it, returns the one that started nearest
 * to it, or 0.
 */
static int64_t nearest_of_job(const Grouper *grouper, int64_t run)
{
    SourceFactsList own = facts_of(grouper, run);
    EACH (source, own) {
        if (!source->job)
            continue;
        /* A job may have thousands of steps of the same format. Two index ranges skip them all. */
        SourceFactsList others = source_facts_where(
            grouper->store, grouper->scratch,
            "WHERE id IN (SELECT id FROM source WHERE job = ?1 AND format < ?2"
            "  UNION ALL SELECT id FROM source WHERE job = ?1 AND format > ?2)"
            " ORDER BY abs(started - ?3), id LIMIT 16",
            VALUES(TEXT(source->job), TEXT(source->format), NUMBER(source->started)));
        EACH (other, others)
            if (may_join(grouper, EVIDENCE_JOB_ID, run, other->run))
                return other->run;
    }
    return 0;
}

/*
 * A job may have several steps. A run is not joined to a partner if another step, which it cannot
 * join, started nearer to that partner.
 */
static void join_by_job(Grouper *grouper, int64_t run)
{
    for (int64_t partner; (partner = nearest_of_job(grouper, run));) {
        int64_t other_step = nearest_of_job(grouper, partner);
        if (other_step && other_step != run && !may_join(grouper, EVIDENCE_JOB_ID, run, other_step))
            return;
        run = join(grouper, run, partner);
    }
}

typedef LIST(const Ingested *) Candidates;

/* Whether the labels differ only in a number, as job17 and job18 do. */
static bool differ_in_number(const char *a, const char *b)
{
    if (same(a, b))
        return false;
    while (*a && *b) {
        bool are_digits = isdigit((unsigned char)*a) && isdigit((unsigned char)*b);
        if (!are_digits && *a != *b)
            return false;
        a += are_digits ? strspn(a, "0123456789") : 1;
        b += are_digits ? strspn(b, "0123456789") : 1;
    }
    return *a == *b;
}

/*
 * Returns the job's name for a bundle. The label of a bundle of several tables is already that
 * name, but the label of a single table still includes the table's name.
 */
static const char *name_of(const Grouper *grouper, const Bundle *bundle)
{
    bool is_one_table = bundle->reader->job_name && bundle->files.count == 1;
    const char *name =
        is_one_table ? bundle->reader->job_name(grouper->scratch, &bundle->files.items[0]) : "";
    return name[0] ? name : bundle->label;
}

static bool candidates_agree(const Grouper *grouper, Evidence evidence, const Ingested *a,
                             const Ingested *b)
{
    return (a->bundle->is_named ||
            !differ_in_number(name_of(grouper, a->bundle), name_of(grouper, b->bundle))) &&
           may_join(grouper, evidence, current(grouper, a->run), current(grouper, b->run));
}

/*
 * Joins all the candidates or none, because if any two disagree, it is unknown which of them the
 * others belong to. Two sources of one kind always disagree, so the pairwise test ends early
 * however many candidates there are.
 */
static void join_all(Grouper *grouper, Evidence evidence, Candidates candidates)
{
    Candidates distinct = {0};
    Interner runs = {.pool = grouper->scratch};
    EACH (candidate, candidates) {
        int64_t run = current(grouper, (*candidate)->run);
        if (!intern_is_new(&runs, KEY(run)))
            continue;
        EACH (other, distinct)
            if (!candidates_agree(grouper, evidence, *other, *candidate))
                return;
        PUSH(grouper->scratch, distinct, *candidate);
    }
    for (size_t i = 1; i < distinct.count; i++)
        join(grouper, current(grouper, distinct.items[0]->run),
             current(grouper, distinct.items[i]->run));
}

/* Sources with the same key are candidates for one run. NULL leaves the source out. */
typedef const char *KeyOf(const Grouper *grouper, const Ingested *source);

/* The key of the folder in which the source was found. Named inputs share one key. */
static const char *place_key(const Grouper *grouper, const Ingested *source)
{
    const Bundle *bundle = source->bundle;
    if (bundle->is_named && !grouper->ingest->keeps_inputs_apart)
        return "";
    return pool_printf(grouper->scratch, "%zu %s", bundle->argument,
                       bundle->is_named ? "" : path_folder(grouper->scratch, bundle->path));
}

static const char *label_key(const Grouper *grouper, const Ingested *source)
{
    return pool_printf(grouper->scratch, "%s\n%s\n%s", place_key(grouper, source),
                       path_folder(grouper->scratch, source->bundle->path),
                       name_of(grouper, source->bundle));
}

static const char *stem_key(const Grouper *grouper, const Ingested *source)
{
    const char *label = name_of(grouper, source->bundle);
    return pool_printf(grouper->scratch, "%s\n%.*s", place_key(grouper, source),
                       (int)strcspn(label, "."), label);
}

static const char *command_line_key(const Grouper *grouper, const Ingested *source)
{
    return source->bundle->is_named ? place_key(grouper, source) : NULL;
}

static const char *folder_key(const Grouper *grouper, const Ingested *source)
{
    bool counts =
        !source->bundle->is_named &&
        evidence_names_program(grouper->scratch, facts_of(grouper, current(grouper, source->run)));
    return counts ? place_key(grouper, source) : NULL;
}

static void join_by_key(Grouper *grouper, KeyOf *key_of, Evidence evidence)
{
    Pool *pool = pool_new();
    Interner keys = {.pool = pool};
    LIST(Candidates) partition = {0};
    EACH (source, grouper->ingest->sources) {
        const char *key = takes_part(source) ? key_of(grouper, source) : NULL;
        size_t number = key ? intern(&keys, span_of(key)) : NOT_FOUND;
        if (number == partition.count)
            PUSH(pool, partition, (Candidates){0});
        if (key)
            PUSH(pool, partition.items[number], source);
        clear_scratch(grouper);
    }
    EACH (candidates, partition) {
        join_all(grouper, evidence, *candidates);
        clear_scratch(grouper);
    }
    pool_free(pool);
}

static void join_stored_by_name(Grouper *grouper, const Ingested *source)
{
    Pool *pool = grouper->scratch;
    const char *path = source->bundle->path, *label = label_of(pool, path);
    /* The paths that continue with a dot sort between PREFIX + '.' and PREFIX + '/'. */
    const char *start = pool_printf(pool, "%.*s%s", (int)(path_base(path) - path), path, label);
    SourceFactsList stored = source_facts_where(
        grouper->store, pool,
        "WHERE path > ?1 || '.' AND path < ?1 || '/' AND +run <= ?2 ORDER BY +id DESC LIMIT 16",
        VALUES(TEXT(start), NUMBER(grouper->last_old_run)));
    int64_t run = current(grouper, source->run), partner = 0;
    EACH (old, stored) {
        if (old->run == partner || !same(label_of(pool, old->path), label) ||
            !may_join(grouper, EVIDENCE_STORED_NAME, run, old->run))
            continue;
        if (partner)
            return;
        partner = old->run;
    }
    if (partner)
        join(grouper, run, partner);
}

static bool leads_new_run(const Grouper *grouper, const Ingested *source)
{
    return takes_part(source) && is_new(grouper, source->run) &&
           current(grouper, source->run) == source->run;
}

static void apply_rules(Grouper *grouper)
{
    EACH (source, grouper->ingest->sources)
        if (leads_new_run(grouper, source)) {
            join_by_job(grouper, source->run);
            clear_scratch(grouper);
        }
    join_by_key(grouper, label_key, EVIDENCE_NAMED);
    join_by_key(grouper, stem_key, EVIDENCE_NAMED);
    join_by_key(grouper, command_line_key, EVIDENCE_NAMED);
    join_by_key(grouper, folder_key, EVIDENCE_FOLDER);
    EACH (source, grouper->ingest->sources)
        if (grouper->last_old_run && leads_new_run(grouper, source) && source->is_whole_bundle) {
            join_stored_by_name(grouper, source);
            clear_scratch(grouper);
        }
}

/* The caller frees `scratch`. All other memory is the pool's. */
static Grouper grouper_new(Pool *pool, Store *store, int64_t last_old_run, size_t new_runs)
{
    return (Grouper){
        .store = store,
        .last_old_run = last_old_run,
        .moved_to = {.items = NEW_ARRAY(pool, int64_t, new_runs)},
        .arguments = NEW_ARRAY(pool, size_t, new_runs),
        .scratch = pool_new(),
    };
}

size_t group_merged_runs(Store *store, int64_t last_old_run)
{
    int64_t last = runs_last(store);
    if (!last_old_run || last <= last_old_run)
        return 0;
    Pool *pool = pool_new();
    Grouper grouper = grouper_new(pool, store, last_old_run, (size_t)(last - last_old_run));
    grouper.keeps_inputs_apart = true;
    for (int64_t run = last_old_run + 1; run <= last; run++)
        grouper.arguments[index_of(&grouper, run)] = (size_t)run;
    size_t joined = 0;
    for (int64_t run = last_old_run + 1; run <= last; run++) {
        join_by_job(&grouper, run);
        joined += current(&grouper, run) != run;
        clear_scratch(&grouper);
    }
    pool_free(grouper.scratch);
    pool_free(pool);
    return joined;
}

void group_sources(Ingest *ingest, int64_t last_old_run)
{
    int64_t new_runs = runs_last(ingest->store) - last_old_run;
    if (new_runs <= 0)
        return;
    Pool *pool = pool_new();
    Grouper grouper = grouper_new(pool, ingest->store, last_old_run, (size_t)new_runs);
    grouper.ingest = ingest;
    grouper.keeps_inputs_apart = ingest->keeps_inputs_apart;
    EACH (source, ingest->sources)
        if (is_new(&grouper, source->run))
            grouper.arguments[index_of(&grouper, source->run)] = source->bundle->argument;
    apply_rules(&grouper);
    EACH (source, ingest->sources) {
        source->run = current(&grouper, source->run);
        if (source->outcome == INGEST_STORED && !is_new(&grouper, source->run))
            source->outcome = INGEST_EXTENDED;
    }
    pool_free(grouper.scratch);
    pool_free(pool);
}

#include "store/copy.h"

#include "store/connection.h"
#include "store/query.h"
#include "store/source_facts.h"

/*
 * The statements that copy rows of one table. The rows are selected by a key, and are inserted
 * under the id that their run or source (the owner) has in the target.
 */
typedef struct {
    sqlite3_stmt *select; /* ?1 is the key */
    sqlite3_stmt *insert; /* ?1 is the owner; the rest are the selected columns */
    const char *table;
} TableCopy;

struct Copier {
    Pool *pool;
    Store *from, *to;
    TableCopy source, tags;
    LIST(TableCopy) measurements;
    Rewrite *rewrite;
    void *context;
};

static TableCopy table_copy_new(Copier *copier, const char *verb, const char *table,
                                const char *key, const char *owner)
{
    Pool *pool = copier->pool;
    Text columns = text_new(pool), placeholders = text_new(pool);
    EACH_ROW (row, copier->to,
              "SELECT name FROM pragma_table_info(?) WHERE name NOT IN (?, ?) ORDER BY cid",
              VALUES(TEXT(table), TEXT(key), TEXT(owner))) {
        text_join(&columns, ", ", pool_printf(pool, "[%s]", query_text(&row, 0)));
        text_add(&placeholders, ", ?");
    }
    return (TableCopy){
        connection_prepare(copier->from, pool_printf(pool, "SELECT %s FROM [%s] WHERE %s = ?",
                                                     columns.data, table, key)),
        connection_prepare(copier->to, pool_printf(pool, "%s INTO [%s] (%s, %s) VALUES (?%s)", verb,
                                                   table, owner, columns.data, placeholders.data)),
        table,
    };
}

static void table_copy_close(TableCopy table_copy)
{
    sqlite3_finalize(table_copy.select);
    sqlite3_finalize(table_copy.insert);
}

static const char *text_of(const Copier *copier, const char *table, const Query *row, int index)
{
    CopiedText cell = {table, sqlite3_column_name(row->statement, index), row, index};
    const char *text = query_text(row, index);
    return !text ? "" : copier->rewrite ? copier->rewrite(copier->context, &cell) : text;
}

static int bind_cell(const Copier *copier, TableCopy table_copy, int index)
{
    Store *to = copier->to;
    sqlite3_value *cell = sqlite3_column_value(table_copy.select, index);
    if (sqlite3_value_type(cell) != SQLITE_TEXT && sqlite3_value_type(cell) != SQLITE_BLOB)
        return sqlite3_bind_value(table_copy.insert, index + 2, cell);
    Query row = {copier->from, table_copy.select};
    text_clear(&to->scratch);
    text_add_clean(&to->scratch, span_of(text_of(copier, table_copy.table, &row, index)));
    return sqlite3_bind_text64(table_copy.insert, index + 2, to->scratch.data, to->scratch.length,
                               SQLITE_TRANSIENT, SQLITE_UTF8);
}

static bool insert_row(const Copier *copier, TableCopy table_copy)
{
    Store *to = copier->to;
    int result = SQLITE_OK, width = sqlite3_column_count(table_copy.select);
    for (int i = 0; i < width && result == SQLITE_OK; i++)
        result = bind_cell(copier, table_copy, i);
    bool ok = connection_check(to, result == SQLITE_OK ? sqlite3_step(table_copy.insert) : result);
    sqlite3_reset(table_copy.insert);
    return ok;
}

static void transfer(Copier *copier, TableCopy table_copy, int64_t key, int64_t owner)
{
    if (failed(&copier->from->error) || failed(&copier->to->error))
        return;
    sqlite3_bind_int64(table_copy.select, 1, key);
    sqlite3_bind_int64(table_copy.insert, 1, owner);
    int result;
    do
        result = sqlite3_step(table_copy.select);
    while (result == SQLITE_ROW && insert_row(copier, table_copy));
    connection_check(copier->from, result);
    sqlite3_reset(table_copy.select);
}

Copier *copier_new(Store *from, Store *to, const char *without)
{
    Pool *pool = pool_new();
    Copier *copier = NEW(pool, Copier);
    *copier = (Copier){pool, from, to};
    copier->source = table_copy_new(copier, "INSERT", "source", "id", "run");
    copier->tags = table_copy_new(copier, "INSERT OR IGNORE", "tag", "run", "run");
    Strings tables = runs_source_tables(to, pool);
    EACH (table, tables)
        if (!without || !matches_any(*table, without))
            PUSH(pool, copier->measurements,
                 table_copy_new(copier, "INSERT", *table, "source", "source"));
    return copier;
}

void copier_rewrite(Copier *copier, Rewrite *rewrite, void *context)
{
    copier->rewrite = rewrite;
    copier->context = context;
}

void copier_free(Copier *copier)
{
    table_copy_close(copier->source);
    table_copy_close(copier->tags);
    EACH (table_copy, copier->measurements)
        table_copy_close(*table_copy);
    pool_free(copier->pool);
}

void copy_measurements(Copier *copier, int64_t source, int64_t into)
{
    EACH (table_copy, copier->measurements)
        transfer(copier, *table_copy, source, into);
}

/* Adds one source to a run of the target, and returns its id there. */
static int64_t copy_source(Copier *copier, int64_t source, int64_t into)
{
    transfer(copier, copier->source, source, into);
    int64_t copy = store_last_id(copier->to);
    copy_measurements(copier, source, copy);
    return copy;
}

#define SOURCES_OF_RUN "SELECT id, digest FROM source WHERE run = ? ORDER BY id"

int64_t copy_run(Copier *copier, int64_t run)
{
    Values serial = VALUES(NUMBER(run));
    int64_t copy = 0;
    EACH_ROW (row, copier->from, "SELECT uid, label FROM run WHERE id = ?", serial)
        copy = runs_add(copier->to, query_text(&row, 0), text_of(copier, "run", &row, 1));
    transfer(copier, copier->tags, run, copy);
    EACH_ROW (row, copier->from, SOURCES_OF_RUN, serial)
        copy_source(copier, query_id(&row, 0), copy);
    return copy;
}

/*
 * Finds a version of `source` among one run's sources, or returns NULL. Within a run, sources with
 * the same format, path and start time count as versions of each other.
 */
static const SourceFacts *version_among(SourceFactsList held, const SourceFacts *source)
{
    EACH (other, held)
        if (same(other->digest, source->digest) || sources_are_versions(other, source) ||
            (same(other->format, source->format) && same(other->path, source->path) &&
             known_or(other->started, 0) == known_or(source->started, 0) &&
             same(source_digest_parse(other->digest).execution,
                  source_digest_parse(source->digest).execution)))
            return other;
    return NULL;
}

/*
 * Two runs that share a source are still different jobs if they have unrelated sources of one
 * format.
 */
static bool is_same_job(SourceFactsList held, SourceFactsList sources)
{
    EACH (source, sources)
        EACH (other, held)
            if (same(other->format, source->format) && !version_among(held, source))
                return false;
    return true;
}

/* Whether the source's file contained more than one execution when it was read. */
static bool is_one_of_several(Store *store, Pool *pool, const SourceFacts *source)
{
    SourceDigest second = {.content = source_digest_parse(source->digest).content,
                           .execution = "1"};
    return runs_holding(store, source_digest_text(pool, second), 0) != 0;
}

/*
 * Finds the target's run that holds the same execution, read before or after further executions
 * were appended to its file. The file itself may no longer be available, so the match is by the
 * position in the file and by identical times.
 */
static int64_t run_in_appended_file(const Copier *copier, Pool *pool, const SourceFacts *source)
{
    SourceDigest digest = source_digest_parse(source->digest);
    SourceFactsList candidates =
        source_facts_where(copier->to, pool, "WHERE path = ? AND started IS ? AND +run NOT NULL",
                           VALUES(TEXT(source->path), NUMBER(source->started)));
    EACH (other, candidates) {
        SourceDigest other_digest = source_digest_parse(other->digest);
        if (!same(other->format, source->format) || !same(other->command, source->command) ||
            !same(other_digest.execution, digest.execution) ||
            other->wall_seconds != source->wall_seconds)
            continue;
        if (digest.content.length > other_digest.content.length
                ? is_one_of_several(copier->from, pool, source)
                : is_one_of_several(copier->to, pool, other))
            return other->run;
    }
    return 0;
}

/*
 * Finds the target's run for the same job: the one with the same id, or else one that holds a
 * version of any of the sources. Returns 0 if there is none.
 */
static int64_t matching_run(const Copier *copier, Pool *pool, int64_t run, SourceFactsList sources)
{
    const char *uid =
        store_text(copier->from, pool, "SELECT uid FROM run WHERE id = ?", VALUES(NUMBER(run)));
    int64_t match = runs_find(copier->to, uid);
    for (size_t i = 0; !match && i < sources.count; i++) {
        const SourceFacts *version = source_other_version(copier->to, pool, &sources.items[i]);
        match = version ? version->run : runs_holding(copier->to, sources.items[i].digest, 0);
        if (!match)
            match = run_in_appended_file(copier, pool, &sources.items[i]);
        if (match && !is_same_job(source_facts_of_run(copier->to, pool, match), sources))
            match = 0;
    }
    return match;
}

/* Adds the source to the matching run. Of two versions of a source, the more complete is kept. */
static void merge_source(Copier *copier, const SourceFacts *source, int64_t match,
                         SourceFactsList held)
{
    if (runs_holding(copier->to, source->digest, match))
        return;
    const SourceFacts *version = version_among(held, source);
    if (version && !source_is_fuller(source, version))
        return;
    copy_source(copier, source->id, match);
    if (version) {
        runs_detach(copier->to, version->id);
        runs_remove_detached(copier->to);
    }
}

MergeOutcome merge_run(Copier *copier, int64_t run)
{
    Pool *pool = pool_new();
    SourceFactsList sources = source_facts_of_run(copier->from, pool, run);
    int64_t match = matching_run(copier, pool, run, sources);
    int changes = sqlite3_total_changes(copier->to->db);
    if (match) {
        SourceFactsList held = source_facts_of_run(copier->to, pool, match);
        transfer(copier, copier->tags, run, match);
        EACH (source, sources)
            merge_source(copier, source, match, held);
    } else {
        copy_run(copier, run);
    }
    pool_free(pool);
    if (!match)
        return MERGE_ADDED;
    return sqlite3_total_changes(copier->to->db) == changes ? MERGE_KNOWN : MERGE_EXTENDED;
}

#include "ingest/page/page.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/base64.h"
#include "store/copy.h"
#include "store/embed/pack.h"
#include "store/embed/unpack.h"
#include "store/secrets.h"

/* templates/html/sharing.xsl puts the element first, before any text from a profile. */
#define MARKER "id=\"hpcbrief-data\""

/* Returns where the data starts in a page's first bytes, or NULL if there is none. */
static const char *data_in(Span head)
{
    const char *marker = span_find(head, MARKER);
    const char *close = marker ? memchr(marker, '>', (size_t)(span_end(head) - marker)) : NULL;
    return close ? close + 1 : NULL;
}

static const char *detect(Span head)
{
    return span_starts(span_trim(head), "<") && span_find(head, "<html") && data_in(head) ? "page"
                                                                                          : NULL;
}

static bool decode(Reading *reading, Stream *page, const char *name, FILE *file)
{
    Span head = stream_head(page);
    const char *start = data_in(head);
    if (!start)
        return fail(reading->error, "%s holds no data. Ask for a report made with --embed-data.",
                    name);
    size_t skipped = (size_t)(start - head.at);
    Base64 state = {0};
    Text bytes = text_new(reading->pool);
    for (Span text; stream_bytes(page, &text); skipped = 0) {
        text = span_after(text, skipped);
        const char *end = memchr(text.at, '<', text.length);
        text_clear(&bytes);
        if (ftell(file) > EMBEDDED_SIZE_LIMIT ||
            !base64_decode(&state, end ? span_between(text.at, end) : text, &bytes))
            break;
        if (fwrite(bytes.data, 1, bytes.length, file) < bytes.length || fflush(file) != 0)
            return fail(reading->error, "cannot unpack %s: %s.", name, strerror(errno));
        if (end)
            return true;
    }
    return fail(reading->error,
                "%s: the data in the page is cut or damaged. Ask for the file again.", name);
}

static Tags tags_of(Store *store, Pool *pool, int64_t run)
{
    Tags tags = {0};
    EACH_ROW (row, store, "SELECT key, value FROM tag WHERE run = ?", VALUES(NUMBER(run)))
        PUSH(pool, tags,
             (Tag){.key = pool_copy(pool, query_text(&row, 0)),
                   .value = pool_copy(pool, query_text(&row, 1))});
    return tags;
}

/*
 * Copies the description of the page's source to the writer's. Returns false if its kind is
 * unknown.
 */
static bool describe_source(Writer *writer, Store *unpacked, int64_t source)
{
    const char *format = NULL, *name_of_kind = NULL, *path = NULL;
    EACH_ROW (row, unpacked,
              "SELECT format, kind, path, tool, app, command, user, job, started FROM source"
              " WHERE id = ?",
              VALUES(NUMBER(source)))
        query_read(&row, 0, writer->pool,
                   TEXTS(&format, &name_of_kind, &path, &writer->tool, &writer->app,
                         &writer->command, &writer->user, &writer->job),
                   NUMBERS(&writer->started));
    SourceKind kind = KIND_MPI;
    while (kind_name(kind + 1) && !same(kind_name(kind), name_of_kind))
        kind++;
    writer_do(writer,
              "UPDATE source SET format = ?2, kind = ?3, priority = ?4, path = ?5 WHERE id = ?1",
              VALUES(TEXT(format), TEXT(name_of_kind), NUMBER(kind), TEXT(path)));
    return same(kind_name(kind), name_of_kind);
}

/* Gives the reading a writer and an origin for each source of the page. */
static bool copy_sources(Reading *reading, Store *unpacked, const char *name)
{
    if (!reading->options->keep_environment)
        secrets_withhold_environment(unpacked);
    Copier *copier = copier_new(unpacked, reading->writer->store, NULL);
    int64_t last_run = 0;
    EACH_ROW (row, unpacked,
              "SELECT source.id, run, label, digest FROM source JOIN run ON run.id = run"
              " ORDER BY source.id",
              NO_VALUES) {
        int64_t source = query_id(&row, 0), run = query_id(&row, 1);
        Writer *writer = last_run ? reading_add_source(reading) : reading->writer;
        if (!describe_source(writer, unpacked, source))
            fail(reading->error,
                 "%s holds a kind of profile that this hpcbrief does not know. Upgrade hpcbrief.",
                 name);
        /* A new writer has already inserted the row of region 0, which the page has too. */
        writer_do(writer, "DELETE FROM region_part WHERE source = ?", NO_VALUES);
        copy_measurements(copier, source, writer->id);
        PUSH(reading->pool, reading->origins,
             (Origin){.label = pool_copy(reading->pool, query_text(&row, 2)),
                      .digest = pool_copy(reading->pool, query_text(&row, 3)),
                      .tags = tags_of(unpacked, reading->pool, run),
                      .opens_run = run != last_run});
        last_run = run;
    }
    copier_free(copier);
    return store_ok(unpacked, reading->error) && !failed(reading->error);
}

static bool read_page(Reading *reading)
{
    Input *input = &reading->bundle->files.items[0];
    FILE *packed = fdopen(memfd_create("embedded-data", MFD_CLOEXEC), "w+");
    if (!packed)
        return fail(reading->error, "cannot unpack %s: %s.", input->name, strerror(errno));
    Stream *page = reading_open(reading, input);
    bool done = page && decode(reading, page, input->name, packed);
    if (page && !reading_close(reading, page))
        done = false;
    if (done) {
        rewind(packed);
        Stream *lines = stream_adopt(dup(fileno(packed)), input->name);
        Store *unpacked = embedded_unpack(lines, input->name, reading->error);
        stream_close(lines);
        done = unpacked && copy_sources(reading, unpacked, input->name);
        store_close(unpacked);
    }
    fclose(packed);
    return done;
}

const Reader page_reader = {
    .name = "page",
    .description = "a report of hpcbrief's own, made with --embed-data",
    .detect = detect,
    .read = read_page,
    .holds_runs = true,
};

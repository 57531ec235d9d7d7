#include "ingest/page/page.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/base64.h"
#include "ingest/page/unpack.h"
#include "store/embed/pack.h"

/* templates/html/sharing.xsl puts the element first, before any text from a profile. */
#define MARKER "id=\"hpcbrief-data\""

/* Where the data starts in a page's first bytes; NULL if it does not. */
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

static bool read_page(Reading *reading)
{
    Input *input = &reading->bundle->files.items[0];
    FILE *packed = fdopen(memfd_create("parcel", MFD_CLOEXEC), "w+");
    if (!packed)
        return fail(reading->error, "cannot unpack %s: %s.", input->name, strerror(errno));
    Stream *page = reading_open(reading, input);
    bool done = page && decode(reading, page, input->name, packed);
    if (page && !reading_close(reading, page))
        done = false;
    if (done) {
        rewind(packed);
        Stream *lines = stream_adopt(dup(fileno(packed)), input->name);
        done = unpack_parcel(reading, lines, input->name);
        stream_close(lines);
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

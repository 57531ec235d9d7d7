#include "ingest/ipm/task.h"

#include <libxml/parser.h>

#include "ingest/ipm/elements.h"
#include "ingest/ipm/entry.h"

/* libxml2 refuses to look 10 MB ahead, so it is fed less at a time. */
enum { CHUNK_SIZE = 1 << 18 };

typedef struct {
    TaskBuilder builder;
    xmlParserCtxt *context;
    size_t depth;
    bool has_failed;
} Parser;

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int count, int defaulted,
                     const xmlChar **fields)
{
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted;
    Parser *parser = context;
    const Element *element = element_named((const char *)name);
    text_clear(&parser->builder.text);
    if (element->start)
        element->start(&parser->builder, (XmlAttributes){count, fields});
    if (++parser->depth > IPM_DEPTH_LIMIT)
        xmlStopParser(parser->context);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    (void)prefix, (void)uri;
    Parser *parser = context;
    const Element *element = element_named((const char *)name);
    parser->depth--;
    if (element->end)
        element->end(&parser->builder);
}

static void on_text(void *context, const xmlChar *text, int length)
{
    Parser *parser = context;
    text_add_span(&parser->builder.text, (Span){(const char *)text, (size_t)length});
}

/* Feeds libxml2 the text up to `end`, and removes it from `rest`. */
static void feed(Parser *parser, Span *rest, const char *end)
{
    while (rest->at < end && !parser->has_failed) {
        int size = end - rest->at < CHUNK_SIZE ? (int)(end - rest->at) : CHUNK_SIZE;
        parser->has_failed = xmlParseChunk(parser->context, rest->at, size, false) != 0;
        *rest = span_after(*rest, (size_t)size);
    }
}

/*
 * Feeds libxml2 up to the end of the <hash> start tag. Returns true only if libxml2 parsed that as
 * a child of the root.
 */
static bool enter_hash(Parser *parser, Span *rest)
{
    const char *tag = span_find(*rest, "<hash ");
    const char *end = tag ? span_find(span_between(tag, span_end(*rest)), ">") : NULL;
    if (!end)
        return false;
    feed(parser, rest, tag);
    if (parser->builder.task->has_hash)
        return false;
    feed(parser, rest, end + 1);
    return parser->builder.task->has_hash && parser->depth == 2 && !parser->has_failed;
}

/* Parses the plain entries at the start of the hash without libxml2, and returns their number. */
static size_t scan_entries(Parser *parser, Span *rest)
{
    Task *task = parser->builder.task;
    size_t count = 0;
    if (enter_hash(parser, rest))
        for (IpmEntry entry; entry_scan(rest, &entry); count++)
            PUSH(task->pool, task->hash, entry);
    return count;
}

static Task empty_task(Pool *pool)
{
    Task task = {pool, .time = UNMEASURED_TIME};
    task.rank = task.size = task.original = task.pid = task.flags = task.started = task.ended =
        task.hosts = task.gflop = task.gbyte = task.threads = task.sent = task.received =
            task.joules = task.cores = task.cpus = task.megahertz = task.log_seconds =
                task.report_seconds = MISSING;
    return task;
}

void task_prepare_threads(void)
{
    xmlInitParser();
}

/* A piece starts with its element, so it has no DOCTYPE that could declare or load anything. */
size_t task_parse(Task *task, Pool *pool, Span xml, TaskParsing parsing)
{
    *task = empty_task(pool);
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_start,
                             .endElementNs = on_end,
                             .characters = on_text};
    Parser parser = {{task, text_new(pool), NO_PARENT}};
    parser.context = allocated(xmlCreatePushParserCtxt(&handler, &parser, NULL, 0, NULL));
    xmlCtxtUseOptions(parser.context, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    size_t unseen_lines = parsing == PARSE_QUICKLY ? scan_entries(&parser, &xml) : 0;
    feed(&parser, &xml, span_end(xml));
    bool is_well_formed =
        !parser.has_failed && !xmlParseChunk(parser.context, NULL, 0, true) && !parser.depth;
    const xmlError *error = xmlCtxtGetLastError(parser.context);
    size_t line = error && error->line > 0 ? (size_t)error->line + unseen_lines : 1;
    xmlFreeParserCtxt(parser.context);
    return is_well_formed ? 0 : line;
}

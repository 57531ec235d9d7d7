#include "ingest/ipm/task.h"

#include <libxml/parser.h>

/* libxml2 refuses to look 10 MB ahead, so it is fed less at a time. */
enum { CHUNK_SIZE = 1 << 18 };

typedef struct {
    int count;
    const xmlChar **fields; /* name, prefix, namespace, value and its end, for each */
} Attributes;

typedef struct {
    Task *task;
    Interner *names;
    xmlParserCtxt *context;
    Text text;
    size_t region, depth;
    const char *section;
} Parser;

static Span value_of(Attributes attributes, const char *name)
{
    for (const xmlChar **field = attributes.fields; attributes.count-- > 0; field += 5)
        if (field[0][0] == (xmlChar)name[0] && same((const char *)field[0], name))
            return span_between((const char *)field[3], (const char *)field[4]);
    return span_of("");
}

static double number_of(Attributes attributes, const char *name)
{
    return parse_number(value_of(attributes, name));
}

/* No time, size or count is negative: such a value is an overflow, or IPM's "unavailable". */
static double amount(double number)
{
    return number >= 0 ? number : MISSING;
}

static double amount_of(Attributes attributes, const char *name)
{
    return amount(number_of(attributes, name));
}

/* NULL when it is absent. SAX hands an ampersand over as "&#38;". */
static const char *text_of(Parser *parser, Attributes attributes, const char *name)
{
    Span value = value_of(attributes, name);
    if (!value.length)
        return NULL;
    char *text = span_copy(parser->task->pool, value);
    for (char *at = text; (at = strstr(at, "&#38;")); at++)
        memmove(at + 1, at + strlen("&#38;"), strlen(at + strlen("&#38;")) + 1);
    return text;
}

static size_t name_of(Parser *parser, Attributes attributes, const char *name)
{
    return intern(parser->names, value_of(attributes, name));
}

static const char *content(Parser *parser)
{
    Span text = span_trim(text_span(&parser->text));
    return text.length ? span_copy(parser->task->pool, text) : NULL;
}

static ProcessTime time_of(Attributes attributes)
{
    return (ProcessTime){amount_of(attributes, "nexits"), amount_of(attributes, "wtime"),
                         amount_of(attributes, "utime"),  amount_of(attributes, "stime"),
                         amount_of(attributes, "mtime"),  MISSING};
}

static void start_task(Parser *parser, Attributes attributes)
{
    Task *task = parser->task;
    task->is_task = true;
    task->version = text_of(parser, attributes, "ipm_version");
    task->cookie = text_of(parser, attributes, "cookie");
    task->user = text_of(parser, attributes, "username");
    task->group =
        text_of(parser, attributes, task_is_version_2(task) ? "allocationname" : "groupname");
    task->rank = amount_of(attributes, "mpi_rank");
    task->size = amount_of(attributes, "mpi_size");
    task->started = amount_of(attributes, "stamp_init");
    task->ended = amount_of(attributes, "stamp_final");
    task->flags = amount_of(attributes, "flags");
    task->pid = amount_of(attributes, "pid");
}

static void start_taskcopy(Parser *parser, Attributes attributes)
{
    parser->task->is_copy = true;
    parser->task->rank = amount_of(attributes, "mpi_rank");
    parser->task->original = amount_of(attributes, "cluster_rank");
}

static void start_job(Parser *parser, Attributes attributes)
{
    parser->task->hosts = amount_of(attributes, "nhosts");
    parser->task->code = text_of(parser, attributes, "code");
}

static void end_job(Parser *parser)
{
    parser->task->job = content(parser);
}

static void start_host(Parser *parser, Attributes attributes)
{
    parser->task->machine = text_of(parser, attributes, "mach_name");
    parser->task->system = text_of(parser, attributes, "mach_info");
}

static void end_host(Parser *parser)
{
    parser->task->host = content(parser);
}

static void start_perf(Parser *parser, Attributes attributes)
{
    parser->task->time = time_of(attributes);
    parser->task->gflop = amount_of(attributes, "gflop");
    parser->task->gbyte = amount_of(attributes, "gbyte");
    parser->task->threads = amount_of(attributes, "omp_num_threads");
}

static void start_module(Parser *parser, Attributes attributes)
{
    Task *task = parser->task;
    const char *name = parser->region == NO_PARENT ? text_of(parser, attributes, "name") : NULL;
    if (name)
        PUSH(task->pool, task->modules, name);
    if (!same(name, "PAPI"))
        return;
    task->cpu = text_of(parser, attributes, "model_string");
    task->cores = amount_of(attributes, "cores");
    task->cpus = amount_of(attributes, "totalcpus");
    task->megahertz = amount_of(attributes, "max_mhz");
}

static void start_switch(Parser *parser, Attributes attributes)
{
    parser->task->sent = amount_of(attributes, "bytes_tx");
    parser->task->received = amount_of(attributes, "bytes_rx");
}

static void end_switch(Parser *parser)
{
    parser->task->adapter = content(parser);
}

static void start_cmdline(Parser *parser, Attributes attributes)
{
    parser->task->executable = text_of(parser, attributes, "realpath");
}

static void end_cmdline(Parser *parser)
{
    parser->task->command = content(parser);
}

/* Each holds one <pre>, whose text is still there when they end. */
static void end_exec(Parser *parser)
{
    parser->task->file_type = content(parser);
}

static void end_exec_bin(Parser *parser)
{
    parser->task->libraries = content(parser);
}

static void end_env(Parser *parser)
{
    const char *assignment = content(parser);
    if (assignment)
        PUSH(parser->task->pool, parser->task->environment, assignment);
}

static void start_region(Parser *parser, Attributes attributes)
{
    const char *label = text_of(parser, attributes, "label");
    PUSH(parser->task->pool, parser->task->regions,
         (IpmRegion){label ? label : "", parser->region, number_of(attributes, "id"),
                     time_of(attributes), MISSING});
    parser->region = parser->task->regions.count - 1;
}

static void end_region(Parser *parser)
{
    parser->region = parser->task->regions.items[parser->region].parent;
}

static void start_hpm(Parser *parser, Attributes attributes)
{
    if (parser->region != NO_PARENT)
        parser->task->regions.items[parser->region].gflop = amount_of(attributes, "gflop");
}

static void start_counter(Parser *parser, Attributes attributes)
{
    PUSH(parser->task->pool, parser->task->counters,
         (IpmCounter){parser->region, name_of(parser, attributes, "name"), MISSING});
}

static void end_counter(Parser *parser)
{
    LAST(parser->task->counters).value = amount(parse_number(text_span(&parser->text)));
}

static void start_device(Parser *parser, Attributes attributes)
{
    Task *task = parser->task;
    if (parser->region != NO_PARENT && task->regions.items[parser->region].parent == NO_PARENT &&
        span_is(value_of(attributes, "name"), "node"))
        task->joules = add_known(task->joules, amount_of(attributes, "energy"));
}

static void start_func(Parser *parser, Attributes attributes)
{
    PUSH(parser->task->pool, parser->task->funcs,
         (IpmFunc){parser->region, name_of(parser, attributes, "name"),
                   amount_of(attributes, "count"), MISSING, amount_of(attributes, "bytes")});
}

static void end_func(Parser *parser)
{
    LAST(parser->task->funcs).seconds = amount(parse_number(text_span(&parser->text)));
}

static void start_ptr(Parser *parser, Attributes attributes)
{
    PUSH(parser->task->pool, parser->task->kernels,
         (IpmKernel){text_of(parser, attributes, "addr")});
}

static void end_ptr(Parser *parser)
{
    LAST(parser->task->kernels).name = content(parser);
}

static void start_hash(Parser *parser, Attributes attributes)
{
    parser->task->has_hash = true;
    (void)attributes;
}

/* 2.x writes peer 0 for any source, all ranks and no rank; only the key's end tells them apart. */
static bool has_special_peer(Span key)
{
    return key.length == 32 && span_starts(span_after(key, 24), "3FFFFFF");
}

static void start_hent(Parser *parser, Attributes attributes)
{
    bool special = has_special_peer(value_of(attributes, "key"));
    PUSH(parser->task->pool, parser->task->hash,
         (IpmEntry){.name = name_of(parser, attributes, "call"),
                    .region = number_of(attributes, "region"),
                    .bytes = amount_of(attributes, "bytes"),
                    .peer = special ? MISSING : amount_of(attributes, "orank"),
                    .count = amount_of(attributes, "count"),
                    .pointer = text_of(parser, attributes, "ptr")});
}

static double take_amount(Span *rest)
{
    Span field = {0};
    *rest = span_trim(*rest);
    return span_split(rest, ' ', &field) ? amount(parse_number(field)) : MISSING;
}

static void end_hent(Parser *parser)
{
    IpmEntry *entry = &LAST(parser->task->hash);
    Span rest = text_span(&parser->text);
    entry->seconds = take_amount(&rest);
    entry->min_seconds = take_amount(&rest);
    entry->max_seconds = take_amount(&rest);
}

static void start_internal(Parser *parser, Attributes attributes)
{
    parser->task->log_seconds = amount_of(attributes, "log_t");
    parser->task->report_seconds = amount_of(attributes, "report_delta");
    parser->task->log_name = text_of(parser, attributes, "fname");
}

static void start_section(Parser *parser, Attributes attributes)
{
    parser->section = text_of(parser, attributes, "module");
}

static void start_entry(Parser *parser, Attributes attributes)
{
    PUSH(parser->task->pool, parser->task->calltable,
         (IpmWrapped){name_of(parser, attributes, "name"), parser->section});
}

typedef struct {
    const char *name;
    void (*start)(Parser *parser, Attributes attributes);
    void (*end)(Parser *parser);
} Element;

/* The most frequent come first. */
static const Element elements[] = {
    {"hent", start_hent, end_hent},
    {"func", start_func, end_func},
    {"module", start_module},
    {"region", start_region, end_region},
    {"counter", start_counter, end_counter},
    {"hpm", start_hpm},
    {"task", start_task},
    {"job", start_job, end_job},
    {"host", start_host, end_host},
    {"perf", start_perf},
    {"switch", start_switch, end_switch},
    {"cmdline", start_cmdline, end_cmdline},
    {"hash", start_hash},
    {"internal", start_internal},
    {"exec", NULL, end_exec},
    {"exec_bin", NULL, end_exec_bin},
    {"env", NULL, end_env},
    {"device", start_device},
    {"ptr", start_ptr, end_ptr},
    {"taskcopy", start_taskcopy},
    {"section", start_section},
    {"entry", start_entry},
    {NULL},
};

static const Element *element_named(const xmlChar *name)
{
    const Element *element = elements;
    while (element->name && !same(element->name, (const char *)name))
        element++;
    return element;
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int count, int defaulted,
                     const xmlChar **fields)
{
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted;
    Parser *parser = context;
    const Element *element = element_named(name);
    text_clear(&parser->text);
    if (element->start)
        element->start(parser, (Attributes){count, fields});
    if (++parser->depth > IPM_DEPTH_LIMIT)
        xmlStopParser(parser->context);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    (void)prefix, (void)uri;
    Parser *parser = context;
    const Element *element = element_named(name);
    parser->depth--;
    if (element->end)
        element->end(parser);
}

static void on_text(void *context, const xmlChar *text, int length)
{
    text_add_span(&((Parser *)context)->text, (Span){(const char *)text, (size_t)length});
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

/* A piece starts with its element, so it has no DOCTYPE that could declare or load anything. */
bool task_parse(Task *task, Pool *pool, Span xml, Interner *names, size_t *bad_line)
{
    *task = empty_task(pool);
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_start,
                             .endElementNs = on_end,
                             .characters = on_text};
    Parser parser = {task, names, .text = text_new(pool), .region = NO_PARENT};
    parser.context = allocated(xmlCreatePushParserCtxt(&handler, &parser, NULL, 0, NULL));
    xmlCtxtUseOptions(parser.context, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    int problem = 0;
    while (xml.length && !problem) {
        size_t size = xml.length < CHUNK_SIZE ? xml.length : CHUNK_SIZE;
        problem = xmlParseChunk(parser.context, xml.at, (int)size, size == xml.length);
        xml = span_after(xml, size);
    }
    const xmlError *error = xmlCtxtGetLastError(parser.context);
    *bad_line = error && error->line > 0 ? (size_t)error->line : 1;
    xmlFreeParserCtxt(parser.context);
    return !problem && !parser.depth;
}

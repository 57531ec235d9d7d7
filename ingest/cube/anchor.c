#include "ingest/cube/anchor.h"

#include "ingest/xml/xml.h"

#define ANCHOR "anchor.xml"

enum { METRIC_LIMIT = 10000 };

typedef struct {
    Anchor *anchor;
    const Archive *archive;
    Pool *pool;
    XmlReader *xml;
    Interner region_ids;
    LIST(size_t) open_metrics;
    size_t open_path, closed_path; /* the latter is the last child of the former so far */

    /* Of the system node and the process that are being read. */
    const char *host;
    uint32_t rank;
    bool is_process;
} Parser;

/* Syntax 4.0 has the second name of each pair. */
static bool is_group(const char *element)
{
    return same(element, "locationgroup") || same(element, "process");
}

static bool is_location(const char *element)
{
    return same(element, "location") || same(element, "thread");
}

static bool allows(const Parser *parser, const char *what, size_t count, size_t limit)
{
    const char *name =
        count > limit ? pool_printf(parser->pool, "%s: " ANCHOR, parser->archive->name) : NULL;
    return reading_allows(parser->archive->reading, name, xml_line(parser->xml),
                          (SizeLimit){.what = what, .count = count, .limit = limit});
}

static bool start_metric(Parser *parser, XmlAttributes attributes)
{
    CubeMetric metric = {.name = "",
                         .type = "",
                         .unit = "",
                         .is_inclusive = span_is(xml_attribute(attributes, "type"), "INCLUSIVE"),
                         .is_nested = parser->open_metrics.count > 0};
    PUSH(parser->pool, parser->open_metrics, parser->anchor->metrics.count);
    bool has_id = parse_integer(xml_attribute(attributes, "id"), &metric.id);
    PUSH(parser->pool, parser->anchor->metrics, metric);
    return has_id && allows(parser, "metrics", parser->anchor->metrics.count, METRIC_LIMIT);
}

static bool start_region(Parser *parser, XmlAttributes attributes)
{
    PUSH(parser->pool, parser->anchor->regions,
         (CubeRegion){.name = "",
                      .paradigm = "",
                      .role = "",
                      .file = span_copy(parser->pool, xml_attribute(attributes, "mod")),
                      .first_line = parse_amount(xml_attribute(attributes, "begin")),
                      .last_line = parse_amount(xml_attribute(attributes, "end"))});
    return intern_is_new(&parser->region_ids, xml_attribute(attributes, "id")) &&
           allows(parser, "regions", parser->anchor->regions.count, NAME_COUNT_LIMIT);
}

static bool start_path(Parser *parser, XmlAttributes attributes)
{
    Anchor *anchor = parser->anchor;
    size_t path = anchor->paths.count;
    PUSH(parser->pool, anchor->paths,
         (CubePath){.parent = parser->open_path,
                    .first_child = NO_PATH,
                    .next_sibling = NO_PATH,
                    .region =
                        intern_find(&parser->region_ids, xml_attribute(attributes, "calleeId"))});
    if (parser->closed_path != NO_PATH)
        anchor->paths.items[parser->closed_path].next_sibling = path;
    else if (parser->open_path != NO_PATH)
        anchor->paths.items[parser->open_path].first_child = path;
    parser->open_path = path;
    parser->closed_path = NO_PATH;
    return LAST(anchor->paths).region != NOT_FOUND &&
           allows(parser, "call paths", anchor->paths.count, NAME_COUNT_LIMIT);
}

static bool start_location(Parser *parser, XmlAttributes attributes)
{
    CubeLocation location = {.thread = {.host = parser->host, .name = "", .process = parser->rank},
                             .is_thread = parser->is_process};
    Span id = xml_attribute(attributes, "Id");
    bool has_id = parse_integer(id.length ? id : xml_attribute(attributes, "id"), &location.id);
    PUSH(parser->pool, parser->anchor->locations, location);
    return has_id &&
           allows(parser, "locations", parser->anchor->locations.count, TIMED_THREAD_LIMIT);
}

static bool on_start(void *context, const char *name, XmlAttributes attributes)
{
    Parser *parser = context;
    if (same(name, "cnode"))
        return start_path(parser, attributes);
    if (same(name, "region"))
        return start_region(parser, attributes);
    if (same(name, "metric"))
        return start_metric(parser, attributes);
    if (is_location(name))
        return start_location(parser, attributes);
    if (is_group(name))
        parser->is_process = true;
    else if (same(name, "attr") && span_is(xml_attribute(attributes, "key"), "Creator"))
        parser->anchor->creator = span_copy(parser->pool, xml_attribute(attributes, "value"));
    return true;
}

static void describe_metric(Parser *parser, const char *field, Span text)
{
    CubeMetric *metric = &parser->anchor->metrics.items[LAST(parser->open_metrics)];
    if (same(field, "uniq_name"))
        metric->name = span_copy(parser->pool, text);
    else if (same(field, "dtype"))
        metric->type = span_copy(parser->pool, text);
    else if (same(field, "uom"))
        metric->unit = span_copy(parser->pool, text);
}

static void describe_region(Parser *parser, const char *field, Span text)
{
    CubeRegion *region = &LAST(parser->anchor->regions);
    if (same(field, "name"))
        region->name = span_copy(parser->pool, text);
    else if (same(field, "role"))
        region->role = span_copy(parser->pool, text);
    /* The oldest files give the paradigm as the description. */
    else if (same(field, "paradigm") || (same(field, "descr") && !region->paradigm[0]))
        region->paradigm = span_copy(parser->pool, text);
}

static bool parse_rank(const Parser *parser, Span text, uint32_t *rank)
{
    int64_t number = 0;
    if (!parse_integer(text, &number) || number < 0)
        return false;
    *rank = (uint32_t)number;
    return allows(parser, "ranks or threads", (size_t)number + 1, TIMED_THREAD_LIMIT);
}

static bool describe_group(Parser *parser, const char *field, Span text)
{
    if (same(field, "type"))
        parser->is_process = span_is(text, "process");
    return !same(field, "rank") || parse_rank(parser, text, &parser->rank);
}

static bool describe_location(Parser *parser, const char *field, Span text)
{
    CubeLocation *location = &LAST(parser->anchor->locations);
    if (same(field, "name"))
        location->thread.name = span_copy(parser->pool, text);
    else if (same(field, "type"))
        location->is_thread &= span_is(text, "thread") || span_is(text, "cpu thread");
    return !same(field, "rank") || parse_rank(parser, text, &location->thread.number);
}

static bool on_end(void *context, const char *name, const char *parent, Span text)
{
    Parser *parser = context;
    if (same(name, "cnode")) {
        parser->closed_path = parser->open_path;
        parser->open_path = parser->anchor->paths.items[parser->open_path].parent;
    } else if (same(name, "metric")) {
        parser->open_metrics.count--;
    } else if (same(parent, "metric")) {
        describe_metric(parser, name, text);
    } else if (same(parent, "region")) {
        describe_region(parser, name, text);
    } else if (is_group(parent)) {
        return describe_group(parser, name, text);
    } else if (is_location(parent)) {
        return describe_location(parser, name, text);
    } else if (same(name, "name") && (same(parent, "systemtreenode") || same(parent, "node"))) {
        size_t prefix = span_starts(text, "node ") ? strlen("node ") : 0;
        parser->host = span_copy(parser->pool, span_after(text, prefix));
    }
    return true;
}

static int by_id(const void *left, const void *right)
{
    return COMPARE(((const CubeLocation *)left)->id, ((const CubeLocation *)right)->id);
}

static bool feed(Parser *parser, const Member *member)
{
    char magic[2];
    if (!archive_read(parser->archive, member, 0, magic, sizeof magic))
        return false;
    Stream *stream = archive_stream(parser->archive, member);
    uint64_t left = memcmp(magic, "\x1F\x8B", sizeof magic) ? member->size : UINT64_MAX;
    bool is_sound = stream != NULL;
    for (Span bytes; is_sound && left && stream_bytes(stream, &bytes); left -= bytes.length) {
        bytes.length = bytes.length < left ? bytes.length : (size_t)left;
        is_sound = xml_feed(parser->xml, bytes);
    }
    stream_close(stream);
    return is_sound;
}

bool anchor_read(Anchor *anchor, const Archive *archive)
{
    const Member *member = archive_find(archive, ANCHOR);
    if (!member)
        return archive_refuse(archive, ANCHOR, "is missing");
    Pool *pool = archive->reading->pool;
    Parser parser = {.anchor = anchor,
                     .archive = archive,
                     .pool = pool,
                     .region_ids = {.pool = pool},
                     .open_path = NO_PATH,
                     .closed_path = NO_PATH};
    parser.xml = xml_open((XmlHandlers){.start = on_start, .end = on_end, .context = &parser});
    bool is_sound = feed(&parser, member);
    size_t line = xml_line(parser.xml);
    if (!xml_close(parser.xml) || !is_sound)
        return archive_refuse(archive, ANCHOR,
                              pool_printf(pool, "makes no sense at line %zu", line));
    SORT(anchor->locations, by_id);
    return true;
}

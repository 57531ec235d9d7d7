#include "ingest/xml/xml.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include "base/list.h"
#include "base/text.h"

enum { CHUNK_SIZE = 1 << 18, LONGEST_CHARACTER = 4, TEXT_LIMIT = 1 << 28 };

struct XmlReader {
    Pool *pool;
    XmlHandlers handlers;
    xmlParserCtxt *parser;
    Strings open; /* the open elements' names, which the parser owns */
    Text text;    /* the text since the last tag */
    Text pending, clean;
    bool has_failed;
};

Span xml_attribute(XmlAttributes attributes, const char *name)
{
    for (const unsigned char **field = attributes.fields; attributes.count-- > 0; field += 5)
        if (field[0][0] == (unsigned char)name[0] && same((const char *)field[0], name))
            return span_between((const char *)field[3], (const char *)field[4]);
    return span_of("");
}

static void stop(XmlReader *reader)
{
    reader->has_failed = true;
    xmlStopParser(reader->parser);
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int count, int defaulted,
                     const xmlChar **fields)
{
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted;
    XmlReader *reader = context;
    PUSH(reader->pool, reader->open, (const char *)name);
    text_clear(&reader->text);
    if (!reader->handlers.start(reader->handlers.context, (const char *)name,
                                (XmlAttributes){.count = count, .fields = fields}))
        stop(reader);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    (void)prefix, (void)uri;
    XmlReader *reader = context;
    reader->open.count--;
    if (!reader->handlers.end(reader->handlers.context, (const char *)name,
                              reader->open.count ? LAST(reader->open) : "",
                              span_trim(text_span(&reader->text))))
        stop(reader);
    text_clear(&reader->text);
}

static void on_text(void *context, const xmlChar *text, int length)
{
    XmlReader *reader = context;
    text_add_span(&reader->text, (Span){(const char *)text, (size_t)length});
    if (reader->text.length > TEXT_LIMIT)
        stop(reader);
}

static void on_document_type(void *context, const xmlChar *name, const xmlChar *public_id,
                             const xmlChar *system_id)
{
    (void)name, (void)public_id, (void)system_id;
    stop(context);
}

XmlReader *xml_open(XmlHandlers handlers)
{
    Pool *pool = pool_new();
    XmlReader *reader = NEW(pool, XmlReader);
    *reader = (XmlReader){.pool = pool,
                          .handlers = handlers,
                          .text = text_new(pool),
                          .pending = text_new(pool),
                          .clean = text_new(pool)};
    xmlSAXHandler sax = {.initialized = XML_SAX2_MAGIC,
                         .startElementNs = on_start,
                         .endElementNs = on_end,
                         .characters = on_text,
                         .cdataBlock = on_text,
                         .internalSubset = on_document_type};
    reader->parser = allocated(xmlCreatePushParserCtxt(&sax, reader, NULL, 0, NULL));
    /* Call trees nest deeper than libxml2 allows without XML_PARSE_HUGE. */
    xmlCtxtUseOptions(reader->parser, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                                          XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
    return reader;
}

/*
 * A UTF-8 character may be split between two pieces, so a last character outside ASCII is held
 * back.
 */
static void feed_chunk(XmlReader *reader, Span bytes)
{
    text_add_span(&reader->pending, bytes);
    Span all = text_span(&reader->pending);
    char held[LONGEST_CHARACTER];
    size_t count = 0;
    for (size_t back = 1; back <= sizeof held && back <= all.length && !count; back++) {
        unsigned char byte = (unsigned char)all.at[all.length - back];
        if (byte < 0x80)
            break;
        count = byte >= 0xC0 ? back : 0;
    }
    memcpy(held, span_end(all) - count, count);
    text_clear(&reader->clean);
    text_add_clean(&reader->clean, (Span){all.at, all.length - count});
    text_clear(&reader->pending);
    text_add_span(&reader->pending, (Span){held, count});
    if (xmlParseChunk(reader->parser, reader->clean.data, (int)reader->clean.length, false))
        reader->has_failed = true;
}

bool xml_feed(XmlReader *reader, Span bytes)
{
    while (bytes.length && !reader->has_failed) {
        Span chunk = {bytes.at, bytes.length < CHUNK_SIZE ? bytes.length : CHUNK_SIZE};
        feed_chunk(reader, chunk);
        bytes = span_after(bytes, chunk.length);
    }
    return !reader->has_failed;
}

size_t xml_line(const XmlReader *reader)
{
    return (size_t)xmlSAX2GetLineNumber(reader->parser);
}

bool xml_close(XmlReader *reader)
{
    bool is_whole = !reader->has_failed && !xmlParseChunk(reader->parser, NULL, 0, true) &&
                    !reader->has_failed && !reader->open.count;
    xmlFreeParserCtxt(reader->parser);
    pool_free(reader->pool);
    return is_whole;
}

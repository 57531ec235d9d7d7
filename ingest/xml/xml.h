/*
 * Reads XML of any size in pieces, and calls handlers for each element. Invalid bytes become
 * U+FFFD. A document type declaration is refused, so no entity is ever expanded or fetched.
 */
#ifndef INGEST_XML_XML_H
#define INGEST_XML_XML_H

#include "base/span.h"

/* An element's attributes, as libxml2's SAX2 gives them. They are valid while the handler runs. */
typedef struct {
    int count;
    const unsigned char **fields; /* name, prefix, namespace, value and its end, for each */
} XmlAttributes;

/* Returns an attribute's value, or an empty span. An ampersand in the value appears as "&#38;". */
Span xml_attribute(XmlAttributes attributes, const char *name);

/* A handler returns false to stop the reading. `parent` is "" for the root. */
typedef struct {
    bool (*start)(void *context, const char *name, XmlAttributes attributes);
    bool (*end)(void *context, const char *name, const char *parent, Span trimmed_text);
    void *context;
} XmlHandlers;

typedef struct XmlReader XmlReader;

/* Close the result with xml_close(). */
XmlReader *xml_open(XmlHandlers handlers);

/*
 * Parses the next bytes. Returns false once the XML is malformed or a handler has stopped the
 * reading.
 */
bool xml_feed(XmlReader *reader, Span bytes);

/* The line that has been reached, from 1. */
size_t xml_line(const XmlReader *reader);

/* Frees the reader, and says whether the document was whole and well-formed. */
bool xml_close(XmlReader *reader);

#endif

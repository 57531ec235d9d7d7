/* What each element of an IPM log adds to a Task. */
#ifndef INGEST_IPM_ELEMENTS_H
#define INGEST_IPM_ELEMENTS_H

#include "ingest/ipm/task.h"
#include "ingest/xml/xml.h"

typedef struct {
    Task *task;
    Text text;           /* the text since the last start tag */
    size_t region;       /* the innermost open region, or NO_PARENT */
    const char *section; /* the current section of the call table */
} TaskBuilder;

/* The handlers of one element. Either may be NULL. */
typedef struct {
    const char *name;
    void (*start)(TaskBuilder *builder, XmlAttributes attributes);
    void (*end)(TaskBuilder *builder);
} Element;

/* Returns the handlers for an element. For an unknown element, both are NULL. */
const Element *element_named(const char *name);

#endif

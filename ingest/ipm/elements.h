/* What each element of an IPM log adds to a Task. */
#ifndef INGEST_IPM_ELEMENTS_H
#define INGEST_IPM_ELEMENTS_H

#include "ingest/ipm/task.h"

/* As libxml2's SAX2 gives them. */
typedef struct {
    int count;
    const unsigned char **fields; /* name, prefix, namespace, value and its end, for each */
} Attributes;

typedef struct {
    Task *task;
    Text text;           /* the text since the last start tag */
    size_t region;       /* the innermost open region, or NO_PARENT */
    const char *section; /* the current section of the call table */
} Filling;

/* The handlers of one element. Either may be NULL. */
typedef struct {
    const char *name;
    void (*start)(Filling *filling, Attributes attributes);
    void (*end)(Filling *filling);
} Element;

/* Returns the handlers for an element. For an unknown element, both are NULL. */
const Element *element_named(const char *name);

#endif

/*
 * Builds the report document (docs/templates.md). Text is never interpreted as markup. The
 * document owns all its nodes and text.
 */
#ifndef RENDER_NODE_H
#define RENDER_NODE_H

#include <libxml/tree.h>

#include "base/pool.h"

typedef xmlNode Node;

/* Appends an element, with text in it unless that is NULL. */
Node *node_add(Node *parent, const char *name, const char *text);
void node_add_text(Node *parent, const char *text);

/* These set an attribute. NULL, false or a missing number leaves it unchanged. */
void node_set(Node *node, const char *name, const char *value);
void node_set_flag(Node *node, const char *name, bool flag);
void node_set_number(Node *node, const char *name, double number); /* to two decimals */

void node_unset(Node *node, const char *name);

/*
 * node_get() returns an attribute's value, or NULL. node_text() returns the text that an element
 * starts with, or "".
 */
const char *node_get(const Node *node, const char *name);
const char *node_text(const Node *node);

/* Returns a copy in the pool of all the text below a node. */
const char *node_content(Pool *pool, const Node *node);

bool node_is(const Node *node, const char *name);

/*
 * Returns the first child element with that name, or NULL. Unless `attribute` is NULL, the child
 * must also have that attribute with that value.
 */
Node *node_find(Node *parent, const char *name, const char *attribute, const char *value);

/* Removes the node from its present parent, and appends it to `parent`. */
void node_move(Node *parent, Node *node);
void node_remove(Node *node);

/* Loops over the child elements. The current one may be moved or removed. */
#define EACH_CHILD(child, parent)                                                                  \
    for (Node *child = xmlFirstElementChild(parent), *child##_next = xmlNextElementSibling(child); \
         (child); (child) = child##_next, child##_next = xmlNextElementSibling(child))

#endif

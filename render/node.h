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

/* Sets an attribute; NULL, false or a missing number leave it as it is. */
void node_set(Node *node, const char *name, const char *value);
void node_set_flag(Node *node, const char *name, bool flag);
void node_set_number(Node *node, const char *name, double number); /* to two decimals */

void node_unset(Node *node, const char *name);

/* An attribute's value, or NULL; and the text that an element starts with, or "". */
const char *node_get(const Node *node, const char *name);
const char *node_text(const Node *node);

/* All the text below a node, in the pool. */
const char *node_content(Pool *pool, const Node *node);

bool node_is(const Node *node, const char *name);

/* The first child element of that name whose attribute has that value (unless NULL); or NULL. */
Node *node_find(Node *parent, const char *name, const char *attribute, const char *value);

/* Takes the node from where it is, and appends it. */
void node_move(Node *parent, Node *node);
void node_remove(Node *node);

/* Loops over the child elements. The current one may be moved or removed. */
#define EACH_CHILD(child, parent)                                                                  \
    for (Node *child = xmlFirstElementChild(parent), *child##_next = xmlNextElementSibling(child); \
         (child); (child) = child##_next, child##_next = xmlNextElementSibling(child))

#endif

#include "render/node.h"

#include "base/number.h"

Node *node_add(Node *parent, const char *name, const char *text)
{
    return allocated(xmlNewTextChild(parent, NULL, (const xmlChar *)name, (const xmlChar *)text));
}

void node_add_text(Node *parent, const char *text)
{
    if (text && text[0])
        xmlAddChild(parent, allocated(xmlNewDocText(parent->doc, (const xmlChar *)text)));
}

void node_set(Node *node, const char *name, const char *value)
{
    if (value)
        allocated(xmlSetProp(node, (const xmlChar *)name, (const xmlChar *)value));
}

void node_set_flag(Node *node, const char *name, bool flag)
{
    node_set(node, name, flag ? "yes" : NULL);
}

void node_set_number(Node *node, const char *name, double number)
{
    if (known(number))
        node_set(node, name, rounded_digits(number, 2).text);
}

void node_unset(Node *node, const char *name)
{
    xmlUnsetProp(node, (const xmlChar *)name);
}

const char *node_content(Pool *pool, const Node *node)
{
    xmlChar *content = allocated(xmlNodeGetContent(node));
    const char *text = pool_copy(pool, (const char *)content);
    xmlFree(content);
    return text;
}

const char *node_text(const Node *node)
{
    bool has_text = node->children && node->children->type == XML_TEXT_NODE;
    return has_text ? (const char *)node->children->content : "";
}

const char *node_get(const Node *node, const char *name)
{
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
        if (same((const char *)attribute->name, name))
            return attribute->children ? (const char *)attribute->children->content : "";
    return NULL;
}

bool node_is(const Node *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && same((const char *)node->name, name);
}

Node *node_find(Node *parent, const char *name, const char *attribute, const char *value)
{
    EACH_CHILD (child, parent)
        if (node_is(child, name) && (!attribute || same(node_get(child, attribute), value)))
            return child;
    return NULL;
}

void node_move(Node *parent, Node *node)
{
    xmlUnlinkNode(node);
    xmlAddChild(parent, node);
}

void node_remove(Node *node)
{
    xmlUnlinkNode(node);
    xmlFreeNode(node);
}

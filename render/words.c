#include "render/words.h"

#include <ctype.h>
#include <libxml/parser.h>

#include "analysis/code/identity.h"
#include "base/intern.h"
#include "base/resource.h"
#include "base/text.h"
#include "render/format.h"

enum { NAME_LIMIT = 44 };

struct Words {
    Pool *pool;
    Interner keys;
    LIST(Node *) sentences; /* indexed by the numbers of `keys` */
    LIST(xmlDoc *) files;
};

static void add_file(Words *words, const Resource *resource)
{
    xmlDoc *file = allocated(
        xmlReadMemory(resource->data, (int)resource->size, resource->name, NULL, XML_PARSE_NONET));
    PUSH(words->pool, words->files, file);
    EACH_CHILD (say, xmlDocGetRootElement(file))
        if (intern_is_new(&words->keys, span_of(node_get(say, "key"))))
            PUSH(words->pool, words->sentences, say);
}

Words *words_load(Pool *pool)
{
    Words *words = NEW(pool, Words);
    *words = (Words){pool, {pool}};
    for (const Resource *resource = resources; resource->name; resource++)
        if (span_starts(span_of(resource->name), "templates/words/"))
            add_file(words, resource);
    return words;
}

void words_free(Words *words)
{
    EACH (file, words->files)
        xmlFreeDoc(*file);
    words->files.count = 0;
}

static size_t find(const Words *words, const char *key)
{
    size_t number = intern_find(&words->keys, span_of(key));
    return number == NOT_FOUND ? intern_find(&words->keys, (Span){key, strcspn(key, "/")}) : number;
}

bool words_have(const Words *words, const char *key)
{
    return find(words, key) != NOT_FOUND;
}

static Argument argument_named(const Message *message, Span name)
{
    for (size_t i = 0; i < MESSAGE_ARGUMENTS && message->arguments[i].name; i++)
        if (span_is(name, message->arguments[i].name))
            return message->arguments[i];
    return (Argument){.value = NUMBER(MISSING)};
}

static const char *spell(Pool *pool, Argument argument, Span form)
{
    static const char *const counts[] = {"No",  "One",   "Two",   "Three", "Four", "Five",
                                         "Six", "Seven", "Eight", "Nine",  "Ten"};
    double number = argument.value.number;
    if (span_starts(form, "|")) {
        Span many = span_after(form, 1), one;
        span_split(&many, '|', &one);
        return span_copy(pool, number == 1 ? one : many);
    }
    if (span_is(form, ":Word") && number >= 0 && number <= 10)
        return counts[(size_t)number];
    return (form.length ? format_bare : format_number)(pool, argument.unit, number);
}

/* A sentence calls code what its author would call it. Tables keep the compiler's symbols. */
static void write_code(const Words *words, Node *parent, const char *symbol, Span form)
{
    SourceFunction function = span_is(form, ":verbatim") ? (SourceFunction){.name = symbol}
                                                         : source_function(words->pool, symbol);
    if (function.is_parallel_region && !span_is(form, ":bare")) {
        const char *key = span_is(form, ":Word") ? "code.Parallel-region" : "code.parallel-region";
        words_write(words, parent, &(Message){.key = key});
        node_add_text(parent, " ");
    }
    node_add(parent, "code", format_name(words->pool, function.name, NAME_LIMIT));
}

static void write_placeholder(const Words *words, Node *parent, const Message *message, Span inside)
{
    Span name = {inside.at, strcspn(inside.at, ":|}")}, form = span_after(inside, name.length);
    Argument argument = argument_named(message, name);
    const char *text = argument.value.text;
    if (text && argument.unit == UNIT_CODE)
        write_code(words, parent, text, form);
    else
        node_add_text(parent, text ? text : spell(words->pool, argument, form));
}

/* Collapses the line breaks and indentation that a sentence has in its file. */
static const char *unwrapped(Pool *pool, const Node *text)
{
    Text result = text_new(pool);
    bool is_outermost = node_is(text->parent, "say");
    for (const char *at = (const char *)text->content; *at; at++) {
        bool is_blank = isspace((unsigned char)*at);
        bool is_at_edge =
            is_outermost && ((!text->prev && !result.length) || (!text->next && !at[1]));
        if (!is_blank || (!isspace((unsigned char)at[1]) && !is_at_edge))
            text_add_span(&result, (Span){is_blank ? " " : at, 1});
    }
    return result.data;
}

static void write_text(const Words *words, Node *parent, const Message *message, const char *text)
{
    for (const char *open, *close; (open = strchr(text, '{')) && (close = strchr(open, '}'));) {
        node_add_text(parent, span_copy(words->pool, span_between(text, open)));
        write_placeholder(words, parent, message, span_between(open + 1, close));
        text = close + 1;
    }
    node_add_text(parent, text);
}

static bool is_filled(const Message *message, const Node *condition)
{
    Value value = argument_named(message, span_of(node_get(condition, "has"))).value;
    return value.text ? value.text[0] != '\0' : known(value.number);
}

static void write_parts(const Words *words, Node *parent, const Message *message,
                        const Node *pattern)
{
    for (const Node *part = pattern->children; part; part = part->next) {
        if (part->type == XML_TEXT_NODE) {
            write_text(words, parent, message, unwrapped(words->pool, part));
        } else if (node_is(part, "if") || node_is(part, "unless")) {
            if (is_filled(message, part) == node_is(part, "if"))
                write_parts(words, parent, message, part);
        } else if (node_is(part, "with")) {
            Message inner = *message;
            inner.key = node_get(part, "key");
            words_write(words, parent, &inner);
        } else if (part->type == XML_ELEMENT_NODE) {
            Node *element = node_add(parent, (const char *)part->name, NULL);
            node_set(element, "to", node_get(part, "to"));
            write_parts(words, element, message, part);
        }
    }
}

void words_write(const Words *words, Node *parent, const Message *message)
{
    size_t number = message->key ? find(words, message->key) : NOT_FOUND;
    if (number < words->sentences.count)
        write_parts(words, parent, message, words->sentences.items[number]);
    else
        node_add_text(parent, message->key);
}

const char *words_text(const Words *words, const Message *message)
{
    if (!message->key)
        return NULL;
    Node *holder = allocated(xmlNewNode(NULL, (const xmlChar *)"say"));
    words_write(words, holder, message);
    xmlChar *content = allocated(xmlNodeGetContent(holder));
    const char *text = pool_copy(words->pool, (const char *)content);
    xmlFree(content);
    xmlFreeNode(holder);
    return text;
}

#include "ingest/maqao/lua.h"

#include <ctype.h>

#include "base/text.h"

typedef struct {
    Pool *pool;
    LuaEntries entries;
    size_t table;
    const char *key, *word; /* a word is a key if = or : follows it, and otherwise a value */
} Parser;

static void add(Parser *parser, const char *value)
{
    PUSH(parser->pool, parser->entries, (LuaEntry){parser->key, value, parser->table});
    parser->key = parser->word = NULL;
}

static void end_word(Parser *parser)
{
    if (parser->word)
        add(parser, parser->word);
}

static const char *take_string(Pool *pool, Span *rest)
{
    Text string = text_new(pool);
    size_t at = 1;
    for (; at < rest->length && rest->at[at] != rest->at[0]; at++) {
        bool is_escaped = rest->at[at] == '\\' && at + 1 < rest->length;
        at += is_escaped;
        text_add_span(&string, (Span){is_escaped && rest->at[at] == 'n' ? "\n" : rest->at + at, 1});
    }
    *rest = span_after(*rest, at + (at < rest->length));
    return string.data;
}

static size_t word_length(Span text)
{
    size_t length = 0;
    while (length < text.length && text.at[length] &&
           (isalnum((unsigned char)text.at[length]) || strchr("_.+-", text.at[length])))
        length++;
    return length;
}

static void take_sign(Parser *parser, char sign)
{
    if (sign == '=' || sign == ':') {
        parser->key = parser->word;
        parser->word = NULL;
    } else if (sign == '{' || sign == '[') {
        end_word(parser);
        add(parser, NULL);
        parser->table = parser->entries.count - 1;
    } else if (sign == '}' || sign == ']') {
        end_word(parser);
        if (parser->table < parser->entries.count)
            parser->table = parser->entries.items[parser->table].parent;
    }
}

static void take_line(Parser *parser, Span rest)
{
    while (rest.length && !span_starts(rest, "--")) {
        size_t length = word_length(rest);
        if (length) {
            end_word(parser);
            parser->word = span_copy(parser->pool, (Span){rest.at, length});
            rest = span_after(rest, length);
        } else if (rest.at[0] == '"' || rest.at[0] == '\'') {
            end_word(parser);
            parser->word = take_string(parser->pool, &rest);
        } else {
            take_sign(parser, rest.at[0]);
            rest = span_after(rest, 1);
        }
    }
}

LuaEntries lua_read(Pool *pool, Stream *stream)
{
    Parser parser = {pool, .table = NOT_FOUND};
    bool in_comment = false;
    for (Span line; stream_line(stream, &line);) {
        in_comment |= span_starts(span_trim(line), "--[[");
        if (!in_comment)
            take_line(&parser, line);
        in_comment &= !span_find(line, "]]");
    }
    end_word(&parser);
    return parser.entries;
}

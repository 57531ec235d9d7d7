#include "render/xslt/text_functions.h"

#include <libxml/xpathInternals.h>
#include <libxslt/extensions.h>

#include "base/layout.h"
#include "render/format.h"

enum { WIDTH = 80, NARROWEST = 20, COLUMN_LIMIT = 64 };

typedef void Writer(Text *result, const char *const *arguments);

static void fill(Text *result, const char *const *arguments)
{
    layout_fill(result, arguments[0],
                (Margins){.first = arguments[1], .others = arguments[2], .width = WIDTH});
}

/*
 * Wraps a command with backslashes. A shell drops a backslash together with its line break, and so
 * does the inner shell of `sh -c '...'`.
 */
static void command(Text *result, const char *const *arguments)
{
    const char *indent = arguments[1];
    size_t used = 0, room = WIDTH - strlen(" \\");
    for (const char *at = arguments[0]; *(at += strspn(at, " \t\n"));) {
        const char *word = span_copy(result->pool, (Span){at, strcspn(at, " \t\n")});
        at += strlen(word);
        if (used && used + 1 + utf8_length(word) > room) {
            text_printf(result, " \\\n%s ", indent);
            used = utf8_length(indent) + 1;
        }
        text_add(result, used ? " " : indent);
        used += used ? 1 : utf8_length(indent);
        for (; used + utf8_length(word) > room; used = 0) {
            Span fitting = utf8_head(word, used < room ? room - used : 0);
            text_printf(result, "%.*s\\\n", (int)fitting.length, fitting.at);
            word += fitting.length;
        }
        text_add(result, word);
        used += utf8_length(word);
    }
    text_add(result, used ? "\n" : "");
}

static Strings cells_of(Pool *pool, Span line, size_t count)
{
    Strings cells = {0};
    for (Span cell; cells.count < count;)
        PUSH(pool, cells, span_split(&line, '\t', &cell) ? span_copy(pool, cell) : "");
    return cells;
}

/*
 * A block of a table has the first column, which names the rows, and the columns from `first` up to
 * `end`.
 */
typedef struct {
    size_t first, end;
    size_t widths[COLUMN_LIMIT];
} Block;

static size_t next_column(const Block *block, size_t column)
{
    return column ? column + 1 : block->first;
}

/*
 * Narrows the block's widest columns of text until it fits. Returns false if they would get too
 * narrow to read.
 */
static bool narrow(Block *block, const char *sides)
{
    for (size_t *widths = block->widths;;) {
        size_t total = 0, widest = 0;
        for (size_t i = 0; i < block->end; i = next_column(block, i)) {
            total += LAYOUT_GAP + widths[i];
            widest = sides[i] == 'l' && widths[i] > widths[widest] ? i : widest;
        }
        if (total <= WIDTH || widths[widest] <= NARROWEST)
            return total <= WIDTH;
        widths[widest]--;
    }
}

/* Returns a block with as many columns from `first` on as fit, and with at least one. */
static Block block_from(const Block *whole, size_t first, const char *sides)
{
    for (size_t end = whole->end;; end--) {
        Block block = *whole;
        block.first = first;
        block.end = end;
        if (narrow(&block, sides) || end <= first + 1)
            return block;
    }
}

static void add_line(Text *result, Strings cells, const Block *block, const char *sides)
{
    /* An empty first column indents the table. */
    const char *shown[COLUMN_LIMIT + 1] = {""};
    size_t widths[COLUMN_LIMIT + 1] = {0}, count = 1;
    char shown_sides[COLUMN_LIMIT + 1] = "l";
    for (size_t i = 0; i < block->end; i = next_column(block, i), count++) {
        shown[count] = format_name(result->pool, cells.items[i], block->widths[i]);
        widths[count] = block->widths[i];
        shown_sides[count] = sides[i];
    }
    layout_row(result, (Strings){.items = shown, .count = count}, widths, shown_sides);
}

/* Columns that do not fit follow in a further block, so that none is lost. */
static void align(Text *result, const char *const *arguments)
{
    const char *sides = arguments[1];
    Block whole = {1, strnlen(sides, COLUMN_LIMIT)};
    LIST(Strings) rows = {0};
    for (Span rest = span_of(arguments[0]), line; span_split(&rest, '\n', &line) && line.length;) {
        PUSH(result->pool, rows, cells_of(result->pool, line, whole.end));
        layout_measure(whole.widths, LAST(rows));
    }
    for (size_t first = 1; rows.count && (first == 1 || first < whole.end);) {
        Block block = block_from(&whole, first, sides);
        text_add(result, first > 1 ? "\n" : "");
        EACH (row, rows)
            add_line(result, *row, &block, sides);
        first = block.end > first ? block.end : first + 1;
    }
}

/*
 * Escapes Markdown, and also what sites such as GitHub would turn into links, mentions, formulas
 * and emoji.
 */
static void quote(Text *result, const char *const *arguments)
{
    for (const char *at = arguments[0]; *at; at++) {
        bool is_link = (*at == ':' && at[1] == '/') ||
                       (*at == '.' && at - arguments[0] >= 3 && !strncasecmp(at - 3, "www", 3));
        if (strchr("\\`*_[]<>|&~$#!", *at) || is_link)
            text_add(result, "\\");
        text_add_span(result, (Span){*at == '\n' || *at == '\t' ? " " : at, 1});
        if (*at == '@')
            text_add(result, "\u2060");
    }
}

static void quote_code(Text *result, const char *const *arguments)
{
    char *code = pool_copy(result->pool, arguments[0]);
    for (char *at = code; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    Text fence = text_new(result->pool);
    do
        text_add(&fence, "`");
    while (strstr(code, fence.data));
    const char *gap = fence.length > 1 ? " " : "";
    if (code[0])
        text_printf(result, "%s%s%s%s%s", fence.data, gap, code, gap, fence.data);
}

static void look_up(Text *result, const char *const *arguments)
{
    Text key = text_new(result->pool);
    text_add(&key, "|");
    text_add(&key, arguments[1]);
    text_add(&key, "=");
    const char *entry = strstr(arguments[0], key.data);
    const char *value = entry ? entry + key.length : arguments[2];
    text_add_span(result, (Span){value, strcspn(value, "|")});
}

static const struct {
    const char *name;
    int arguments;
    Writer *write;
} functions[] = {
    {"fill", 3, fill},   {"command", 2, command},       {"align", 2, align},
    {"quote", 1, quote}, {"quote-code", 1, quote_code}, {"look-up", 3, look_up},
};

static void call(xmlXPathParserContext *parser, int count)
{
    size_t which = 0;
    while (which + 1 < COUNT_OF(functions) &&
           !same(functions[which].name, (const char *)parser->context->function))
        which++;
    if (count != functions[which].arguments) {
        xmlXPathErr(parser, XPATH_INVALID_ARITY);
        return;
    }
    Text result = text_new(pool_new());
    const char *arguments[3] = {"", "", ""};
    while (count--) {
        xmlChar *argument = xmlXPathPopString(parser);
        arguments[count] = pool_copy(result.pool, argument ? (const char *)argument : "");
        xmlFree(argument);
    }
    functions[which].write(&result, arguments);
    valuePush(parser, xmlXPathNewString((const xmlChar *)result.data));
    pool_free(result.pool);
}

void text_functions_register(xsltTransformContext *context)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        xsltRegisterExtFunction(context, (const xmlChar *)functions[i].name,
                                (const xmlChar *)"urn:hpcbrief", call);
}

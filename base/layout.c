#include "base/layout.h"

#define BLANKS " \t\n"

/* "12 s" and "40 %" count as one word. */
static size_t word_length(const char *at)
{
    size_t length = strcspn(at, BLANKS);
    bool has_unit = at[length] == ' ' && strchr("%s", at[length + 1]) && at[length + 1] &&
                    strchr(" .,;:)", at[length + 2]);
    return has_unit ? length + 1 + strcspn(at + length + 1, BLANKS) : length;
}

void layout_fill(Text *result, const char *words, Margins margins)
{
    const char *prefix = margins.first;
    size_t used = 0;
    for (const char *at = words; *(at += strspn(at, BLANKS));) {
        const char *word = span_copy(result->pool, (Span){at, word_length(at)});
        if (used && used + 1 + utf8_length(word) > margins.width) {
            text_add(result, "\n");
            prefix = margins.others;
            used = 0;
        }
        text_add(result, used ? " " : prefix);
        used += used ? 1 : utf8_length(prefix);
        Span fitting = utf8_head(word, used < margins.width ? margins.width - used : 1);
        text_add_span(result, fitting);
        used += utf8_length(word);
        at += fitting.length;
    }
    text_add(result, used ? "\n" : "");
}

void layout_measure(size_t *widths, Strings cells)
{
    for (size_t i = 0; i < cells.count; i++)
        if (utf8_length(cells.items[i]) > widths[i])
            widths[i] = utf8_length(cells.items[i]);
}

void layout_row(Text *result, Strings cells, const size_t *widths, const char *sides)
{
    size_t blanks = 0; /* pending spaces, which are written only if a cell follows */
    for (size_t i = 0; i < cells.count; i++) {
        const char *cell = cells.items[i];
        size_t slack = widths[i] - utf8_length(cell);
        blanks += sides[i] == 'r' ? slack : 0;
        if (cell[0]) {
            text_printf(result, "%*s%s", (int)blanks, "", cell);
            blanks = 0;
        }
        blanks += (sides[i] == 'r' ? 0 : slack) + LAYOUT_GAP;
    }
    text_add(result, "\n");
}

/* A badge has two halves: its subject, and the subject's state. */
#include "analysis/statistics.h"
#include "base/text.h"
#include "site/parts.h"

/* The text is stretched to a computed width, so any font fits. */
enum { LETTER_WIDTH = 7, MARGIN = 6, LETTER_LIMIT = 40 };

static double add_half(SiteDoc *doc, double x, const char *text, const char *colour)
{
    text = span_copy(doc->page.pool, utf8_head(text, LETTER_LIMIT));
    double length = (double)utf8_length(text) * LETTER_WIDTH * 0.9, width = length + 2 * MARGIN;
    Node *half = node_add(doc->root, "half", text);
    node_set(half, "colour", colour);
    node_set_number(half, "x", x);
    node_set_number(half, "width", width);
    node_set_number(half, "text-x", x + MARGIN);
    node_set_number(half, "text-width", length);
    return x + width;
}

static xmlDoc *badge(const char *subject, Message state, const char *colour)
{
    const ReportOptions options = {.title = subject};
    SiteDoc doc = site_doc_begin("", &options);
    double middle = add_half(&doc, 0, subject, "subject");
    node_set_number(doc.root, "width",
                    add_half(&doc, middle, words_text(doc.words, &state), colour));
    return site_doc_end(&doc);
}

static bool is_steady(const IndexRow *entry)
{
    const char *trend = index_row_text(entry, INDEX_TREND);
    return same(trend, outcome_name(OUTCOME_SAME)) || same(trend, outcome_name(OUTCOME_FASTER));
}

xmlDoc *site_badge(RunIndex rows)
{
    Pool *pool = pool_new();
    RunIndex profiled = {0};
    EACH (row, rows)
        if (index_row_is_profiled(*row))
            PUSH(pool, profiled, *row);
    RunIndexParts programs = run_index_split(pool, profiled, INDEX_PROGRAM);
    size_t slower = 0, incomplete = 0, steady = 0;
    EACH (program, programs) {
        slower += index_row_is_slower(LAST(*program));
        incomplete += !index_row_is_complete(LAST(*program));
        steady += is_steady(LAST(*program));
    }
    pool_free(pool);
    Message state = {slower       ? "badge.programs-slower"
                     : incomplete ? "badge.programs-incomplete"
                     : steady     ? "badge.none-slower"
                                  : "site.head",
                     {{"runs", UNIT_COUNT, NUMBER(rows.count)},
                      {"slower", UNIT_COUNT, NUMBER(slower)},
                      {"incomplete", UNIT_COUNT, NUMBER(incomplete)}}};
    return badge("hpcbrief", state, slower || incomplete ? "bad" : steady ? "good" : "plain");
}

xmlDoc *site_program_badge(RunIndex rows)
{
    const IndexRow *newest = LAST(rows);
    if (!index_row_is_complete(newest))
        return badge(program_name(newest), (Message){"badge.incomplete"}, "bad");
    bool is_slower = index_row_is_slower(newest);
    Message state = {
        "badge.program",
        {{"seconds", UNIT_SECONDS, newest->cells[INDEX_SECONDS]},
         {"slower", UNIT_FRACTION,
          NUMBER(is_slower ? index_row_number(newest, INDEX_RATIO) - 1 : MISSING)}},
    };
    return badge(program_name(newest), state,
                 is_slower           ? "bad"
                 : is_steady(newest) ? "good"
                                     : "plain");
}

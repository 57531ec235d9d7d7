#include "ingest/perf/stat/rank_lines.h"

#include "ingest/perf/stat/row.h"
#include "ingest/rank_labels.h"

/* Metrics, blank lines and times follow perf's title and counts within this many lines. */
enum { LINES_AFTER_COUNT = 100 };

static RankOutput *output_of(RankLines *lines, double rank)
{
    Pool *pool = lines->ranks.pool;
    size_t number = intern(&lines->ranks, KEY(rank));
    if (number == lines->outputs.count)
        PUSH(pool, lines->outputs, (RankOutput){.rank = rank, .unfinished = text_new(pool)});
    return &lines->outputs.items[number];
}

/* Keeps a line only if it is near perf's output. Most of a job's output is the program's own. */
static void finish_line(RankLines *lines, RankOutput *output, NumberedLine line)
{
    Pool *pool = lines->ranks.pool;
    Span text = text_span(&output->unfinished);
    if (span_find(text, STAT_TITLE) || span_find(text, STAT_START) || row_proves_form(text))
        output->lines_to_keep = LINES_AFTER_COUNT;
    if (output->lines_to_keep) {
        line.text = (Span){span_copy(pool, text), text.length};
        PUSH(pool, output->lines, line);
        output->lines_to_keep--;
        lines->count++;
    }
    text_clear(&output->unfinished);
}

bool rank_lines_add(RankLines *lines, NumberedLine line)
{
    RankOutput *output = NULL;
    for (Span rest = line.text; rest.length;) {
        LabelledText piece = take_labelled_text(&rest);
        if (!known(piece.rank))
            break;
        output = output_of(lines, piece.rank);
        text_add_span(&output->unfinished, piece.text);
    }
    if (output)
        finish_line(lines, output, line);
    return output != NULL;
}

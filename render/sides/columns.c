/*
 * Chooses the columns of a joined table. The name is shown once, and the main figure once for each
 * run. The other columns get the room that is left on the line, from left to right: figures first,
 * then text, and columns of zeros last. If room is short, a column on which the runs agree is shown
 * once.
 */
#include "render/sides/merge.h"

#include "base/text.h"

/* With more runs than this, bars are drawn slim, under their figures. */
enum { BAR_ROOM = 3 };

/*
 * The approximate widths in pixels that assets/10-tables.css gives to a line and to each kind of
 * column.
 */
enum { LINE = 1190, FIRST = 220, WITH_BAR = 176, WORDY = 130, FIGURE = 66, LETTER = 7 };

typedef enum { PRIORITY_PREFERRED, PRIORITY_FIGURES, PRIORITY_TEXT, PRIORITY_ZEROS } Priority;

typedef struct {
    JoinedColumn *column;
    Priority priority;
    bool is_common; /* Every run has the column, and they agree in each row that they share. */

    /* Its width in pixels if it is shown once, and if it is shown for each run. */
    double once, by_run;
} Candidate;

typedef LIST(Candidate) Candidates;

static Candidate candidate_of(const Joined *table, JoinedRows rows, JoinedColumn *column)
{
    bool is_text = unit_is_text(column->column->unit), has_notes = false, is_zero = true;
    Candidate candidate = {.column = column, .is_common = column->run_count == table->runs.count};
    EACH (row, rows) {
        candidate.is_common &= (*row)->is_rest || joined_agree(table, *row, column);
        for (size_t run = 0; run < table->runs.count; run++) {
            Value value = joined_value(*row, column, run);
            is_zero &= !value.text && known_or(value.number, 0) == 0;
            has_notes |= value_is_known(joined_note(*row, column, run));
        }
    }
    candidate.priority = is_zero                ? PRIORITY_ZEROS
                         : column->is_preferred ? PRIORITY_PREFERRED
                         : is_text              ? PRIORITY_TEXT
                                                : PRIORITY_FIGURES;
    double least = column->is_main && !table->has_slim_bars ? WITH_BAR
                   : is_text || has_notes                   ? WORDY
                                                            : FIGURE;
    candidate.once = column == table->columns.items ? FIRST : least;
    for (size_t run = 0; run < table->runs.count; run++) {
        double label = LETTER * (double)utf8_length(table->runs.items[run].label);
        if (column->of_run[run].value != NOT_FOUND)
            candidate.by_run += fmax(least, fmin(label, WORDY));
    }
    return candidate;
}

/*
 * Columns that name the row are shown once if the runs agree on them. The last column is never
 * taken for a name.
 */
static Showing first_showing(const Joined *table, const Candidate *candidate)
{
    const JoinedColumn *column = candidate->column;
    if (column == table->columns.items)
        return SHOW_ONCE;
    if (column->is_main)
        return SHOW_BY_RUN;
    bool is_name = unit_is_text(column->column->unit) || column[-1].showing == SHOW_ONCE;
    return is_name && candidate->is_common && column != &LAST(table->columns) ? SHOW_ONCE
                                                                              : SHOW_NOT;
}

/*
 * Returns the width of the shown columns. With `wants_all`, the others count as if they were shown
 * for each run.
 */
static double line_width(Candidates candidates, bool wants_all)
{
    double width = 0;
    EACH (candidate, candidates) {
        if (candidate->column->showing == SHOW_ONCE)
            width += candidate->once;
        else if (candidate->column->showing == SHOW_BY_RUN || wants_all)
            width += candidate->by_run;
    }
    return width;
}

static void show_common_once(Candidates candidates)
{
    EACH (candidate, candidates)
        if (candidate->column->showing == SHOW_NOT && candidate->is_common &&
            candidate->priority != PRIORITY_ZEROS &&
            line_width(candidates, false) + candidate->once <= LINE)
            candidate->column->showing = SHOW_ONCE;
}

bool choose_columns(Joined *table)
{
    JoinedRows rows = joined_shown(table);
    Candidates candidates = {0};
    bool shows_runs = false, is_whole = true;
    table->has_slim_bars = table->runs.count > BAR_ROOM;
    EACH (column, table->columns) {
        Candidate candidate = candidate_of(table, rows, column);
        column->showing = first_showing(table, &candidate);
        shows_runs |= column->showing == SHOW_BY_RUN;
        PUSH(table->page->pool, candidates, candidate);
    }
    if (shows_runs && line_width(candidates, true) > LINE)
        show_common_once(candidates);
    double width = line_width(candidates, false);
    for (Priority priority = PRIORITY_PREFERRED; priority <= PRIORITY_ZEROS; priority++)
        EACH (candidate, candidates) {
            if (candidate->column->showing != SHOW_NOT || candidate->priority != priority)
                continue;
            width += candidate->by_run;
            bool fits = width <= LINE || !shows_runs;
            candidate->column->showing = fits ? SHOW_BY_RUN : SHOW_NOT;
            is_whole &= fits;
            shows_runs = true;
        }
    return is_whole;
}

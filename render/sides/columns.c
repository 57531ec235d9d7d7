#include "render/sides/columns.h"

#include "base/text.h"

enum { BAR_ROOM = 3 };

/* About what assets/10-tables.css gives to a line and to each kind of column, in pixels. */
enum { LINE = 1190, FIRST = 220, WITH_BAR = 176, WORDY = 130, FIGURE = 66, LETTER = 7 };

static const char *column_likeness(Pool *pool, const Node *column, const void *context)
{
    (void)pool, (void)context;
    return node_is(column, "column") ? node_get(column, "key") : NULL;
}

static bool runs_differ(const Pairing *pairing, const char *key)
{
    bool differs = false;
    EACH (row, pairing->inner) {
        if (!(*row)->is_rest)
            first_cell(*row, key, &differs);
        if (differs || runs_differ(*row, key))
            return true;
    }
    return false;
}

static bool has_only_zeros(const Pairing *pairing, const char *key)
{
    bool differs = false;
    EACH (row, pairing->inner) {
        const Node *cell = first_cell(*row, key, &differs);
        if (differs || (cell && !matches_any(cell_substance(cell), "0|")) ||
            !has_only_zeros(*row, key))
            return false;
    }
    return true;
}

static bool is_text(const Heading *heading)
{
    return same(node_get(heading->kin.items[0].node, "kind"), "text");
}

static Heading heading_of(const Joint *joint, const Pairing *root, Sides kin)
{
    const Node *column = kin.items[0].node;
    Heading heading = {kin, node_get(column, "key"), .is_main = node_get(column, "main") != NULL};
    EACH (member, kin)
        heading.full_bar = fmax(heading.full_bar, attribute_number(member->node, "full-bar"));
    /* Where only some runs have a column, one cell for all would speak for the others too. */
    heading.is_common = kin.count == joint->tables.count && !runs_differ(root, heading.key);
    heading.claim = has_only_zeros(root, heading.key) ? CLAIM_OF_ZEROS
                    : is_text(&heading)               ? CLAIM_OF_TEXT
                                                      : CLAIM_OF_FIGURES;
    bool is_first = !joint->headings.count;
    bool is_name = is_text(&heading) || is_first || LAST(joint->headings).showing == ONCE;
    if (is_first || (heading.is_common && is_name && !heading.is_main && column->next &&
                     node_is(column->next, "column")))
        heading.showing = ONCE;
    else if (heading.is_main)
        heading.showing = BY_RUN;
    return heading;
}

size_t width_of(const Heading *heading)
{
    return heading->showing == BY_RUN ? heading->kin.count : heading->showing == ONCE;
}

bool has_bars(const Joint *joint, const Heading *heading)
{
    return heading->is_main && joint->tables.count <= BAR_ROOM;
}

static bool has_notes(const Pairing *root, const char *key)
{
    bool differs = false;
    EACH (row, root->inner) {
        const Node *cell = first_cell(*row, key, &differs);
        if (cell && node_get(cell, "note"))
            return true;
    }
    return false;
}

static double pixels_of(const Joint *joint, const Pairing *root, const Heading *heading)
{
    double least = has_bars(joint, heading)                            ? WITH_BAR
                   : is_text(heading) || has_notes(root, heading->key) ? WORDY
                                                                       : FIGURE;
    double pixels = 0;
    if (heading->showing == ONCE)
        return heading == joint->headings.items ? FIRST : least;
    EACH (column, heading->kin)
        pixels += fmax(least, fmin(LETTER * (double)utf8_length(column->label), WORDY));
    return pixels;
}

/* Where not all columns fit, those on which the runs agree stand once, as far as they fit. */
static void make_room(Joint *joint, const Pairing *root)
{
    double wanted = 0, taken = 0;
    EACH (heading, joint->headings) {
        double pixels = pixels_of(joint, root, heading);
        wanted += pixels;
        taken += heading->showing == LEFT_OUT ? 0 : pixels;
    }
    EACH (heading, joint->headings) {
        if (wanted <= LINE || heading->showing != LEFT_OUT || !heading->is_common ||
            heading->claim == CLAIM_OF_ZEROS)
            continue;
        heading->showing = ONCE;
        taken += pixels_of(joint, root, heading);
        if (taken > LINE)
            heading->showing = LEFT_OUT;
    }
}

void choose_columns(Joint *joint, const Pairing *root)
{
    Families columns = kin_of(joint->page->pool, joint->tables, column_likeness, NULL);
    bool has_runs = false;
    double pixels = 0;
    EACH (kin, columns) {
        Heading heading = heading_of(joint, root, *kin);
        PUSH(joint->page->pool, joint->headings, heading);
        has_runs |= heading.showing == BY_RUN;
    }
    if (has_runs)
        make_room(joint, root);
    EACH (heading, joint->headings)
        pixels += heading->showing == LEFT_OUT ? 0 : pixels_of(joint, root, heading);
    for (Claim claim = CLAIM_OF_FIGURES; claim <= CLAIM_OF_ZEROS; claim++)
        EACH (heading, joint->headings) {
            if (heading->showing != LEFT_OUT || heading->claim != claim)
                continue;
            pixels += pixels_of(joint, root, heading);
            heading->showing = pixels <= LINE || !has_runs ? BY_RUN : LEFT_OUT;
            joint->is_whole &= heading->showing == BY_RUN;
            has_runs = true;
        }
    EACH (heading, joint->headings)
        joint->width += width_of(heading);
}

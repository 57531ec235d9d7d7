#include "analysis/compare/same_program.h"

#include "analysis/compare/items.h"

#define SHARED_CALLS 0.75

static bool is_in_both(const ComparedItem *item)
{
    return item->values[0] > 0 && item->values[1] > 0;
}

ProgramMatch same_program_by_code(Pool *pool, Run *a, Run *b)
{
    Runs pair = {(Run *[]){a, b}, 2};
    MatchedItems functions = match_items(pool, pair, ITEM_FUNCTION);
    bool has_own[2] = {false, false};
    EACH (item, functions.items) {
        if (!item->is_own || matches_any(item->name, "main|MAIN__|_start|\\[*"))
            continue;
        if (is_in_both(item))
            return PROGRAMS_SAME;
        has_own[0] |= item->values[0] > 0;
        has_own[1] |= item->values[1] > 0;
    }
    if (has_own[0] && has_own[1])
        return PROGRAMS_DIFFERENT;
    MatchedItems calls = match_items(pool, pair, ITEM_MPI_CALL);
    double shared = 0, used = 0;
    EACH (item, calls.items) {
        shared += is_in_both(item);
        used += item->values[0] > 0 || item->values[1] > 0;
    }
    if (used == 0)
        return PROGRAMS_UNKNOWN;
    return shared >= SHARED_CALLS * used ? PROGRAMS_SAME : PROGRAMS_DIFFERENT;
}

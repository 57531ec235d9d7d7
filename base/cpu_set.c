#include "base/cpu_set.h"

#include "base/word.h"

void cpu_set_add(CpuSet *set, const char *list)
{
    for (Span rest = span_of(list ? list : ""), range; span_split(&rest, ',', &range);) {
        double first = parse_amount(take_cell(&range, "-"));
        double last = known_or(parse_amount(range), first);
        if (!(first <= last && last < CPU_SET_LIMIT))
            continue;
        for (size_t cpu = (size_t)first; cpu <= (size_t)last; cpu++) {
            uint8_t bit = (uint8_t)(1U << cpu % 8);
            set->count += !(set->bits[cpu / 8] & bit);
            set->bits[cpu / 8] |= bit;
        }
    }
}

double cpu_list_count(const char *list)
{
    CpuSet set = {0};
    cpu_set_add(&set, list);
    return set.count ? (double)set.count : MISSING;
}

#include "store/event_name.h"

#include "base/text.h"

#define MODIFIERS "ukhIGHpPSDWebRX"
#define SAMPLING_TERMS "freq=*|period=*|call-graph=*|stack-size=*|max-stack=*"

/*
 * Cuts perf's modifiers off the end of the text, and appends the privilege levels among them to
 * `levels`.
 */
static void take_modifiers(char *text, char before, Text *levels)
{
    char *mark = strrchr(text, before);
    if (!mark || mark[1 + strspn(mark + 1, MODIFIERS)])
        return;
    for (const char *level = "ukh"; *level; level++)
        if (strchr(mark, *level))
            text_add_span(levels, (Span){level, 1});
    *mark = '\0';
}

static const char *without_sampling_terms(Pool *pool, const char *terms)
{
    Text kept = text_new(pool);
    for (Span rest = span_of(terms), term; span_split(&rest, ',', &term);) {
        const char *text = span_copy(pool, term);
        if (!matches_any(text, SAMPLING_TERMS))
            text_join(&kept, ",", text);
    }
    return kept.data;
}

EventName event_name(Pool *pool, const char *spelling)
{
    char *text = pool_copy(pool, spelling), *bracket = strstr(text, " [");
    EventName name = {.event = text, .pmu = ""};
    Text levels = text_new(pool);
    if (bracket && span_ends(span_of(bracket), "]")) {
        bracket[strlen(bracket) - 1] = '\0';
        bracket[0] = '\0';
        name.pmu = bracket + strlen(" [");
    }
    take_modifiers(text, ':', &levels);
    char *slash = strchr(text, '/');
    if (slash) {
        *slash = '\0';
        take_modifiers(slash + 1, '/', &levels);
        take_modifiers(slash + 1, ':', &levels);
        const char *terms = without_sampling_terms(pool, slash + 1);
        if (terms[0]) { /* Otherwise the event is before the slash, as in cycles/freq=99/. */
            name.event = terms;
            name.pmu = name.pmu[0] || same(text, "cpu") ? name.pmu : text;
        }
    }
    name.levels = strstr(levels.data, "uk") ? "" : levels.data;
    return name;
}

bool is_core_pmu(const char *pmu)
{
    return !pmu[0] || matches_any(pmu, "cpu_*|armv[789]_*|apple_*_pmu|cpum_cf|cpum_sf");
}

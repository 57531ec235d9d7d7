#include "ingest/tau/names.h"

#include <ctype.h>

#include "base/path.h"
#include "ingest/signature.h"
#include "store/write/source_location.h"

#define ARROW " => "
#define THROTTLED "[THROTTLED]"
#define OPARI_PLACE "[OpenMP location: file:"

/* The bodies of parallel regions and loops are the user's work. These are the runtime's. */
#define OPENMP_RUNTIME                                                                       \
    "*barrier enter/exit*|*fork/join*|*critical enter/exit*|*atomic enter/exit*|omp_*lock*|" \
    "*taskwait*|OpenMP_*BARRIER*|OpenMP_*WAIT*|OpenMP_Sync_Region*|OpenMP_Thread_Type_*worker*"
#define PARALLEL_REGION "*parallel begin/end*|OpenMP_PARALLEL_REGION*|OpenMP_Implicit_Task*"
#define THREAD_WAITS "pthread_join*|pthread_barrier_wait*|pthread_cond_*wait*|pthread_mutex_*"

bool tau_take_element(Span *rest, Span *element)
{
    if (!rest->length)
        return false;
    const char *arrow = span_find(*rest, ARROW);
    *element = span_trim(span_between(rest->at, arrow ? arrow : span_end(*rest)));
    *rest = span_between(arrow ? arrow + strlen(ARROW) : span_end(*rest), span_end(*rest));
    if (span_ends(*element, THROTTLED))
        *element = span_trim((Span){element->at, element->length - strlen(THROTTLED)});
    return true;
}

TauRole tau_take_role(Span *name)
{
    static const char *const prefixes[] = {[TAU_SAMPLE] = "[SAMPLE]",
                                           [TAU_CALLER] = "[UNWIND]",
                                           [TAU_CONTEXT] = "[CONTEXT]",
                                           [TAU_SUMMARY] = "[SUMMARY]",
                                           [TAU_REPEAT] = "[CALLSITE]"};
    for (TauRole role = TAU_SAMPLE; role <= TAU_REPEAT; role++)
        if (span_starts(*name, prefixes[role])) {
            *name = span_trim(span_after(*name, strlen(prefixes[role])));
            return role;
        }
    return TAU_TIMER;
}

typedef struct {
    Span file;
    double first, last;
} SourcePlace;

/* The number that follows the first `mark` in the text; else MISSING. */
static double number_after(Span text, const char *mark)
{
    const char *at = span_find(text, mark);
    if (!at)
        return MISSING;
    Span rest = span_between(at + strlen(mark), span_end(text));
    return parse_amount((Span){rest.at, leading_digits(rest)});
}

/* Takes off "[{a.c} {12,1}-{25,1}]", "[{a.c} {12}]" or "[OpenMP location: file:a.c <12, 25>]". */
static SourcePlace take_place(Span *name)
{
    const char *opari = span_find(*name, OPARI_PLACE),
               *start = opari ? opari : span_find(*name, "[{");
    if (!start)
        return (SourcePlace){.first = MISSING, .last = MISSING};
    Span rest = span_between(start + strlen(opari ? OPARI_PLACE : "[{"), span_end(*name));
    const char *end = span_find(rest, opari ? " <" : "}");
    Span lines = span_between(end ? end : span_end(rest), span_end(rest));
    *name = span_trim(span_between(name->at, start));
    return (SourcePlace){.file = span_between(rest.at, lines.at),
                         .first = number_after(lines, opari ? "<" : "{"),
                         .last = number_after(lines, opari ? ", " : "-{")};
}

/* C has no overloads, so "int solve(int) C" is just "solve". */
static Span without_types(Span name)
{
    Span rest = without_return_type(name), first;
    return span_ends(name, ") C") && span_split(&rest, '(', &first) ? first : rest;
}

static bool has_group(const char *groups, const char *group)
{
    for (Span rest = span_of(groups), each; span_split(&rest, '|', &each);)
        if (span_is(span_trim(each), group))
            return true;
    return false;
}

static Span up_to_arguments(Span name)
{
    size_t length = 0;
    while (length < name.length &&
           (isalnum((unsigned char)name.at[length]) || name.at[length] == '_'))
        length++;
    return (Span){name.at, length};
}

/* Several constructs of one kind differ only in their place, so that stays in their names. */
static Span named_by_place(Pool *pool, Span name, SourcePlace place)
{
    Span file = path_base_span(place.file);
    if (!file.length || !known(place.first))
        return name;
    return span_of(pool_printf(pool, "%.*s @%.*s:%.0f", (int)name.length, name.at, (int)file.length,
                               file.at, place.first));
}

static void describe_timer(Pool *pool, TauCode *code, SourcePlace place, const char *groups)
{
    Frame *frame = &code->frame;
    const char *name = frame->symbol.at;
    code->is_openmp = has_group(groups, "OpenMP") || has_group(groups, "TAU_OPENMP") ||
                      matches_with_case(name, "OpenMP_*");
    if (matches_with_case(name, ".TAU application|taupreload_main|int taupreload_main(*")) {
        frame->type = CODE_TYPE_PROGRAM;
    } else if (matches_with_case(name, "MPI_*|MPI Collective Sync")) {
        frame->symbol = name[3] == '_' ? up_to_arguments(frame->symbol) : frame->symbol;
        frame->category = category_name(CATEGORY_MPI);
    } else if (code->is_openmp || matches_with_case(name, "Loop: *")) {
        frame->type = matches_any(name, "Loop: *|*loop body*") ? CODE_TYPE_LOOP : CODE_TYPE_REGION;
        frame->type = matches_any(name, PARALLEL_REGION) ? CODE_TYPE_PARALLEL : frame->type;
        frame->category = matches_any(name, OPENMP_RUNTIME) ? category_name(CATEGORY_OMP) : NULL;
        frame->symbol = named_by_place(pool, frame->symbol, place);
    } else if (has_group(groups, "TAU_IO")) {
        frame->symbol =
            span_ends(frame->symbol, "()") ? up_to_arguments(frame->symbol) : frame->symbol;
        frame->category = category_name(CATEGORY_IO);
    } else {
        frame->symbol = without_types(frame->symbol);
        frame->category = matches_any(name, THREAD_WAITS) ? category_name(CATEGORY_PTHREAD) : NULL;
    }
}

/* A caller reads "CALL SITE [@] FUNCTION", and unnamed code "UNRESOLVED FILE ADDR 0x...". */
static void describe_sampled(Pool *pool, TauCode *code, SourcePlace place)
{
    Frame *frame = &code->frame;
    Span name = frame->symbol;
    if (span_starts(name, "UNRESOLVED") || span_starts(name, "ADDR ")) {
        Span word, rest = name;
        span_split(&rest, ' ', &word);
        frame->object = span_split(&rest, ' ', &word) && span_starts(word, "/") ? word : (Span){0};
        frame->symbol = (Span){0};
    }
    /* The runtimes' inner functions have names, such as do_spin, that tell nothing. */
    if (span_find(place.file, "/libgomp/") || span_find(place.file, "/kmp_"))
        frame->category = category_name(CATEGORY_OMP);
    frame->location = place.file.length ? span_copy(pool, place.file) : NULL;
    if (code->role == TAU_SAMPLE && frame->location && place.first > 0 && place.first < INT32_MAX) {
        code->file = frame->location;
        code->line = (int64_t)place.first;
    }
}

TauCode tau_code(Pool *pool, TauRole role, Span name, const char *groups)
{
    TauCode code = {.role = role};
    const char *site_end = code.role == TAU_CALLER ? span_find(name, "[@] ") : NULL;
    if (site_end)
        name = span_between(site_end + strlen("[@] "), span_end(name));
    SourcePlace place = take_place(&name);
    code.frame.symbol = span_of(span_copy(pool, name));
    if (code.role == TAU_SAMPLE || code.role == TAU_CALLER) {
        describe_sampled(pool, &code, place);
        return code;
    }
    describe_timer(pool, &code, place, groups);
    if (place.file.length)
        code.frame.location =
            source_location(pool, span_copy(pool, place.file), place.first, place.last);
    return code;
}

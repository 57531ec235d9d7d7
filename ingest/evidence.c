#include "ingest/evidence.h"

#include <ctype.h>

#include "base/path.h"
#include "ingest/reader.h"
#include "store/classify/programs.h"

enum { COMMAND_NAME_LIMIT = 15 }; /* the kernel cuts a thread's name here */

/* Several tools give local time without its zone, so their clocks may be a day apart. */
#define ANY_ZONE_SECONDS 86400.0
#define SAME_CLOCK_SECONDS 600.0

/* The words of the source's command line, without their folders. */
static Strings command_words(Pool *pool, const SourceFacts *source)
{
    Strings words = {0};
    for (const char *at = source->command; at && *at;) {
        Span word = {at, strcspn(at, " '\"")};
        if (word.length)
            PUSH(pool, words, path_base(span_copy(pool, word)));
        at += word.length + (at[word.length] != '\0');
    }
    return words;
}

static const char *first_word_like(Pool *pool, const SourceFacts *source, const char *patterns)
{
    Strings words = command_words(pool, source);
    EACH (word, words)
        if (matches_any(*word, patterns))
            return *word;
    return NULL;
}

/* A profile of a shell says nothing about the program that did the work. */
static bool is_shell(const char *name)
{
    ProgramRole role = program_role(name);
    return role == PROGRAM_SHELL || role == PROGRAM_SCRIPT;
}

/* Behind a launcher such as mpirun there is no `app`, but the command still names the program. */
static bool names_program(Pool *pool, const SourceFacts *source)
{
    if (source->covers_whole_job)
        return false; /* The name of a job need not be that of its program. */
    if (source->app)
        return !is_shell(source->app);
    Strings words = command_words(pool, source);
    EACH (word, words)
        if (is_shell(*word))
            return false;
    return source->command != NULL;
}

bool evidence_names_program(Pool *pool, SourceFactsList sources)
{
    EACH (source, sources)
        if (names_program(pool, source))
            return true;
    return false;
}

static bool same_program_name(const char *a, const char *b)
{
    if (!a || !b)
        return false;
    bool is_cut = strlen(a) == COMMAND_NAME_LIMIT || strlen(b) == COMMAND_NAME_LIMIT;
    return is_cut ? strncmp(a, b, COMMAND_NAME_LIMIT) == 0 : same(a, b);
}

static bool command_mentions(Pool *pool, const SourceFacts *source, const char *program)
{
    Strings words = command_words(pool, source);
    EACH (word, words)
        if (same_program_name(*word, program))
            return true;
    return false;
}

static bool both_known_and_differ(const char *a, const char *b)
{
    return a && b && !same(a, b);
}

static bool is_with_server(const char *job, const char *number)
{
    size_t length = strlen(number);
    return strncmp(job, number, length) == 0 && job[length] == '.' &&
           isalpha((unsigned char)job[length + 1]);
}

/* PBS adds the server's name to a job's number, as in 4711.server, and some tools drop it. */
static bool jobs_differ(const char *a, const char *b)
{
    return both_known_and_differ(a, b) && !(is_with_server(a, b) || is_with_server(b, a));
}

static bool programs_differ(Pool *pool, const SourceFacts *a, const SourceFacts *b)
{
    static const char scripts[] = "*.py|*.jl|*.R|*.jar";
    if (!names_program(pool, a) || !names_program(pool, b))
        return false;
    if (both_known_and_differ(first_word_like(pool, a, scripts), first_word_like(pool, b, scripts)))
        return true;
    if (!a->app && !b->app)
        return !same(a->command, b->command);
    return !same_program_name(a->app, b->app) && !command_mentions(pool, a, b->app) &&
           !command_mentions(pool, b, a->app);
}

/*
 * Samples and a table of functions both measure code. A format that is not known may hold anything.
 */
static KindSet kinds_of(const SourceFacts *source)
{
    const Reader *reader = reader_named(source->format);
    KindSet kinds = reader ? KIND_BIT(reader->kind) | reader->other_kinds : ~(KindSet)0;
    return kinds & KIND_BIT(KIND_SAMPLES) ? kinds | KIND_BIT(KIND_CODE) : kinds;
}

/* The time from the end of one to the start of the other; missing unless both starts are known. */
static double seconds_apart(const SourceFacts *a, const SourceFacts *b)
{
    const SourceFacts *first = a->started < b->started ? a : b;
    return fabs(a->started - b->started) - known_or(first->wall_seconds, 0);
}

static bool times_allow(Evidence evidence, const SourceFacts *a, const SourceFacts *b)
{
    double gap = seconds_apart(a, b);
    switch (evidence) {
    case EVIDENCE_JOB_ID: /* job ids are used again, and a job may run a program many times */
        return !(gap > (a->covers_whole_job || b->covers_whole_job || !a->job || !b->job
                            ? ANY_ZONE_SECONDS
                            : SAME_CLOCK_SECONDS));
    case EVIDENCE_FOLDER:
        return !(gap > ANY_ZONE_SECONDS);
    case EVIDENCE_STORED_NAME: /* a nightly job writes the same names every night */
        return gap <= SAME_CLOCK_SECONDS;
    case EVIDENCE_NAMED: /* accounting is picked by its job id, which may have been used again */
        return !((a->covers_whole_job || b->covers_whole_job) && gap > ANY_ZONE_SECONDS);
    }
    return true;
}

/* A log and the text that a tool printed of it measure the same things, but are one execution. */
static bool are_forms_of_one_log(const SourceFacts *a, const SourceFacts *b)
{
    return !same(a->format, b->format) && kinds_of(a) == KIND_BIT(KIND_IO) &&
           kinds_of(b) == KIND_BIT(KIND_IO) && a->started == b->started && a->ranks == b->ranks;
}

static bool sources_conflict(Pool *pool, Evidence evidence, const SourceFacts *a,
                             const SourceFacts *b)
{
    bool measure_alike = evidence == EVIDENCE_JOB_ID
                             ? same(a->format, b->format)
                             : (kinds_of(a) & kinds_of(b)) != 0 && !are_forms_of_one_log(a, b);
    return measure_alike || jobs_differ(a->job, b->job) ||
           both_known_and_differ(a->user, b->user) || !times_allow(evidence, a, b) ||
           programs_differ(pool, a, b);
}

bool evidence_allows(Pool *pool, Evidence evidence, SourceFactsList a, SourceFactsList b)
{
    EACH (one, a)
        EACH (other, b)
            if (sources_conflict(pool, evidence, one, other))
                return false;
    return true;
}

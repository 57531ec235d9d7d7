/*
 * Findings say what is slow, who is to blame and what to try. Every rule of
 * analysis/findings/rules/ is applied to a run, and either fires, passes or is not checkable.
 * docs/rules.md describes the rules.
 */
#ifndef ANALYSIS_FINDINGS_FINDINGS_H
#define ANALYSIS_FINDINGS_FINDINGS_H

#include "analysis/code/loops.h"
#include "analysis/message.h"
#include "analysis/time/account.h"
#include "analysis/time/regions.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_CRITICAL } Severity;

/*
 * High confidence means arithmetic on measured times, medium means a model, and low means a
 * symptom.
 */
typedef enum { CONFIDENCE_LOW, CONFIDENCE_MEDIUM, CONFIDENCE_HIGH } Confidence;

/* Returns the severity of a finding that costs that fraction of its run. */
Severity severity_of(double share, const struct Tuning *tuning);
const char *severity_name(Severity severity);
const char *confidence_name(Confidence confidence);

/* What a finding blames. Any of the fields may be unset. */
typedef struct {
    const double *rank;
    const char *host, *call;
    const Place *thread;
    const Function *function;
    const Loop *loop;
    const Region *region;
    int64_t pid; /* the rank's process id if its rank number is only assumed, and otherwise 0 */
    const Worker *worker; /* the worker that the thread or rank belongs to */
    const char *path;     /* a file that the job reads or writes */
} Blame;

/* The number of arguments that all findings have, and the most that a rule may add. */
enum { COMMON_ARGUMENTS = 13, FINDING_ARGUMENTS = MESSAGE_ARGUMENTS - COMMON_ARGUMENTS };

typedef struct Finding Finding;

/*
 * A finding's sentences are RULE.title, RULE.text, RULE.advice, RULE.link and RULE.verdict. If the
 * finding has a variant, RULE.PART/VARIANT overrides each of them. They may all use the arguments
 * that finding_message() lists.
 */
struct Finding {
    const char *rule, *variant;

    /*
     * The most time that could be saved. It is MISSING if the profile has no seconds, or if the
     * finding only explains something.
     */
    double seconds;

    double share; /* the same time as a fraction of the run */

    /* The time for which other workers wait for the blamed one, or 0 if they do not. */
    double excess;

    Severity severity;
    Confidence confidence;
    Blame at;
    Argument evidence[FINDING_ARGUMENTS];

    const Finding *parent; /* the finding that this one is nested under, or NULL */

    /* The child that explains most of this finding. Its advice replaces this finding's. */
    const Finding *cause;

    const Source *source;
    double whole;    /* the length of the run in seconds, according to that source */
    bool is_doubted; /* A caveat has lowered its confidence. */

    /*
     * It is only a note however large it is, because its seconds are time spent and need not be
     * lost.
     */
    bool is_note;

    bool is_cause;  /* It can be the `cause` of its parent. */
    double samples; /* the number of samples behind its seconds; MISSING if they were not sampled */
};

typedef LIST(const Finding *) Findings;

typedef struct {
    const char *rule;
    const char *needs; /* What the rule lacks. The sentence "need.NEEDS" says how to get it. */
} Unchecked;

typedef struct {
    /*
     * Warnings come first, ordered by falling seconds. Each finding is followed by its children,
     * and its cause is the first of them.
     */
    Findings findings;

    Findings caveats; /* Reasons to doubt the data. A caveat has only the sentence RULE.text. */
    Strings passed;

    /*
     * The topics that were checked and are in order. Each is given as the name of a rule, whose
     * sentence "RULE.topic" describes the topic.
     */
    Strings passed_topics;

    LIST(Unchecked) unchecked; /* the most useful measurement first */
} Diagnosis;

/* Applies every rule with the run's thresholds. The run owns the result. */
const Diagnosis *diagnosis_of(Run *run);

/*
 * Returns the finding that the verdict states, which is the largest one or its cause. Returns NULL
 * if there is no warning.
 */
const Finding *diagnosis_cause(const Diagnosis *diagnosis);

/*
 * Returns a message with that key and the finding's arguments. These are its evidence; `cost`,
 * `share` and `whole`; `rank`, `pid`, `host`, `thread`, `call`, `function`, `location`, `region`
 * and `path`; and the flag `main`, if the thread is a main thread.
 */
Message finding_message(const Finding *finding, const char *key);

/*
 * Returns one of the finding's own sentences, such as "title". If the finding has a cause, the
 * "advice" is that of the cause.
 */
Message finding_part(Pool *pool, const Finding *finding, const char *part);

#endif

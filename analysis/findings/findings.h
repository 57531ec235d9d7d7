/*
 * What is slow, who is to blame and what to try. Every rule of analysis/findings/rules/ is tried on
 * a run, and ends as fired, passed or not checkable. docs/rules.md describes them.
 */
#ifndef ANALYSIS_FINDINGS_FINDINGS_H
#define ANALYSIS_FINDINGS_FINDINGS_H

#include "analysis/code/loops.h"
#include "analysis/message.h"
#include "analysis/time/account.h"
#include "analysis/time/regions.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_CRITICAL } Severity;

/* High is arithmetic on measured times, medium a model, and low a symptom. */
typedef enum { CONFIDENCE_LOW, CONFIDENCE_MEDIUM, CONFIDENCE_HIGH } Confidence;

/* The severity of a finding that costs that fraction of its run. */
Severity severity_of(double share, const struct Tuning *tuning);
const char *severity_name(Severity severity);
const char *confidence_name(Confidence confidence);

/* The culprit of a finding. Each field that is set names a part of it. */
typedef struct {
    const double *rank;
    const char *host, *call;
    const Place *thread;
    const Function *function;
    const Loop *loop;
    const Region *region;
    int64_t pid;          /* of the rank, where its number is only assumed; else 0 */
    const Worker *worker; /* that the thread or rank is */
    const char *path;     /* of a file that the job reads or writes */
} Blame;

/* The number of arguments that all findings share, and the most that a rule may add. */
enum { COMMON_ARGUMENTS = 13, FINDING_ARGUMENTS = MESSAGE_ARGUMENTS - COMMON_ARGUMENTS };

typedef struct Finding Finding;

/*
 * Its sentences are RULE.title, RULE.text, RULE.advice, RULE.link and RULE.verdict, each of which
 * RULE.PART/VARIANT overrides. They share the arguments of `evidence`, and those of
 * finding_message().
 */
struct Finding {
    const char *rule, *variant;
    double seconds; /* to be recovered at most; MISSING if untimed, or only an explanation */
    double share;   /* the same as a fraction of the run */
    double excess;  /* where workers wait for the blamed one: its time for which they do; else 0 */
    Severity severity;
    Confidence confidence;
    Blame at;
    Argument evidence[FINDING_ARGUMENTS];

    const Finding *parent; /* the cause, or the whole, that it stands under */
    const Finding *cause;  /* the child that explains most of it, and whose advice is its own */
    const Source *source;
    double whole;    /* the seconds of the run, as that source has them */
    bool is_doubted; /* a caveat has lowered its confidence */
    bool is_note;    /* however large: its seconds are time spent, with no sign that it is lost */
    bool is_cause;   /* it can explain its parent */
    double samples;  /* that its seconds rest on; MISSING if they rest on none */
};

typedef LIST(const Finding *) Findings;

typedef struct {
    const char *rule;
    const char *needs; /* the sentence need.NEEDS says how to get it */
} Unchecked;

typedef struct {
    Findings findings; /* warnings first, by falling seconds, each followed by its children, the
                          cause first */
    Findings caveats;  /* reasons to doubt the data; they have only a text */
    Strings passed;

    /* The topics in which nothing is wrong, each as the RULE of its sentence "RULE.topic". */
    Strings passed_topics;

    LIST(Unchecked) unchecked; /* the most useful measurement first */
} Diagnosis;

/* Applies every rule with the run's thresholds. The run owns the result. */
const Diagnosis *diagnosis_of(Run *run);

/* The finding that the verdict states: the largest, or its cause. NULL if there is no warning. */
const Finding *diagnosis_cause(const Diagnosis *diagnosis);

/*
 * The message with that key, and with the finding's arguments: its evidence; `cost`, `share` and
 * `whole`; `rank`, `pid`, `host`, `thread`, `call`, `function`, `location`, `region` and `path`;
 * and the flag `main`, if the thread is the main one.
 */
Message finding_message(const Finding *finding, const char *key);

/* One of its own sentences, such as "title". Its "advice" is that of its cause, if it has one. */
Message finding_part(Pool *pool, const Finding *finding, const char *part);

#endif

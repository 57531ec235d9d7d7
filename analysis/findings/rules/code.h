/* What several rules need to know about sampled threads and their functions. */
#ifndef ANALYSIS_FINDINGS_RULES_CODE_H
#define ANALYSIS_FINDINGS_RULES_CODE_H

#include "analysis/code/stacks.h"
#include "analysis/findings/rules/rule.h"
#include "store/vocabulary.h"

#define RUNTIMES "OMP|Pthread|MPI" /* the categories in which a thread waits for others */

/* A thread's time in the unit of context->whole, and the part of it in those categories. */
double thread_time(const RuleContext *context, const Place *thread);
double thread_time_in(const RuleContext *context, const Places *places, const Place *thread,
                      const char *categories);

/* The thread itself only if the run has several, and its rank and host if it has those. */
Blame blame_thread(const Places *places, const Place *thread);

typedef struct {
    const Function *function;
    double share; /* of its thread */
} Hot;

typedef LIST(Hot) HotList;

/*
 * A thread's hottest functions first; none if they were not recorded by thread. The run owns them.
 */
HotList hot_functions(Run *run, const Source *source, const Place *thread);

/* The first of them that is, or is not, of those categories; NULL if there is none. */
const Function *hottest(HotList list, const char *categories, bool is_of_them);

/* No caller, if the stacks trace too little of the time to this one. */
Caller if_notable(Caller caller);

/* Whether it stands for code without a symbol. */
bool is_unresolved(const Function *function);

/* Whether its name is worth telling. False for NULL. */
bool has_name(const Function *function);

/* The same of its module. */
bool has_module(const Function *function);

/* Whether a module, which may be NULL, is that of Python, R or the like. */
bool is_interpreter(const char *module);

/* A processor that has nothing to do is sampled in thread 0, and in these functions. */
#define IDLING "*_idle|*_idle_*|*idle_loop*|*safe_halt|*hlt*|xen_hypercall_sched_op"

bool is_idling(const Function *function);

/* Whether the thread shares the program's work. */
bool is_worker(const Places *places, const Place *thread);

/*
 * Whether a quarter of the sampled workers had ended before the last quarter began. Then no thread
 * stands for the run.
 */
bool threads_come_and_go(const RuleContext *context);

typedef struct {
    const Function *function; /* NULL if no sampled function stands out */
    double own, others;       /* the seconds of the rank, and the mean of the other ranks */
} FunctionExcess;

/* The function that holds most of a rank's `excess` of computation over the other ranks. */
FunctionExcess excess_function(Run *run, const Balance *balance, const Rank *rank, double excess);

#endif

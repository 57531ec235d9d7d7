/*
 * Starts other programs: the tools that hpcbrief uses, and the user's own job.
 *
 * A tool is cut off from the user's terminal and standard streams. A job inherits everything that
 * this process was given, as if the shell had started it. No shell interprets the words of either.
 */
#ifndef BASE_CHILD_H
#define BASE_CHILD_H

#include <signal.h>
#include <sys/types.h>

#include "base/list.h"

/* A descriptor that is left at zero is not passed on. Input and output are then /dev/null. */
typedef struct {
    Strings words; /* The first is looked up in PATH. */
    int input, output;
    int third_stream; /* becomes the tool's descriptor 3 */

    /*
     * Signals for the job, such as Ctrl-C or a scheduler's warning, do not reach a sheltered tool,
     * and it is the first to be killed when memory runs out. It must end when its input does.
     */
    bool is_sheltered;
} ToolPlan;

typedef struct {
    pid_t pid;      /* 0 if it is not running */
    int complaints; /* the pipe that holds the start of its standard error */
} Tool;

/* Gives 0 or an errno. After success, end it with tool_wait(). */
int tool_start(Tool *tool, Pool *pool, ToolPlan plan);

typedef struct {
    bool succeeded;
    const char *complaint; /* the start of its standard error, on one line; may be empty */
} ToolEnd;

ToolEnd tool_wait(Tool *tool, Pool *pool);

/* A job whose process exists, so that it can be watched, but whose program has not yet started. */
typedef struct {
    pid_t pid;
    int gate;
} HeldJob;

/*
 * Gives 0 or an errno. The program will run with `blocked` as its signal mask, and is killed if
 * this process is. Call it only while this process has one thread.
 */
int job_hold(HeldJob *job, Pool *pool, Strings words, const sigset_t *blocked);

/* Starts the program. Gives 0, or the errno with which it failed. The caller reaps the process. */
int job_release(HeldJob *job);

/* The file that the word would run, by PATH; NULL if there is none. */
const char *program_path(Pool *pool, const char *word);

/* Closes a descriptor unless it is -1, and sets it to that. */
void close_descriptor(int *descriptor);

#endif

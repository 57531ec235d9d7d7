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

/*
 * How to start a tool. A descriptor that is left at zero is not passed on, and standard input or
 * output is then /dev/null.
 */
typedef struct {
    Strings words; /* the command line; the program is looked up in PATH */
    int input, output;
    int third_stream; /* becomes the tool's descriptor 3 */

    /*
     * An isolated tool does not receive the signals that are meant for the job, such as Ctrl-C or a
     * scheduler's warning, and it is the first process to be killed when memory runs out. Such a
     * tool must exit by itself at the end of its input.
     */
    bool is_isolated;
} ToolPlan;

typedef struct {
    pid_t pid;      /* 0 if the tool is not running */
    int error_pipe; /* the pipe that collects the start of its standard error */
} Tool;

/* Returns 0 or an errno value. After success, the caller must call tool_wait(). */
int tool_start(Tool *tool, Pool *pool, ToolPlan plan);

typedef struct {
    bool succeeded;
    const char *error_output; /* the start of its standard error, on one line; may be empty */
} ToolEnd;

ToolEnd tool_wait(Tool *tool, Pool *pool);

/*
 * A job whose process has been forked, so that a profiler can attach to it, but which waits for
 * job_release() before it executes its program.
 */
typedef struct {
    pid_t pid;
    int gate;
} HeldJob;

/*
 * Forks the job's process, and returns 0 or an errno value. The program will run with `blocked` as
 * its signal mask, and is killed if this process dies. Call this only while this process has a
 * single thread.
 */
int job_hold(HeldJob *job, Pool *pool, Strings words, const sigset_t *blocked);

/*
 * Lets the job execute its program. Returns 0, or the errno value of the failed exec. The caller
 * reaps the process.
 */
int job_release(HeldJob *job);

/* Returns the file that a shell would run for this command name, or NULL if there is none. */
const char *program_path(Pool *pool, const char *word);

/* Closes the descriptor unless it is -1, and sets it to -1. */
void close_descriptor(int *descriptor);

#endif

/*
 * All that hpcbrief tells the user. Whatever a profile or a file name holds reaches the terminal as
 * plain text.
 */
#ifndef CLI_SAY_H
#define CLI_SAY_H

#include "cli/command.h"

/* A line on standard output, unless the user asked for quiet. */
void say(const Request *request, const char *format, ...) PRINTF_LIKE(2, 3);

/* These go to standard error. The last two return the status to exit with. */
void say_remark(const Request *request, const char *format, ...) PRINTF_LIKE(2, 3);
void say_warning(Request *request, const char *format, ...) PRINTF_LIKE(2, 3);
Status say_failure(const char *format, ...) PRINTF_LIKE(1, 2);
Status say_misuse(const Request *request, const char *format, ...) PRINTF_LIKE(2, 3);

/* STATUS_FAILED, said, if --strict was given and there was a warning. */
Status heed_warnings(const Request *request);

/* Whether standard error is a terminal that obeys escapes. */
bool says_to_terminal(void);

#endif

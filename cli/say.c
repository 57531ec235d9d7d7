#include "cli/say.h"

#include <unistd.h>

#define RED "\033[1;31m"
#define YELLOW "\033[1;33m"

bool says_to_terminal(void)
{
    return isatty(STDERR_FILENO) && !same(getenv("TERM"), "dumb");
}

static void write_line(FILE *file, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

static void write_line(FILE *file, const char *format, va_list arguments)
{
    Pool *pool = pool_new();
    Text line = text_new(pool);
    text_add_clean(&line, span_of(pool_vprintf(pool, format, arguments)));
    fprintf(file, "%s\n", line.data);
    pool_free(pool);
}

static void write_prefix(const char *colour, const char *word)
{
    const char *no_colour = getenv("NO_COLOR");
    bool is_coloured = says_to_terminal() && !(no_colour && no_colour[0]);
    fflush(stdout);
    fprintf(stderr, "hpcbrief: %s%s:%s ", is_coloured ? colour : "", word,
            is_coloured ? "\033[0m" : "");
}

#define WRITE_LINE(file, format)             \
    do {                                     \
        va_list arguments;                   \
        va_start(arguments, format);         \
        write_line(file, format, arguments); \
        va_end(arguments);                   \
    } while (0)

void say(const Request *request, const char *format, ...)
{
    if (!request->is_quiet)
        WRITE_LINE(stdout, format);
}

void say_remark(const Request *request, const char *format, ...)
{
    if (request->is_quiet)
        return;
    fputs("hpcbrief: ", stderr);
    WRITE_LINE(stderr, format);
}

void say_warning(Request *request, const char *format, ...)
{
    request->warnings++;
    write_prefix(YELLOW, "warning");
    WRITE_LINE(stderr, format);
}

Status say_failure(const char *format, ...)
{
    write_prefix(RED, "error");
    WRITE_LINE(stderr, format);
    return STATUS_FAILED;
}

Status say_misuse(const Request *request, const char *format, ...)
{
    write_prefix(RED, "error");
    WRITE_LINE(stderr, format);
    fprintf(stderr, "Try 'hpcbrief %s%s--help'.\n", request->command ? request->command->name : "",
            request->command ? " " : "");
    return STATUS_USAGE;
}

Status fail_if_strict(const Request *request)
{
    if (request->is_strict && request->warnings)
        return say_failure(
            "--strict turns the warnings above into a failure. Nothing was written.");
    return STATUS_DONE;
}

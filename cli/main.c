#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

#include "base/version.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/say.h"

/* clang-format off */
const Command *const commands[] = {
    &report_command,
    &compare_command,
    &check_command,
    &export_command,
    &ingest_command,
    &runs_command,
    &tag_command,
    &remove_command,
    &merge_command,
    &site_command,
    &templates_command,
    NULL,
};
/* clang-format on */

static const Command *command_named(const char *name)
{
    const Command *const *command = commands;
    while (*command && !same((*command)->name, name))
        command++;
    return *command;
}

/* base/pool.h aborts when memory runs out. Any other abort goes on as usual after this returns. */
static void on_abort(int signal_number)
{
    static const char message[] =
        "hpcbrief: error: out of memory. Raise the limit (ulimit -v), or use a node with more.\n";
    (void)signal_number;
    /* NOLINTNEXTLINE(bugprone-signal-handler): POSIX allows errno here */
    if (errno == ENOMEM && write(STDERR_FILENO, message, sizeof message - 1) > 0)
        _exit(STATUS_FAILED);
}

/* There is nothing to undo: files appear whole, and SQLite rolls an unfinished change back. */
static void on_interrupt(int signal_number)
{
    static const char message[] =
        "\nhpcbrief: error: interrupted by a signal. Nothing half-done is kept.\n";
    ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void catch_unless_ignored(int signal_number)
{
    if (signal(signal_number, on_interrupt) == SIG_IGN)
        signal(signal_number, SIG_IGN);
}

static Status without_command(Request *request, const char *word, const char *next)
{
    if (same(word, "--version")) {
        puts("hpcbrief " HPCBRIEF_VERSION);
    } else if (!same(word, "--help") && !same(word, "-h") && !same(word, "help")) {
        if (access(word, F_OK) == 0)
            return say_misuse(request, "a command must come first, as in: hpcbrief report %s",
                              word);
        return say_misuse(request, "there is no command '%s'.", word);
    } else if (command_named(next)) {
        help_command(request->pool, command_named(next));
    } else {
        help_overview(stdout);
    }
    return STATUS_DONE;
}

static Status dispatch(Request *request, int count, char **words)
{
    if (count < 2) {
        help_overview(stderr);
        return STATUS_USAGE;
    }
    request->command = command_named(words[1]);
    if (!request->command)
        return without_command(request, words[1], words[2]);
    Status status = options_parse(request, count - 1, words + 1);
    if (status)
        return status;
    if (!request->wants_help)
        return request->command->run(request);
    help_command(request->pool, request->command);
    return STATUS_DONE;
}

/* Trees of small nodes are built and freed whole. glibc's defaults cost that a tenth of the time.
 */
static void tune_malloc(void)
{
#ifdef M_MXFAST
    mallopt(M_MXFAST, 0);
    mallopt(M_TOP_PAD, 4 << 20);
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
#endif
}

int main(int count, char **words)
{
    tune_malloc();
    signal(SIGABRT, on_abort);
    catch_unless_ignored(SIGINT);
    catch_unless_ignored(SIGTERM);
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size shows as an error of writing */
    Request request = {pool_new(), .compare = {USUAL_TOLERANCE}};
    Status status = dispatch(&request, count, words);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = say_failure("cannot write to standard output: %s.", strerror(errno));
    pool_free(request.pool);
    return (int)status;
}

#include <errno.h>
#include <unistd.h>

#include "base/version.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/process.h"
#include "cli/say.h"

static const Command *command_named(const char *name)
{
    const Command *const *command = commands;
    while (*command && !same((*command)->name, name))
        command++;
    return *command;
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

int main(int count, char **words)
{
    process_prepare();
    Request request = {pool_new(), .compare = {USUAL_TOLERANCE}};
    Status status = dispatch(&request, count, words);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = say_failure("cannot write to standard output: %s.", strerror(errno));
    pool_free(request.pool);
    return (int)status;
}

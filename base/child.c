#include "base/child.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"

enum { ERROR_OUTPUT_LIMIT = 800, THIRD_STREAM = 3 };

/* What a shell exits with when it cannot run a command. */
enum { STATUS_NOT_EXECUTABLE = 126, STATUS_NOT_FOUND = 127 };

void close_descriptor(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static char **argument_vector(Pool *pool, Strings words)
{
    char **vector = NEW_ARRAY(pool, char *, words.count + 1);
    for (size_t i = 0; i < words.count; i++)
        vector[i] = pool_copy(pool, words.items[i]);
    return vector;
}

/*
 * A tool gets this process's environment in the C locale, without two variables. DEBUGINFOD_URLS
 * would make perf's libraries ask a server about the binaries that a profile names, and LD_PRELOAD
 * is meant for the job alone.
 */
static char **tool_environment(Pool *pool)
{
    Strings variables = {0};
    for (char **variable = environ; *variable; variable++)
        if (!matches_with_case(*variable, "LC_ALL=*|DEBUGINFOD_URLS=*|LD_PRELOAD=*"))
            PUSH(pool, variables, *variable);
    PUSH(pool, variables, "LC_ALL=C");
    return argument_vector(pool, variables);
}

static void connect_stream(posix_spawn_file_actions_t *actions, int descriptor, int standard)
{
    if (descriptor)
        posix_spawn_file_actions_adddup2(actions, descriptor, standard);
    else
        posix_spawn_file_actions_addopen(actions, standard, "/dev/null", O_RDWR, 0);
}

/*
 * A batch system signals every process of a job, so the tool needs its signals blocked as well as a
 * process group of its own.
 */
static void isolate(posix_spawnattr_t *attributes)
{
    sigset_t blocked;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGCHLD);
    sigdelset(&blocked, SIGPIPE);
    posix_spawnattr_setsigmask(attributes, &blocked);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
}

static void offer_to_oom_killer(Pool *pool, pid_t pid)
{
    int file = open(pool_printf(pool, "/proc/%d/oom_score_adj", (int)pid), O_WRONLY | O_CLOEXEC);
    ssize_t written = file < 0 ? 0 : write(file, "1000", strlen("1000"));
    (void)written;
    close_descriptor(&file);
}

int tool_start(Tool *tool, Pool *pool, ToolPlan plan)
{
    /* The pipe is non-blocking, so error output that does not fit is dropped. */
    int error_pipe[2];
    *tool = (Tool){.error_pipe = -1};
    if (pipe2(error_pipe, O_CLOEXEC | O_NONBLOCK) != 0)
        return errno;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    connect_stream(&actions, plan.input, STDIN_FILENO);
    connect_stream(&actions, plan.output, STDOUT_FILENO);
    connect_stream(&actions, error_pipe[1], STDERR_FILENO);
    if (plan.third_stream)
        connect_stream(&actions, plan.third_stream, THIRD_STREAM);
    if (plan.is_isolated)
        isolate(&attributes);
    pid_t pid = 0;
    int code = posix_spawnp(&pid, plan.words.items[0], &actions, &attributes,
                            argument_vector(pool, plan.words), tool_environment(pool));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(error_pipe[1]);
    if (code) {
        close(error_pipe[0]);
        return code;
    }
    if (plan.is_isolated)
        offer_to_oom_killer(pool, pid);
    *tool = (Tool){.pid = pid, .error_pipe = error_pipe[0]};
    return 0;
}

static const char *read_error_output(Pool *pool, int descriptor)
{
    char bytes[ERROR_OUTPUT_LIMIT];
    ssize_t length = read(descriptor, bytes, sizeof bytes);
    Text text = text_new(pool);
    for (Span rest = {bytes, length > 0 ? (size_t)length : 0}, line;
         span_split(&rest, '\n', &line);)
        if (span_trim(line).length) {
            text_add(&text, text.length ? " " : "");
            text_add_clean(&text, span_trim(line));
        }
    return text.data;
}

ToolEnd tool_wait(Tool *tool, Pool *pool)
{
    int status = -1;
    while (waitpid(tool->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    ToolEnd end = {.succeeded = status == 0,
                   .error_output = read_error_output(pool, tool->error_pipe)};
    close_descriptor(&tool->error_pipe);
    tool->pid = 0;
    return end;
}

/* Without this, a pending signal would run one of hpcbrief's handlers in the job's process. */
static void reset_handlers(void)
{
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            signal(number, SIG_DFL);
    }
}

/*
 * Runs in the child: waits for a byte on the socket `gate`, and then executes the program. A
 * successful exec closes the socket. After a failed one, errno is sent back through it.
 */
static _Noreturn void become_job(int gate, char **words, bool is_found, const sigset_t *blocked)
{
    char go;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    reset_handlers();
    if (read(gate, &go, 1) != 1)
        _exit(STATUS_NOT_EXECUTABLE);
    sigprocmask(SIG_SETMASK, blocked, NULL);
    execvp(words[0], words);
    /* execvp() reports EACCES for a missing program if any folder of PATH is unsearchable. */
    int code = is_found ? errno : ENOENT;
    send(gate, &code, sizeof code, MSG_NOSIGNAL);
    _exit(code == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE);
}

int job_hold(HeldJob *job, Pool *pool, Strings words, const sigset_t *blocked)
{
    char **vector = argument_vector(pool, words);
    bool is_found = strchr(vector[0], '/') || program_path(pool, vector[0]);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    *job = (HeldJob){.pid = fork(), .gate = ends[0]};
    if (job->pid == 0) {
        close(ends[0]);
        become_job(ends[1], vector, is_found, blocked);
    }
    int code = job->pid < 0 ? errno : 0;
    close(ends[1]);
    if (code)
        close_descriptor(&job->gate);
    return code;
}

int job_release(HeldJob *job)
{
    int code = 0;
    if (send(job->gate, "", 1, MSG_NOSIGNAL) == 1 &&
        recv(job->gate, &code, sizeof code, MSG_WAITALL) != sizeof code)
        code = 0;
    close_descriptor(&job->gate);
    return code;
}

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

const char *program_path(Pool *pool, const char *word)
{
    if (strchr(word, '/'))
        return is_program(word) ? word : NULL;
    const char *folders = getenv("PATH");
    for (Span rest = span_of(folders ? folders : "/bin:/usr/bin"), folder;
         span_split(&rest, ':', &folder);) {
        const char *path = path_join(pool, folder.length ? span_copy(pool, folder) : ".", word);
        if (is_program(path))
            return path;
    }
    return NULL;
}

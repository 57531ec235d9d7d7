#include "record/signals.h"

#include <errno.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/child.h"

/*
 * The witness waits this long for a signal, because a batch system signals a job's processes one
 * after another.
 */
enum { WITNESS_NANOSECONDS = 50000000 };

/*
 * The signals that suspend a process are not relayed, so that Ctrl-Z suspends hpcbrief along with
 * the job.
 */
static sigset_t relayed_signals(void)
{
    static const int numbers[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGUSR1,
                                  SIGUSR2, SIGALRM, SIGXCPU, SIGURG};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaddset(&set, numbers[i]);
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
        sigaddset(&set, number);
    return set;
}

/*
 * Runs the witness process. For each signal number that it reads from the socket, it answers
 * whether it has received that signal too.
 */
static _Noreturn void be_witness(int socket)
{
    /* Under another name, `pkill hpcbrief` misses the witness, so the signal is forwarded. */
    prctl(PR_SET_NAME, "signal-witness");
    for (int number; recv(socket, &number, sizeof number, MSG_WAITALL) == sizeof number;) {
        sigset_t set;
        sigemptyset(&set);
        sigaddset(&set, number);
        bool has_had =
            sigtimedwait(&set, NULL, &(struct timespec){.tv_nsec = WITNESS_NANOSECONDS}) == number;
        send(socket, &has_had, sizeof has_had, MSG_NOSIGNAL);
    }
    _exit(0);
}

static void start_witness(Signals *signals)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return;
    signals->witness = fork();
    if (signals->witness == 0) {
        close(ends[0]);
        be_witness(ends[1]);
    }
    close(ends[1]);
    signals->witness_socket = ends[0];
}

bool signals_open(Signals *signals, Error *error)
{
    sigset_t set = relayed_signals();
    sigaddset(&set, SIGCHLD);
    *signals =
        (Signals){.pending = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK), .witness_socket = -1};
    if (signals->pending < 0)
        return fail(error, "cannot watch for signals: %s.", strerror(errno));
    sigprocmask(SIG_BLOCK, &set, &signals->original_mask);
    start_witness(signals);
    return true;
}

static bool reached_everyone(const Signals *signals, int number)
{
    bool has_had = false;
    return send(signals->witness_socket, &number, sizeof number, MSG_NOSIGNAL) == sizeof number &&
           recv(signals->witness_socket, &has_had, sizeof has_had, 0) == sizeof has_had && has_had;
}

/*
 * Tells whether the signal asks the job to end. An ignored one, like SIGHUP under nohup, does not.
 */
static bool asks_to_end(int number)
{
    struct sigaction action;
    return (number == SIGHUP || number == SIGINT || number == SIGQUIT || number == SIGTERM) &&
           sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN;
}

void signals_pass_on(Signals *signals, pid_t job)
{
    for (struct signalfd_siginfo info; read(signals->pending, &info, sizeof info) == sizeof info;) {
        int number = (int)info.ssi_signo;
        if (number == SIGCHLD)
            continue;
        if (!signals->interruption && asks_to_end(number))
            signals->interruption = number;
        if (job && !reached_everyone(signals, number))
            kill(job, number);
    }
}

void signals_close(Signals *signals)
{
    signals_pass_on(signals, 0);
    close_descriptor(&signals->witness_socket);
    if (signals->witness > 0) {
        kill(signals->witness, SIGKILL);
        waitpid(signals->witness, NULL, 0);
    }
    close_descriptor(&signals->pending);
    sigprocmask(SIG_SETMASK, &signals->original_mask, NULL);
}

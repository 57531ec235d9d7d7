#include "cli/process.h"

#include <errno.h>
#include <fcntl.h>
#include <libxml/xmlmemory.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/command.h"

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

static void do_nothing(int signal_number)
{
    (void)signal_number;
}

/*
 * Installs a handler unless the signal is ignored. A handler is used instead of SIG_IGN because
 * exec resets it, so a child starts with the disposition that we were given.
 */
static void catch_unless_ignored(int signal_number, void (*handler)(int))
{
    if (signal(signal_number, handler) == SIG_IGN)
        signal(signal_number, SIG_IGN);
}

static void *xml_malloc(size_t size)
{
    return allocated(malloc(size ? size : 1));
}

static void *xml_realloc(void *memory, size_t size)
{
    return allocated(realloc(memory, size ? size : 1));
}

static char *xml_strdup(const char *string)
{
    return allocated(strdup(string));
}

/*
 * If a standard descriptor is closed, the next file to be opened would take its number, and
 * messages would be written into that file.
 */
static void fill_closed_descriptors(void)
{
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        /* It is opened in the wrong direction, so that using it still fails. */
        if (fcntl(standard, F_GETFD) < 0)
            open("/dev/null", standard == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/*
 * A report builds and frees large trees of small nodes. With its defaults, glibc keeps giving that
 * memory back to the kernel and faulting it in again; docs/performance.md has the cost.
 */
static void keep_freed_memory(void)
{
#ifdef M_TOP_PAD
    mallopt(M_MXFAST, 0);
    mallopt(M_TOP_PAD, 4 << 20);
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
#endif
}

void process_prepare(void)
{
    keep_freed_memory();
    /*
     * When short of memory, libxml2 would report a valid log as damaged, or leave out parts of a
     * page.
     */
    xmlMemSetup(free, xml_malloc, xml_realloc, xml_strdup);
    fill_closed_descriptors();
    /* Line buffering keeps the lines of commands that share a log from mixing. */
    setvbuf(stderr, NULL, _IOLBF, 0);
    signal(SIGABRT, on_abort);
    catch_unless_ignored(SIGINT, on_interrupt);
    catch_unless_ignored(SIGTERM, on_interrupt);
    catch_unless_ignored(SIGXFSZ, do_nothing); /* a file size limit then fails the write */
    signal(SIGCHLD, SIG_DFL);                  /* if it is ignored, perf's exit status is lost */
}

void process_outlive_pipes(void)
{
    catch_unless_ignored(SIGPIPE, do_nothing);
}

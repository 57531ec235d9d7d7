#include "record/launcher.h"

#include <ctype.h>

#include "base/path.h"
#include "store/classify/programs.h"

/*
 * Lists the options of a family of launchers, grouped by how many words follow them. The lists are
 * patterns for matches_with_case(). An option that is not listed is never guessed at, because its
 * value could be mistaken for the program.
 */
typedef struct {
    const char *names;
    const char *alone, *with_value, *with_pair;
    const char *hiding;   /* options under which hpcbrief cannot wrap the program */
    const char *attached; /* short options whose value is in the same word */
    bool has_sections;    /* Colons separate the programs of one job. */
    bool ignores_dashes;  /* -np and --np are one option, which is listed as "np". */
} Syntax;

static const Syntax syntaxes[] = {
    {
        .names = "mpirun|mpiexec|mpirun.*|mpiexec.*|orterun|prterun",
        .alone = "oversubscribe|nooversubscribe|allow-run-as-root|report-bindings|display-map|"
                 "display-allocation|tag-output|timestamp-output|merge-std*|"
                 "use-hwthread-cpus|bycore|bynode|byslot|bind-to-core|bind-to-socket|nolocal|"
                 "pernode|q|quiet|v|verbose|l|prepend-rank|print-all-exitcodes|print-rank-map|"
                 "genvall|genvnone|envall|envnone|disable-auto-cleanup|ordered-output|rr|"
                 "enable-recovery|noprefix|enable-x|disable-x",
        .with_value = "n|np|c|N|npernode|npersocket|ppn|perhost|grr|H|host|hosts|hostfile|f|"
                      "machinefile|machine|rf|rankfile|map-by|rank-by|bind-to|binding|membind|"
                      "cpu-set|cpu-list|cpus-per-proc|cpus-per-rank|x|wdir|wd|path|prefix|"
                      "output-filename|output|display|stdin|timeout|tune|launcher|launcher-exec|"
                      "bootstrap|rmk|iface|genvlist|envlist|outfile-pattern|errfile-pattern|"
                      "prepend-pattern",
        .with_pair = "mca|gmca|prtemca|pmixmca|env|genv",
        .hiding = "app|configfile",
        .has_sections = true,
        .ignores_dashes = true,
    },
    {
        .names = "srun",
        .alone =
            "-[lOsuvQEHkXZKI]|-vv*|--label|--overcommit|--oversubscribe|--unbuffered|--verbose|"
            "--quiet|--exclusive|--exact|--overlap|--preserve-env|--kill-on-bad-exit|--no-kill|"
            "--contiguous|--spread-job|--use-min-nodes|--immediate|--pty|--whole",
        .with_value =
            "-[nNcpAtJoeiwxmCDGqWdBr]|--ntasks|--nodes|--cpus-per-task|--partition|"
            "--account|--time|--job-name|--output|--error|--input|--nodelist|--exclude|"
            "--distribution|--constraint|--chdir|--qos|--mpi|--cpu[-_]bind|--mem[-_]bind|"
            "--gpu-bind|--hint|--mem|--mem-per-*|--ntasks-per-*|--gpus|--gpus-per-*|"
            "--gres|--cpus-per-gpu|--threads-per-core|--cores-per-socket|--export|--jobid|"
            "--sockets-per-node|--reservation|--cpu-freq|--signal|--wait|--network",
        .hiding = "--multi-prog|--bcast*",
        .attached = "-[nNcpAtJoeiwxmCDGqWdBrKI]?*",
        .has_sections = true,
    },
    {.names = "*"}, /* No option of any other launcher is known. */
};

static bool is_listed(const char *name, const char *patterns)
{
    return patterns && matches_with_case(name, patterns);
}

/* Returns how many words an option takes up, including itself, or 0 if that is not known. */
static size_t option_width(const Syntax *syntax, const char *word, const char *next)
{
    const char *name = syntax->ignores_dashes ? word + strspn(word, "-") : word;
    if (is_listed(name, syntax->hiding))
        return 0;
    if (is_listed(name, syntax->alone) || is_listed(name, syntax->attached) || strchr(name, '='))
        return 1;
    if (is_listed(name, syntax->with_value))
        return 2;
    if (is_listed(name, syntax->with_pair)) /* Hydra also takes "-genv NAME=VALUE". */
        return next && strchr(next, '=') ? 2 : 3;
    return 0;
}

/* Returns the index of the first word after the options that start at `at`. */
static size_t skip_options(const Syntax *syntax, Strings words, size_t at, LaunchLine *line)
{
    while (at < words.count && words.items[at][0] == '-' && !line->obstacle) {
        if (same(words.items[at], "--"))
            return at + 1;
        const char *next = at + 1 < words.count ? words.items[at + 1] : NULL;
        size_t width = option_width(syntax, words.items[at], next);
        line->obstacle = width ? NULL : words.items[at];
        at += width;
    }
    return at;
}

/*
 * Tells whether a word looks like a wrapper's option, number or variable, as in "-c 0-3", "10m" or
 * "NAME=VALUE".
 */
static bool is_wrapper_argument(const char *word)
{
    return word[0] == '-' || isdigit((unsigned char)word[0]) || strchr(word, '=');
}

size_t skip_wrappers(Strings words, size_t first)
{
    size_t at = first;
    while (at < words.count && (program_role(words.items[at]) == PROGRAM_WRAPPER ||
                                (at > first && is_wrapper_argument(words.items[at]))))
        at++;
    return at < words.count ? at : first;
}

LaunchLine launch_line_parse(Pool *pool, Strings words)
{
    size_t at = skip_wrappers(words, 0);
    const char *name = path_base(words.items[at]);
    if (program_role(name) != PROGRAM_LAUNCHER)
        return (LaunchLine){.launcher = NULL};
    const Syntax *syntax = syntaxes;
    while (!is_listed(name, syntax->names))
        syntax++;
    LaunchLine line = {.launcher = name};
    do {
        at = skip_options(syntax, words, at + 1, &line);
        if (!line.obstacle && at >= words.count)
            line.obstacle = LAST(words);
        PUSH(pool, line.programs, at);
        while (at < words.count && !(syntax->has_sections && same(words.items[at], ":")))
            at++;
    } while (at < words.count && !line.obstacle);
    return line;
}

Strings launch_line_wrap(Pool *pool, Strings words, const LaunchLine *line, Strings prefix)
{
    Strings wrapped = {0};
    for (size_t at = 0, next = 0; at < words.count; at++) {
        if (next < line->programs.count && line->programs.items[next] == at) {
            EACH (word, prefix)
                PUSH(pool, wrapped, *word);
            next++;
        }
        PUSH(pool, wrapped, words.items[at]);
    }
    return wrapped;
}

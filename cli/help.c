#include "cli/help.h"

#include "base/layout.h"
#include "cli/options.h"

enum { PAGE_WIDTH = 79, TERM_WIDTH = 24 };

static void print_wrapped(FILE *file, const char *words, const char *first, int indent)
{
    Text lines = text_new(pool_new());
    const char *others = pool_printf(lines.pool, "%*s", indent, "");
    layout_fill(&lines, words,
                (Margins){.first = first ? first : others, .others = others, .width = PAGE_WIDTH});
    fputs(lines.data, file);
    pool_free(lines.pool);
}

/* A term that is too long for its column gets a line of its own. */
static void print_term(FILE *file, const char *term, const char *meaning, int width)
{
    char first[PAGE_WIDTH];
    bool fits = snprintf(first, sizeof first, "  %-*s ", width - 3, term) <= width;
    if (!fits)
        fprintf(file, "  %s\n", term);
    print_wrapped(file, meaning, fits ? first : NULL, width);
}

void help_overview(FILE *file)
{
    fputs("Usage: hpcbrief COMMAND [OPTION...] [INPUT...]\n\n"
          "Turns a parallel job, or its profiles, into one self-contained HTML report.\n\n"
          "Commands:\n",
          file);
    for (const Command *const *command = commands; *command; command++)
        print_term(file, (*command)->name, (*command)->summary, TERM_WIDTH / 2 + 1);
    fputs("\nExamples:\n"
          "  hpcbrief run -- mpirun -n 4 ./app     runs the job, and writes app.html\n"
          "  hpcbrief report job.ipm.xml           writes job.html\n"
          "  hpcbrief ingest --db runs.db logs/    stores every run found in logs/\n"
          "  hpcbrief report --db runs.db @latest  reports the newest stored run\n\n"
          "'hpcbrief COMMAND --help' describes a command and its options.\n"
          "'hpcbrief --version' prints the version.\n"
          "Exit status: 0 done, 1 failed, 2 wrong usage.\n",
          file);
}

static void print_option(Pool *pool, const Command *command, const Option *option)
{
    const char *letter = option->letter ? pool_printf(pool, "-%c,", option->letter) : "";
    const char *help = option->help;
    if (same(option->name, "format"))
        help = pool_printf(pool, "%s: %s", help, command->formats);
    print_term(
        stdout,
        pool_printf(pool, "%3s --%s %s", letter, option->name, option->value ? option->value : ""),
        help, TERM_WIDTH);
}

static void print_inputs(void)
{
    putchar('\n');
    print_wrapped(stdout,
                  "An INPUT is a file, gzipped or not; a folder, searched to any depth; or - for "
                  "standard input. These formats are recognised by their content:",
                  NULL, 0);
    for (const Reader *const *reader = readers; *reader; reader++)
        print_term(stdout, (*reader)->name, (*reader)->description, TERM_WIDTH);
}

static void print_selectors(void)
{
    putchar('\n');
    print_wrapped(stdout,
                  "A selector names stored runs. @ID is the run with that id, @latest the newest, "
                  "and @latest~1 the one before it. @app=halo,ranks=64 is every run that meets "
                  "both terms, and adding ,latest picks the newest of them. The keys are label, "
                  "app, user, job, date, ranks and your own tags.",
                  NULL, 0);
}

void help_command(Pool *pool, const Command *command)
{
    printf("Usage: hpcbrief %s [OPTION...] %s\n\n", command->name, command->operands);
    print_wrapped(stdout, command->about, NULL, 0);
    puts("\nOptions:");
    Options options = options_of(pool, command);
    EACH (option, options)
        print_option(pool, command, *option);
    bool reads_profiles = strstr(command->options, "from");
    if (reads_profiles)
        print_inputs();
    if (reads_profiles || strchr(command->operands, '@'))
        print_selectors();
    printf("\nExamples:\n%s", command->examples);
}

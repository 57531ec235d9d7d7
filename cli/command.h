/* A command is one constant record in a file of its own, and one line in cli/commands.c. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "analysis/findings/tuning.h"
#include "ingest/reader.h"
#include "render/page.h"

typedef enum {
    STATUS_DONE,
    STATUS_FAILED,
    STATUS_USAGE,
    STATUS_SLOWER, /* this and the following are verdicts of `check` */
    STATUS_UNDECIDED,
    STATUS_UNMET,
} Status;

typedef struct Command Command;

/* A parsed command line. Its pool owns everything in it. */
typedef struct {
    Pool *pool;
    const Command *command;
    Strings operands;
    const Strings *further_ranks; /* for each operand, the other files of its job; may be NULL */
    const char *database, *output, *format, *into, *templates;
    Strings untags;
    Strings threshold_files;
    IngestOptions ingest;
    ReportOptions report;
    Tuning *tuning; /* NULL unless an option changed the rules */
    CompareOptions compare;
    Requirements requirements;
    const char *history, *baseline;
    const char *kept_folder, *job_folder;
    size_t repetitions;
    double hertz;   /* 0 unless the user chose a rate */
    bool has_sides; /* files of different operands never make one run */
    bool wants_help, is_dry_run, is_strict, is_quiet, takes_all, wants_list, redacts, embeds_data;
    size_t warnings; /* the number of warnings printed so far */
} Request;

struct Command {
    const char *name;
    const char *operands; /* as in the usage line */
    const char *summary;
    const char *about;
    const char *options; /* the long names of its options, separated by spaces */
    const char *formats; /* the values of --format, separated by | */
    const char *examples;
    Status (*run)(Request *request);
    /*
     * The first operand ends the options. It and the remaining words are a program's command line.
     */
    bool takes_program;
};

/* The options of a command that writes a page with cli/document.h. */
#define PAGE_OPTIONS "title note source redact embed-data no-detail templates "

/* The options of a command that shows findings. */
#define RULE_OPTIONS "thresholds ignore cores peak-gflops peak-bandwidth "

/*
 * The options of a command that can read a part of a recording. No command that stores runs has
 * them.
 */
#define PART_OPTIONS "time focus "

/* The options of every command that takes INPUTs. */
#define INPUT_OPTIONS                                                                          \
    "db from each one-run rank-pattern event source-lines label keep-env jobs dry-run strict " \
    "quiet"

extern const Command run_command, record_command, report_command, compare_command, check_command,
    export_command, ingest_command, runs_command, tag_command, remove_command, merge_command,
    site_command, templates_command;

/* All commands, in the order of --help. The list ends with NULL. */
extern const Command *const commands[];

#endif

#include "cli/options.h"

#include <getopt.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/say.h"
#include "ingest/perf/rank_files.h"

enum { FIRST_LONG_CODE = 256, RATE_LIMIT = 100000 };

static bool set_reader(Request *request, const char *value, Error *error)
{
    Text names = text_new(request->pool);
    for (const Reader *const *reader = readers; *reader; reader++)
        text_join(&names, ", ", (*reader)->name);
    request->ingest.from = reader_named(value);
    return request->ingest.from ||
           fail(error, "there is no format '%s'. Choose from: %s.", value, names.data);
}

static bool set_grouping(Request *request, Grouping grouping, Error *error)
{
    if (request->ingest.grouping != GROUP_BY_RULES && request->ingest.grouping != grouping)
        return fail(error, "--each and --one-run contradict each other. Give one of them.");
    request->ingest.grouping = grouping;
    return true;
}

static bool set_each(Request *request, const char *value, Error *error)
{
    (void)value;
    return set_grouping(request, GROUP_EACH, error);
}

static bool set_one_run(Request *request, const char *value, Error *error)
{
    (void)value;
    return set_grouping(request, GROUP_ONE_RUN, error);
}

static bool set_rank_pattern(Request *request, const char *value, Error *error)
{
    request->ingest.rank_pattern = value;
    return rank_pattern_check(value, error);
}

static bool set_time(Request *request, const char *value, Error *error)
{
    return run_part_parse_time(value, &request->ingest.part, error);
}

static bool set_source_folder(Request *request, const char *value, Error *error)
{
    Strings names = {0};
    request->ingest.source_folder = value;
    return path_entries(request->pool, value, &names, error);
}

static bool add_tag(Request *request, const char *value, Error *error)
{
    Tag tag;
    if (!tag_parse(request->pool, value, &tag, error))
        return false;
    PUSH(request->pool, request->ingest.tags, tag);
    return true;
}

static bool add_untag(Request *request, const char *value, Error *error)
{
    (void)error;
    PUSH(request->pool, request->untags, value);
    return true;
}

static bool add_rank(Request *request, const char *value, Error *error)
{
    int64_t rank = -1;
    if (!parse_integer(span_of(value), &rank) || rank < 0)
        return fail(error, "--rank takes a rank's number, not '%s'.", value);
    PUSH(request->pool, request->report.ranks, rank);
    return true;
}

static bool set_templates(Request *request, const char *value, Error *error)
{
    request->templates = value;
    return access(path_join(request->pool, value, "html.xsl"), F_OK) == 0 ||
           fail(error, "%s has no html.xsl. `hpcbrief templates DIR` writes one.", value);
}

static bool set_jobs(Request *request, const char *value, Error *error)
{
    int64_t jobs = 0;
    if (!parse_integer(span_of(value), &jobs) || jobs < 1)
        return fail(error, "--jobs takes a number of threads, from 1 up, not '%s'.", value);
    request->ingest.jobs = (size_t)jobs;
    return true;
}

static bool add_thread(Request *request, const char *value, Error *error)
{
    int64_t thread = -1;
    if (!parse_integer(span_of(value), &thread) || thread < 0)
        return fail(error, "--thread takes a thread's id, not '%s'.", value);
    PUSH(request->pool, request->report.threads, thread);
    return true;
}

static bool set_tolerance(Request *request, const char *value, Error *error)
{
    Span number = span_trim(span_of(value));
    bool has_sign = span_ends(number, "%");
    double percent = parse_number((Span){number.at, number.length - has_sign});
    if (!(percent >= 0 && percent < 100))
        return fail(error, "--tolerance takes a percentage below 100, such as 5, not '%s'.", value);
    if (percent > 0 && percent < 1 && !has_sign)
        return fail(error, "--tolerance %s could mean %g%% or %g%%. Write one of these.", value,
                    percent, 100 * percent);
    request->compare.tolerance = percent / 100;
    return true;
}

static bool add_varying(Request *request, const char *value, Error *error)
{
    (void)error;
    for (Span rest = span_of(value), name; span_split(&rest, ',', &name);)
        PUSH(request->pool, request->compare.varying, span_copy(request->pool, span_trim(name)));
    return true;
}

static bool set_scaling(Request *request, const char *value, Error *error)
{
    request->compare.scaling = same(value, "weak") ? SCALING_WEAK : SCALING_STRONG;
    return same(value, scaling_kind_name(request->compare.scaling)) ||
           fail(error, "--scaling is strong or weak, not '%s'.", value);
}

static bool add_requirement(Request *request, const char *value, Error *error)
{
    Requirement requirement;
    if (!requirement_parse(request->pool, value, &requirement, error))
        return false;
    PUSH(request->pool, request->requirements, requirement);
    return true;
}

static Tuning *tuning_of(Request *request)
{
    if (!request->tuning)
        request->tuning = tuning_new(request->pool);
    return request->tuning;
}

static bool read_thresholds(Request *request, const char *value, Error *error)
{
    PUSH(request->pool, request->threshold_files, value);
    return tuning_read(tuning_of(request), value, error);
}

static bool ignore_rule(Request *request, const char *value, Error *error)
{
    return tuning_ignore(tuning_of(request), value, error);
}

static bool set_cores(Request *request, const char *value, Error *error)
{
    int64_t cores = 0;
    if (!parse_integer(span_of(value), &cores) || cores < 1)
        return fail(error, "--cores takes a number of cores, from 1 up, not '%s'.", value);
    tuning_of(request)->cores = (double)cores;
    return true;
}

static bool parse_peak(const char *value, double *peak)
{
    *peak = parse_amount(span_of(value));
    return *peak > 0;
}

static bool set_peak_gflops(Request *request, const char *value, Error *error)
{
    return parse_peak(value, &tuning_of(request)->peak_gflops) ||
           fail(error, "--peak-gflops takes a node's GFLOP/s, such as 1500, not '%s'.", value);
}

static bool set_peak_bandwidth(Request *request, const char *value, Error *error)
{
    return parse_peak(value, &tuning_of(request)->peak_bandwidth) ||
           fail(error, "--peak-bandwidth takes a node's GB/s, such as 200, not '%s'.", value);
}

static bool set_repetitions(Request *request, const char *value, Error *error)
{
    int64_t count = 0;
    if (!parse_integer(span_of(value), &count) || count < 1)
        return fail(error, "--repeat takes a number of runs, from 1 up, not '%s'.", value);
    request->repetitions = (size_t)count;
    return true;
}

static bool set_rate(Request *request, const char *value, Error *error)
{
    int64_t hertz = 0;
    if (!parse_integer(span_of(value), &hertz) || hertz < 1 || hertz > RATE_LIMIT)
        return fail(error, "--rate takes samples a second, from 1 to %d, not '%s'.", RATE_LIMIT,
                    value);
    request->hertz = (double)hertz;
    return true;
}

#define FIELD(name) .field = offsetof(Request, name)

static const Option options[] = {
    {"output", "FILE", "write to FILE, in the format of its extension; - is standard output", 'o',
     FIELD(output)},
    {"output", "DIR", "write into DIR, which is created if needed", 'o', FIELD(output),
     .key = "output-folder"},
    {"format", "FORMAT", "write this format, whatever the extension", 'f', FIELD(format)},
    {"keep", "DIR", "keep the recording in DIR, next to any earlier ones", FIELD(kept_folder)},
    {"repeat", "N",
     "run the program N times, so that `compare` can tell a change from noise; needs --keep",
     .apply = set_repetitions},
    {"rate", "HERTZ",
     "sample each thread this often (default: 199, or fewer if that slows the job)",
     .apply = set_rate},
    {"join", "DIR", "instead of -o, add this rank to the job's own folder DIR (used by `run`)",
     FIELD(job_folder)},
    {"db", "FILE", "the database of runs (default: $HPCBRIEF_DB)", FIELD(database)},
    {"from", "FORMAT", "read the files as FORMAT, instead of detecting their format",
     .apply = set_reader},
    {"each", NULL, "treat each file as a separate run", .apply = set_each},
    {"one-run", NULL, "treat all the files as one run", .apply = set_one_run},
    {"rank-pattern", "REGEX", "find the rank in each file's name: it is the first group of REGEX",
     .apply = set_rank_pattern},
    {"event", "NAME",
     "read the samples of this perf event (default: the CPU clock, or else cycles)",
     FIELD(ingest.event)},
    {"time", "FROM..TO",
     "read only this time range of perf's samples, in seconds; either end may be left out",
     .apply = set_time},
    {"focus", "PATTERN", "read only the call stacks that contain a function matching PATTERN",
     FIELD(ingest.part.focus)},
    {"source", "DIR", "show the source and assembly of hot loops; look for source files in DIR",
     .apply = set_source_folder},
    {"source-lines", NULL, "have perf look up source lines in libraries too, which is slow",
     FIELD(ingest.source_lines)},
    {"label", "NAME", "set the run's name, which by default comes from its file or program",
     FIELD(ingest.label)},
    {"tag", "KEY=VALUE", "tag the runs; may be repeated", .apply = add_tag},
    {"untag", "KEY", "remove this tag; may be repeated", .apply = add_untag},
    {"into", "@RUN", "add the files to this stored run", FIELD(into)},
    {"no-detail", NULL,
     "save space: leave out the calls by rank, message size and peer, which only `export` needs",
     FIELD(ingest.drop_events)},
    {"keep-env", NULL, "keep the values of all environment variables, secrets included",
     FIELD(ingest.keep_environment)},
    {"rank", "N", "show this rank too, not only those that stand out; may be repeated",
     .apply = add_rank},
    {"thresholds", "FILE", "change when rules fire; each line of FILE is RULE.NAME VALUE",
     .apply = read_thresholds},
    {"ignore", "RULE", "turn this rule off; may be repeated", .apply = ignore_rule},
    {"cores", "N", "the total number of cores that the job was given, so that idle ones are found",
     .apply = set_cores},
    {"peak-gflops", "N", "the peak GFLOP/s of one node, for the roofline",
     .apply = set_peak_gflops},
    {"peak-bandwidth", "N", "the peak memory bandwidth of one node in GB/s, for the roofline",
     .apply = set_peak_bandwidth},
    {"title", "TEXT", "use TEXT as the page's heading", FIELD(report.title)},
    {"note", "TEXT", "show TEXT below the heading", FIELD(report.note)},
    {"redact", NULL, "hide users, job ids, hosts, paths, arguments and other private text",
     FIELD(redacts)},
    {"embed-data", NULL,
     "put the data into the page, so that hpcbrief can read the page like a profile",
     FIELD(embeds_data)},
    {"templates", "DIR", "use a centre's own templates (see `hpcbrief templates`)",
     .apply = set_templates},
    {"thread", "TID", "show this thread too, not only those that stand out; may be repeated",
     .apply = add_thread},
    {"tolerance", "PERCENT", "ignore changes of up to this size (default: 3)",
     .apply = set_tolerance},
    {"varying", "KEY",
     "the runs are meant to differ in KEY, such as input, compiler or cpu; may be repeated",
     .apply = add_varying},
    {"scaling", "strong|weak",
     "say whether the total work is fixed or grows with the job's size (default: a guess)",
     .apply = set_scaling},
    {"require", "LIMIT",
     "fail unless a metric meets LIMIT, such as 'load_balance>=0.8'; may be repeated",
     .apply = add_requirement},
    {"history", "@RUNS", "take the history from these stored runs only", FIELD(history)},
    {"baseline", "@RUNS", "also fail if the time has drifted upwards since these stored runs",
     FIELD(baseline)},
    {"all", NULL, "allow a selector to remove several runs", FIELD(takes_all)},
    {"list", NULL, "list the tables that the inputs have, or all tables if there is no input",
     FIELD(wants_list)},
    {"jobs", "N", "use N threads (default: one for each core, up to 8)", 'j', .apply = set_jobs},
    {"dry-run", NULL, "say what would be done, and stop", 'n', FIELD(is_dry_run)},
    {"strict", NULL, "fail on any warning", FIELD(is_strict)},
    {"quiet", NULL, "print only warnings, errors and the requested output", 'q', FIELD(is_quiet)},
    {"help", NULL, "show this help", 'h', FIELD(wants_help)},
};

Options options_of(Pool *pool, const Command *command)
{
    Options chosen = {0};
    for (Span rest = span_of(pool_printf(pool, "%s help", command->options)), name;
         span_split(&rest, ' ', &name);)
        for (size_t i = 0; i < COUNT_OF(options); i++)
            if (span_is(name, options[i].key ? options[i].key : options[i].name))
                PUSH(pool, chosen, &options[i]);
    return chosen;
}

static int code_of(const Option *option)
{
    return option->letter ? option->letter : FIRST_LONG_CODE + (int)(option - options);
}

static const char *cleaned(Pool *pool, const char *value)
{
    Text text = text_new(pool);
    text_add_clean(&text, span_of(value));
    return text.data;
}

static Status apply(Request *request, const Option *option, const char *value)
{
    Error error = {0};
    void *field = (char *)request + option->field;
    if (option->value && !value[0])
        return say_misuse(request, "--%s needs a %s.", option->name, option->value);
    if (option->value && !same(option->value, "FILE") && !same(option->value, "DIR"))
        value = cleaned(request->pool, value);
    if (option->apply)
        return option->apply(request, value, &error) ? STATUS_DONE
                                                     : say_misuse(request, "%s", error.message);
    if (option->value)
        *(const char **)field = value;
    else
        *(bool *)field = true;
    return STATUS_DONE;
}

static bool names_format(const Command *command, const char *word)
{
    return command->formats && matches_any(word + strspn(word, "-"), command->formats);
}

static Status refuse_unknown(Request *request, const char *word)
{
    const char *command = request->command->name;
    if (names_format(request->command, word))
        return say_misuse(request, "%s has no option %s. Write --format %s.", command, word,
                          word + strspn(word, "-"));
    return say_misuse(request, "%s has no option %s.", command, word);
}

static Status take(Request *request, Options known_options, int code, const char *word)
{
    if (code == 1) {
        PUSH(request->pool, request->operands, optarg);
        return STATUS_DONE;
    }
    EACH (option, known_options)
        if (code_of(*option) == code)
            return apply(request, *option, optarg);
    if (code == ':')
        return say_misuse(request, "%s needs a value.", word);
    if (optopt >= FIRST_LONG_CODE)
        return say_misuse(request, "%s takes no value.", word);
    return refuse_unknown(request, word);
}

/*
 * Catches a long option with one dash. getopt would refuse "-html" for its t, and would read
 * "-output" as -o utput.
 */
static Status refuse_one_dash(Request *request, Options known_options, const char *word)
{
    if (word[0] != '-' || strlen(word) < strlen("-ab") || word[1] == '-')
        return STATUS_DONE;
    const Command *command = request->command;
    const char *name = span_copy(request->pool, (Span){word + 1, strcspn(word + 1, "=")});
    EACH (option, known_options)
        if (same((*option)->name, name))
            return say_misuse(request, "%s has no option %s. Write -%s.", command->name, word,
                              word);
    return names_format(command, word) ? refuse_unknown(request, word) : STATUS_DONE;
}

Status options_parse(Request *request, int count, char **words)
{
    Options known_options = options_of(request->pool, request->command);
    LIST(struct option) longs = {0};
    Text letters = text_new(request->pool);
    /*
     * "-" lets operands come between options, "+" stops at the first operand, and ":" turns off
     * getopt's own messages.
     */
    text_add(&letters, request->command->takes_program ? "+:" : "-:");
    EACH (item, known_options) {
        const Option *option = *item;
        PUSH(request->pool, longs,
             (struct option){option->name, option->value != NULL, NULL, code_of(option)});
        if (option->letter)
            text_printf(&letters, "%c%s", option->letter, option->value ? ":" : "");
    }
    PUSH(request->pool, longs, (struct option){0});
    Status status = STATUS_DONE;
    while (!status && optind < count) {
        const char *word = words[optind];
        status = refuse_one_dash(request, known_options, word);
        int code = status ? -1 : getopt_long(count, words, letters.data, longs.items, NULL);
        if (code == -1)
            break;
        status = take(request, known_options, code, word);
    }
    for (int i = optind; i < count; i++)
        PUSH(request->pool, request->operands, words[i]);
    const char *database = getenv("HPCBRIEF_DB");
    if (!request->database && database && database[0])
        request->database = database;
    return status;
}

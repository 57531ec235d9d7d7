#include "ingest/perf/recording.h"

#include "base/path.h"
#include "ingest/binary/binary.h"
#include "ingest/perf/rank_files.h"
#include "ingest/perf/recording_part.h"
#include "ingest/perf/words.h"

enum { COMMAND_NAME_LIMIT = 15 }; /* the kernel truncates thread names to this length */
enum { FEWEST_REVERSALS = 8 };

uint32_t recording_thread(Recording *recording, double pid, double tid, Span name)
{
    if (!known(tid) && !known(recording->rank))
        return 0;
    uint32_t thread =
        samples_thread(recording->samples, (ThreadKey){recording->host, recording->rank, pid, tid});
    samples_name_thread(recording->samples, thread, name);
    return thread;
}

uint32_t recording_add(Recording *recording, const Sample *sample, double interval)
{
    uint32_t path = samples_add(recording->samples, sample);
    if (path)
        checks_note(&recording->checks, main_event(&recording->events), sample, interval);
    return path;
}

void recording_note_command(Recording *recording, Span command, double weight)
{
    size_t number = intern(&recording->commands, command);
    if (number == recording->command_weights.count)
        PUSH(recording->commands.pool, recording->command_weights, 0);
    recording->command_weights.items[number] += known_or(weight, 0);
}

static const char *busiest_command(const Recording *recording)
{
    const double *weights = recording->command_weights.items;
    size_t busiest = 0;
    for (size_t i = 1; i < recording->command_weights.count; i++)
        busiest = weights[i] > weights[busiest] ? i : busiest;
    return weights ? recording->commands.keys.items[busiest].at : NULL;
}

double recording_time(Recording *recording, double stamp)
{
    if (!known(recording->origin)) {
        recording->origin = stamp;
        samples_set_clock(recording->samples, stamp);
    }
    double time = stamp - recording->origin;
    recording->duration = fmax(recording->duration, time);
    return time;
}

bool recording_has_room(Recording *recording, size_t line)
{
    SampleCensus census = samples_census(recording->samples);
    const SizeLimit sizes[] = {{"distinct functions", census.functions, NAME_COUNT_LIMIT},
                               {"threads", census.threads, NAME_COUNT_LIMIT},
                               {"distinct call paths", census.call_paths, ROW_COUNT_LIMIT}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (!reading_allows(recording->reading, recording->name, line, sizes[i]))
            return false;
    return true;
}

void recording_count_unread_line(Recording *recording, size_t line)
{
    if (recording->unread_lines++)
        return;
    recording->first_unread_file = recording->name;
    recording->first_unread_line = line;
}

void recording_note_cut(Recording *recording, size_t line)
{
    if (!recording->reading->expects_cut)
        writer_incomplete(recording->writer, INCOMPLETE_TRUNCATED,
                          "%s:%zu: the file breaks off in this line. Copy it again.",
                          recording->name, line);
}

static bool refuse_event(const Recording *recording)
{
    Text names = text_new(recording->reading->pool);
    EACH (event, recording->events.all)
        if (event->weight > 0 && event->name[0])
            text_join(&names, ", ", event->name);
    const char *name = recording->reading->bundle->path, *wanted = recording->events.wanted;
    if (!names.length)
        return fail(recording->reading->error, "%s does not name its event. Leave out --event.",
                    name);
    return fail(recording->reading->error, "%s has no samples of '%s'. Choose from: %s.", name,
                wanted, names.data);
}

static void write_other_events(const Recording *recording)
{
    size_t id = 1;
    EACH (event, recording->events.all)
        if (event != main_event(&recording->events) && event->weight > 0) {
            id++;
            writer_put(recording->writer, "sampled_event(id, name, is_main, samples, weight)",
                       VALUES(NUMBER(id), TEXT(event->name), NUMBER(0), NUMBER(event->samples),
                              NUMBER(recording->has_only_shares ? MISSING : event->weight)));
        }
}

/* Restores a program name that the kernel has truncated, from the command line. */
static void complete_app(Writer *writer)
{
    if (!writer->command || !writer->app || strlen(writer->app) < COMMAND_NAME_LIMIT)
        return;
    for (Span rest = span_of(writer->command), word; (word = take_word(&rest)).length;) {
        const char *name = path_base(span_copy(writer->pool, word));
        if (span_starts(span_of(name), writer->app)) {
            writer->app = name;
            return;
        }
    }
}

static void warn_of_gaps(const Recording *recording, const RecordingFormat *format, double samples)
{
    Writer *writer = recording->writer;
    const char *label = recording->reading->bundle->label;
    if (recording->lost > 0)
        writer_warn(writer, "lost-samples", "%s: perf lost %.0f samples%s. %s", label,
                    recording->lost,
                    known(samples) ? pool_printf(writer->pool, " and kept %.0f", samples) : "",
                    format->loss_remedy ? format->loss_remedy
                                        : "Record again with a lower -F or a larger -m.");
    if (recording->unread_lines)
        writer_warn(writer, "unread-lines",
                    "%s:%zu: this line was not understood and is left out (%zu in all). Keep "
                    "other output out of the file.",
                    recording->first_unread_file, recording->first_unread_line,
                    recording->unread_lines);
    double unresolved = store_number(
        writer->store, "SELECT value FROM measure WHERE source = ? AND key = 'unresolved_percent'",
        VALUES(NUMBER(writer->id)));
    if (unresolved > 50)
        writer_warn(writer, "unknown-symbols",
                    "%s: %.0f %% of the samples have no function name. %s", label, unresolved,
                    format->naming_remedy ? format->naming_remedy
                                          : "Run perf on the machine that recorded them, with "
                                            "binaries that are not stripped.");
}

static void forget_times(const Recording *recording)
{
    samples_forget_times(recording->samples);
    writer_warn(recording->writer, "unordered-times",
                "%s: the time stamps keep going back, so there is no elapsed time and no timeline. "
                "Run perf script without --deltatime, and do not sort its output.",
                recording->reading->bundle->label);
}

/* Whether the samples are a fair picture of where the time went. If not, this warns. */
static bool shows_time(const Recording *recording, const SampledEvent *event)
{
    const char *label = recording->reading->bundle->label;
    double outlier = checks_outlier_share(&recording->checks, event);
    bool lacks_user_code = event->is_time && !event_levels(event).user;
    if (known(outlier))
        writer_warn(recording->writer, "impossible-periods",
                    "%s: under 1 %% of the samples hold %.0f %% of the event's count, so their "
                    "periods cannot be true. No finding rests on these shares. Record again, with "
                    "-e cpu-clock.",
                    label, 100 * outlier);
    if (lacks_user_code)
        writer_warn(recording->writer, "kernel-only",
                    "%s: only the kernel was sampled, so the shares are not parts of the run, and "
                    "no finding rests on them. Record without :k or --all-kernel.",
                    label);
    return !recording->is_doubted && !known(outlier) && !lacks_user_code;
}

static SampleUnit checked_unit(const Recording *recording, const SampledEvent *event)
{
    SampleUnit unit = main_event_unit(&recording->events);
    unit.lacks_symbols = recording->lacks_symbols;
    unit.is_share = recording->has_only_shares;
    if (!shows_time(recording, event))
        unit.is_time = unit.is_clock = unit.is_cycles = false;
    if (!unit.is_time || (unit.is_cycles && !checks_allow_estimate(&recording->checks)))
        unit.seconds_per_weight = MISSING;
    return unit;
}

static void finish(Recording *recording, const RecordingFormat *format)
{
    const SampledEvent *event = main_event(&recording->events);
    Writer *writer = recording->writer;
    SampleUnit unit = checked_unit(recording, event);
    if (recording->is_unordered)
        forget_times(recording);
    writer->app = writer->app ? writer->app : busiest_command(recording);
    samples_set_whole(recording->samples, event->weight);
    samples_finish(recording->samples, unit);
    write_other_events(recording);
    writer_measure(writer, MEASURE_SAMPLES, event->samples);
    writer_measure(writer, MEASURE_LOST_SAMPLES, recording->lost);
    writer_measure(writer, MEASURE_SAMPLING_HERTZ, event->hertz);
    if (recording->unread_lines)
        writer_measure(writer, MEASURE_UNREAD_LINES, (double)recording->unread_lines);
    complete_app(writer);
    warn_of_gaps(recording, format, event->samples);
}

/* A job that only sleeps is never sampled, but its switch records still say where the time went. */
static bool keep_switches_only(Recording *recording)
{
    SampledEvent *event = event_spelled(&recording->events, span_of(""));
    event->samples = event->weight = 0;
    return event_is_kept(&recording->events, event, recording->samples);
}

static double main_weight(const Recording *recording)
{
    const SampledEvent *event = main_event(&recording->events);
    return event ? event->weight : 0;
}

/* `kept` has, for each file, the main event to which it added samples, or 0 if it added none. */
static void warn_of_idle_files(const Recording *recording, const size_t *kept)
{
    const Bundle *bundle = recording->reading->bundle;
    const char *event = main_event(&recording->events)->name;
    for (size_t i = 0; bundle->files.count > 1 && i < bundle->files.count; i++)
        if (kept[i] != recording->events.main)
            writer_incomplete(recording->writer, INCOMPLETE_MISSING_RANKS,
                              "%s holds no samples%s%s, so its rank is left out.",
                              bundle->files.items[i].name, event[0] ? " of " : "", event);
}

/*
 * Reads all files. `idle_files` counts those that have samples of the main event, but none in the
 * part that is read.
 */
static bool read_files(Recording *recording, const RecordingFormat *format, size_t *idle_files)
{
    Reading *reading = recording->reading;
    Bundle *bundle = reading->bundle;
    const double *ranks = format->ranks ? format->ranks : ranks_of_files(reading);
    size_t rows = 0, *kept = NEW_ARRAY(reading->pool, size_t, bundle->files.count);
    for (size_t i = 0; ranks && i < bundle->files.count; i++) {
        recording->name = bundle->files.items[i].name;
        recording->host = NULL;
        recording->rank = ranks[i];
        recording->origin = MISSING;
        recording->rows = 0;
        size_t main_before = recording->events.main;
        double weight = main_weight(recording);
        double weight_in_part = samples_totals(recording->samples).weight;
        if (!format->read_file(recording, &bundle->files.items[i]))
            return false;
        rows += recording->rows;
        if (recording->events.main != main_before || main_weight(recording) > weight)
            kept[i] = recording->events.main;
        *idle_files += kept[i] && samples_totals(recording->samples).weight == weight_in_part;
    }
    if (!ranks)
        return false;
    if (!rows && recording->has_switches && !recording->events.wanted)
        return keep_switches_only(recording);
    if (!rows)
        return fail(reading->error, "%s holds no samples that can be read. %s",
                    bundle->files.items[0].name, format->remedy);
    if (!main_event(&recording->events))
        return refuse_event(recording);
    warn_of_idle_files(recording, kept);
    EACH (event, recording->events.all)
        event->samples = event->lacks_counts ? MISSING : event->samples;
    /* perf sorts its samples by time, and in concatenated files time goes back only a few times. */
    recording->is_unordered = (double)recording->reversals >
                              fmax(main_event(&recording->events)->samples / 4, FEWEST_REVERSALS);
    return true;
}

static void add_code(Recording *recording, const RecordingFormat *format)
{
    Pool *pool = pool_new();
    Listing listing = listing_new(pool);
    format->list_code(recording, &listing);
    write_listed_code(recording->writer, &listing, recording->samples,
                      recording->reading->options->source_folder);
    pool_free(pool);
}

Recording recording_new(Reading *reading, Writer *writer)
{
    Pool *pool = reading->pool;
    return (Recording){
        .reading = reading,
        .writer = writer,
        .samples = samples_new(writer),
        .events = {.spellings = {pool}, .names = {pool}, .wanted = reading->options->event},
        .rank = MISSING,
        .origin = MISSING,
        .lost = MISSING,
        .duration = MISSING,
        .checks = {.pool = pool},
        .commands = {pool},
        .properties = {pool}};
}

bool read_recording(Reading *reading, Writer *writer, const RecordingFormat *format)
{
    Recording recording = recording_new(reading, writer);
    recording.context = format->context;
    recording.finds_code = format->list_code != NULL;
    FocusPattern *pattern = part_begin(&recording);
    size_t idle_files = 0;
    bool is_read =
        read_files(&recording, format, &idle_files) && part_finish(&recording, idle_files);
    if (is_read)
        finish(&recording, format);
    if (is_read && format->list_code)
        add_code(&recording, format);
    part_end(pattern);
    return is_read;
}

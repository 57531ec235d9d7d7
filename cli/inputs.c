#include "cli/inputs.h"

#include "analysis/run_load.h"
#include "analysis/time/allocation.h"
#include "base/base64.h"
#include "base/path.h"
#include "cli/database.h"
#include "cli/progress.h"
#include "cli/say.h"
#include "store/embed/pack.h"
#include "store/redact/redact.h"

static Status say_problems(Request *request, Strings errors, Strings warnings)
{
    EACH (warning, warnings)
        say_warning(request, "%s", *warning);
    EACH (error, errors)
        say_failure("%s", *error);
    return errors.count ? STATUS_FAILED : STATUS_DONE;
}

/* Searches each side as if it were the only one. */
static void find_apart(Inputs *inputs, Request *request, Strings paths)
{
    Pool *pool = request->pool;
    Found *all = &inputs->found;
    for (size_t i = 0; i < paths.count; i++) {
        Strings side = {0};
        PUSH(pool, side, paths.items[i]);
        if (request->further_ranks)
            EACH (path, request->further_ranks[i])
                PUSH(pool, side, *path);
        Found found = find_profiles(pool, side, &request->ingest);
        EACH (bundle, found.needed)
            PUSH(pool, all->needed, *bundle);
        EACH (bundle, found.bundles) {
            (*bundle)->argument = i;
            PUSH(pool, all->bundles, *bundle);
        }
        EACH (error, found.errors)
            PUSH(pool, all->errors, *error);
        EACH (warning, found.warnings)
            PUSH(pool, all->warnings, *warning);
        all->skipped += found.skipped;
        all->bytes += found.bytes;
    }
}

Status inputs_find(Inputs *inputs, Request *request, Strings operands)
{
    Strings paths = {0};
    if (!operands.count)
        return say_misuse(request, "name a profile, or a folder that holds some.");
    EACH (operand, operands)
        PUSH(request->pool, paths, is_selector(*operand) ? NULL : *operand);
    if (request->has_sides)
        find_apart(inputs, request, paths);
    else
        inputs->found = find_profiles(request->pool, paths, &request->ingest);
    size_t skipped = inputs->found.skipped;
    if (skipped)
        say_remark(request, "skipped %zu %s.", skipped,
                   skipped == 1 ? "file that is no profile" : "files that are no profiles");
    return say_problems(request, inputs->found.errors, inputs->found.warnings);
}

Status inputs_ingest(const Inputs *inputs, Request *request, Ingest *ingest)
{
    Progress progress;
    IngestOptions options = request->ingest;
    options.progress = progress_start(&progress, request, inputs->found.bytes);
    ingest->options = &options;
    ingest->keeps_inputs_apart = request->has_sides;
    ingest_bundles(ingest, inputs->found.needed);
    ingest->options = NULL;
    progress_end(&progress);
    return say_problems(request, ingest->errors, ingest->warnings);
}

static void add_run(Inputs *inputs, Request *request, Store *store, int64_t serial, size_t operand)
{
    PUSH(request->pool, inputs->runs, run_load(request->pool, store, serial));
    PUSH(request->pool, inputs->operands, operand);
}

/* The runs that each operand selects. */
static Status select_stored(Inputs *inputs, Request *request, Strings operands, Serials *selected)
{
    Status status = STATUS_DONE;
    for (size_t i = 0; i < operands.count && !status; i++) {
        if (!is_selector(operands.items[i]))
            continue;
        if (!run_part_is_whole(request->ingest.part))
            return say_misuse(request,
                              "%s is a stored run, which keeps sums and not single samples. --time "
                              "and --focus need the recording itself.",
                              operands.items[i]);
        if (!inputs->database)
            status = database_open(request, STORE_READ, &inputs->database);
        if (!status)
            status = database_select(request, inputs->database, operands.items[i], &selected[i]);
    }
    return status;
}

static Status read_files(Inputs *inputs, Request *request, Ingest *ingest)
{
    Error error = {0};
    if (!inputs->found.needed.count)
        return STATUS_DONE;
    ingest->store = inputs->temporary = store_temporary(&error);
    if (!ingest->store)
        return say_failure("%s", error.message);
    store_begin(ingest->store);
    Status status = inputs_ingest(inputs, request, ingest);
    return store_ok(ingest->store, &error) ? status : say_failure("%s", error.message);
}

static void print_bundle(const Request *request, const Bundle *bundle)
{
    if (!bundle->files.count)
        say(request, "  %-12s %s (%s)", bundle->reader->name, bundle->path, bundle->part);
    EACH (file, bundle->files)
        say(request, "  %-12s %s", file == bundle->files.items ? bundle->reader->name : "",
            file->name);
}

Status inputs_print_groups(Inputs *inputs, Request *request)
{
    Pool *pool = request->pool;
    Ingest ingest = {.pool = pool, .keep_repeats = true};
    Status status = read_files(inputs, request, &ingest);
    Interner serials = {.pool = pool};
    Bundles *groups = NEW_ARRAY(pool, Bundles, ingest.runs.count + 1);
    EACH (source, ingest.sources) {
        Bundles *group = &groups[intern(&serials, KEY(source->run))];
        if (!group->count || LAST(*group) != source->bundle)
            PUSH(pool, *group, source->bundle);
    }
    Request loud = *request;
    loud.is_quiet = false;
    for (size_t i = 0; i < ingest.runs.count; i++) {
        say(&loud, "run %s", run_load(pool, ingest.store, ingest.runs.items[i].run)->label);
        EACH (bundle, groups[i])
            print_bundle(&loud, *bundle);
    }
    return status;
}

/*
 * Runs with equal labels are told apart by their folders where that helps, and otherwise by number.
 */
static void make_labels_distinct(Pool *pool, Runs runs)
{
    Interner labels = {pool}, repeated = {pool}, taken = {pool};
    EACH (run, runs)
        if (!intern_is_new(&labels, span_of((*run)->label)))
            intern(&repeated, span_of((*run)->label));
    EACH (item, runs) {
        Run *run = *item;
        const char *folder =
            run->sources.count ? path_base(path_folder(pool, run->sources.items[0].path)) : ".";
        if (intern_find(&repeated, span_of(run->label)) != NOT_FOUND && folder[0] &&
            folder[0] != '.')
            run->label = pool_printf(pool, "%s/%s", folder, run->label);
        const char *stem = run->label;
        for (int number = 2; !intern_is_new(&taken, span_of(run->label)); number++)
            run->label = pool_printf(pool, "%s (%d)", stem, number);
    }
}

static void gather_runs(Inputs *inputs, Request *request, const Ingest *ingest,
                        const Serials *selected, size_t operand_count)
{
    size_t next = 0;
    for (size_t operand = 0; operand < operand_count; operand++) {
        EACH (serial, selected[operand])
            add_run(inputs, request, inputs->database, *serial, operand);
        for (; next < ingest->runs.count && ingest->runs.items[next].bundle->argument == operand;
             next++)
            add_run(inputs, request, inputs->temporary, ingest->runs.items[next].run, operand);
    }
    EACH (run, inputs->runs)
        EACH (warning, (*run)->warnings)
            if (inputs->runs.count == 1 || !warning_is_job_outcome(*run, warning))
                say_warning(request, "%s", warning->text);
}

/* --label applies to runs from files. If there are none, it applies to the stored runs. */
static bool takes_label(const Inputs *inputs, const Request *request, const Run *run)
{
    return request->ingest.label && (!inputs->temporary || run->store == inputs->temporary);
}

/* From here on the command sees only copies, in which nothing private is left. */
static Status redact_runs(Inputs *inputs, Request *request)
{
    Error error = {0};
    Store *copies = inputs->redacted = store_temporary(&error);
    if (!copies)
        return say_failure("%s", error.message);
    Redactor *redactor = redactor_new(request->pool);
    store_begin(copies);
    EACH (run, inputs->runs) {
        int64_t copy = redact_run(redactor, (*run)->store, (*run)->serial, copies,
                                  request->ingest.drop_events ? "event" : NULL);
        if (takes_label(inputs, request, *run))
            /* The user chose this label, so it is not redacted. */
            runs_relabel(copies, copy, request->ingest.label);
        *run = run_load(request->pool, copies, copy);
    }
    return inputs_check(inputs);
}

static void print_selected(Inputs *inputs, Request *request, const Serials *selected, size_t count)
{
    for (size_t operand = 0; operand < count; operand++)
        EACH (serial, selected[operand]) {
            Run *run = run_load(request->pool, inputs->database, *serial);
            say(request, "run %s\n  %-12s @%s", run->label, "stored", run->id);
        }
}

Status inputs_load(Inputs *inputs, Request *request, Strings operands)
{
    Serials *selected = NEW_ARRAY(request->pool, Serials, operands.count + 1);
    Ingest ingest = {request->pool, .keep_repeats = true};
    /*
     * ^Find the files before opening the database. A searched folder may hold it, and examining its
     * file would drop our lock.
     */
    Status status = inputs_find(inputs, request, operands);
    if (!status)
        status = select_stored(inputs, request, operands, selected);
    if (!status && request->is_dry_run) {
        status = inputs_print_groups(inputs, request);
        print_selected(inputs, request, selected, operands.count);
        return status;
    }
    if (!status)
        status = read_files(inputs, request, &ingest);
    if (status)
        return status;
    gather_runs(inputs, request, &ingest, selected, operands.count);
    if (!inputs->runs.count)
        return say_failure("none of the profiles could be read.");
    EACH (run, inputs->runs)
        if (takes_label(inputs, request, *run))
            (*run)->label = request->ingest.label;
    status = request->redacts ? redact_runs(inputs, request) : STATUS_DONE;
    make_labels_distinct(request->pool, inputs->runs);
    EACH (run, inputs->runs)
        (*run)->tuning = request->tuning;
    return status ? status : fail_if_strict(request);
}

/*
 * Whether the path may be read as part of a folder that is an input as a whole. Any existing file
 * in it may be, except a page.
 */
static bool may_be_read_in(Pool *pool, const char *folder, const char *path)
{
    return path_same_file(path, path) && !matches_any(path, "*.html") &&
           span_starts(span_of(path_resolve(pool, path)),
                       pool_printf(pool, "%s/", path_resolve(pool, folder)));
}

bool inputs_include(const Inputs *inputs, const Request *request, const char *path)
{
    if (request->database && path_same_file(path, request->database))
        return true;
    EACH (file, request->threshold_files)
        if (path_same_file(path, *file))
            return true;
    if (request->templates && matches_any(path, "*.xsl|*.xml|*.css|*.svg|*.txt") &&
        may_be_read_in(request->pool, request->templates, path))
        return true;
    EACH (item, inputs->found.bundles) {
        const Bundle *bundle = *item;
        if (bundle->part && may_be_read_in(request->pool, bundle->path, path))
            return true;
        EACH (file, bundle->files)
            if (path_same_file(path, same(file->path, "-") ? "/dev/stdin" : file->path))
                return true;
    }
    return false;
}

Status inputs_check(const Inputs *inputs)
{
    Error error = {0};
    if ((inputs->database && !store_ok(inputs->database, &error)) ||
        (inputs->temporary && !store_ok(inputs->temporary, &error)) ||
        (inputs->redacted && !store_ok(inputs->redacted, &error)))
        return say_failure("%s", error.message);
    return STATUS_DONE;
}

bool inputs_pack(const Inputs *inputs, const Request *request, Text *text, Error *error)
{
    Span bytes;
    EmbeddedData *data = embedded_new(request->pool, request->ingest.drop_events ? "event" : NULL);
    EACH (run, inputs->runs)
        embedded_add_run(data, (*run)->store, (*run)->serial, (*run)->label);
    if (!embedded_close(data, &bytes, error))
        return false;
    base64_encode(text, bytes);
    return true;
}

void inputs_close(Inputs *inputs)
{
    found_close(&inputs->found);
    store_close(inputs->database);
    store_close(inputs->temporary);
    store_close(inputs->redacted);
}

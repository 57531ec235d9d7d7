#include "cli/output.h"

#include <ctype.h>

#include "base/path.h"
#include "cli/content.h"
#include "cli/say.h"
#include "store/query.h"

enum { ABANDONED_SECONDS = 600 };

static const char *format_of_extension(Pool *pool, const char *path)
{
    static const char *const aliases[][2] = {{"htm", "html"}, {"txt", "text"}, {"md", "markdown"}};
    char *extension = pool_copy(pool, path_extension(path));
    for (char *at = extension; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (same(extension, aliases[i][0]))
            return aliases[i][1];
    return extension;
}

static bool is_offered(const Request *request, const char *format)
{
    for (Span rest = span_of(request->command->formats), name; span_split(&rest, '|', &name);)
        if (span_is(name, format))
            return true;
    return false;
}

Status output_choose_format(Request *request, const char *usual)
{
    const char *formats = request->command->formats;
    if (request->format && !is_offered(request, request->format))
        return say_misuse(request, "there is no format '%s' here. Choose from %s.", request->format,
                          formats);
    if (request->format)
        return STATUS_DONE;
    const char *implied =
        request->output ? format_of_extension(request->pool, request->output) : "";
    request->format = is_offered(request, implied) ? implied : usual;
    if (matches_any(implied, "html|text|markdown|json|xml|csv|pdf|gz") &&
        !is_offered(request, implied))
        return say_misuse(request,
                          "%s writes no %s. Give %s another extension, or add --format %s.",
                          request->command->name, implied, request->output, formats);
    return STATUS_DONE;
}

static bool is_source_at_hand(const Inputs *inputs, const char *digest)
{
    return (inputs->temporary && runs_holding(inputs->temporary, digest, 0)) ||
           (inputs->database && runs_holding(inputs->database, digest, 0));
}

/* A redacted page does not say what it was made from, so its data itself is compared. */
static bool page_holds_same_data(const Request *request, const Inputs *inputs)
{
    Error error = {0};
    Text text = text_new(request->pool);
    if (!inputs_pack(inputs, request, &text, &error))
        return false;
    Stream *page = stream_open(request->output, &error);
    bool is_same = false;
    for (Span line; page && !is_same && stream_line(page, &line);)
        is_same = span_find(line, text.data) != NULL;
    stream_close(page);
    return is_same;
}

/* Whether the command's inputs hold all the data of the page that it is about to replace. */
static bool is_page_data_at_hand(const Request *request, const Inputs *inputs)
{
    if (request->redacts && page_holds_same_data(request, inputs))
        return true;
    Pool *pool = request->pool;
    const IngestOptions options = {.jobs = request->ingest.jobs};
    Error error = {0};
    Ingest page = {.pool = pool, .store = store_temporary(&error), .options = &options};
    if (!page.store)
        return false;
    Strings paths = {0};
    PUSH(pool, paths, request->output);
    Found found = find_profiles(pool, paths, &options);
    store_begin(page.store);
    ingest_bundles(&page, found.bundles);
    bool is_at_hand = page.runs.count && !page.errors.count;
    EACH_ROW (row, page.store, "SELECT digest FROM source", NO_VALUES)
        is_at_hand &= is_source_at_hand(inputs, query_text(&row, 0));
    is_at_hand &= store_ok(page.store, &error);
    store_close(page.store);
    found_close(&found);
    return is_at_hand;
}

/* Describes the file that the output would destroy, or returns NULL if nothing would be lost. */
static const char *obstacle(const Request *request, const Inputs *inputs, bool is_named)
{
    if (inputs_include(inputs, request, request->output))
        return "an input of this command";
    Content content = content_of(request->output);
    if (content == CONTENT_PAGE_WITH_DATA && is_page_data_at_hand(request, inputs))
        return NULL;
    if (content_data_name(content))
        return content_data_name(content);
    bool is_replaceable = is_named || content == CONTENT_NONE || content == CONTENT_PAGE;
    return is_replaceable ? NULL : "not a page that hpcbrief wrote";
}

static Status open_output(Outfile *out, const Request *request, const Inputs *inputs, bool is_named)
{
    Error error = {0};
    *out = (Outfile){.file = stdout};
    if (!request->output || same(request->output, "-"))
        return STATUS_DONE;
    const char *what = obstacle(request, inputs, is_named);
    if (what)
        return say_failure("%s is %s, and was left as it is. %s", request->output, what,
                           is_named ? "Give -o another name." : "Name the output with -o.");
    outfile_sweep(path_folder(request->pool, path_resolve(request->pool, request->output)),
                  ABANDONED_SECONDS);
    return outfile_open(out, request->pool, request->output, &error)
               ? STATUS_DONE
               : say_failure("%s", error.message);
}

Status output_open(Outfile *out, const Request *request, const Inputs *inputs)
{
    return open_output(out, request, inputs, true);
}

/* Changes NAME.html to NAME-2.html, NAME-3.html and so on, until nothing would be lost. */
static void choose_free_name(Request *request, const Inputs *inputs)
{
    enum { MOST_NAMES = 1000 };
    const char *usual = request->output, *what = obstacle(request, inputs, false);
    int stem = (int)(strlen(usual) - strlen(".html"));
    for (int number = 2; number < MOST_NAMES && obstacle(request, inputs, false); number++)
        request->output = pool_printf(request->pool, "%.*s-%d.html", stem, usual, number);
    if (what)
        say_remark(request, "%s is %s, so the page is called %s.", usual, what, request->output);
}

Status output_open_usual(Outfile *out, Request *request, const Inputs *inputs)
{
    if (request->command->takes_program)
        choose_free_name(request, inputs);
    return open_output(out, request, inputs, false);
}

Status output_close(Outfile *out, const Inputs *inputs, Status status)
{
    Error error = {0};
    status = status ? status : inputs_check(inputs);
    if (out->file == stdout)
        return status;
    if (status)
        outfile_discard(out);
    else if (!outfile_commit(out, &error))
        return say_failure("%s", error.message);
    return status;
}

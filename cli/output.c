#include "cli/output.h"

#include <ctype.h>

#include "base/path.h"
#include "cli/say.h"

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

Status output_open(Outfile *out, const Request *request, const Inputs *inputs)
{
    Error error = {0};
    *out = (Outfile){stdout};
    if (!request->output || same(request->output, "-"))
        return STATUS_DONE;
    if (inputs_include(inputs, request, request->output))
        return say_failure(
            "%s is an input of this command, and was left as it is. Give -o another name.",
            request->output);
    outfile_sweep(path_folder(request->pool, path_resolve(request->pool, request->output)),
                  ABANDONED_SECONDS);
    return outfile_open(out, request->pool, request->output, &error)
               ? STATUS_DONE
               : say_failure("%s", error.message);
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

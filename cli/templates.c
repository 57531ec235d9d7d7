#include <errno.h>
#include <sys/stat.h>

#include "base/outfile.h"
#include "base/path.h"
#include "base/resource.h"
#include "cli/say.h"

#define STARTER "templates/starter/"

/* Returns where a resource is written, or NULL if it is not one of the starter templates. */
static const char *path_for(const Request *request, const Resource *resource)
{
    return span_starts(span_of(resource->name), STARTER)
               ? path_join(request->pool, request->operands.items[0], path_base(resource->name))
               : NULL;
}

static Status write_resource(const Request *request, const Resource *resource, const char *path)
{
    Error error = {0};
    Outfile out;
    if (!outfile_open(&out, request->pool, path, &error))
        return say_failure("%s", error.message);
    fwrite(resource->data, 1, resource->size, out.file);
    if (!outfile_commit(&out, &error))
        return say_failure("%s", error.message);
    say(request, "Wrote %s", path);
    return STATUS_DONE;
}

static Status run(Request *request)
{
    if (request->operands.count != 1)
        return say_misuse(request, "name one folder for the templates.");
    const char *folder = request->operands.items[0];
    struct stat found;
    for (const Resource *resource = resources; resource->name; resource++) {
        const char *path = path_for(request, resource);
        if (path && lstat(path, &found) == 0)
            return say_failure("%s exists, and nothing was written. Name a new folder.", path);
    }
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return say_failure("cannot make %s: %s.", folder, strerror(errno));
    Status status = STATUS_DONE;
    for (const Resource *resource = resources; resource->name && !status; resource++)
        if (path_for(request, resource))
            status = write_resource(request, resource, path_for(request, resource));
    if (!status)
        say(request, "Edit these, and add --templates %s to report, compare or site.", folder);
    return status;
}

const Command templates_command = {
    .name = "templates",
    .operands = "DIR",
    .summary = "write starter files for a centre's own logo, colours and panels",
    .about = "Writes an XSLT file, a style sheet and a logo into DIR, without replacing any file. "
             "Edit them, and give --templates DIR to a command that writes pages.",
    .options = "quiet",
    .examples = "  hpcbrief templates centre\n"
                "  hpcbrief report --templates centre job.ipm.xml\n",
    .run = run,
};

#include "ingest/secrets.h"

#include "base/environment.h"

void store_variable(Writer *writer, const IngestOptions *options, const char *assignment)
{
    size_t length = strcspn(assignment, "=\n");
    if (!length || assignment[length] != '=')
        return;
    const char *name = span_copy(writer->pool, (Span){assignment, length});
    const char *value = assignment + length + 1;
    writer_variable(writer, name,
                    options->keep_environment || environment_is_safe(name, value) ? value : NULL);
}

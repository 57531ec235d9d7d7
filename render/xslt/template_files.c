#include "render/xslt/template_files.h"

#include <errno.h>
#include <libxml/parser.h>
#include <libxml/uri.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/base64.h"
#include "base/path.h"
#include "base/resource.h"
#include "render/node.h"

enum { REASON_LIMIT = 2 };

/* Returns the path by which the user knows the file. */
static const char *name_of(const TemplateFiles *files, Span uri)
{
    if (!files->folder || !span_starts(uri, OWN_ROOT))
        return span_copy(files->pool, uri);
    char *unescaped = allocated(xmlURIUnescapeString(span_copy(files->pool, uri), 0, NULL));
    const char *name = path_join(files->pool, files->folder, unescaped + strlen(OWN_ROOT));
    xmlFree(unescaped);
    return name;
}

static bool refuse(TemplateFiles *files, const char *name, const char *reason)
{
    text_printf(&files->problems, "cannot read %s: %s\n", name, reason);
    return false;
}

static bool is_in_folder(const TemplateFiles *files, const char *path)
{
    const char *root = path_join(files->pool, path_resolve(files->pool, files->folder), "");
    return span_starts(span_of(path_resolve(files->pool, path)), root);
}

static bool read_own(TemplateFiles *files, const char *path, Span *content)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return refuse(files, path, strerror(errno));
    if (!is_in_folder(files, path))
        return refuse(files, path, "it lies outside the templates' folder");
    if (!S_ISREG(status.st_mode) || status.st_size > TEMPLATE_FILE_LIMIT)
        return refuse(files, path, "it is not a plain file of at most 4 MiB");
    FILE *file = fopen(path, "rbe");
    if (!file)
        return refuse(files, path, strerror(errno));
    char *bytes = pool_alloc(files->pool, (size_t)status.st_size + 1, 1);
    *content = (Span){bytes, fread(bytes, 1, (size_t)status.st_size, file)};
    fclose(file);
    return true;
}

static bool read_content(TemplateFiles *files, const char *uri, Span *content)
{
    if (files->folder && span_starts(span_of(uri), OWN_ROOT))
        return read_own(files, name_of(files, span_of(uri)), content);
    if (!span_starts(span_of(uri), BUILT_IN_ROOT))
        return refuse(files, uri, "it lies outside the templates' folder");
    const Resource *resource =
        resource_find(pool_printf(files->pool, "templates/%s", uri + strlen(BUILT_IN_ROOT)));
    if (resource)
        *content = (Span){resource->data, resource->size};
    return resource || refuse(files, uri, "there is no such built-in template");
}

/* Returns the text that a file which is not XML is read as, or NULL for an XML file. */
static const char *as_text(Pool *pool, const char *uri, Span content)
{
    static const char *const images[][2] = {
        {"svg", "svg+xml"}, {"png", "png"}, {"jpg|jpeg", "jpeg"}, {"gif", "gif"}, {"webp", "webp"}};
    Text text = text_new(pool);
    for (size_t i = 0; i < COUNT_OF(images); i++)
        if (matches_any(path_extension(uri), images[i][0])) {
            text_printf(&text, "data:image/%s;base64,", images[i][1]);
            base64_encode(&text, content);
            return text.data;
        }
    if (!matches_any(path_extension(uri), "css|txt"))
        return NULL;
    content = span_after(content, span_starts(content, "\uFEFF") ? strlen("\uFEFF") : 0);
    for (Span line; span_split(&content, '\n', &line); text_add(&text, "\n"))
        text_add_clean(&text, (Span){line.at, line.length - span_ends(line, "\r")});
    return text.data;
}

/*
 * libxslt would parse with XML_PARSE_NOENT and XML_PARSE_DTDLOAD. Without them, a template cannot
 * make the parser read other files.
 */
static xmlDoc *parse(const char *uri, Span content)
{
    return xmlReadMemory(content.at, (int)content.length, uri, NULL,
                         XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_NODICT);
}

xmlDoc *template_load(TemplateFiles *files, const char *uri)
{
    Span content;
    if (!read_content(files, uri, &content))
        return NULL;
    const char *text = as_text(files->pool, uri, content);
    xmlDoc *document = parse(uri, text ? span_of("<file/>") : content);
    if (!document || document->intSubset) {
        refuse(files, name_of(files, span_of(uri)),
               document ? "it has a DOCTYPE. Remove that, and write &#160; for &nbsp;"
                        : "it is not well-formed XML");
        xmlFreeDoc(document);
        return NULL;
    }
    node_add_text(xmlDocGetRootElement(document), text);
    document->_private = files;
    return document;
}

/*
 * Returns "FILE:LINE" for a line of libxslt such as "runtime error: file URI line 7 element if",
 * and otherwise NULL.
 */
static const char *place_in(const TemplateFiles *files, Span line)
{
    const char *file = span_find(line, ": file ");
    const char *number = file ? span_find(span_between(file, span_end(line)), " line ") : NULL;
    if (!number)
        return NULL;
    const char *name = name_of(files, span_between(file + strlen(": file "), number));
    return pool_printf(files->pool, "%s:%ld", name, strtol(number + strlen(" line "), NULL, 10));
}

/*
 * Returns "FILE:LINE: reason" for a line of libxml2 such as "URI:7: parser error : reason", and
 * otherwise NULL.
 */
static const char *syntax_error_in(const TemplateFiles *files, Span line)
{
    const char *kind = span_find(line, " error : ");
    const char *colon =
        kind && span_starts(line, OWN_ROOT) ? strchr(line.at + strlen(OWN_ROOT), ':') : NULL;
    if (!colon)
        return NULL;
    Span reason = span_between(kind + strlen(" error : "), span_end(line));
    return pool_printf(files->pool, "%s:%ld: %s", name_of(files, span_between(line.at, colon)),
                       strtol(colon + 1, NULL, 10), span_copy(files->pool, reason));
}

const char *template_problem(const TemplateFiles *files)
{
    const char *place = NULL;
    size_t count = 0;
    Text reasons = text_new(files->pool);
    for (Span rest = text_span(&files->problems), line; span_split(&rest, '\n', &line);) {
        const char *here = place_in(files, line);
        if (syntax_error_in(files, line))
            return syntax_error_in(files, line);
        if (here && place)
            break;
        if (span_starts(line, "You can adjust"))
            break; /* What follows is only about the options of xsltproc, and a stack trace. */
        place = here ? here : place;
        line = span_trim(line);
        line.length -= span_ends(line, ".");
        bool is_reason =
            !here && line.length > 1 && !span_ends(line, " error") && !span_is(line, reasons.data);
        if (is_reason && count++ < REASON_LIMIT)
            text_join(&reasons, "; ", span_copy(files->pool, line));
    }
    return place ? pool_printf(files->pool, "%s: %s", place, reasons.data) : reasons.data;
}

void template_note_problem(void *context, const char *format, ...)
{
    Text *problems = context;
    va_list arguments;
    va_start(arguments, format);
    text_add(problems, pool_vprintf(problems->pool, format, arguments));
    va_end(arguments);
}

/* report_write(): applies the built-in templates, which can reach nothing but each other. */
#include "render/report.h"

#include <libexslt/exslt.h>
#include <libxml/parser.h>
#include <libxslt/documents.h>
#include <libxslt/transform.h>
#include <libxslt/variables.h>
#include <libxslt/xsltutils.h>

#include "base/resource.h"
#include "base/text.h"

static xmlDoc *parse_resource(const char *name)
{
    const Resource *resource = resource_find(name);
    return resource
               ? xmlReadMemory(resource->data, (int)resource->size, name, NULL, XML_PARSE_NONET)
               : NULL;
}

static xmlDoc *load_template(const xmlChar *uri, xmlDict *dictionary, int options, void *context,
                             xsltLoadType type)
{
    (void)dictionary, (void)options, (void)context, (void)type;
    return parse_resource((const char *)uri);
}

static xsltStylesheet *compile(Pool *pool, const char *format)
{
    exsltCommonRegister();
    exsltStrRegister();
    exsltFuncRegister();
    xsltSetLoaderFunc(load_template);
    xmlDoc *source = parse_resource(pool_printf(pool, "templates/%s.xsl", format));
    xsltStylesheet *stylesheet = source ? xsltParseStylesheetDoc(source) : NULL;
    if (!stylesheet)
        xmlFreeDoc(source);
    return stylesheet;
}

static void note_problem(void *context, const char *format, ...) PRINTF_LIKE(2, 3);

static void note_problem(void *context, const char *format, ...)
{
    Text *problems = context;
    va_list arguments;
    va_start(arguments, format);
    text_add(problems, pool_vprintf(problems->pool, format, arguments));
    va_end(arguments);
}

static void pass(xsltTransformContext *context, const char *name, const char *value)
{
    xsltQuoteOneUserParam(context, (const xmlChar *)name, (const xmlChar *)value);
}

static xmlDoc *apply(xsltStylesheet *stylesheet, xmlDoc *report, Text *problems)
{
    xsltTransformContext *context = allocated(xsltNewTransformContext(stylesheet, report));
    xsltSetTransformErrorFunc(context, problems, note_problem);
    pass(context, "style", resource_join(problems->pool, "assets/*.css"));
    pass(context, "script", resource_find("report.js")->data);
    pass(context, "script-hash", resource_find("report.js.sha256")->data);
    xmlDoc *result = xsltApplyStylesheetUser(stylesheet, report, NULL, NULL, NULL, context);
    xsltFreeTransformContext(context);
    return result;
}

/* Errors of writing stay in the FILE, for whoever closes it. */
static void write_bytes(xmlChar *bytes, int size, FILE *file)
{
    if (bytes)
        fwrite(bytes, 1, (size_t)size, file);
    xmlFree(bytes);
}

bool report_write(xmlDoc *report, const char *format, FILE *file, Error *error)
{
    xmlChar *bytes = NULL;
    int size = 0;
    if (same(format, "xml")) {
        xmlDocDumpFormatMemoryEnc(report, &bytes, &size, "UTF-8", 0);
        write_bytes(bytes, size, file);
        return true;
    }
    Pool *pool = pool_new();
    Text problems = text_new(pool);
    xsltStylesheet *stylesheet = compile(pool, format);
    xmlDoc *result = stylesheet ? apply(stylesheet, report, &problems) : NULL;
    bool done = result && !problems.length &&
                xsltSaveResultToString(&bytes, &size, result, stylesheet) == 0;
    if (!done)
        fail(error, "the templates for %s failed. %s", format, problems.data);
    write_bytes(bytes, size, file);
    xmlFreeDoc(result);
    xsltFreeStylesheet(stylesheet);
    pool_free(pool);
    return done;
}

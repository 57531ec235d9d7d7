#include "render/xslt/templates.h"

#include <libexslt/exslt.h>
#include <libxslt/documents.h>
#include <libxslt/imports.h>
#include <libxslt/security.h>
#include <libxslt/transform.h>
#include <libxslt/variables.h>
#include <libxslt/xsltutils.h>
#include <unistd.h>

#include "base/intern.h"
#include "base/path.h"
#include "base/resource.h"
#include "render/xslt/template_files.h"
#include "render/xslt/text_functions.h"

struct Templates {
    TemplateFiles files;
    const char *style;
    xsltSecurityPrefs *security;
    Interner formats;
    LIST(xsltStylesheet *) stylesheets; /* indexed by the numbers of `formats` */
};

/*
 * All parts of a stylesheet must share one dictionary. libxslt 1.1.32 tells variables apart by the
 * address of their names, and later versions free text twice if an import has its own dictionary.
 */
static void share_names(xmlDoc *document, xmlDict *dictionary)
{
    document->dict = dictionary;
    xmlDictReference(dictionary);
}

/*
 * libxslt passes its loader no context of ours, so the files are found through the stylesheet or
 * transformation that asks.
 */
static xmlDoc *load(const xmlChar *uri, xmlDict *dictionary, int options, void *asker,
                    xsltLoadType type)
{
    (void)options;
    TemplateFiles *files = type == XSLT_LOAD_DOCUMENT ? ((xsltTransformContext *)asker)->_private
                                                      : ((xsltStylesheet *)asker)->doc->_private;
    xmlDoc *document = template_load(files, (const char *)uri);
    if (document && type == XSLT_LOAD_STYLESHEET)
        share_names(document, dictionary);
    if (!document && type == XSLT_LOAD_DOCUMENT)
        xsltTransformError(asker, NULL, ((xsltTransformContext *)asker)->inst, "\n");
    return document;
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

Templates *templates_new(const char *folder)
{
    /* Before version 2.12, libxml2 must be initialised before a second thread uses it. */
    xmlInitParser();
    Pool *pool = pool_new();
    Templates *templates = NEW(pool, Templates);
    *templates = (Templates){{pool, folder, text_new(pool)},
                             resource_join(pool, "assets/*.css"),
                             allocated(xsltNewSecurityPrefs()),
                             {pool}};
    xsltSetSecurityPrefs(templates->security, XSLT_SECPREF_WRITE_FILE, xsltSecurityForbid);
    xsltSetSecurityPrefs(templates->security, XSLT_SECPREF_CREATE_DIRECTORY, xsltSecurityForbid);
    xsltSetSecurityPrefs(templates->security, XSLT_SECPREF_WRITE_NETWORK, xsltSecurityForbid);
    exsltCommonRegister();
    exsltSetsRegister();
    exsltStrRegister();
    exsltFuncRegister();
    xsltSetLoaderFunc(load);
    return templates;
}

void templates_free(Templates *templates)
{
    if (!templates)
        return;
    EACH (stylesheet, templates->stylesheets)
        xsltFreeStylesheet(*stylesheet);
    xsltFreeSecurityPrefs(templates->security);
    pool_free(templates->files.pool);
}

static bool is_hook(const xmlChar *name)
{
    const char *hooks = resource_find("templates/html/hooks.xsl")->data;
    char definition[100];
    snprintf(definition, sizeof definition, "name=\"%s\"", name);
    return strstr(hooks, definition);
}

/* Reports a misspelt hook, which would otherwise never be called without anything saying why. */
static void check_hooks(xsltStylesheet *stylesheet)
{
    for (xsltStylesheet *part = stylesheet; part; part = xsltNextImport(part))
        for (const xsltTemplate *it = part->templates; it; it = it->next)
            if (it->name && span_starts(span_of((const char *)it->name), "hook-") &&
                !is_hook(it->name))
                xsltTransformError(NULL, part, it->elem,
                                   "there is no hook called %s; docs/templates.md lists them\n",
                                   it->name);
}

static xsltStylesheet *compile(TemplateFiles *files, const char *format)
{
    const char *name = pool_printf(files->pool, "%s.xsl", format);
    bool is_own = files->folder && access(path_join(files->pool, files->folder, name), F_OK) == 0;
    xmlDoc *source = template_load(
        files, pool_printf(files->pool, "%s%s", is_own ? OWN_ROOT : BUILT_IN_ROOT, name));
    if (!source)
        return NULL;
    source->dict = allocated(xmlDictCreate());
    xsltStylesheet *stylesheet = xsltParseStylesheetDoc(source);
    if (!stylesheet)
        xmlFreeDoc(source);
    check_hooks(stylesheet);
    return stylesheet;
}

static xsltStylesheet *stylesheet_for(Templates *templates, const char *format)
{
    size_t number = intern(&templates->formats, span_of(format));
    if (number == templates->stylesheets.count)
        PUSH(templates->files.pool, templates->stylesheets, compile(&templates->files, format));
    return templates->stylesheets.items[number];
}

static void pass(xsltTransformContext *context, const char *name, const char *value)
{
    xsltQuoteOneUserParam(context, (const xmlChar *)name, (const xmlChar *)value);
}

static xmlDoc *apply(Templates *templates, xsltStylesheet *stylesheet, xmlDoc *document)
{
    xsltTransformContext *context = allocated(xsltNewTransformContext(stylesheet, document));
    context->_private = &templates->files;
    text_functions_register(context);
    xsltSetCtxtSecurityPrefs(templates->security, context);
    pass(context, "style", templates->style);
    pass(context, "script", resource_find("report.js")->data);
    pass(context, "script-hash", resource_find("report.js.sha256")->data);
    xmlDoc *result = xsltApplyStylesheetUser(stylesheet, document, NULL, NULL, NULL, context);
    xsltFreeTransformContext(context);
    return result;
}

/*
 * Collects the libraries' error messages, any of which makes the template fail. NULL stops
 * collecting.
 */
static void listen_into(Text *problems)
{
    xmlSetGenericErrorFunc(problems, problems ? note_problem : NULL);
    xsltSetGenericErrorFunc(problems, problems ? note_problem : NULL);
}

static bool transform(Templates *templates, xmlDoc *document, const char *format, xmlChar **bytes,
                      int *size)
{
    Text *problems = &templates->files.problems;
    listen_into(problems);
    xsltStylesheet *stylesheet = stylesheet_for(templates, format);
    xmlDoc *result =
        stylesheet && !problems->length ? apply(templates, stylesheet, document) : NULL;
    bool done =
        result && !problems->length && xsltSaveResultToString(bytes, size, result, stylesheet) == 0;
    xmlFreeDoc(result);
    listen_into(NULL);
    return done;
}

bool templates_write(Templates *templates, xmlDoc *document, const char *format, FILE *file,
                     Error *error)
{
    xmlChar *bytes = NULL;
    int size = 0;
    if (same(format, "xml"))
        xmlDocDumpFormatMemoryEnc(document, &bytes, &size, "UTF-8", 0);
    else if (!transform(templates, document, format, &bytes, &size))
        return fail(error, "%s.%s", template_problem(&templates->files),
                    templates->files.folder ? " Mend the template, or leave out --templates." : "");
    if (bytes)
        fwrite(bytes, 1, (size_t)size, file);
    xmlFree(bytes);
    return true;
}

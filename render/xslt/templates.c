#include "render/xslt/templates.h"

#include <libexslt/exslt.h>
#include <libxslt/documents.h>
#include <libxslt/imports.h>
#include <libxslt/xsltutils.h>
#include <unistd.h>

#include "base/intern.h"
#include "base/path.h"
#include "base/resource.h"
#include "render/xslt/transform.h"

struct Templates {
    TemplateFiles files;
    size_t threads;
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

Templates *templates_new(const char *folder, size_t threads)
{
    /* Before version 2.12, libxml2 must be initialised before a second thread uses it. */
    xmlInitParser();
    Pool *pool = pool_new();
    Templates *templates = NEW(pool, Templates);
    *templates = (Templates){.files = {.pool = pool, .folder = folder, .problems = text_new(pool)},
                             .threads = threads,
                             .style = resource_join(pool, "assets/*.css"),
                             .security = allocated(xsltNewSecurityPrefs()),
                             .formats = {pool}};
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

/*
 * Collects the libraries' error messages, any of which makes the template fail. NULL stops
 * collecting.
 */
static void listen_into(Text *problems)
{
    xmlSetGenericErrorFunc(problems, problems ? template_note_problem : NULL);
    xsltSetGenericErrorFunc(problems, problems ? template_note_problem : NULL);
}

/* The format "xml" is the report document itself. */
static bool needs_stylesheet(const char *format)
{
    return !same(format, "xml");
}

void templates_compile(Templates *templates, const char *format)
{
    if (!needs_stylesheet(format))
        return;
    listen_into(&templates->files.problems);
    stylesheet_for(templates, format);
    listen_into(NULL);
}

static void write_xml(xmlDoc *document, FILE *file)
{
    xmlChar *bytes = NULL;
    int size = 0;
    xmlDocDumpFormatMemoryEnc(document, &bytes, &size, "UTF-8", 0);
    fwrite(allocated(bytes), 1, (size_t)size, file);
    xmlFree(bytes);
}

bool templates_write(Templates *templates, xmlDoc *document, const char *format, FILE *file,
                     Error *error)
{
    if (!needs_stylesheet(format)) {
        write_xml(document, file);
        return true;
    }
    TemplateFiles *files = &templates->files;
    listen_into(&files->problems);
    Transform transform = {
        .stylesheet = stylesheet_for(templates, format),
        .security = templates->security,
        .files = files,
        .style = templates->style,
        /* A centre's own templates may lay the page out in any way, so it cannot be divided. */
        .uses_two_threads = templates->threads > 1 && !files->folder && same(format, "html")};
    bool done = transform.stylesheet && !files->problems.length &&
                transform_write(&transform, document, file);
    listen_into(NULL);
    return done || fail(error, "%s.%s", template_problem(files),
                        files->folder ? " Mend the template, or leave out --templates." : "");
}

#include "render/xslt/transform.h"

#include <libxml/HTMLtree.h>
#include <libxml/parserInternals.h>
#include <libxslt/transform.h>
#include <libxslt/variables.h>
#include <libxslt/xsltutils.h>

#include "base/list.h"
#include "base/resource.h"
#include "base/thread.h"
#include "render/node.h"
#include "render/xslt/text_functions.h"

/* One application of the stylesheet, to all tabs or to some. */
typedef struct {
    xsltTransformContext *context;
    xmlDoc *document, *result;
    xmlOutputBuffer *tabs; /* its tabs as HTML, if two passes share the page */
} Pass;

static void set_parameter(const Pass *pass, const char *name, const char *value)
{
    xsltQuoteOneUserParam(pass->context, (const xmlChar *)name, (const xmlChar *)value);
}

/* libxslt numbers the document's nodes here, so no other pass may be running. */
static Pass pass_new(const Transform *transform, TemplateFiles *files, xmlDoc *document)
{
    Pass pass = {.context = allocated(xsltNewTransformContext(transform->stylesheet, document)),
                 .document = document};
    pass.context->_private = files;
    text_functions_register(pass.context);
    xsltSetTransformErrorFunc(pass.context, &files->problems, template_note_problem);
    xsltSetCtxtSecurityPrefs(transform->security, pass.context);
    set_parameter(&pass, "style", transform->style);
    set_parameter(&pass, "script", resource_find("report.js")->data);
    set_parameter(&pass, "script-hash", resource_find("report.js.sha256")->data);
    return pass;
}

static void apply(void *context)
{
    Pass *pass = context;
    pass->result = xsltApplyStylesheetUser(pass->context->style, pass->document, NULL, NULL, NULL,
                                           pass->context);
}

/* The element of an HTML page that holds the tabs. */
static Node *tab_holder(xmlDoc *page)
{
    return node_find(node_find(xmlDocGetRootElement(page), "body", NULL, NULL), "main", NULL, NULL);
}

/* Takes the tabs out of the result as HTML, so that writing and freeing them is shared too. */
static void apply_to_some_tabs(void *context)
{
    Pass *pass = context;
    apply(pass);
    pass->tabs = allocated(xmlAllocOutputBuffer(NULL));
    if (!pass->result)
        return;
    EACH_CHILD (tab, tab_holder(pass->result)) {
        htmlNodeDumpFormatOutput(pass->tabs, pass->result, tab, "UTF-8", 0);
        node_remove(tab);
    }
}

static size_t count_elements(Node *node)
{
    size_t count = 1;
    EACH_CHILD (child, node)
        count += count_elements(child);
    return count;
}

/* The number of leading tabs that comes nearest to half of the elements. */
static size_t tabs_in_first_half(Pool *pool, xmlDoc *document)
{
    LIST(size_t) sizes = {0};
    size_t whole = 0, before = 0, count = 0;
    EACH_CHILD (child, xmlDocGetRootElement(document))
        if (node_is(child, "page")) {
            PUSH(pool, sizes, count_elements(child));
            whole += LAST(sizes);
        }
    while (count < sizes.count && 2 * before + sizes.items[count] < whole)
        before += sizes.items[count++];
    return count;
}

static void add_markup(Node *parent, xmlOutputBuffer *markup)
{
    Node *text = allocated(xmlNewDocTextLen(parent->doc, xmlOutputBufferGetContent(markup),
                                            (int)xmlOutputBufferGetSize(markup)));
    text->name = xmlStringTextNoenc; /* This is how libxml2 marks text that is not to be escaped. */
    xmlAddChild(parent, text);
}

/* The built-in stylesheet uses neither keys nor generate-id(), so it only reads the document. */
static void apply_in_halves(const Transform *transform, Pass *first)
{
    Pool *pool = pool_new();
    TemplateFiles files = {.pool = pool, .problems = text_new(pool)};
    Pass later = pass_new(transform, &files, first->document);
    const char *half = pool_printf(pool, "%zu", tabs_in_first_half(pool, first->document));
    set_parameter(first, "last-tab", half);
    set_parameter(&later, "skipped-tabs", half);
    tasks_run((Task){apply_to_some_tabs, first}, (Task){apply_to_some_tabs, &later}, 2);
    if (first->result && later.result) {
        add_markup(tab_holder(first->result), first->tabs);
        add_markup(tab_holder(first->result), later.tabs);
    } else {
        text_add(&files.problems, "a part of the page could not be laid out\n");
    }
    text_add(&transform->files->problems, files.problems.data);
    xmlOutputBufferClose(first->tabs);
    xmlOutputBufferClose(later.tabs);
    xmlFreeDoc(later.result);
    xsltFreeTransformContext(later.context);
    pool_free(pool);
}

bool transform_write(const Transform *transform, xmlDoc *document, FILE *file)
{
    Pass pass = pass_new(transform, transform->files, document);
    if (transform->uses_two_threads)
        apply_in_halves(transform, &pass);
    else
        apply(&pass);
    xsltFreeTransformContext(pass.context);
    xmlChar *bytes = NULL;
    int size = 0;
    bool done = pass.result && !transform->files->problems.length &&
                xsltSaveResultToString(&bytes, &size, pass.result, transform->stylesheet) == 0;
    if (bytes)
        fwrite(bytes, 1, (size_t)size, file);
    xmlFree(bytes);
    xmlFreeDoc(pass.result);
    return done;
}

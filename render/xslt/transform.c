#include "render/xslt/transform.h"

#include <libxml/HTMLtree.h>
#include <libxml/parserInternals.h>
#include <libxml/xpathInternals.h>
#include <libxslt/extensions.h>
#include <libxslt/transform.h>
#include <libxslt/variables.h>
#include <libxslt/xsltutils.h>
#include <stdatomic.h>

#include "base/resource.h"
#include "base/thread.h"
#include "render/node.h"
#include "render/xslt/text_functions.h"

/* One application of the stylesheet. */
typedef struct {
    xsltTransformContext *context;
    xmlDoc *document, *result;
    size_t panels_reached;
    atomic_size_t *panels_claimed; /* by this pass and the other, if two share the page */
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

/* The XPath function brief:claim-panel(). It is true if the other pass has not come this far. */
static void claim_panel(xmlXPathParserContext *parser, int count)
{
    (void)count;
    Pass *pass = parser->context->userData;
    size_t panel = pass->panels_reached++;
    valuePush(parser, xmlXPathNewBoolean(
                          atomic_compare_exchange_strong(pass->panels_claimed, &panel, panel + 1)));
}

/* Replaces an element with its HTML, as text that libxml2 will not escape. */
static void replace_with_markup(Node *element)
{
    xmlOutputBuffer *markup = allocated(xmlAllocOutputBuffer(NULL));
    htmlNodeDumpFormatOutput(markup, element->doc, element, "UTF-8", 0);
    Node *text = allocated(xmlNewDocTextLen(element->doc, xmlOutputBufferGetContent(markup),
                                            (int)xmlOutputBufferGetSize(markup)));
    text->name = xmlStringTextNoenc;
    xmlFreeNode(xmlReplaceNode(element, text));
    xmlOutputBufferClose(markup);
}

/* The panels are turned into HTML here, so that writing and freeing them is shared too. */
static void apply_to_some_panels(void *context)
{
    Pass *pass = context;
    apply(pass);
    if (!pass->result)
        return;
    EACH_CHILD (tab, tab_holder(pass->result))
        EACH_CHILD (panel, tab)
            replace_with_markup(panel);
}

/* Both pages have the same shape, with a comment in place of each panel that the other has. */
static void fill_in_panels(xmlDoc *page, xmlDoc *other_page)
{
    const Node *other_tab = tab_holder(other_page)->children;
    for (Node *tab = tab_holder(page)->children; tab;
         tab = tab->next, other_tab = other_tab->next) {
        Node *other = other_tab->children;
        for (Node *panel = tab->children, *next; panel; panel = next, other = other->next) {
            next = panel->next;
            if (panel->type == XML_COMMENT_NODE)
                xmlFreeNode(xmlReplaceNode(panel, allocated(xmlDocCopyNode(other, page, 1))));
        }
    }
}

static void share_panels(Pass *pass, atomic_size_t *panels_claimed)
{
    pass->panels_claimed = panels_claimed;
    pass->context->xpathCtxt->userData = pass;
    xsltRegisterExtFunction(pass->context, (const xmlChar *)"claim-panel",
                            (const xmlChar *)"urn:hpcbrief", claim_panel);
    set_parameter(pass, "shares-panels", "yes");
}

/* The built-in stylesheet uses neither keys nor generate-id(), so it only reads the document. */
static void apply_on_two_threads(const Transform *transform, Pass *first)
{
    Pool *pool = pool_new();
    TemplateFiles files = {.pool = pool, .problems = text_new(pool)};
    Pass second = pass_new(transform, &files, first->document);
    atomic_size_t panels_claimed = 0;
    share_panels(first, &panels_claimed);
    share_panels(&second, &panels_claimed);
    tasks_run((Task){apply_to_some_panels, first}, (Task){apply_to_some_panels, &second}, 2);
    if (first->result && second.result)
        fill_in_panels(first->result, second.result);
    else
        text_add(&files.problems, "a part of the page could not be laid out\n");
    text_add(&transform->files->problems, files.problems.data);
    xmlFreeDoc(second.result);
    xsltFreeTransformContext(second.context);
    pool_free(pool);
}

bool transform_write(const Transform *transform, xmlDoc *document, FILE *file)
{
    Pass pass = pass_new(transform, transform->files, document);
    if (transform->uses_two_threads)
        apply_on_two_threads(transform, &pass);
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

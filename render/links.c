#include "render/links.h"

#include "base/intern.h"
#include "base/list.h"

typedef struct {
    Interner ids;
    LIST(Node *) links;
} Survey;

static void survey(Survey *found, Node *node)
{
    const char *id = node_get(node, "id");
    if (id)
        intern(&found->ids, span_of(id));
    if (node_is(node, "a") || node_get(node, "link"))
        PUSH(found->ids.pool, found->links, node);
    EACH_CHILD (child, node)
        survey(found, child);
}

static bool exists(const Survey *found, const char *id)
{
    return id && intern_find(&found->ids, span_of(id)) != NOT_FOUND;
}

void links_repair(Pool *pool, Node *report)
{
    Survey found = {{pool}};
    survey(&found, report);
    EACH (link, found.links) {
        if (!exists(&found, node_get(*link, "link")))
            node_unset(*link, "link");
        if (!exists(&found, node_get(*link, "to"))) {
            node_unset(*link, "to");
            if (exists(&found, node_get(*link, "else")))
                node_set(*link, "to", node_get(*link, "else"));
        }
        node_unset(*link, "else");
    }
}

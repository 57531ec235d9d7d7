#include "ingest/tau/tree.h"

#define MANY_CALLERS (SIZE_MAX - 1)

typedef struct {
    TauRole role;
    Span name;
    TauCode code;
    const char *groups;
    size_t caller; /* its only one, NOT_FOUND or MANY_CALLERS */
    size_t home;   /* its path with the callers that are certain; NO_PATH until it is known */
    bool is_visited;
} Element;

typedef LIST(size_t) Chain; /* of elements, the outermost first */

typedef struct {
    Pool *pool;
    TauTree tree;
    Interner names, element_keys, path_keys;
    LIST(Element) elements;
} Builder;

static size_t element_named(Builder *builder, TauRole role, Span name)
{
    const size_t key[] = {role, intern(&builder->names, name)};
    size_t number = intern(&builder->element_keys, KEY(key));
    if (number == builder->elements.count)
        PUSH(builder->pool, builder->elements,
             (Element){
                 .role = role, .name = name, .groups = "", .caller = NOT_FOUND, .home = NO_PATH});
    return number;
}

/*
 * The frames of a timer's name, without what merely groups samples. Empty for a timer that holds no
 * time of its own, or that repeats another's by argument or call site.
 */
static Chain chain_of(Builder *builder, const TauTimer *timer)
{
    Chain chain = {0};
    TauRole role = TAU_REPEAT;
    for (Span rest = timer->name, name; tau_take_element(&rest, &name);) {
        role = tau_take_role(&name);
        if (role == TAU_REPEAT)
            break;
        if (role == TAU_SUMMARY || (role == TAU_CONTEXT && chain.count))
            continue;
        PUSH(builder->pool, chain,
             element_named(builder, role == TAU_CONTEXT ? TAU_TIMER : role, name));
    }
    if ((role != TAU_TIMER && role != TAU_SAMPLE) || strstr(timer->groups, "TAU_PARAM"))
        chain.count = 0;
    return chain;
}

static void note_callers(Builder *builder, Chain chain, const char *groups)
{
    if (chain.count)
        builder->elements.items[LAST(chain)].groups = groups;
    for (size_t i = 1; i < chain.count; i++) {
        size_t *caller = &builder->elements.items[chain.items[i]].caller;
        *caller = *caller == NOT_FOUND || *caller == chain.items[i - 1] ? chain.items[i - 1]
                                                                        : MANY_CALLERS;
        builder->tree.has_callers = true;
    }
}

static size_t path_below(Builder *builder, size_t parent, size_t element)
{
    const size_t key[] = {parent, element};
    size_t number = intern(&builder->path_keys, KEY(key));
    const TauCode *code = &builder->elements.items[element].code;
    if (number == builder->tree.paths.count)
        PUSH(builder->pool, builder->tree.paths,
             (TauPath){.path = {.parent = parent,
                                .frame = code->frame,
                                .is_sample = code->role == TAU_SAMPLE,
                                .file = code->file,
                                .line = code->line},
                       .is_openmp = code->is_openmp});
    return number;
}

static size_t home_of(Builder *builder, size_t index, size_t depth)
{
    Element *element = &builder->elements.items[index];
    if (element->is_visited) /* Its home is known, or else its callers form a ring. */
        return element->home;
    element->is_visited = true;
    bool has_caller = element->caller < MANY_CALLERS && depth < STACK_DEPTH_LIMIT;
    size_t parent = has_caller ? home_of(builder, element->caller, depth + 1) : NO_PATH;
    element->home = path_below(builder, parent, index);
    return element->home;
}

static void add_term(Builder *builder, size_t path, size_t timer, double sign)
{
    PUSH(builder->pool, builder->tree.paths.items[path].terms,
         (TauTerm){.timer = timer, .sign = sign});
}

static void add_timer(Builder *builder, size_t timer, Chain chain)
{
    TauTree *tree = &builder->tree;
    size_t path = home_of(builder, chain.items[0], 0);
    for (size_t i = 1; i < chain.count; i++)
        path = path_below(builder, path, chain.items[i]);
    add_term(builder, path, timer, 1);
    if (chain.count == 1) {
        tree->flat_paths[timer] = path;
        tree->has_samples |= tree->paths.items[path].path.is_sample;
        return;
    }
    add_term(builder, home_of(builder, LAST(chain), 0), timer, -1);
    tree->lacks_callers |= builder->elements.items[chain.items[0]].caller == MANY_CALLERS;
}

TauTree tau_tree(const TauProfile *profile)
{
    Pool *pool = profile->reading->pool;
    size_t timers = profile->timers.count;
    Builder builder = {.pool = pool,
                       .tree = {.flat_paths = NEW_ARRAY(pool, size_t, timers)},
                       .names = {.pool = pool},
                       .element_keys = {.pool = pool},
                       .path_keys = {.pool = pool}};
    Chain *chains = NEW_ARRAY(pool, Chain, timers);
    for (size_t i = 0; i < timers; i++) {
        chains[i] = chain_of(&builder, &profile->timers.items[i]);
        note_callers(&builder, chains[i], profile->timers.items[i].groups);
    }
    EACH (element, builder.elements)
        element->code = tau_code(pool, element->role, element->name, element->groups);
    for (size_t i = 0; i < timers; i++) {
        builder.tree.flat_paths[i] = NO_PATH;
        if (chains[i].count)
            add_timer(&builder, i, chains[i]);
    }
    return builder.tree;
}

#include "store/write/samples/call_tree.h"

#include "base/path.h"

StackTree tree_new(Pool *pool)
{
    StackTree tree = {.pool = pool,
                      .classifier = classifier_new(pool),
                      .function_keys = {pool},
                      .module_names = {pool},
                      .children = {pool},
                      .stack_ends = {pool},
                      .scratch = text_new(pool)};
    PUSH(pool, tree.functions, (SampledFunction){0});
    PUSH(pool, tree.nodes, (StackNode){0});
    return tree;
}

static const char *copy_unless_empty(Pool *pool, Span span)
{
    return span.length ? span_copy(pool, span) : NULL;
}

SampledModule *tree_module(StackTree *tree, Span path)
{
    Span name = path_base_span(path);
    size_t number = intern(&tree->module_names, name);
    if (number == tree->modules.count)
        PUSH(tree->pool, tree->modules,
             (SampledModule){.name = tree->module_names.keys.items[number].at,
                             .path =
                                 name.length < path.length ? span_copy(tree->pool, path) : NULL});
    return &tree->modules.items[number];
}

static void add_function(StackTree *tree, Frame frame, Span module)
{
    SampledFunction function = {.symbol = copy_unless_empty(tree->pool, frame.symbol),
                                .category = frame.category,
                                .location = pool_copy(tree->pool, frame.location),
                                .is_kernel = frame.is_kernel,
                                .type = frame.type,
                                .total = MISSING};
    if (module.length) {
        SampledModule *file = tree_module(tree, frame.object.length ? frame.object : module);
        file->has_functions = true;
        function.module = file->name[0] ? file->name : NULL;
    }
    function.kind =
        classify_function(tree->classifier, (CodeFacts){function.symbol, function.module,
                                                        function.is_kernel, function.category});
    PUSH(tree->pool, tree->functions, function);
}

/* A library's folder may differ from node to node, so it does not help to identify a function. */
uint32_t tree_frame(StackTree *tree, Frame frame)
{
    Span module = path_base_span(frame.object);
    if (frame.is_kernel && !module.length)
        module = span_of("[kernel]");
    text_clear(&tree->scratch);
    if (module.length)
        text_add_span(&tree->scratch, module);
    text_add(&tree->scratch, "/");
    if (frame.symbol.length)
        text_add_span(&tree->scratch, frame.symbol);
    size_t number = intern(&tree->function_keys, text_span(&tree->scratch)) + 1;
    if (number == tree->functions.count)
        add_function(tree, frame, module);
    return (uint32_t)(2 * number + frame.is_inlined);
}

static uint32_t child_of(StackTree *tree, uint32_t parent, uint32_t frame)
{
    uint64_t key = key_pair(parent, frame);
    uint32_t number = (uint32_t)id_map_get(&tree->children, key);
    if (number)
        return number;
    number = (uint32_t)tree->nodes.count;
    id_map_put(&tree->children, key, number);
    const StackNode *above = &tree->nodes.items[parent];
    StackNode node = {parent, frame_function(frame), above->owner,
                      frame_is_inlined(frame) && parent, .class = above->class};
    if (!node.is_inlined) {
        node.owner = node.function;
        node.class = stack_enter(node.class, tree->functions.items[node.function].kind);
    }
    PUSH(tree->pool, tree->nodes, node);
    return number;
}

/*
 * When stack unwinding fails, it leaves meaningless outer frames, which would make equal stacks
 * look different. They have no name, and lie in no module or seem to lie in the kernel, although
 * the kernel never calls a program's code. Returns the depth of the stack without them. Nameless
 * kernel frames are dropped only if they seem to call a known function or module of the program.
 */
static size_t meaningful_depth(const StackTree *tree, const uint32_t *frames, size_t depth)
{
    size_t kernel_depth = 0; /* up to the outermost frame of the kernel */
    for (; depth > 0; depth--) {
        const SampledFunction *function = &tree->functions.items[frame_function(frames[depth - 1])];
        if (function->is_kernel && !kernel_depth)
            kernel_depth = depth;
        if (function->is_kernel ? function->symbol != NULL : function->symbol || function->module)
            return function->is_kernel ? kernel_depth : depth;
    }
    return kernel_depth ? kernel_depth : 1;
}

uint32_t tree_node(StackTree *tree, const uint32_t *frames, size_t depth)
{
    if (!depth)
        return child_of(tree, 0, tree_frame(tree, (Frame){0}));
    /*
     * Most stacks have been seen before, and one look-up is faster than one for each frame. The
     * chance that any two of a million different stacks share a hash is one in thirty million.
     */
    uint64_t hash = hash_bytes((Span){(const char *)frames, depth * sizeof *frames});
    uint32_t node = (uint32_t)id_map_get(&tree->stack_ends, hash);
    if (node)
        return node;
    for (size_t i = meaningful_depth(tree, frames, depth); i > 0; i--)
        node = child_of(tree, node, frames[i - 1]);
    id_map_put(&tree->stack_ends, hash, node);
    return node;
}

double *tree_totals(const StackTree *tree)
{
    double *totals = NEW_ARRAY(tree->pool, double, tree->nodes.count);
    for (size_t i = tree->nodes.count - 1; i > 0; i--) {
        totals[i] += tree->nodes.items[i].self.weight;
        totals[tree->nodes.items[i].parent] += totals[i];
    }
    return totals;
}

/*
 * Holds the functions of a profile, and the tree of their call stacks. Functions and nodes are
 * numbered from 1. Node 0 is the root, and every node comes after its parent. The tree's pool owns
 * all of it.
 */
#ifndef STORE_WRITE_SAMPLES_CALL_TREE_H
#define STORE_WRITE_SAMPLES_CALL_TREE_H

#include "store/classify/stack_class.h"
#include "store/write/samples/rollup.h"
#include "store/write/samples/weight_map.h"

typedef struct {
    const char *symbol, *module; /* NULL where unknown */
    const char *category;        /* the tool's own, if it gave one */
    const char *location;        /* may be NULL */
    bool is_kernel;
    CodeType type;
    CodeKind kind;
    double total;        /* the inclusive weight, if the profile states it */
    ThreadSpread spread; /* empty unless the profile states it */
} SampledFunction;

typedef struct {
    uint32_t parent, function;

    /*
     * The function that gets this node's self time. For inlined code, that is the function that it
     * was inlined into.
     */
    uint32_t owner;

    bool is_inlined;
    bool has_sampled_sleep;
    bool is_kept; /* Another table refers to this node. */
    StackClass class;
    Amount self;
    double visits;
} StackNode;

typedef struct {
    const char *name, *path, *build_id; /* The path and the build id may be NULL. */
    bool has_functions;
} SampledModule;

typedef struct {
    Pool *pool;
    Classifier *classifier;
    Interner function_keys, module_names;
    IdMap children;   /* maps a node and a frame to the child node */
    IdMap stack_ends; /* maps the hash of a whole stack to its innermost node */
    LIST(SampledModule) modules;
    LIST(SampledFunction) functions;
    LIST(StackNode) nodes;
    Text scratch;
} StackTree;

StackTree tree_new(Pool *pool);

/*
 * Returns the module at that path, and adds it if it is new. The pointer is valid until the next
 * module is added.
 */
SampledModule *tree_module(StackTree *tree, Span path);

/* Implements samples_frame(). */
uint32_t tree_frame(StackTree *tree, Frame frame);

/*
 * Returns the node at which a stack ends. `frames` has the innermost frame first. An empty stack
 * ends in "[unknown]".
 */
uint32_t tree_node(StackTree *tree, const uint32_t *frames, size_t depth);

/*
 * Returns the inclusive weight of each node, which is its own weight plus that of its descendants.
 */
double *tree_totals(const StackTree *tree);

#endif

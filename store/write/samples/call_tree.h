/*
 * The functions of a profile, and the tree of the stacks made of them. Both are numbered from 1;
 * node 0 is the root, and a node comes after its parent. It lives in its pool.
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
    double total;        /* with callees, if the profile says so outright */
    ThreadSpread spread; /* empty unless the profile says so outright */
} SampledFunction;

typedef struct {
    uint32_t parent, function;
    uint32_t owner; /* the function that its self time counts for: the one it was inlined into */
    bool is_inlined;
    bool has_sampled_sleep;
    bool is_kept; /* another table refers to it */
    StackClass class;
    Amount self;
    double visits;
} StackNode;

typedef struct {
    const char *name, *path, *build_id; /* the last two may be NULL */
    bool has_functions;
} SampledModule;

typedef struct {
    Pool *pool;
    Classifier *classifier;
    Interner function_keys, module_names;
    IdMap children;   /* from a node and a frame to the node below */
    IdMap stack_ends; /* from the hash of a whole stack to its last node */
    LIST(SampledModule) modules;
    LIST(SampledFunction) functions;
    LIST(StackNode) nodes;
    Text scratch;
} StackTree;

StackTree tree_new(Pool *pool);

/* The module in that file, which is added if it is new. Valid until the next is added. */
SampledModule *tree_module(StackTree *tree, Span path);

/* Implements samples_frame(). */
uint32_t tree_frame(StackTree *tree, Frame frame);

/* The node in which a stack ends, innermost frame first. An empty one ends in "[unknown]". */
uint32_t tree_node(StackTree *tree, const uint32_t *frames, size_t depth);

/* The weight of each node with all below it. */
double *tree_totals(const StackTree *tree);

#endif

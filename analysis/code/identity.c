#include "analysis/code/identity.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "store/classify/code_kind.h"

/*
 * The words that GCC, LLVM, Intel and Cray put after the dot of a clone. A dot alone is not enough,
 * because names in Go and Java have dots too.
 */
#define CLONE_WORDS                                                                           \
    "constprop|isra|part|cold|lto_priv|localalias|clone|simdclone|_omp_fn|_omp_cpyfn|llvm|"   \
    "omp_outlined*|omp_par|extracted|specialized|__uniq|resolver|default|avx*|arch_*|sse4_?|" \
    "DIR|[AVRXZ]"

/* The clones that cannot be mistaken for the name of a file or of a Java method. */
#define SURE_CLONES "*.constprop.[0-9]*|*.isra.[0-9]*|*.part.[0-9]*|*.lto_priv.[0-9]*"

static void cut_at(char *name, const char *mark)
{
    char *at = strstr(name, mark);
    if (at && at != name)
        *at = '\0';
}

static void cut_clone_suffix(Pool *pool, char *name)
{
    for (char *dot = name; name[0] && (dot = strchr(dot + 1, '.'));) {
        char *word = span_copy(pool, (Span){dot + 1, strcspn(dot + 1, ". ")});
        if (isdigit((unsigned char)word[0]) || matches_any(word, CLONE_WORDS)) {
            dot[dot[-1] == '.' ? -1 : 0] = '\0'; /* Flang writes "f..omp_par" */
            return;
        }
    }
}

/*
 * Cuts off the last pair of brackets and any "const" after it, but not the brackets of
 * "operator()".
 */
static void cut_arguments(char *name)
{
    char *at = strrchr(name, ')');
    if (!at || strpbrk(at, ":>}]"))
        return;
    for (int depth = 1; depth && at > name;) {
        at--;
        depth += (*at == ')') - (*at == '(');
    }
    if (at > name && !span_ends(span_between(name, at), "operator"))
        *at = '\0';
}

/* Intel's classic compilers call a parallel region in f() "L_f_31__par_loop0_2_0". */
static char *without_intel_region(char *name)
{
    char *end = strstr(name, "__par_");
    if (!end || !span_starts(span_of(name), "L_"))
        return name;
    while (end > name && isdigit((unsigned char)end[-1]))
        end--;
    if (end < name + strlen("L_f_"))
        return name;
    end[-1] = '\0';
    return name + strlen("L_");
}

/* GNU and Intel Fortran append an underscore to a procedure outside modules, and Flang does not. */
static void cut_underscore(char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (name[0] != '_' && length > 1 && !name[length] && name[length - 1] == '_' &&
        name[length - 2] != '_')
        name[length - 1] = '\0';
}

const char *function_identity(Pool *pool, const char *name)
{
    char *identity = without_intel_region(pool_copy(pool, name));
    if (identity[0] == '[') /* A name such as [libm.so.6] stands for code without symbols. */
        return identity;
    cut_at(identity, " [clone ");
    cut_at(identity, "#omp_");
    cut_at(identity, "@@");
    cut_at(identity, "@GLIBC");
    cut_clone_suffix(pool, identity);
    cut_arguments(identity);
    cut_underscore(identity);
    return span_copy(pool, span_trim(span_of(identity)));
}

SourceFunction source_function(Pool *pool, const char *symbol)
{
    const char *name = function_identity(pool, symbol);
    if (same(name, symbol) || name[0] == '.') /* Older Clang writes only ".omp_outlined..3". */
        return (SourceFunction){.name = symbol};
    Pool *scratch = pool_new();
    CodeKind kind = classify_function(classifier_new(scratch), (CodeFacts){.symbol = symbol});
    pool_free(scratch);
    if (kind.role == CODE_PARALLEL_REGION)
        return (SourceFunction){.name = name, .is_parallel_region = true};
    return (SourceFunction){.name = matches_any(symbol, SURE_CLONES) ? name : symbol};
}

/* Returns the length of the "(int)" in "(int)7" or of the "ul" in "7ul", and otherwise 0. */
static size_t number_type_length(const char *name, const char *at)
{
    if (*at == '(') {
        size_t length = 1 + strspn(at + 1, "abcdefghijklmnopqrstuvwxyz ");
        bool has_number =
            at[length] == ')' && (isdigit((unsigned char)at[length + 1]) || at[length + 1] == '-');
        return has_number ? length + 1 : 0;
    }
    const char *start = at;
    while (*at && strchr("ul", *at) && start > name && isdigit((unsigned char)start[-1]))
        start--;
    return start < at && start > name && strchr("< -", start[-1]) ? strspn(at, "ul") : 0;
}

/* Adds the usual spelling of what starts at `at`, and returns the length that this replaces. */
static size_t respell(Text *text, const char *name, const char *at)
{
    static const struct {
        const char *own, *usual;
    } spellings[] = {
        {"(bool)0", "false"}, {"(bool)1", "true"}, {"<unnamed>", "(anonymous namespace)"},
        {" *", "*"},          {" &", "&"},         {" >", ">"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strncmp(at, spellings[i].own, strlen(spellings[i].own)) == 0) {
            text_add(text, spellings[i].usual);
            return strlen(spellings[i].own);
        }
    size_t length = number_type_length(name, at);
    if (!length)
        text_add_span(text, (Span){at, ++length});
    return length;
}

const char *kernel_identity(Pool *pool, const char *name)
{
    Text text = text_new(pool);
    name = function_identity(pool, name);
    for (const char *at = name; *at;)
        at += respell(&text, name, at);
    return text.data;
}

const char *loop_identity(Pool *pool, const char *location)
{
    const char *colon = location ? strchr(location, ':') : NULL;
    long line = colon ? strtol(colon + 1, NULL, 10) : 0;
    if (line <= 0)
        return NULL;
    const char *file = colon;
    while (file > location && file[-1] != '/')
        file--;
    return pool_printf(pool, "%.*s:%ld", (int)(colon - file), file, line);
}

#include "ingest/samples/symbol.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/span.h"

#ifdef HAVE_CXA_DEMANGLE
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the C++ ABI's name */
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);
#endif

static const char *from_cxx(Pool *pool, const char *symbol)
{
#ifdef HAVE_CXA_DEMANGLE
    int status = 0;
    char *demangled = __cxa_demangle(symbol, NULL, NULL, &status);
    if (demangled)
        symbol = pool_copy(pool, demangled);
    free(demangled);
#else
    (void)pool;
#endif
    return symbol;
}

static bool is_lower_case(Span word)
{
    for (size_t i = 0; i < word.length; i++)
        if (!islower((unsigned char)word.at[i]) && !isdigit((unsigned char)word.at[i]) &&
            word.at[i] != '_')
            return false;
    return word.length > 0;
}

/* A procedure of a module is PREFIX module INFIX procedure SUFFIX, by compiler. */
static const char *from_fortran(Pool *pool, const char *symbol)
{
    static const struct {
        const char *prefix, *infix, *suffix;
    } schemes[] = {
        {"__", "_MOD_", ""}, /* GNU */
        {"", "_mp_", "_"},   /* Intel */
        {"_QM", "P", ""},    /* Flang */
    };
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        Span whole = span_of(symbol);
        if (!span_starts(whole, schemes[i].prefix) || !span_ends(whole, schemes[i].suffix))
            continue;
        whole = span_after(whole, strlen(schemes[i].prefix));
        whole.length -= strlen(schemes[i].suffix);
        const char *infix = span_find(whole, schemes[i].infix);
        if (!infix || !is_lower_case(span_between(whole.at, infix)))
            continue;
        Span procedure = span_between(infix + strlen(schemes[i].infix), span_end(whole));
        return pool_printf(pool, "%.*s::%.*s", (int)(infix - whole.at), whole.at,
                           (int)procedure.length, procedure.at);
    }
    return symbol;
}

/* "Ljava/io/File;::open" and "Ljava/io/File;.open(I)V" are java.io.File.open. */
static const char *from_java(Pool *pool, const char *symbol)
{
    const char *end = strchr(symbol, ';');
    size_t marks = end ? strspn(end + 1, ":.") : 0;
    if (!marks || strstr(symbol, "->")) /* a chain of inlined methods stays as it is */
        return symbol;
    const char *method = end + 1 + marks;
    char *name = pool_printf(pool, "%.*s.%.*s", (int)(end - symbol - 1), symbol + 1,
                             (int)strcspn(method, "("), method);
    for (char *slash = name; (slash = strchr(slash, '/'));)
        *slash = '.';
    return name;
}

/* "pow@@GLIBC_2.29" is "pow", but "pow@plt" is another piece of code. */
static const char *without_version(Pool *pool, const char *symbol)
{
    const char *at = strchr(symbol, '@');
    if (!at || at == symbol || !isupper((unsigned char)at[strspn(at, "@")]) || strchr(at, ' '))
        return symbol;
    return span_copy(pool, span_between(symbol, at));
}

const char *readable_name(Pool *pool, const char *symbol)
{
    const char *name = without_version(pool, symbol);
    if (span_starts(span_of(name), "_Z"))
        return from_cxx(pool, name);
    if (name[0] == 'L' && strchr(name, ';'))
        return from_java(pool, name);
    if (span_starts(span_of(name), "__GI_") && name[strlen("__GI_")])
        return name + strlen("__GI_");
    return name != symbol && same(name, "cfree") ? "free" : from_fortran(pool, name);
}

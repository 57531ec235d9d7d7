#include "store/write/samples/symbol.h"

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

/*
 * After "_Q", Flang names a module (M), submodules (S), a host procedure (F) and the procedure (P).
 * The result matches the name from GNU Fortran: it never has a submodule, and a procedure inside a
 * host has neither the host nor the module.
 */
static const char *from_flang(Pool *pool, const char *symbol)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789_";
    if (matches_any(symbol, "_QQmain|_QQmain.*"))
        return pool_printf(pool, "MAIN__%s", symbol + strlen("_QQmain"));
    Span module = {0};
    const char *at = symbol + strlen("_Q");
    for (; *at && strchr("MSF", *at); at += 1 + strspn(at + 1, letters))
        if (*at != 'S')
            module = (Span){at + 1, *at == 'M' ? strspn(at + 1, letters) : 0};
    if (*at != 'P' || !islower((unsigned char)at[1]))
        return symbol;
    return module.length ? pool_printf(pool, "%.*s::%s", (int)module.length, module.at, at + 1)
                         : at + 1;
}

/* Each compiler names a module's procedure as PREFIX module INFIX procedure SUFFIX. */
static const char *from_fortran(Pool *pool, const char *symbol)
{
    static const struct {
        const char *prefix, *infix, *suffix;
    } schemes[] = {
        {"__", "_MOD_", ""}, /* GNU */
        {"", "_mp_", "_"},   /* Intel */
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
    if (span_starts(span_of(name), "_Q"))
        return from_flang(pool, name);
    if (name[0] == 'L' && strchr(name, ';'))
        return from_java(pool, name);
    if (span_starts(span_of(name), "__GI_") && name[strlen("__GI_")])
        return name + strlen("__GI_");
    return name != symbol && same(name, "cfree") ? "free" : from_fortran(pool, name);
}

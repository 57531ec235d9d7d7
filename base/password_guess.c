#include "base/password_guess.h"

#include <ctype.h>

#include "base/command_text.h"
#include "base/number.h"
#include "base/secret_words.h"
#include "base/word_shape.h"

enum { SHORTEST_PASSWORD = 6 };

#define PASSWORD_SYMBOLS "!@#$%^&*"

/* Only the names of options are spelt like this. */
#define OPTION_SPELLINGS "*[=_]*|[a-z]*-[a-z]*"

bool may_follow_login(Span word)
{
    enum { LONGEST_PORT = 5 };
    if (count_of(word, isdigit) == word.length)
        return word.length > LONGEST_PORT;
    return !known(parse_number(word)) && !word_matches(word, "-*|[0-9]*:[0-9]*");
}

bool may_be_password(Span word)
{
    static const char files[] = "*/*|*.[a-z]|*.[a-z][a-z0-9]|*.[a-z][a-z][a-z0-9]|"
                                "*.[a-z][a-z][a-z][a-z]|*.prmtop|*.parm7|*.param*|*.config|"
                                "*.cmake|*.input|*.fast[aq]|*.nexus";
    /* File names hardly ever have an exclamation mark. */
    if (span_find(word, "!") && word.at[0] != '-')
        return true;
    return may_follow_login(word) && !is_plain_value(word) && !word_matches(word, files);
}

static bool has_password_symbol(Span word)
{
    return word_matches(word, "*[@#!%^]*|?*$*");
}

static bool has_favourite_password(Span word)
{
    return word_matches(word, "*secret*|*passw*|*letmein*|*qwert*|*changeme*|*iloveyou*|admin|"
                              "welcome|test123*|*pass[0-9][0-9]*");
}

bool is_usual_long_option(Span rest)
{
    return word_matches(rest, OPTION_SPELLINGS
                        "|?|pn*|me|thread|ipe|ie|edantic|ort|ath|refix|"
                        "rint*|rec*|rof*|roj*|arallel|aram*|art*|lot*|lugin*|assword");
}

bool may_be_long_option(Span rest)
{
    bool is_capitalised = count_of(rest, islower) && isupper((unsigned char)rest.at[0]);
    if (is_capitalised || has_password_symbol(rest) || has_favourite_password(rest))
        return false;
    return !count_of(rest, isdigit) || word_matches(rest, OPTION_SPELLINGS);
}

/* Each part is a capital, perhaps a small letter and perhaps a count, as in Ti6Al4V or Re100Ma2. */
static bool is_formula(Span word)
{
    for (size_t at = 0; at < word.length; at++)
        if (!isupper((unsigned char)word.at[at]) && !(at && isdigit((unsigned char)word.at[at])) &&
            !(at && islower((unsigned char)word.at[at]) && isupper((unsigned char)word.at[at - 1])))
            return false;
    return count_of(word, islower);
}

static int is_punctuation_of_names(int byte)
{
    return is_among((char)byte, "_-.");
}

/* Whether the word is made of numbers and of terms that often follow -p, as `heat2d` is. */
static bool is_term_of_the_trade(Span word)
{
    static const char terms[] =
        /* precisions and types */
        "[a-z]|[sdqhm]p|single|double|half|quad|mixed|float|bfloat|fp|bf|tf|real|complex|int|uint|"
        /* units */
        "[kmgt]b|[kmgt]ib|[munpf]s|"
        /* preconditioners and methods */
        "jacobi|bjacobi|diag|diagonal|identity|ilu|ilut|icc|lu|sor|ssor|gs|mg|amg|gamg|multigrid|"
        "boomeramg|hypre|asm|schwarz|chebyshev|cholesky|cg|pcg|gmres|bicgstab|pme|fft|blast[npx]|"
        /* partitioners, policies and patterns */
        "metis|parmetis|scotch|zoltan|rcb|block|cyclic|static|dynamic|guided|random|uniform|linear|"
        "periodic|compact|scatter|spread|close|serial|parallel|read|write|sequential|"
        /* platforms and partitions */
        "cpu|gpu|host|device|cuda|hip|sycl|opencl|openmp|omp|mpi|avx|sse|gfx|x|aarch|ppc|le|arm|"
        "python|node|nodes|debug|batch|normal|standard|compute|short|long|"
        /* cases and their sizes */
        "tiny|small|medium|large|big|huge|coarse|fine|default|all|case|run|test|problem|model|"
        "level|step|stage|phase|param|params|parameters|config|input|output|out|mesh|grid|box|"
        "water|heat|wave|poisson|laplace|cavity|channel|sedov|sod|prod|prmtop|topol|tcp|udp";
    for (const char *at = word.at, *start = at; at <= span_end(word); at++)
        if (at == span_end(word) || isdigit((unsigned char)*at) || is_punctuation_of_names(*at)) {
            if (at > start && !word_matches(span_between(start, at), terms))
                return false;
            start = at + 1;
        }
    return true;
}

static bool is_usual_setting(Span word)
{
    enum { LONGEST_FORMULA = 7 };
    bool is_list_of_settings = word_matches(word, "[a-z]*=[a-z0-9]*|[0-9]*,[0-9]*");
    return (is_formula(word) && word.length <= LONGEST_FORMULA) || is_list_of_settings ||
           is_term_of_the_trade(word);
}

bool is_unexplained_word(Span word)
{
    return count_of(word, isalpha) && may_be_password(word) &&
           (has_favourite_password(word) || !is_usual_setting(word));
}

bool looks_like_password(Span word)
{
    enum { SHORTEST_IN_MIXED_CASE = 8, SHORTEST_IN_ONE_CASE = 12 };
    size_t letters = count_of(word, isalpha);
    if (!is_unexplained_word(word))
        return false;
    if (has_favourite_password(word) || (has_password_symbol(word) && letters > 2))
        return true;
    if (word.length < SHORTEST_PASSWORD || (span_find(word, "_") && !count_of(word, isupper)))
        return false;
    bool has_mixed_case = count_of(word, islower) && count_of(span_after(word, 1), isupper);
    return count_of(word, isdigit) ||
           (letters == word.length &&
            letters >= (has_mixed_case ? SHORTEST_IN_MIXED_CASE : SHORTEST_IN_ONE_CASE));
}

/* The patterns allow for digits and symbols that stand in for letters, as in `p@ssw0rd`. */
static bool is_well_known_password(Span word)
{
    return word_matches(word,
                        "hunter2*|swordfish*|l[e3]tm[e3][i1]n*|ch[a4]ng[e3]m[e3]*|qwert[yz]*|"
                        "[i1]l[o0]v[e3]y[o0]u*|trustno1*|opensesame*|correcthorse*|"
                        "tr[o0]ub[a4]d[o0]r*|*s3cr[e3]t*|*secr3t*|*p[4@]ssw*|*p[a4@][$5][$5]w*|"
                        "*passw0rd*|abc123*|1q2w3e*") ||
           (word_matches(word, "*password?*|*passwd?*|*secret?*|welcome?*|admin?*|pass123*") &&
            word_matches(word, "*[0-9!]"));
}

static int is_password_symbol(int byte)
{
    return is_among((char)byte, PASSWORD_SYMBOLS);
}

/* The names of cases, such as Re180Nx64dt1, mix letters and digits as freely as random text. */
static bool names_a_case(Span word)
{
    return word_matches(word, "*case*|*mesh*|*grid*|*node*|*slab*|*naca*|*nacl*|"
                              "*run[0-9]*|*[cg]pu[0-9]*|re[0-9][0-9]*|*nx[0-9][0-9]*|resne*");
}

bool is_surely_password(Span word)
{
    enum { SHORTEST_RANDOM = 10, LONGEST = 40, FEWEST_LETTERS = 4 };
    size_t symbols = count_of(word, is_password_symbol);
    /* A word with "_-." is usually a file's name, but not if it also has an exclamation mark. */
    if (span_find(word, "!"))
        symbols += count_of(word, is_punctuation_of_names);
    if (word.length < SHORTEST_PASSWORD || word.length > LONGEST ||
        count_of(word, isalnum) + symbols < word.length || !isalnum((unsigned char)word.at[0]))
        return false;
    if (is_well_known_password(word))
        return true;
    if (count_of(word, isalpha) < FEWEST_LETTERS || !count_of(word, isdigit))
        return false;
    /* In lower case, symbols are common in `ada@node1`, `gcc@12` and `job%4`. */
    if (symbols)
        return span_find(word, "!") || (count_of(word, isupper) && count_of(word, islower));
    return word.length >= SHORTEST_RANDOM && is_random(word) && !is_formula(word) &&
           !names_a_case(word);
}

#include "store/redact/paths.h"

#include <ctype.h>
#include <stdio.h>

/* What ends a word in running text. */
#define BREAKS " \t\n\"'`()[]<>,;=:"

enum { LONGEST_NAME = 255, LONGEST_PATH = 4096 };

static const char code_files[] =
    "*.[chfmrs]|*.cc|*.hh|*.[ch]pp|*.[ch]xx|*.cu|*.cuh|*.cl|*.hip|*.f[0-9]?|*.for|*.inc|*.rs|*.go|"
    "*.py|*.py[cx]|*.ipynb|*.jl|*.rb|*.js|*.[cm]js|*.ts|*.lua|*.pl|*.php|*.sh|*.java|*.jar|*.scala|"
    "*.so|*.so.*|*.dll|*.exe|*.dylib";

static bool is_separator(char byte)
{
    return byte == '/' || byte == '\\';
}

static size_t separators_in(Span word)
{
    size_t count = 0;
    for (size_t at = 0; at < word.length; at++)
        count += is_separator(word.at[at]);
    return count;
}

Span file_part(Span path)
{
    size_t start = path.length;
    while (start && !is_separator(path.at[start - 1]))
        start--;
    return span_after(path, start);
}

static bool file_matches(Span path, const char *patterns)
{
    char name[LONGEST_NAME + 1];
    Span file = file_part(path);
    snprintf(name, sizeof name, "%.*s", file.length <= LONGEST_NAME ? (int)file.length : 0,
             file.at);
    return matches_any(name, patterns);
}

/* A lower-case letter before ":/", as in "f:/home/a.py", is more likely a function than a drive. */
static bool starts_with_drive(const char *at)
{
    return isalpha((unsigned char)at[0]) && at[1] == ':' &&
           (at[2] == '\\' || (at[2] == '/' && isupper((unsigned char)at[0])));
}

static Span word_at(const char *at)
{
    size_t drive = starts_with_drive(at) ? 2 : 0;
    return (Span){at, drive + strcspn(at + drive, BREAKS)};
}

/* Whether a path starts here whatever follows: "/a", "~/a", "../a", "C:\a", or "-I/a". */
static bool is_rooted(const char *at)
{
    at += at[0] == '-' && isalpha((unsigned char)at[1]) ? 2 : 0;
    const char *first = at + strspn(at, "~.");
    return starts_with_drive(at) || (is_separator(first[0]) && first[1] && first[1] != ' ');
}

/* Whether an absolute path follows other text without a break, as in "jit@/home/ada/a". */
static bool holds_absolute_path(Span word)
{
    for (size_t at = 1; at + 1 < word.length; at++)
        if (is_separator(word.at[at]) && strchr("_@#*!+|-", word.at[at - 1]))
            return true;
    return span_find(word, "/home/") || span_find(word, "/Users/") || span_find(word, "/scratch/");
}

bool is_path(Span word, Treatment treatment)
{
    size_t separators = separators_in(word);
    if (!separators || word.length < 3)
        return false;
    if (word.at[0] == '~' || word.at[0] == '.' || starts_with_drive(word.at) ||
        treatment == REDACT_FLAGS)
        return true;
    if (treatment != REDACT_CODE)
        return is_separator(word.at[0]) || separators > 1 || file_matches(word, "*.*");
    return (separators > 1 && (is_separator(word.at[0]) || holds_absolute_path(word))) ||
           file_matches(word, code_files);
}

bool is_compiler_path(Span word)
{
    return span_find(word, "/bin/") &&
           file_matches(word, "*clang*|*flang*|*gcc*|*g++*|*fort*|i[cf]*|nv*");
}

/* Whether the path ends at this break character. */
static bool ends_path(const char *at)
{
    const char *next = at + 1;
    if (!at[0] || strchr("\t\n\"`<>:", at[0]))
        return true;
    if (strchr(")]", at[0])) /* as in "Program Files (x86)\Intel" */
        return false;
    return is_rooted(next) || (at[0] == ' ' && next[0] == '-' && next[1] != ' ');
}

/*
 * Extends the path over the following words, up to the last one that has a separator. In compiler
 * flags a path often ends in a folder, whose name may contain a space too, so there it extends up
 * to the next option.
 */
static Span extended(Span path, Treatment treatment)
{
    for (Span word = path; !ends_path(span_end(word)) && span_end(word) - path.at < LONGEST_PATH;) {
        if (span_end(word) == span_end(path) && span_end(word)[0] != ' ' &&
            file_matches(path, code_files))
            break;
        word = word_at(span_end(word) + 1);
        if (separators_in(word) || (treatment == REDACT_FLAGS && word.length))
            path = span_between(path.at, span_end(word));
    }
    return path;
}

/*
 * Whether a source location typically starts here, as in "solve (HERE:3)", "py::solve:HERE" or
 * "lambda at HERE".
 */
static bool may_start_location(const char *text, const char *at)
{
    Span before = span_between(text, at);
    return at > text &&
           (strchr("([:'\"", at[-1]) || span_ends(before, " at ") || span_ends(before, " in ")) &&
           !span_starts(word_at(at), "lambda");
}

/*
 * Extends `first` over the following words if they form a source file's relative path, such as "my
 * project/a.py".
 */
static Span relative_location(Span first)
{
    for (Span word = first; span_end(word)[0] == ' ' && span_end(word) - first.at < LONGEST_NAME;) {
        word = word_at(span_end(word) + 1);
        if (is_rooted(word.at) || span_is(word, "at") || span_is(word, "in"))
            break;
        if (separators_in(word) && file_matches(word, code_files))
            return span_between(first.at, span_end(word));
    }
    return first;
}

Span path_or_word_at(const char *text, const char *at, Treatment treatment)
{
    Span word = word_at(at);
    if (is_compiler_path(word))
        return word;
    bool is_search_path =
        treatment == REDACT_FLAGS && (span_starts(word, "-I") || span_starts(word, "-L"));
    if (is_search_path && starts_with_drive(at + 2))
        word = span_between(at, span_end(word_at(at + 2)));
    if (is_rooted(at) || is_path(word, treatment) || (is_search_path && word.length > 2))
        return extended(word, treatment);
    return word.length && may_start_location(text, at) ? relative_location(word) : word;
}

static bool is_identifier_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '%' ||
           (unsigned char)byte >= 0x80;
}

Span flattened_path_in(Span word)
{
    static const char *const starts[] = {"file__",    "__home_", "__Users_", "__scratch_",
                                         "__lustre_", "__gpfs_", "__tmp_",   "%2F",
                                         "%2f",       "%5C"};
    const char *start =
        span_starts(word, "_home_") || span_starts(word, "_Users_") ? word.at : NULL;
    for (size_t i = 0; i < COUNT_OF(starts) && !start; i++) {
        start = span_find(word, starts[i]);
        /* Neither "profile__x" nor gfortran's name for a module called scratch holds a path. */
        if (start && starts[i][0] == 'f' && start > word.at && isalnum((unsigned char)start[-1]))
            start = NULL;
        if (start == word.at && span_find(word, "_MOD_"))
            start = NULL;
    }
    Span path = {start ? start : span_end(word), 0};
    while (span_end(path) < span_end(word) && is_identifier_byte(path.at[path.length]))
        path.length++;
    return path;
}

bool program_path_may_go_on(const char *command)
{
    Span rest = span_trim(span_of(command)), word;
    if (!span_split(&rest, ' ', &word) || !separators_in(word))
        return false;
    while (span_split(&rest, ' ', &word)) {
        if (word.length && (is_rooted(word.at) || (word.at[0] == '-' && word.length > 1)))
            return false;
        if (separators_in(word))
            return true;
    }
    return false;
}

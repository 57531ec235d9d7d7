#include "store/redact/mask.h"

#include <ctype.h>

#include "base/intern.h"
#include "base/path.h"
#include "store/redact/paths.h"

enum { SHORTEST_NAME = 3, SHORTEST_NUMBER = 4, LONGEST_NAME = 255 };

#define DIGITS "0123456789"

/* Each kind of stand-in is numbered separately. These are the kinds that have no Treatment. */
enum { AS_DIRECTORY = REDACT_INPUT + 1, AS_ARGUMENT, STAND_IN_KINDS };

struct Mask {
    Pool *pool;
    /* Indexed by those kinds, and by each Treatment up to REDACT_INPUT. */
    Interner originals[STAND_IN_KINDS];
    Interner names;       /* the names to look for in running text */
    Strings replacements; /* indexed by the number in `names` */
    Interner inputs;      /* the paths of the inputs and of their folders */
    Interner programs;
    Text scratch;
};

Mask *mask_new(Pool *pool)
{
    Mask *mask = NEW(pool, Mask);
    *mask = (Mask){pool, .names = {pool}, .inputs = {pool}, .programs = {pool},
                   .scratch = text_new(pool)};
    for (size_t kind = 0; kind < STAND_IN_KINDS; kind++)
        mask->originals[kind].pool = pool;
    return mask;
}

static void add_stand_in(Mask *mask, size_t kind, Span original, Text *out)
{
    static const char *const stems[STAND_IN_KINDS] = {
        [REDACT_VALUE] = "value", [REDACT_LABEL] = "run",       [REDACT_USER] = "user",
        [REDACT_GROUP] = "group", [REDACT_ACCOUNT] = "account", [REDACT_JOB] = "job",
        [REDACT_HOST] = "host",   [REDACT_INPUT] = "file",      [AS_DIRECTORY] = "dir",
        [AS_ARGUMENT] = "arg"};
    kind = kind == REDACT_UNLISTED ? REDACT_VALUE : kind;
    if (original.length)
        text_printf(out, "%s%zu", stems[kind], intern(&mask->originals[kind], original) + 1);
}

/*
 * Registers a name to replace in running text. Short names are skipped, because they would match by
 * accident, as job 64 would in "64 ranks".
 */
static void look_for(Mask *mask, Span name, const char *replacement)
{
    bool is_number = strspn(name.at, DIGITS) >= name.length;
    if (name.length >= (is_number ? SHORTEST_NUMBER : SHORTEST_NAME) &&
        intern_is_new(&mask->names, name))
        PUSH(mask->pool, mask->replacements, pool_copy(mask->pool, replacement));
}

void mask_learn(Mask *mask, Treatment treatment, const char *name)
{
    if (!name || treatment < REDACT_USER || treatment > REDACT_INPUT)
        return;
    text_clear(&mask->scratch);
    add_stand_in(mask, treatment, span_of(name), &mask->scratch);
    if (treatment == REDACT_INPUT) {
        intern(&mask->inputs, span_of(name));
        intern(&mask->inputs, span_between(name, path_base(name) - (strchr(name, '/') != NULL)));
        return;
    }
    look_for(mask, span_of(name), mask->scratch.data);
    /* The part before the first dot of "node7.cluster" or "4711.server" is a name too. */
    if (treatment == REDACT_HOST || treatment == REDACT_JOB)
        look_for(mask, (Span){name, strcspn(name, ".")}, mask->scratch.data);
}

void mask_learn_folder(Mask *mask, const char *name)
{
    text_clear(&mask->scratch);
    add_stand_in(mask, AS_DIRECTORY, span_of(name), &mask->scratch);
    look_for(mask, span_of(name), mask->scratch.data);
}

void mask_learn_program(Mask *mask, const char *name)
{
    if (name)
        intern(&mask->programs, span_of(name));
}

static bool is_letter(char byte)
{
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80;
}

/* The number of the longest known name that the text starts with, as a whole word; or NOT_FOUND. */
static size_t name_at(const Mask *mask, Span text)
{
    size_t found = NOT_FOUND;
    for (size_t length = SHORTEST_NAME; length <= text.length && length <= LONGEST_NAME; length++) {
        if (length < text.length && is_letter(text.at[length]))
            continue;
        size_t number = intern_find(&mask->names, (Span){text.at, length});
        found = number == NOT_FOUND ? found : number;
    }
    return found;
}

/* Hosts are often called after their processor, but "-march=skylake" does not mean the host. */
static bool ends_in_target_flag(Span text)
{
    return span_ends(text, "-march=") || span_ends(text, "-mtune=") || span_ends(text, "-mcpu=");
}

static void add_without_names(const Mask *mask, Span text, Text *out)
{
    for (size_t at = 0; at < text.length;) {
        bool may_be_name =
            !at || (!is_letter(text.at[at - 1]) && !ends_in_target_flag((Span){text.at, at}));
        size_t name = may_be_name ? name_at(mask, span_after(text, at)) : NOT_FOUND;
        bool is_name = name < mask->replacements.count;
        text_add_span(out,
                      is_name ? span_of(mask->replacements.items[name]) : (Span){text.at + at, 1});
        at += is_name ? mask->names.keys.items[name].length : 1;
    }
}

/* Appends a stand-in such as "dir1/" if the path has a directory, and returns the file name. */
static Span add_directory(Mask *mask, Span path, Text *out)
{
    Span file = file_part(path);
    if (file.length < path.length) {
        add_stand_in(mask, AS_DIRECTORY, span_between(path.at, file.at - 1), out);
        text_add(out, "/");
    }
    return file;
}

static void add_without_flattened_path(Mask *mask, Span word, Text *out)
{
    Span path = flattened_path_in(word);
    text_add_span(out, span_between(word.at, path.at));
    add_stand_in(mask, AS_DIRECTORY, path, out);
    text_add_span(out, span_between(span_end(path), span_end(word)));
}

static bool has_extension(Span word)
{
    for (size_t at = 1; at + 1 < word.length; at++)
        if (word.at[at] == '.' && isalpha((unsigned char)word.at[at + 1]))
            return true;
    return false;
}

static void add_word(Mask *mask, Treatment treatment, Span word, Text *out)
{
    bool hides_all =
        (treatment == REDACT_FLAGS && !is_compiler_path(word)) || treatment == REDACT_MESSAGE;
    bool is_search_path = span_starts(word, "-I") || span_starts(word, "-L");
    if (hides_all && word.length > 2 && is_search_path) {
        text_add_span(out, (Span){word.at, 2});
        add_stand_in(mask, AS_DIRECTORY, span_after(word, 2), out);
    } else if ((hides_all && is_path(word, treatment)) ||
               (treatment == REDACT_MESSAGE && has_extension(word))) {
        add_stand_in(mask, treatment == REDACT_FLAGS ? AS_DIRECTORY : REDACT_INPUT, word, out);
    } else {
        add_without_flattened_path(
            mask, is_path(word, treatment) ? add_directory(mask, word, out) : word, out);
    }
}

/*
 * If `text`, which follows `word`, starts a macro's value or a quoted string, returns its length.
 * Otherwise returns 0.
 */
static size_t private_length(Treatment treatment, Span word, const char *text)
{
    if (treatment == REDACT_FLAGS && text[0] == '=' &&
        (span_starts(word, "-D") || !span_starts(word, "-")))
        return strcspn(text + 1, " \t\n");
    const char *close =
        treatment == REDACT_MESSAGE && !word.length && text[0] && strchr("'\"", text[0])
            ? strrchr(text + 1, text[0])
            : NULL;
    return close ? (size_t)(close - text - 1) : 0;
}

static void add_without_paths(Mask *mask, Treatment treatment, const char *text, Text *out)
{
    for (const char *start = text; *text;) {
        Span word = path_or_word_at(start, text, treatment);
        add_word(mask, treatment, word, out);
        text = span_end(word);
        if (!*text)
            return;
        Span hidden = {text + 1, private_length(treatment, word, text)};
        text_add_span(out, (Span){text, 1});
        add_stand_in(mask, REDACT_VALUE, hidden, out);
        text = span_end(hidden);
    }
}

static void add_words(Mask *mask, Treatment treatment, const char *text, Text *out)
{
    text_clear(&mask->scratch);
    add_without_paths(mask, treatment, text, &mask->scratch);
    add_without_names(mask, text_span(&mask->scratch), out);
}

/* Returns the longest known input path that the text starts with, or an empty span. */
static Span input_at(const Mask *mask, const char *text)
{
    Span longest = {text, 0};
    for (size_t length = 1; text[length - 1] && length <= 4096; length++)
        if (strchr(" :/", text[length]) &&
            intern_find(&mask->inputs, (Span){text, length}) != NOT_FOUND)
            longest.length = length;
    return longest;
}

/*
 * Returns the path of the input, or of a file in an input's folder, that starts here. Such a path
 * may contain spaces, so it cannot be found by splitting words.
 */
static Span file_at(const Mask *mask, const char *text)
{
    Span file = input_at(mask, text);
    const char *rest = span_end(file);
    if (file.length && rest[0] == '/')
        file.length += strcspn(rest, strchr(rest, ':') ? ":" : " ");
    return file;
}

static Span file_in_message(const Mask *mask, const char *text, const char *at)
{
    return at == text || at[-1] == ' ' ? file_at(mask, at) : (Span){at, 0};
}

/*
 * Returns NAME from a message "NAME: ..." or "NAME:LINE: ...", unless NAME contains a known input.
 * A reader may make up such a name for its input, for example from the common stem of several
 * files.
 */
static Span unknown_subject(const Mask *mask, const char *text)
{
    const char *end = strstr(text, ": ");
    for (const char *at = text; end && at < end; at++)
        if (file_in_message(mask, text, at).length)
            end = NULL;
    if (!end)
        return (Span){text, 0};
    const char *colon = memrchr(text, ':', (size_t)(end - text));
    return span_between(text, colon && colon + 1 + strspn(colon + 1, DIGITS) == end ? colon : end);
}

static void add_message(Mask *mask, const char *text, Text *out)
{
    Text rest = text_new(mask->pool);
    Span subject = unknown_subject(mask, text);
    bool is_label = intern_find(&mask->originals[REDACT_LABEL], subject) != NOT_FOUND;
    add_stand_in(mask, is_label ? REDACT_LABEL : REDACT_INPUT, subject, &rest);
    for (const char *at = span_end(subject); *at;) {
        Span file = file_in_message(mask, text, at);
        add_stand_in(mask, REDACT_INPUT, file, &rest);
        text_add_span(&rest, (Span){at, !file.length});
        at += file.length ? file.length : 1;
    }
    add_words(mask, REDACT_MESSAGE, rest.data, out);
}

static void add_file(Mask *mask, Span path, Text *out)
{
    add_without_names(mask, add_directory(mask, path, out), out);
}

static bool is_program(const Mask *mask, Span word)
{
    return intern_find(&mask->programs, file_part(word)) != NOT_FOUND;
}

static void add_command(Mask *mask, const char *text, Text *out)
{
    bool is_first = true, starts_with_program = !program_path_may_go_on(text);
    for (Span rest = span_trim(span_of(text)), word; span_split(&rest, ' ', &word);) {
        if (!word.length)
            continue;
        text_add(out, is_first ? "" : " ");
        if ((is_first && starts_with_program && !memchr(word.at, '=', word.length)) ||
            is_program(mask, word))
            add_file(mask, word, out);
        else
            add_stand_in(mask, AS_ARGUMENT, word, out);
        is_first = false;
    }
}

void mask_apply(Mask *mask, Treatment treatment, const char *text, Text *out)
{
    switch (treatment) {
    case REDACT_AWAY:
        break;
    case REDACT_NOTHING:
        text_add(out, text);
        break;
    case REDACT_CODE:
        add_without_paths(mask, treatment, text, out);
        break;
    case REDACT_MESSAGE:
        add_message(mask, text, out);
        break;
    case REDACT_WORDS:
    case REDACT_FLAGS:
        add_words(mask, treatment, text, out);
        break;
    case REDACT_FILE:
        add_file(mask, span_of(text), out);
        break;
    case REDACT_FOLDER:
        add_stand_in(mask, AS_DIRECTORY, span_of(text), out);
        break;
    case REDACT_COMMAND:
        add_command(mask, text, out);
        break;
    default:
        add_stand_in(mask, treatment <= REDACT_INPUT ? treatment : REDACT_VALUE, span_of(text),
                     out);
    }
}

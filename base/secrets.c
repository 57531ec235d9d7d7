#include "base/secrets.h"

#include <ctype.h>

#include "base/command_text.h"
#include "base/password_guess.h"
#include "base/path.h"
#include "base/secret_words.h"
#include "base/text.h"
#include "base/word.h"
#include "base/word_shape.h"

/* What separates the settings in `A=1,B=2`, in a connection string and in a URL's query. */
#define SEPARATORS ",;&"

#define COMMAND_ENDS "|;&\n"

/*
 * The text is scanned once from left to right. Each function below returns the secret that it finds
 * at a position, or NOTHING.
 */
static const Span NOTHING = {0};

/* A password may start with a dash, so only "--name" and very short words count as options. */
static bool is_option(const char *at)
{
    Span word = word_at(at);
    return span_starts(word, "--") ||
           (at[0] == '-' && word.length <= 3 && name_at(at).length == word.length);
}

/* Logs drop the quotes around an argument, so a phrase is taken to last until the next option. */
static Span phrase_at(const char *at)
{
    Span phrase = value_at(at);
    if (quote_at(at).length)
        return phrase;
    for (const char *next;
         *(next = after_blanks(span_end(word_at(span_end(phrase))))) && next[0] != '-';)
        phrase = span_between(at, span_end(word_at(next)));
    return phrase;
}

/* Cookies and the fields of a digest are lists, as in `a=1; b=2`, and every part is secret. */
static Span with_further_parts(Span value)
{
    while (span_ends(value, ";") || span_ends(value, ",")) {
        Span next = value_at(after_blanks(span_end(value)));
        if (!span_find(next, "=") || next.at[0] == '-')
            break;
        value = span_between(value.at, span_end(next));
    }
    return value;
}

static Span secret_value(NameKind kind, const char *at)
{
    if (kind == NAME_HARMLESS)
        return NOTHING;
    Span value = kind == NAME_PASSPHRASE ? phrase_at(at) : value_at(at);
    /* In "Authorization: Bearer TOKEN" the first word only names the scheme. */
    if (is_login_scheme(value, kind) && is_among(*span_end(value), BLANKS))
        value = value_at(after_blanks(span_end(value)));
    if (kind == NAME_SECRET_LIST && at[0] == '{')
        return (Span){at + 1, strcspn(at + 1, "}")};
    if (kind == NAME_SECRET_LIST)
        return with_further_parts(value);
    bool may_be_plain = kind == NAME_AMBIGUOUS || kind == NAME_LOGIN;
    return may_be_plain && is_plain_value(value) ? NOTHING : value;
}

/* In a list of settings, a value ends where the next setting starts. */
static Span until_next_setting(Span value)
{
    for (const char *at = value.at; at < span_end(value); at++)
        if (is_among(at[0], SEPARATORS) && name_at(at + 1).length &&
            *span_end(name_at(at + 1)) == '=')
            return span_between(value.at, at);
    return value;
}

/* What the words scanned so far imply for the words that follow. */
typedef struct {
    const char *text;
    const PasswordOption *client;
    const char *harmless_option; /* the place of a -p that is known to take no password */
    bool may_be_oracle;
    bool has_login; /* a login option occurs anywhere in the text */
} Context;

static char byte_before(const Context *context, Span name)
{
    return (char)(name.at > context->text ? name.at[-1] : 0);
}

/*
 * An argument that holds a blank is quoted as a whole, as in '--password=two words', so its value
 * lasts to the closing quote. The quotation after a shell's -c is a command, and not one argument.
 */
static Span rest_of_argument(const Context *context, Span name, Span value)
{
    if (!is_among(byte_before(context, name), QUOTES))
        return value;
    Span before = span_between(context->text, name.at - 1);
    Span argument = value_at(name.at - 1);
    bool is_command = name.at[0] != '-' && (span_ends(before, "c ") || span_ends(before, "="));
    bool is_longer = span_end(argument) > span_end(value) && *span_end(argument);
    return is_longer && !is_command ? span_between(value.at, span_end(argument)) : value;
}

/* Handles NAME=VALUE. */
static Span assigned_secret(const Context *context, Span name)
{
    const char *at = span_end(name) + 1;
    NameKind kind = name_kind(name);
    Span value = secret_value(kind, at);
    if (!value.length || quote_at(at).length || kind == NAME_SECRET_LIST)
        return value;
    if (!is_among(byte_before(context, name), SEPARATORS "?="))
        return kind == NAME_LOGIN ? value : rest_of_argument(context, name, value);
    value = until_next_setting(value);
    return kind < NAME_SECRET && is_plain_value(value) ? NOTHING : value;
}

/*
 * `NAME VALUE` without a dash, as in `config set db.password VALUE`. The name could also be a
 * program, a file or a word of a sentence. So unless it is unmistakable, the value must look like
 * a password too.
 */
static Span secret_after_word(Span name, const char *at)
{
    Span value = value_at(at);
    if (is_option(at) || !ends_in_secret_word(name) || is_word_of_prose(value))
        return NOTHING;
    NameKind kind = name_kind(name);
    if (kind >= NAME_SECRET && !has_everyday_meaning(name))
        return secret_value(kind, at);
    return looks_like_password(value) ? value : NOTHING;
}

/* A header's `Name: VALUE`, a script's `name = VALUE`, and JSON's `"name": "VALUE"`. */
static Span secret_after_sign(Span name, const char *sign, bool is_quoted)
{
    const char *at = after_blanks(sign + 1 + is_among(sign[1], "=>"));
    NameKind kind = name_kind(name);
    /* "key: ..." and "user: ..." are common in messages, so there the value must give it away. */
    bool is_secret = kind >= NAME_SECRET || is_quoted || span_starts(name, "X-") ||
                     (kind == NAME_AMBIGUOUS && looks_like_password(value_at(at)));
    return is_secret ? secret_value(kind, at) : NOTHING;
}

/* A lone slash starts an option, as in /password:VALUE, and no path. */
static bool is_end_of_path(const Context *context, Span name)
{
    Span before = span_between(context->text, name.at);
    return span_ends(before, "/") && !(span_ends(before, " /") && *span_end(name) == ':');
}

/* The value that this name introduces, if the name says that it is secret. */
static Span named_secret(const Context *context, Span name)
{
    const char *end = span_end(name);
    if (end[0] == '=')
        return assigned_secret(context, name);
    /* A name may be quoted, as in ["--token", "VALUE"] and environ['TOKEN'] = 'VALUE'. */
    Span quote = quote_at(end);
    end = span_end(quote) + (quote.length && is_among(*span_end(quote), ",]"));
    const char *next = after_blanks(end);
    bool has_sign = is_among(next[0], ":=") && next[1] != ':';
    bool is_apart = next > end || (end[-1] == ',' && quote_at(next).length);
    if (name.at[0] == '-' && is_apart)
        return is_option(next) ? NOTHING : secret_value(name_kind(name), next);
    if (span_is(name, "Bearer") && is_apart)
        return value_at(next);
    if (is_end_of_path(context, name))
        return NOTHING;
    if (byte_before(context, name) == '<' && end[0] == '>' && name_kind(name) >= NAME_SECRET)
        return (Span){end + 1, strcspn(end + 1, "<")};
    if (starts_sql_password(name, word_at(next)))
        return value_at(word_after(next).at);
    if (has_sign)
        return secret_after_sign(name, next, quote.length);
    return is_apart && !quote.length ? secret_after_word(name, next) : NOTHING;
}

/* Finds the login in SCHEME://LOGIN@HOST, or the path of a webhook. `at` is just after the "//". */
static Span address_secret(const char *at)
{
    Span address = value_at(at), host = {at, strcspn(at, "/" BLANKS)};
    if (span_starts(host, "hooks.") || span_starts(address, "discord.com/api/webhooks/"))
        return host.length < address.length ? span_after(address, host.length + 1) : NOTHING;
    /* A password may contain a slash. A colon starts one unless a port number follows it. */
    const char *colon = memchr(at, ':', host.length);
    bool has_password = colon && colon + 1 + strspn(colon + 1, "0123456789") < span_end(host);
    const char *sign = memrchr(at, '@', host.length);
    if (!sign && has_password)
        sign = memchr(at, '@', address.length);
    return sign ? span_between(at, sign) : NOTHING;
}

/*
 * Finds USER:PASSWORD@HOST and Oracle's USER/PASSWORD@HOST. A container image's NAME:TAG@sha256:...
 * and LIKWID's list of CPUs, S0:0-3@S1:0-3, look similar and are excluded.
 */
static Span login_secret(Span name, bool may_be_oracle)
{
    const char *end = span_end(name);
    if (end[0] != ':' && !(end[0] == '/' && may_be_oracle))
        return NOTHING;
    Span password = {end + 1, strcspn(end + 1, "/" BLANKS)};
    const char *sign = memrchr(password.at, '@', password.length);
    bool is_login = sign && sign > password.at && isalnum((unsigned char)sign[1]) &&
                    !span_starts(word_at(sign), "@sha256:") &&
                    !word_matches(word_at(name.at), "[SMCD][0-9]:[0-9]*@[SMCD][0-9]:[0-9]*");
    return is_login ? span_between(name.at, sign) : NOTHING;
}

/* Finds -p VALUE or -pVALUE after a client that takes its password that way. */
static Span client_secret(const PasswordOption *client, const char *at)
{
    if (!client || at[0] != '-' || !is_among(at[1], client->letters))
        return NOTHING;
    const char *value = after_blanks(at + 2);
    return value == at + 2 || !client->is_attached ? with_further_parts(value_at(value)) : NOTHING;
}

/* `-u USER:PASSWORD` in any program, also at the end of a group of options such as -su. */
static Span user_option_secret(Span option)
{
    enum { LONGEST_GROUP = 5 };
    const char *value = after_blanks(span_end(option)), *colon = span_end(name_at(value));
    bool is_login = option.at[0] == '-' && option.at[1] != '-' && span_ends(option, "u") &&
                    option.length <= LONGEST_GROUP && isalpha((unsigned char)value[0]) &&
                    colon[0] == ':' && colon[1] != '/' &&
                    (option.length == 2 || may_be_password(value_at(colon + 1)));
    return is_login ? value_at(value) : NOTHING;
}

/* Whether the text names an account or a server, as in `-u bob`, `--user=bob` or `-h db`. */
static bool has_login_option(const char *text)
{
    for (const char *at = text; *at; at = after_blanks(span_end(word_at(at)))) {
        Span option = name_at(at);
        const char *value = NULL;
        if (span_is(option, "--user") || span_is(option, "--username") || span_is(option, "-u") ||
            span_is(option, "-U") || span_is(option, "-h"))
            value = after_blanks(span_end(option) + (*span_end(option) == '='));
        if (value && may_be_password(value_at(value)))
            return true;
    }
    return false;
}

/*
 * The -p among a program's own options, or NULL. They end at the first word that could be another
 * program, as `app` is in `srun -n 4 -A physics app -p VALUE`.
 */
static const char *own_p_option(Span program)
{
    enum { MOST_WORDS = 64 };
    Span previous = program, word = word_after(program.at);
    for (int count = 0; word.length && count < MOST_WORDS; count++) {
        if (span_starts(word, "-p") || span_starts(word, "-P"))
            return word.at;
        bool is_value =
            isdigit((unsigned char)word.at[0]) || span_find(word, "=") || takes_a_name(previous);
        if (word.at[0] != '-' && !is_value)
            break;
        previous = word;
        word = word_after(word.at);
    }
    return NULL;
}

/*
 * In an unknown program, -p may as well give a precision, a port or a file of parameters. Its value
 * is taken for a password unless it is clearly one of those, and if the command logs in, anything
 * but a port is. An attached value may instead be the rest of a long option, such as -pthread.
 */
static Span guessed_password(const Context *context, const char *at)
{
    if (at[0] != '-' || at == context->harmless_option)
        return NOTHING;
    bool has_two_dashes = at[1] == '-';
    at += has_two_dashes;
    if (!is_among(at[1], "pP"))
        return NOTHING;
    Span value = value_at(after_blanks(at + 2 + (at[2] == '=')));
    bool is_attached = !is_among(at[2], BLANKS QUOTES "=");
    if (is_attached && has_two_dashes)
        return NOTHING;
    bool is_password = is_attached ? !may_be_long_option(value) && looks_like_password(value)
                                   : is_unexplained_word(value);
    if (context->has_login && !(is_attached && is_usual_long_option(value)))
        is_password |= may_follow_login(value);
    return is_password ? value : NOTHING;
}

/*
 * Returns the text before the first of the `ends`. The search is bounded, or else a long command
 * line would take quadratic time.
 */
static Span text_before(const char *at, const char *ends)
{
    enum { LONGEST = 512 };
    Span text = {at, 0};
    while (text.length < LONGEST && at[text.length] && !is_among(at[text.length], ends))
        text.length++;
    return text;
}

/* Finds the word in `iinit WORD`, `kinit USER <<< WORD` and `sqlplus USER/WORD`. */
static Span positional_secret(Span program)
{
    if (*span_end(program) != ' ')
        return NOTHING;
    const char *first = after_blanks(span_end(program));
    if (span_is(program, "iinit"))
        return first[0] == '-' ? NOTHING : value_at(first);
    if (span_is(program, "sqlplus")) {
        const char *login = first[0] == '-' ? word_after(first).at : first;
        bool has_password = *span_end(name_at(login)) == '/' && name_at(login).length;
        return has_password && !span_find(word_at(login), "@") ? value_at(login) : NOTHING;
    }
    if (!reads_password_from_pipe(program))
        return NOTHING;
    const char *sign = span_find(text_before(first, COMMAND_ENDS), "<<<");
    return sign ? value_at(after_blanks(sign + strlen("<<<"))) : NOTHING;
}

/* Finds the word in `echo WORD | kinit` and `printf %s WORD | kinit`. */
static Span piped_secret(Span name)
{
    if (!(span_is(name, "echo") || span_is(name, "printf")) || *span_end(name) != ' ')
        return NOTHING;
    Span word = word_after(name.at);
    bool is_format = span_is(name, "printf") && span_find(word, "%s");
    const char *at = is_option(word.at) || is_format ? word_after(word.at).at : word.at;
    const char *pipe = span_end(text_before(at, COMMAND_ENDS));
    if (*pipe != '|')
        return NOTHING;
    Span program = path_base_span(word_at(after_blanks(pipe + 1)));
    if (!reads_password_from_pipe(name_at(program.at)))
        return NOTHING;
    Span value = value_at(at);
    return span_end(value) > pipe ? span_between(value.at, pipe) : value;
}

/*
 * A bare argument is usually an input or a case, so it is a password only if it can be nothing
 * else. Less evidence is needed after the name of an account, as in `admin WORD`.
 */
static Span bare_password(const Context *context, Span name)
{
    if (name.at == context->text)
        return NOTHING;
    Span word = text_before(name.at, BLANKS QUOTES);
    word.length -= span_ends(word, "\\"); /* The closing quote is escaped. */
    if (is_surely_password(word))
        return word;
    if (!is_usual_account(word) || *span_end(word) != ' ')
        return NOTHING;
    Span next = value_at(after_blanks(span_end(word)));
    return looks_like_password(next) ? next : NOTHING;
}

/* Whether the name directly follows a long option, as in `--mode perf`. */
static bool follows_long_option(const Context *context, Span name)
{
    Span before = span_between(context->text, name.at);
    return span_ends(before, " ") && word_matches(take_last_word(&before), "--?*");
}

/* Notes what this name, if it is a program's, says of the options that follow. */
static void note_program(Context *context, Span name)
{
    const PasswordOption *client = password_option_of(name);
    context->client = client ? client : context->client;
    if (has_harmless_p_option(name) && !follows_long_option(context, name))
        context->harmless_option = own_p_option(name);
}

/* Returns the secret that this name introduces, or the name itself if it is a token. */
static Span secret_at(Context *context, Span name)
{
    char before = byte_before(context, name);
    bool starts_word = !before || is_among(before, BLANKS QUOTES);
    if ((starts_word || before == '/') && *span_end(name) == ' ')
        note_program(context, name);
    context->may_be_oracle |= span_is(name, "sqlplus") || span_is(name, "oracle");

    if (looks_like_token(name))
        return name;
    if (starts_word && encoded_key_at(name.at).length)
        return encoded_key_at(name.at);
    if (strncmp(span_end(name), "://", 3) == 0)
        return address_secret(span_end(name) + 3);
    Span secret = starts_word ? client_secret(context->client, name.at) : NOTHING;
    /* In `sshpass -p X ssh -p 22`, the second -p is another program's. */
    if (secret.length && same(context->client->letters, "p"))
        context->client = NULL;
    if (!secret.length && starts_word)
        secret = user_option_secret(name);
    if (!secret.length)
        secret = named_secret(context, name);
    if (!secret.length && starts_word)
        secret = guessed_password(context, name.at);
    if (!secret.length && (starts_word || before == '=' || context->may_be_oracle))
        secret = login_secret(name, context->may_be_oracle);
    if (!secret.length)
        secret = piped_secret(name);
    if (!secret.length && (starts_word || before == '/'))
        secret = positional_secret(name);
    if (!secret.length && (starts_word || before == '='))
        secret = bare_password(context, name);
    return secret;
}

const char *without_secrets(Pool *pool, const char *text)
{
    Context context = {.text = text, .has_login = text && has_login_option(text)};
    Text result = {0};
    const char *copied = text; /* the text before this point is already in the result */
    for (const char *at = text; at && *at;) {
        Span name = name_at(at);
        Span secret = name.length ? secret_at(&context, name) : NOTHING;
        at = secret.length ? span_end(secret) : at + (name.length ? name.length : 1);
        if (!secret.length || span_is(secret, "***"))
            continue;
        if (!result.pool)
            result = text_new(pool);
        text_add_span(&result, span_between(copied, secret.at));
        text_add(&result, "***");
        copied = at;
    }
    if (!result.pool)
        return text;
    text_add(&result, copied);
    return result.data;
}

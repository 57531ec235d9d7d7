#include "base/secrets.h"

#include <ctype.h>

#include "base/secret_words.h"
#include "base/text.h"

#define BLANKS " \t\r\n"
#define QUOTES "\"'"

/* What separates the settings in `A=1,B=2`, in a connection string and in a URL's query. */
#define SEPARATORS ",;&"

/* The text is read once from the left. Each rule below gives the secret that it finds at a place,
 * or NOTHING. */
static const Span NOTHING = {0};

static bool is_among(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

static Span word_at(const char *at)
{
    return (Span){at, strcspn(at, BLANKS)};
}

static const char *after_blanks(const char *at)
{
    return at + strspn(at, BLANKS);
}

/* The name of an option or variable, or a token. */
static Span name_at(const char *at)
{
    Span name = {at, 0};
    while (isalnum((unsigned char)at[name.length]) || is_among(at[name.length], "_-."))
        name.length++;
    return name;
}

/* The inside of a quotation, or else a word without the quote that closes an outer quotation. */
static Span value_at(const char *at)
{
    if (is_among(at[0], QUOTES)) {
        const char *end = at + 1;
        while (*end && *end != at[0])
            end += end[0] == '\\' && end[1] ? 2 : 1;
        return span_between(at + 1, end);
    }
    Span value = {at, 0};
    while (at[value.length] && !is_among(at[value.length], BLANKS))
        value.length += at[value.length] == '\\' && at[value.length + 1] ? 2 : 1;
    while (value.length && is_among(at[value.length - 1], QUOTES))
        value.length--;
    return value;
}

/* A password may start with a dash, so only what is spelt like an option is taken for one. */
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
    if (is_among(at[0], QUOTES))
        return phrase;
    for (const char *next;
         *(next = after_blanks(span_end(word_at(span_end(phrase))))) && next[0] != '-';)
        phrase = span_between(at, span_end(word_at(next)));
    return phrase;
}

static Span secret_value(NameKind kind, const char *at)
{
    if (kind == NAME_HARMLESS)
        return NOTHING;
    Span value = kind == NAME_PASSPHRASE ? phrase_at(at) : value_at(at);
    /* In "Authorization: Bearer TOKEN" the first word only names the scheme. */
    if (span_is(value, "Bearer") || span_is(value, "Basic") || span_is(value, "token") ||
        span_is(value, "Token"))
        value = value_at(after_blanks(span_end(value)));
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

/* NAME=VALUE. `before` is the byte before the name. */
static Span assigned_secret(Span name, char before)
{
    const char *at = span_end(name) + 1;
    NameKind kind = name_kind(name);
    Span value = secret_value(kind, at);
    if (!value.length || !is_among(before, SEPARATORS "?=") || is_among(at[0], QUOTES))
        return value;
    value = until_next_setting(value);
    return kind < NAME_SECRET && is_plain_value(value) ? NOTHING : value;
}

/* `--name VALUE`, `NAME=VALUE`, `NAME = VALUE`, a header's `Name: VALUE`, and JSON's `"name":
 * "VALUE"`. */
static Span named_secret(Span name, char before)
{
    const char *end = span_end(name), *next = after_blanks(end);
    if (end[0] == '=')
        return assigned_secret(name, before);
    if (name.at[0] == '-' && next > end)
        return is_option(next) ? NOTHING : secret_value(name_kind(name), next);
    if (span_is(name, "Bearer") && next > end)
        return value_at(next);
    bool is_quoted = is_among(end[0], QUOTES);
    const char *sign = after_blanks(end + is_quoted);
    if (!is_among(sign[0], ":=") || sign[1] == ':' || before == '/')
        return NOTHING;
    /* "key: ..." and "user: ..." are common in messages, so there a name must be unmistakable. */
    NameKind kind = name_kind(name);
    return kind >= NAME_SECRET || is_quoted ? secret_value(kind, after_blanks(sign + 1)) : NOTHING;
}

/* The login in SCHEME://LOGIN@HOST, or the path of a webhook. `at` is just after the "//". */
static Span address_secret(const char *at)
{
    Span address = value_at(at), host = {at, strcspn(at, "/" BLANKS)};
    if (span_starts(host, "hooks.") || span_starts(address, "discord.com/api/webhooks/"))
        return host.length < address.length ? span_after(address, host.length + 1) : NOTHING;
    /* A password may hold a slash, but what follows the colon of a host is a port's number. */
    const char *colon = memchr(at, ':', host.length);
    bool has_password = colon && colon + 1 + strspn(colon + 1, "0123456789") < span_end(host);
    const char *sign = memrchr(at, '@', host.length);
    if (!sign && has_password)
        sign = memchr(at, '@', address.length);
    return sign ? span_between(at, sign) : NOTHING;
}

/* USER:PASSWORD@HOST, and Oracle's USER/PASSWORD@HOST. An image's NAME:TAG@sha256:... is neither.
 */
static Span login_secret(Span name, bool may_be_oracle)
{
    const char *end = span_end(name);
    if (end[0] != ':' && !(end[0] == '/' && may_be_oracle))
        return NOTHING;
    Span password = {end + 1, strcspn(end + 1, "/" BLANKS)};
    const char *sign = memrchr(password.at, '@', password.length);
    bool is_login = sign && sign > password.at && isalnum((unsigned char)sign[1]) &&
                    !span_starts(word_at(sign), "@sha256:");
    return is_login ? span_between(name.at, sign) : NOTHING;
}

/* -p VALUE or -pVALUE, where the client takes its password so. `-u USER:PASSWORD` needs no client.
 */
static Span short_option_secret(const PasswordOption *client, const char *at)
{
    if (at[0] != '-' || !at[1])
        return NOTHING;
    const char *value = after_blanks(at + 2);
    bool is_attached = value == at + 2;
    if (client && is_among(at[1], client->letters))
        return is_attached || !client->is_attached ? value_at(value) : NOTHING;
    bool is_login = at[1] == 'u' && !is_attached && isalpha((unsigned char)value[0]) &&
                    *span_end(name_at(value)) == ':' && span_end(name_at(value))[1] != '/';
    return is_login ? value_at(value) : NOTHING;
}

/* Whether the text names an account to log in with, as in `-u bob` or `--user=bob`. */
static bool has_login_option(const char *text)
{
    for (const char *at = text; *at; at = after_blanks(span_end(word_at(at)))) {
        Span option = name_at(at);
        const char *value = NULL;
        if (span_is(option, "--user") || span_is(option, "--username") || span_is(option, "-u") ||
            span_is(option, "-U"))
            value = after_blanks(span_end(option) + (*span_end(option) == '='));
        if (value && may_be_password(value_at(value)))
            return true;
    }
    return false;
}

/*
 * In an unknown program, -p may as well give a partition, a port or a file of parameters. Its value
 * is a password if it looks like one, or if the command logs in. An attached value may instead be
 * the rest of a long option such as -pthread, so there a login is not enough without a digit.
 */
static Span guessed_password(const char *at, bool has_login)
{
    if (at[0] != '-' || !is_among(at[1], "pP"))
        return NOTHING;
    Span value = value_at(after_blanks(at + 2));
    bool is_long_option =
        !is_among(at[2], BLANKS QUOTES) && strcspn(at, "0123456789") >= word_at(at).length;
    bool is_password =
        looks_like_password(value) || (has_login && !is_long_option && may_be_password(value));
    return is_password ? value : NOTHING;
}

/* What the words so far say of those to come. */
typedef struct {
    const PasswordOption *client;
    bool may_be_oracle;
    bool has_login; /* anywhere in the text */
} Context;

/* The secret that is, or is introduced by, the name at this place. */
static Span secret_at(Context *context, Span name, char before)
{
    bool starts_word = !before || is_among(before, BLANKS QUOTES);
    bool is_program = (starts_word || before == '/') && *span_end(name) == ' ';
    const PasswordOption *client = is_program ? password_option_of(name) : NULL;
    context->client = client ? client : context->client;
    context->may_be_oracle |= span_is(name, "sqlplus") || span_is(name, "oracle");

    if (looks_like_token(name))
        return name;
    if (strncmp(span_end(name), "://", 3) == 0)
        return address_secret(span_end(name) + 3);
    Span secret = starts_word ? short_option_secret(context->client, name.at) : NOTHING;
    if (secret.length && context->client && same(context->client->letters, "p"))
        context->client =
            NULL; /* In `sshpass -p X ssh -p 22`, the second -p is another program's. */
    if (!secret.length)
        secret = named_secret(name, before);
    if (!secret.length && starts_word)
        secret = guessed_password(name.at, context->has_login);
    if (!secret.length && (starts_word || before == '=' || context->may_be_oracle))
        secret = login_secret(name, context->may_be_oracle);
    return secret;
}

const char *without_secrets(Pool *pool, const char *text)
{
    Context context = {.has_login = text && has_login_option(text)};
    Text result = {0};
    const char *copied = text; /* up to here, the text is in the result */
    for (const char *at = text; at && *at;) {
        Span name = name_at(at);
        Span secret =
            name.length ? secret_at(&context, name, (char)(at > text ? at[-1] : 0)) : NOTHING;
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

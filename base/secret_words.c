#include "base/secret_words.h"

#include <ctype.h>
#include <stdio.h>

#include "base/number.h"

enum { NAME_SIZE = 128, SHORTEST_TOKEN = 20, SHORTEST_RANDOM_TOKEN = 32, LONGEST_COUNT = 3 };

/* The first row that matches counts. The patterns see `--dbPassword` as "_db_password_". */
static const struct {
    const char *patterns;
    NameKind kind;
} names[] = {
    /* A switch, or something that is only about a secret. */
    {"_no_*|_use_*|_ask_*|_with_*|_without_*|_skip_*|_enable_*|_disable_*|_all_*|_max_*|_min_*|_"
     "num_*",
     NAME_HARMLESS},
    {"*file_|*_path_|*_dir_|*_stdin_|*_prompt_|*_type_|*_mode_|*_method_|*_format_", NAME_HARMLESS},
    {"*_length_|*_len_|*_size_|*_bits_|*_count_|*_limit_|*_budget_|*_timeout_|*_rate_",
     NAME_HARMLESS},
    /* The keys of tables, and the tokens of language models. */
    {"*_sort_key_|*_primary_key_|*_partition_key_|*_group_key_|*_join_key_|*_cache_key_",
     NAME_HARMLESS},
    {"*_[be]os_token_*|*_pad_token_*|*_unk_token_*|*_mask_token_*|*_stop_token_*|*_per_token_",
     NAME_HARMLESS},

    {"*passphrase_*|*_pass_phrase_*", NAME_PASSPHRASE},
    {"*password*|*passwd*|*passwort*|*passcode_*|*secret_*|*secrets_", NAME_SECRET},
    {"*token_|*apikey_*|*_api_key_*|*accesskey_*|*_access_key_*|*secretkey_*|*_license_key_",
     NAME_SECRET},
    {"*_authorization_|*_bearer_|*_jwt_|*_cookie_|*_otp_|*_totp_|*_userpwd_", NAME_SECRET},
    {"*_pass_|*dbpass_|*sshpass_|*storepass_|*keypass_|*_passin_|*_passout_|*_pw_|*dbpw_|*pwd_|*_"
     "psw_",
     NAME_AMBIGUOUS},
    {"*_key_|*authkey_|*privatekey_|*_token_*|*_pat_|*_auth_|*_sas_|*_sig_|*_signature_",
     NAME_AMBIGUOUS},
    {"*_cred_|*_creds_|*credential_|*credentials_", NAME_AMBIGUOUS},
    {"*_user_|*username_|*_user_name_|*_login_|_pguser_", NAME_LOGIN},
};

static bool starts_camel_word(Span name, size_t at)
{
    return at && isupper((unsigned char)name.at[at]) && islower((unsigned char)name.at[at - 1]);
}

NameKind name_kind(Span name)
{
    char words[2 * NAME_SIZE + 3] = "_";
    size_t length = 1;
    for (size_t at = name.length > NAME_SIZE ? name.length - NAME_SIZE : 0; at < name.length;
         at++) {
        bool is_letter = isalpha((unsigned char)name.at[at]);
        if ((!is_letter || starts_camel_word(name, at)) && words[length - 1] != '_')
            words[length++] = '_';
        if (is_letter)
            words[length++] = name.at[at];
    }
    if (words[length - 1] != '_')
        words[length] = '_';
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (matches_any(words, names[i].patterns))
            return names[i].kind;
    return NAME_HARMLESS;
}

/* Patterns here describe how a word starts or are short, so a long word is judged by its start. */
static bool word_matches(Span word, const char *patterns)
{
    char text[NAME_SIZE];
    snprintf(text, sizeof text, "%.*s", word.length < NAME_SIZE ? (int)word.length : NAME_SIZE,
             word.at);
    return matches_any(text, patterns);
}

static size_t count_of(Span word, int (*is_wanted)(int))
{
    size_t count = 0;
    for (size_t at = 0; at < word.length; at++)
        count += is_wanted((unsigned char)word.at[at]) != 0;
    return count;
}

bool is_plain_value(Span value)
{
    size_t others = value.length - count_of(value, isdigit);
    if (!others)
        return value.length <= LONGEST_COUNT;
    if (others == 1 && span_find(value, "."))
        return true;
    return word_matches(value, "true|false|yes|no|on|off|none|auto|./*|../*|~/*|/*/*|*.pem|*.json");
}

bool may_be_password(Span word)
{
    enum { LONGEST_PORT = 5 };
    if (count_of(word, isdigit) == word.length)
        return word.length > LONGEST_PORT;
    return !known(parse_number(word)) && !is_plain_value(word) &&
           !word_matches(word, "-*|*/"
                               "*|[0-9]*:[0-9]*|*.[a-z]|*.[a-z][a-z0-9]|*.[a-z][a-z][a-z0-9]|*.[a-"
                               "z][a-z][a-z][a-z]");
}

bool looks_like_password(Span word)
{
    enum { SHORTEST_PASSWORD = 8, LEAST_LOWER_CASE = 3 };
    if (!may_be_password(word) || count_of(word, islower) < LEAST_LOWER_CASE)
        return false;
    return word_matches(word, "*[@#!]*|?*$*") ||
           (word.length >= SHORTEST_PASSWORD && count_of(word, isalnum) == word.length &&
            count_of(word, isupper) && count_of(word, isdigit));
}

const PasswordOption *password_option_of(Span program)
{
    static const PasswordOption options[] = {
        {.programs = "mysql*|mariadb*|7z|7za|rar|unrar", .letters = "p", .is_attached = true},
        {.programs = "sshpass|mongo*|mycli|mydumper|myloader|cypher-shell|login|cqlsh|htpasswd",
         .letters = "p"},
        {.programs = "sqlcmd|bcp|ipmitool|zip|unzip|mosquitto_*", .letters = "P"},
        {.programs = "curl", .letters = "uUb"},
        {.programs = "smbclient", .letters = "U"},
        {.programs = "lftp", .letters = "u"},
        {.programs = "redis-cli|redis-benchmark", .letters = "a"},
        {.programs = "ldap*", .letters = "w"},
        {.programs = "openssl", .letters = "kK"},
    };
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (word_matches(program, options[i].programs))
            return &options[i];
    return NULL;
}

static bool starts_with_any(Span word, const char *prefixes)
{
    for (Span rest = span_of(prefixes), prefix; span_split(&rest, ' ', &prefix);)
        if (word.length > prefix.length && span_equals((Span){word.at, prefix.length}, prefix))
            return true;
    return false;
}

static int class_of(char byte)
{
    return isdigit((unsigned char)byte) ? 0 : isupper((unsigned char)byte) ? 1 : 2;
}

/*
 * Random letters and digits change between upper case, lower case and digit at six places in ten.
 * Names change less often, and a checksum has only one letter case.
 */
static bool is_random(Span run)
{
    size_t changes = 0;
    for (size_t at = 1; at < run.length; at++)
        changes += class_of(run.at[at]) != class_of(run.at[at - 1]);
    return count_of(run, isupper) && count_of(run, islower) && count_of(run, isdigit) &&
           20 * changes >= 9 * run.length;
}

static Span longest_alphanumeric_run(Span word)
{
    Span longest = {word.at, 0}, run = longest;
    for (size_t at = 0; at < word.length; at++) {
        run = isalnum((unsigned char)word.at[at]) ? (Span){run.at, run.length + 1}
                                                  : (Span){word.at + at + 1, 0};
        longest = run.length > longest.length ? run : longest;
    }
    return longest;
}

bool looks_like_token(Span word)
{
    if (starts_with_any(word,
                        "ghp_ gho_ ghs_ ghu_ ghr_ github_pat_ glpat- xoxb- xoxp- xoxa- xapp- "
                        "sk_live_ sk_test_ rk_live_ sk-ant- sk-proj- ya29. pypi-Ag dckr_pat_"))
        return true;
    if (word.length >= SHORTEST_TOKEN && starts_with_any(word, "AKIA ASIA") &&
        count_of(word, isalnum) == word.length)
        return true;
    if (word.length >= SHORTEST_TOKEN && starts_with_any(word, "eyJ AIza"))
        return true;
    /* These prefixes also start ordinary names, such as hf_energy. */
    Span run = longest_alphanumeric_run(word);
    if (starts_with_any(word, "hf_ sk- npm_ hvs."))
        return run.length >= SHORTEST_TOKEN;
    return run.length >= SHORTEST_RANDOM_TOKEN && !span_starts(word, "_Z") && is_random(run);
}

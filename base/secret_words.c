#include "base/secret_words.h"

#include <ctype.h>

#include "base/list.h"
#include "base/word_shape.h"

enum { NAME_SIZE = 128, SHORTEST_TOKEN = 20, SHORTEST_RANDOM_TOKEN = 32, LONGEST_COUNT = 3 };

/*
 * The first row that matches decides. Names are normalised before matching, so that `--dbPassword`
 * becomes "_db_password_".
 */
static const struct {
    const char *patterns;
    NameKind kind;
} names[] = {
    /* These name a switch, or a property of a secret such as its file or its length. */
    {"_no_*|_use_*|_ask_*|_with_*|_without_*|_skip_*|_enable_*|_disable_*|_all_*|_max_*|_min_*|_"
     "num_*",
     NAME_HARMLESS},
    {"*file_|*_path_|*_dir_|*_stdin_|*_prompt_|*_type_|*_mode_|*_method_|*_format_", NAME_HARMLESS},
    {"*_length_|*_len_|*_size_|*_bits_|*_count_|*_limit_|*_budget_|*_timeout_|*_rate_",
     NAME_HARMLESS},
    /* These are the keys of tables and the tokens of language models. */
    {"*_sort_key_|*_primary_key_|*_partition_key_|*_group_key_|*_join_key_|*_cache_key_",
     NAME_HARMLESS},
    {"*_[be]os_token_*|*_pad_token_*|*_unk_token_*|*_mask_token_*|*_stop_token_*|*_per_token_",
     NAME_HARMLESS},

    {"*passphrase_*|*_pass_phrase_*", NAME_PASSPHRASE},
    {"*_cookie_|*_cookies_|*_authorization_", NAME_SECRET_LIST},
    {"*password*|*passwd*|*passwort*|*passcode_*|*secret_*|*secrets_", NAME_SECRET},
    {"*token_|*apikey_*|*_api_key_*|*accesskey_*|*_access_key_*|*secretkey_*|*_license_key_",
     NAME_SECRET},
    {"*_api_keys_|*_bearer_|*_jwt_|*_otp_|*_totp_|*_userpwd_|*_jsessionid_|*_phpsessid_",
     NAME_SECRET},
    {"*_pass_|*dbpass_|*sshpass_|*storepass_|*keypass_|*_passin_|*_passout_|*_pw_|*dbpw_|*pwd_|*_"
     "psw_",
     NAME_AMBIGUOUS},
    {"*_key_|*authkey_|*privatekey_|*_token_*|*_pat_|*_auth_|*_sas_|*_sig_|*_signature_",
     NAME_AMBIGUOUS},
    {"*_cred_|*_creds_|*credential_|*credentials_|*_sessionid_|*masterkey_|*sharedkey_",
     NAME_AMBIGUOUS},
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

bool ends_in_secret_word(Span name)
{
    size_t start = name.length;
    while (start && isalnum((unsigned char)name.at[start - 1]))
        start--;
    Span last = span_after(name, start);
    return name_kind(last) >= NAME_AMBIGUOUS || span_is(name, "login");
}

bool has_everyday_meaning(Span name)
{
    return word_matches(name, "token|secret|secrets|cookie|cookies|authorization|bearer|otp|jwt");
}

bool is_word_of_prose(Span word)
{
    return word_matches(word, "is|was|are|has|for|of|in|to|and|or|not|must|from|with|required");
}

bool starts_sql_password(Span first, Span second)
{
    return word_matches(first, "identified") && word_matches(second, "by");
}

bool is_login_scheme(Span word, NameKind kind)
{
    if (kind != NAME_SECRET_LIST) /* Elsewhere such a word could be the password. */
        return span_is(word, "Bearer") || span_is(word, "Basic") || span_is(word, "Token");
    return word_matches(word, "bearer|basic|token|digest|negotiate|ntlm|oauth|apikey|api-key|key|"
                              "bot|splunk|sharedkey|aws4-hmac-*");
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

bool has_harmless_p_option(Span program)
{
    return word_matches(program, "srun|sbatch|salloc|sinfo|squeue|qsub|bsub|mkdir|cp|scp|rsync|ssh|"
                                 "tar|time|perf|taskset|numactl|conda|mamba|micromamba|"
                                 "scontrol|sacct|qstat|bwa|blastall|cargo|spack");
}

bool takes_a_name(Span option)
{
    return option.length == 2
               ? option.at[0] == '-' && strchr("ACDGJMNeimoqwx", option.at[1])
               : word_matches(option, "--account|--qos|--job-name|--constraint|"
                                      "--gres|--mpi|--*-bind|--output|--error|--hint|"
                                      "--distribution|--reservation|--export|--nodelist|"
                                      "--exclude|--mail-type|--mail-user|--chdir|--gpus");
}

bool is_usual_account(Span word)
{
    return word_matches(word, "admin|administrator|root|sa|postgres|dbuser|guest");
}

bool reads_password_from_pipe(Span program)
{
    return word_matches(program, "kinit|klog|sudo|su|*passwd|gpg|sshpass|docker|podman|"
                                 "singularity|apptainer|helm|*-proxy-init|myproxy-*");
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

Span encoded_key_at(const char *at)
{
    enum { SHORTEST_KEY = 40, MOST_SLASHES = 3 };
    Span key = {at, 0};
    size_t slashes = 0;
    while (isalnum((unsigned char)at[key.length]) || at[key.length] == '+' || at[key.length] == '/')
        slashes += at[key.length++] == '/';
    bool is_file = at[key.length] == '.' || at[key.length] == '_' || at[key.length] == '-';
    bool is_key = key.length >= SHORTEST_KEY &&
                  slashes <= MOST_SLASHES * key.length / SHORTEST_KEY && !is_file &&
                  4 * count_of(key, isupper) >= key.length && is_random(key);
    return (Span){at, is_key ? key.length : 0};
}

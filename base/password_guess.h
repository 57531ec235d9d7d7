/*
 * Judges from its spelling whether a word is a password, for the places where no name says so.
 *
 * The tests below ask for more and more evidence. base/secrets.c picks one by the word's place: the
 * more often that place holds a password, the less evidence is needed.
 */
#ifndef BASE_PASSWORD_GUESS_H
#define BASE_PASSWORD_GUESS_H

#include "base/span.h"

/* True unless the word is a port, a number or an option. It suits the value of -p in a login. */
bool may_follow_login(Span word);

/* True unless the word is a port, a number, a switch or a file name. */
bool may_be_password(Span word);

/*
 * True unless the word is also a setting that scientific programs commonly take, such as `jacobi`,
 * `float64` or `4x4x16`. So `swordfish` passes this test.
 */
bool is_unexplained_word(Span word);

/* True for words that are typical of passwords, such as `hunter2`, but also for `cavity64`. */
bool looks_like_password(Span word);

/*
 * True only for words that nobody would give to an input or a case: a well-known password, or a mix
 * of characters such as `s3cret!` or `xK9mq2vLp8`.
 */
bool is_surely_password(Span word);

/* Whether what follows "-p" in one word could be the rest of an option's name, as in -pthread. */
bool may_be_long_option(Span rest);

/* A stricter test of the same: the word is a common option, or is spelt as only options are. */
bool is_usual_long_option(Span rest);

#endif

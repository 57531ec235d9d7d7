/*
 * Puts messages into words. The sentences are in templates/words/, as <say key="...">, and may
 * hold:
 *
 *     {name}              a placeholder for an argument; a number is written with its unit
 *     {name:bare}         the number without its unit
 *     {name:Word}         at the start of a sentence, where a small count is spelt out
 *     {name|one|many}     the word that fits a count
 *     <if has="name">     only if that argument is known and not empty; <unless> is the opposite
 *     <with key="k"/>     another sentence, with the same arguments
 *     <code>, <b>, <a to="id">
 *
 * A name of code is set as code, and a compiler's symbol is traced back to the source. So for
 * "f._omp_fn.0", {name} gives "the parallel region in f", {name:Word} gives that with a capital,
 * {name:bare} gives "f", and {name:verbatim} gives the symbol as it is.
 *
 * If "key/variant" has no sentence of its own, the sentence of "key" is used.
 */
#ifndef RENDER_WORDS_H
#define RENDER_WORDS_H

#include "analysis/message.h"
#include "render/node.h"

typedef struct Words Words;

/* Release the result with words_free(). The pool owns all text that is made from it. */
Words *words_load(Pool *pool);
void words_free(Words *words);

bool words_have(const Words *words, const char *key);

/* Appends the sentence to an element. If the key has no sentence, it appends the key. */
void words_write(const Words *words, Node *parent, const Message *message);

/* Returns the sentence as plain text, or NULL for a message without a key. */
const char *words_text(const Words *words, const Message *message);

#endif

/*
 * Puts messages into words. The sentences are in templates/words/, as <say key="...">, and may
 * hold:
 *
 *     {name}              a blank, with its unit; names of code are set as code
 *     {name:bare}         without its unit
 *     {name:Word}         a small count spelt out, to open a sentence
 *     {name|one|many}     the word that fits a count
 *     <if has="name">     only if that blank is known and not empty; <unless> is the opposite
 *     <with key="k"/>     another sentence, with the same blanks
 *     <code>, <b>, <a to="id">
 *
 * Where "key/variant" has no sentence of its own, that of "key" is taken.
 */
#ifndef RENDER_WORDS_H
#define RENDER_WORDS_H

#include "analysis/message.h"
#include "render/node.h"

typedef struct Words Words;

/* End them with words_free(). Text that they give is the pool's. */
Words *words_load(Pool *pool);
void words_free(Words *words);

bool words_have(const Words *words, const char *key);

/* Appends the sentence to an element. A key that has no sentence stands for itself. */
void words_write(const Words *words, Node *parent, const Message *message);

/* The sentence as plain text; NULL for a message without a key. */
const char *words_text(const Words *words, const Message *message);

#endif

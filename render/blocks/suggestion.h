/* Sentences that suggest a command for measuring more, which templates/words/commands.xml has. */
#ifndef RENDER_BLOCKS_SUGGESTION_H
#define RENDER_BLOCKS_SUGGESTION_H

#include "render/page.h"

enum { SUGGESTION_ARGUMENTS = 2 };

/* The sentence with its first SUGGESTION_ARGUMENTS arguments filled: the run's own command and
 * ranks. */
Message suggestion_message(Page *page, const char *key);

#endif

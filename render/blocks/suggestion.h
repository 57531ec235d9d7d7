/*
 * Messages that suggest a command for measuring more. The commands are in
 * templates/words/commands.xml.
 */
#ifndef RENDER_BLOCKS_SUGGESTION_H
#define RENDER_BLOCKS_SUGGESTION_H

#include "render/page.h"

enum { SUGGESTION_ARGUMENTS = 2 };

/*
 * Returns a message with that key, whose first SUGGESTION_ARGUMENTS arguments are the run's own
 * command and its number of ranks.
 */
Message suggestion_message(Page *page, const char *key);

#endif

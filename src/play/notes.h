/* What the window says of a session. */
#pragma once

#include "play/caption.h"
#include "play/session.h"

static inline Colour severity_colour(Severity severity)
{
    return severity == SEVERITY_ERROR ? TEXT_ERROR : TEXT_WARNING;
}

/* The build error if there is one; else why the program stopped, and the finding of this index, with its notes. */
void notes_describe(Caption *notes, const Session *session, unsigned finding);
/* One row: the frame, `mode` if that is not NULL, and the count of findings. */
void notes_status(Caption *status, const Session *session, const char *mode);
/* "game.asm:88" and that line's text. */
void notes_quote(Caption *notes, const SourceLine *line);

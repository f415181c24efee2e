/* Rows of coloured text, for the foot of the window. */
#pragma once

#include "play/canvas.h"

enum {
    TEXT_PLAIN = 0xE8E8E8,
    TEXT_FAINT = 0x9AA0A8,
    TEXT_ERROR = 0xFF8A70,
    TEXT_WARNING = 0xF0D050,
    TEXT_GOOD = 0x70C8FF,
};

typedef struct {
    char letter; /* printable ASCII */
    Colour colour;
} Cell;

typedef struct {
    unsigned columns, max_rows;
    GArray *cells; /* row after row; the last may be short */
} Caption;

Caption caption_new(unsigned columns, unsigned max_rows);
void caption_clear(Caption *caption);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Caption, caption_clear)

/* Takes any bytes. Rows break between words, and what does not fit ends in dots. */
void caption_add(Caption *caption, Colour colour, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Ends the row, if it has begun. */
void caption_break(Caption *caption);
unsigned caption_rows(const Caption *caption);

/* Capitals, digits and signs, seven rows high, in two widths. Small letters are drawn as capitals. */
#pragma once

#include "title/art.h"

enum { FONT_ROWS = 7 };
typedef enum { FACE_WIDE, FACE_NARROW } Face;

/* Rows of "#" and "." from the top, parted by spaces; NULL if the font lacks the character. */
const char *glyph_rows(gunichar character, Face face);

/* The two functions below take only text that passes this. */
bool font_covers(const char *text, GError **error);
unsigned font_width(const char *text, Face face);
void font_draw(Art *art, const char *text, Face face, unsigned left, unsigned top, unsigned row_lines);

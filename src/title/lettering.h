/* Sets text in the font. */
#pragma once

#include "title/font.h"

/* A text item: on one line if it fits, and else broken at spaces. */
Art *lettering_text(const TitleItem *item, GError **error);
/* Checks a menu, and chooses the widest face in which all its entries fit a strip. */
bool lettering_menu_face(const char *const *entries, Face *face, GError **error);
/* One line, FONT_ROWS high, in the middle of `width`. */
Art *lettering_line(const char *text, Face face, unsigned width);

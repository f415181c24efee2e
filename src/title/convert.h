/* Turns a picture into art. */
#pragma once

#include "title/art.h"
#include "title/figure.h"

/* The lines that it takes at its full width. */
unsigned convert_height(const Figure *figure, const TitleItem *item, Tv tv);
/* A figure that is not exact is made no higher than `most_lines`. Fails if nothing is lit. */
Art *convert_picture(const Figure *figure, const TitleItem *item, const TitleSpec *spec, unsigned most_lines,
                     GError **error);

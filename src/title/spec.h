/* What the user asks of a title screen. */
#pragma once

#include "machine/machine.h"
#include "media/image.h"

enum {
    SCREEN_PIXELS = 160,
    STRIP_PIXELS = 48, /* two players in three copies each */
    STRIP_COLUMNS = 6,
    MAX_TITLE_WIDTH = 2 * STRIP_PIXELS,
    MAX_TITLE_HEIGHT = 228,
    MAX_TITLE_ITEMS = 24,
    MAX_TITLE_STEPS = 128, /* of one animation: twice as many must fit an index register */
    MAX_STATE_BYTES = 5,
    LEAST_GAP_LINES = 4, /* to clear the players, choose the next kernel, place them and reach its first cycle */
    SPEED_UNIT = 256,
    AUTOMATIC = -1,
};

typedef enum { COLOUR_AUTO, COLOUR_CYCLE, COLOUR_LINES, COLOUR_FIXED } Colouring;
typedef enum { LIT_AUTO, LIT_SHAPE, LIT_LIGHT, LIT_DARK } LitRule;
enum { ALIGN_CENTRE = -1, ALIGN_LEFT = -2, ALIGN_RIGHT = -3 };

/* A picture or a text. */
typedef struct {
    const char *name;   /* the picture's path, or the text itself */
    const Image *image; /* NULL for a text */
    Colouring colouring;
    uint8_t colour; /* with COLOUR_FIXED */
    int align;      /* ALIGN_, or the pixel of its left edge */
    unsigned width;
    unsigned height;    /* a picture's, at most; 0 for no limit */
    unsigned row_lines; /* for each row of a text's font */
    unsigned threshold; /* per cent; 0 for automatic */
    LitRule lit;
    bool dither;
    unsigned every; /* keep one frame in so many */
} TitleItem;

typedef struct {
    TitleItem items[MAX_TITLE_ITEMS];
    unsigned item_count;
    Tv tv;
    uint8_t background;
    int speed;               /* lines a frame that the colours move down, in SPEED_UNITs */
    int top;                 /* lines above the first item, or AUTOMATIC */
    unsigned gap;            /* lines between items */
    const char *const *menu; /* NULL-terminated, or NULL */
    int menu_align;
    int menu_colour; /* or AUTOMATIC */
    unsigned state_bytes;
} TitleSpec;

static inline TitleItem title_item(const char *name, const Image *image)
{
    return (TitleItem){
        .name = name, .image = image, .align = ALIGN_CENTRE, .width = STRIP_PIXELS, .row_lines = 2, .every = 1};
}

static inline TitleSpec title_spec(void)
{
    return (TitleSpec){.tv = TV_NTSC,
                       .speed = SPEED_UNIT,
                       .top = AUTOMATIC,
                       .gap = 10,
                       .menu_align = ALIGN_CENTRE,
                       .menu_colour = AUTOMATIC,
                       .state_bytes = 2};
}

static inline unsigned title_screen_lines(Tv tv)
{
    return tv == TV_PAL ? MAX_TITLE_HEIGHT : 192;
}

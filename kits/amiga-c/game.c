/* Starfall: steer the balloon into the stars, and away from the bats. */
#include "iff.h"
#include "loop.c"

#include <string.h>

/* The art and the screens have one shape: four planes interleaved, so that one blit does them all. The 16 pixels on
 * either side are never shown, which saves clipping. */
enum { WIDTH = 352, MARGIN = 16, PLANES = 4, COLOURS = 1 << PLANES, ROW_WORDS = WIDTH / 16 };
enum { SKY_ROWS = 168, ART_ROWS = 236, SCREENS = 2 };
typedef uint16_t Row[PLANES][ROW_WORDS];

/* In beam positions. The lake has no bitmap: it is the sky again, upside down. */
enum { TOP_LINE = 0x2C, LEFT_EDGE = 0x81, RIGHT_EDGE = 0x1C1, LINE_END = 0xE0, FETCH_START = 0x30, FETCH_STOP = 0xD0 };
enum { FETCH_BYTES = (FETCH_STOP - FETCH_START) / 4 + 2, SHORE_LINE = TOP_LINE + SKY_ROWS };
enum { PAL_LAKE_ROWS = 88, NTSC_LAKE_ROWS = 32, SKY_COLOUR = 1, BAND_ROWS = 8 };

/* Positions and speeds are in sixteenths of a pixel. */
enum { PIXEL = 16, TOP_SPEED = 36, THRUST = 3, CEILING = 14, FLOOR = 120, SLOWEST = 12 };
enum { THINGS = 10, THING_SIZE = 16, HIGHEST_THING = 24, UNDER_TITLE = 92, LOWEST_THING = 136, BURST_FRAMES = 16 };
enum { BALLOON_WIDTH = 32, BALLOON_ROWS = 40, BALLOON_SPRITES = 4, GRAZE = 8 };
enum { LIVES = 3, SAFE_FRAMES = 100, MOST_CATCHING_UP = 4, DIGITS = 4, DIGIT_WIDTH = 8, HEART_WIDTH = 12, SCORE_Y = 4 };
enum { WAVE_BYTES = 32, NOISE_BYTES = 2048, CHIME_FRAMES = 24, CRASH_FRAMES = 48 };
enum { LOW_PERIOD = 168, HIGH_PERIOD = 126, NOISE_PERIOD = 900 };
enum { MOST_BLITS = 16, COPPER_STEPS = 128 + 2 * SKY_ROWS + 3 * PAL_LAKE_ROWS };

/* A place in art.iff. The further frames of an animation are in the next words. */
typedef struct {
    uint16_t row, word, words, rows;
} Picture;

static const Picture STAR = {168, 0, 1, 16}, BAT = {168, 8, 1, 16}, BURST = {168, 12, 1, 16}, HEART = {168, 16, 1, 10};
static const Picture DIGIT = {184, 0, 1, 10}, PRESS_FIRE = {184, 10, 5, 10}, BEST = {184, 15, 2, 10};
static const Picture BALLOON = {196, 0, 2, BALLOON_ROWS}, LOGO = {196, 2, 11, 34};

static const uint16_t SKY[SKY_ROWS / BAND_ROWS + 1] = {0x013, 0x014, 0x114, 0x115, 0x225, 0x326, 0x426, 0x537,
                                                       0x637, 0x847, 0xA47, 0xC56, 0xD66, 0xE75, 0xF85, 0xF95,
                                                       0xFA5, 0xFB5, 0xFC6, 0xFC6, 0xFC6, 0xFC6};

/* One sine wave is both the chime and the way that things bob. */
static __chip const int8_t WAVE[WAVE_BYTES]
    __attribute__((aligned(2))) = {0, 25,  49,  71,  90,  106,  117,  125,  127,  125,  117,  106,  90,  71,  49,  25,
                                   0, -25, -49, -71, -90, -106, -117, -125, -127, -125, -117, -106, -90, -71, -49, -25};

typedef struct {
    uint32_t control;
    uint16_t rows[BALLOON_ROWS][2];
} SpriteImage;

/* All that the chips read in a frame. One is shown while the other is drawn. */
typedef struct {
    Row bitmap[SKY_ROWS];
    CopperStep copper[COPPER_STEPS];
    struct {
        SpriteImage upright, mirrored;
        uint32_t end;
    } sprites[BALLOON_SPRITES];
} Display;

typedef struct {
    uint16_t offset, size;
    int16_t modulo;
} Blit;

/* What has been drawn on a bitmap, and is to be wiped from it. */
typedef struct {
    uint8_t *bitmap;
    Blit blits[MOST_BLITS], *next;
} Layer;

_Static_assert((int)THINGS <= MOST_BLITS, "a layer cannot hold so many things");

typedef struct {
    CopperStep wait, colour, shift;
} LakeRow;

typedef struct {
    Display *display;
    LakeRow *lake;
    Layer things, captions;
} Screen;

typedef struct {
    const Picture *kind;
    int16_t x, speed;
    int16_t level, y; /* in whole pixels */
    uint16_t age;
} Thing;

EMBEDDED_FILE(art_file, "art.iff");
static __chip Row art[ART_ROWS], masks[ART_ROWS - SKY_ROWS];
static __chip Display displays[SCREENS];
static __chip uint16_t noise[NOISE_BYTES / 2];
static uint16_t palette[COLOURS], lake_rows;
static Screen screens[SCREENS];

static struct {
    int16_t x, y, x_speed, y_speed;
} balloon = {48 * PIXEL, 72 * PIXEL, 0, 0};
static Thing things[THINGS];
static uint16_t clock, seed, score, best, lives, safe_frames, chime_frames, crash_frames;
static uint16_t stale_captions = SCREENS; /* how many screens have yet to show a change */

static uint16_t next_random(uint16_t previous)
{
    return (uint16_t)(previous * 25173U + 13849);
}

static int16_t random_below(uint16_t limit)
{
    seed = next_random(seed);
    return (int16_t)((uint32_t)seed * limit >> 16);
}

/* Sound */

/* The background job: no crash sounds quite like the last. */
static void stir_noise(void)
{
    static uint16_t at, value;
    noise[at++ % (NOISE_BYTES / 2)] = value = next_random(value);
}

/* Each sound loops for ever on a left and a right channel, and is played by its volume. */
static void start_sound(void)
{
    for (unsigned i = 0; i < 2; i++) {
        custom.aud[i].lc = WAVE;
        custom.aud[i].len = WAVE_BYTES / 2;
        custom.aud[i].per = LOW_PERIOD;
        custom.aud[i + 2].lc = noise;
        custom.aud[i + 2].len = NOISE_BYTES / 2;
        custom.aud[i + 2].per = NOISE_PERIOD;
    }
    custom.dmacon = SET | DMA_AUDIO;
}

static void update_sound(void)
{
    chime_frames -= chime_frames > 0;
    crash_frames -= crash_frames > 0;
    for (unsigned i = 0; i < 2; i++) {
        custom.aud[i].per = chime_frames >= CHIME_FRAMES - 4 ? LOW_PERIOD : HIGH_PERIOD;
        custom.aud[i].vol = 2 * chime_frames;
        custom.aud[i + 2].vol = crash_frames;
    }
}

/* The game */

/* Out of sight on the right. The higher the score, the faster, and the likelier to be a bat. */
static void launch(Thing *thing)
{
    int16_t danger = score < 64 ? score / 4 : 16, highest = lives ? HIGHEST_THING : UNDER_TITLE;
    thing->kind = random_below(40) < 10 + danger ? &BAT : &STAR;
    thing->x = (WIDTH - MARGIN + random_below(WIDTH / 2)) * PIXEL;
    thing->speed = SLOWEST + danger + random_below(16);
    thing->level = highest + random_below(LOWEST_THING - highest);
    thing->age = random_below(64);
}

static void start_game(void)
{
    score = 0;
    lives = LIVES;
    seed += clock;
    safe_frames = SAFE_FRAMES;
    stale_captions = SCREENS;
}

static void steer(int16_t *position, int16_t *speed, bool less, bool more, int16_t least, int16_t most)
{
    int16_t wanted = less ? -TOP_SPEED : more ? TOP_SPEED : 0;
    *speed += *speed < wanted ? THRUST : *speed > wanted ? -THRUST : 0;
    *position += *speed;
    *position = *position < least ? least : *position > most ? most : *position;
}

static bool touches_balloon(const Thing *thing)
{
    int16_t across = (thing->x >> 4) - (balloon.x >> 4), down = thing->y - (balloon.y >> 4);
    return across > GRAZE - THING_SIZE && across < BALLOON_WIDTH - GRAZE && down > GRAZE - THING_SIZE &&
           down < BALLOON_ROWS - GRAZE;
}

static void burst(Thing *thing)
{
    thing->kind = &BURST;
    thing->age = 0;
}

static void collide(Thing *thing)
{
    if (thing->kind == &STAR) {
        score++;
        best = score > best ? score : best;
        chime_frames = CHIME_FRAMES;
    } else if (thing->kind == &BAT && !safe_frames) {
        lives--;
        safe_frames = SAFE_FRAMES;
        crash_frames = CRASH_FRAMES;
        for (unsigned i = 0; i < THINGS && !lives; i++)
            burst(&things[i]);
    } else {
        return;
    }
    burst(thing);
    stale_captions = SCREENS;
}

static void update(unsigned input)
{
    clock++;
    if (safe_frames && !--safe_frames)
        stale_captions = SCREENS; /* after the last life, the title returns now */
    if (!lives && !safe_frames && input & INPUT_FIRE)
        start_game();
    steer(&balloon.x, &balloon.x_speed, input & INPUT_LEFT, input & INPUT_RIGHT, MARGIN * PIXEL,
          (WIDTH - MARGIN - BALLOON_WIDTH) * PIXEL);
    steer(&balloon.y, &balloon.y_speed, input & INPUT_UP, input & INPUT_DOWN, CEILING * PIXEL, FLOOR * PIXEL);
    for (Thing *thing = things; thing < things + THINGS; thing++) {
        thing->age++;
        thing->x -= thing->speed;
        if (thing->x < 0 || (thing->kind == &BURST && thing->age == BURST_FRAMES))
            launch(thing);
        if (thing->kind != &BURST)
            thing->y = thing->level + (WAVE[thing->age / 2 % WAVE_BYTES] >> 4);
        if (lives && touches_balloon(thing))
            collide(thing);
    }
    update_sound();
}

/* Drawing */

/* Puts the backdrop back. */
static void wipe(Layer *layer)
{
    blitter_wait();
    custom.bltcon0 = BLTCON0_USEA | BLTCON0_USED | MINTERM_A;
    custom.bltcon1 = 0;
    custom.bltafwm = 0xFFFF;
    custom.bltalwm = 0xFFFF;
    for (const Blit *blit = layer->blits; blit < layer->next; blit++) {
        blitter_wait();
        custom.bltamod = blit->modulo;
        custom.bltdmod = blit->modulo;
        custom.bltapt = (uint8_t *)art + blit->offset;
        custom.bltdpt = layer->bitmap + blit->offset;
        custom.bltsize = blit->size;
    }
    layer->next = layer->blits;
}

/* A is the mask, B the picture and C the screen. The blit is a word wider than the picture, for it to shift into. */
static void draw_picture(Layer *layer, const Picture *picture, uint16_t frame, uint16_t x, uint16_t y)
{
    uint16_t words = picture->words + 1, shift = x % 16 * BLTCON_SHIFT;
    uint16_t source = (picture->row - SKY_ROWS) * sizeof(Row) + 2 * (picture->word + frame);
    Blit *blit = layer->next++;
    blit->offset = y * sizeof(Row) + x / 16 * 2;
    blit->size = blit_size(words, picture->rows * PLANES);
    int16_t modulo = blit->modulo = 2 * (ROW_WORDS - words);
    uint8_t *place = layer->bitmap + blit->offset;
    blitter_wait();
    custom.bltcon0 = shift | BLTCON0_USEA | BLTCON0_USEB | BLTCON0_USEC | BLTCON0_USED | (MINTERM_A & MINTERM_B) |
                     (~MINTERM_A & MINTERM_C);
    custom.bltcon1 = shift;
    custom.bltafwm = 0xFFFF;
    custom.bltalwm = 0;
    custom.bltamod = modulo;
    custom.bltbmod = modulo;
    custom.bltcmod = modulo;
    custom.bltdmod = modulo;
    custom.bltapt = (uint8_t *)masks + source;
    custom.bltbpt = (uint8_t *)art[SKY_ROWS] + source;
    custom.bltcpt = place;
    custom.bltdpt = place;
    custom.bltsize = blit->size;
}

static void draw_number(Layer *layer, uint16_t number, uint16_t x)
{
    for (int16_t digit = DIGITS - 1; digit >= 0; digit--, number /= 10)
        draw_picture(layer, &DIGIT, number % 10, x + digit * DIGIT_WIDTH, SCORE_Y);
}

static void draw_captions(Layer *layer)
{
    draw_number(layer, score, 24);
    for (uint16_t i = 0; i < lives; i++)
        draw_picture(layer, &HEART, 0, 317 - i * HEART_WIDTH, SCORE_Y);
    if (!lives && !safe_frames) {
        draw_picture(layer, &BEST, 0, 258, SCORE_Y);
        draw_number(layer, best, 296);
        draw_picture(layer, &LOGO, 0, 92, 28);
        draw_picture(layer, &PRESS_FIRE, 0, 136, 68);
    }
}

/* Two attached pairs side by side. Each channel shows the balloon, and lower down its reflection. */
static void place_balloon(Display *display)
{
    int16_t x = LEFT_EDGE - 1 - MARGIN + (balloon.x >> 4), y = balloon.y >> 4;
    if (safe_frames & 4)
        x = 0; /* behind the border */
    uint32_t upright = sprite_control(x, TOP_LINE + y, BALLOON_ROWS);
    uint32_t mirrored = sprite_control(x, SHORE_LINE + SKY_ROWS - 1 - BALLOON_ROWS - y, BALLOON_ROWS);
    for (unsigned i = 0; i < BALLOON_SPRITES; i++) {
        uint32_t change = i / 2 * sprite_control(16, 0, 0) + i % 2 * SPRCTL_ATTACH;
        display->sprites[i].upright.control = upright + change;
        display->sprites[i].mirrored.control = mirrored + change;
    }
}

static void ripple(LakeRow *row)
{
    /* BPLCON1 shifts the odd and the even planes by a digit each. */
    static const uint8_t SHIFTS[16] = {0x00, 0x00, 0x00, 0x11, 0x11, 0x22, 0x22, 0x33,
                                       0x33, 0x33, 0x33, 0x22, 0x22, 0x11, 0x11, 0x00};
    const LakeRow *end = row + lake_rows;
    for (unsigned phase = clock / 4; row < end; row++, phase--)
        row->shift.value = SHIFTS[phase % 16];
}

static void draw(Screen *screen)
{
    wipe(&screen->things);
    /* Nothing flies behind the captions, so they stay until they change. */
    if (stale_captions) {
        stale_captions--;
        wipe(&screen->captions);
        draw_captions(&screen->captions);
    }
    for (const Thing *thing = things; thing < things + THINGS; thing++) {
        uint16_t frame = thing->age / 4 & (thing->kind == &STAR ? 7 : 3);
        if (thing->x < (WIDTH - MARGIN) * PIXEL)
            draw_picture(&screen->things, thing->kind, frame, thing->x >> 4, thing->y);
    }
    place_balloon(screen->display);
    ripple(screen->lake);
    blitter_wait();
    loop_show(screen->display->copper);
}

/* Setting up */

/* A picture is solid wherever its colour is not 0. */
static void make_masks(void)
{
    for (unsigned row = 0; row < ART_ROWS - SKY_ROWS; row++)
        for (unsigned word = 0; word < ROW_WORDS; word++) {
            uint16_t solid = 0;
            for (unsigned plane = 0; plane < PLANES; plane++)
                solid |= art[SKY_ROWS + row][plane][word];
            for (unsigned plane = 0; plane < PLANES; plane++)
                masks[row][plane][word] = solid;
        }
}

static void make_sprites(Display *display)
{
    for (unsigned i = 0; i < BALLOON_SPRITES; i++)
        for (unsigned row = 0; row < BALLOON_ROWS; row++)
            for (unsigned half = 0; half < 2; half++) {
                uint16_t bits = art[BALLOON.row + row][i % 2 * 2 + half][BALLOON.word + i / 2];
                display->sprites[i].upright.rows[row][half] = bits;
                display->sprites[i].mirrored.rows[BALLOON_ROWS - 1 - row][half] = bits;
            }
}

/* Every other row changes early, which softens the edges of the bands. */
static uint16_t sky_colour(unsigned row)
{
    return SKY[(row + row % 2 * (BAND_ROWS / 2)) / BAND_ROWS];
}

/* Three quarters as bright, and a little more violet. */
static uint16_t in_water(uint16_t colour)
{
    return colour - (colour >> 2 & 0x333) + 0x102;
}

/* Colour 0 is left to the loop. The sprites have the same colours, from 16 on. */
static CopperStep *put_palette(CopperStep *at, bool wet)
{
    for (unsigned i = SKY_COLOUR + 1; i < COLOURS; i++) {
        uint16_t colour = wet ? in_water(palette[i]) : palette[i];
        at = copper_move(at, REGISTER(color) + 2 * i, colour);
        at = copper_move(at, REGISTER(color[COLOURS]) + 2 * i, colour);
    }
    return at;
}

static CopperStep *put_modulo(CopperStep *at, int rows)
{
    at = copper_move(at, REGISTER(bpl1mod), rows * sizeof(Row) - FETCH_BYTES);
    return copper_move(at, REGISTER(bpl2mod), rows * sizeof(Row) - FETCH_BYTES);
}

/* Each row is set up at the end of the line before, so the wait on line 255 is also the one that gets past it. */
static void make_copper(Screen *screen)
{
    Display *display = screen->display;
    CopperStep *at = display->copper;
    at = copper_move(at, REGISTER(diwstrt), TOP_LINE << 8 | LEFT_EDGE);
    at = copper_move(at, REGISTER(diwstop), (SHORE_LINE + lake_rows) << 8 | (RIGHT_EDGE & 0xFF));
    at = copper_move(at, REGISTER(ddfstrt), FETCH_START);
    at = copper_move(at, REGISTER(ddfstop), FETCH_STOP);
    at = copper_move(at, REGISTER(bplcon0), PLANES * BPLCON0_PLANE | BPLCON0_COLOR);
    at = copper_move(at, REGISTER(bplcon1), 0);
    at = copper_move(at, REGISTER(bplcon2), BPLCON2_SPRITES_IN_FRONT);
    at = put_modulo(at, 1);
    for (unsigned i = 0; i < PLANES; i++)
        at = copper_point(at, REGISTER(bplpt) + 4 * i, display->bitmap[0][i]);
    for (unsigned i = 0; i < BALLOON_SPRITES; i++)
        at = copper_point(at, REGISTER(sprpt) + 4 * i, &display->sprites[i]);
    at = put_palette(at, false);
    for (unsigned row = 0; row < SKY_ROWS; row++) {
        at = copper_wait(at, TOP_LINE + row - 1, LINE_END);
        at = copper_move(at, REGISTER(color[SKY_COLOUR]), sky_colour(row));
    }
    /* From the last row on, each line steps back a row. The shore is one dark colour, which hides the new palette. */
    at = put_palette(put_modulo(at, -1), true);
    screen->lake = (LakeRow *)at;
    for (unsigned row = 0; row < lake_rows; row++) {
        at = copper_wait(at, SHORE_LINE + row - 1, LINE_END);
        at = copper_move(at, REGISTER(color[SKY_COLOUR]), in_water(sky_colour(SKY_ROWS - 2 - row)));
        at = copper_move(at, REGISTER(bplcon1), 0);
    }
    *at = (CopperStep)COPPER_END;
}

static void set_up(void)
{
    lake_rows = loop_hz == 50 ? PAL_LAKE_ROWS : NTSC_LAKE_ROWS;
    make_masks();
    for (unsigned i = 0; i < SCREENS; i++) {
        screens[i].display = &displays[i];
        screens[i].things.bitmap = screens[i].captions.bitmap = (uint8_t *)displays[i].bitmap;
        screens[i].things.next = screens[i].things.blits;
        screens[i].captions.next = screens[i].captions.blits;
        memcpy(displays[i].bitmap, art, sizeof displays[i].bitmap);
        make_sprites(&displays[i]);
        make_copper(&screens[i]);
    }
    for (unsigned i = 0; i < THINGS; i++) {
        launch(&things[i]);
        things[i].x -= (THINGS - 1 - i) * (WIDTH / THINGS * PIXEL);
    }
    for (unsigned i = 0; i < NOISE_BYTES / 2; i++)
        stir_noise();
    loop_background = stir_noise;
    start_sound();
}

int main(void)
{
    if (!iff_unpack(art_file, WIDTH, ART_ROWS, PLANES, art, palette) ||
        !loop_open(DMA_RASTER | DMA_SPRITE | DMA_BLITTER))
        return 20;
    set_up();
    for (unsigned input = 0, hidden = 0; !(input & INPUT_QUIT); hidden ^= 1) {
        unsigned frames = loop_wait();
        input = loop_read_input();
        /* After a late pass the game catches up, but not so far as to be late again. */
        for (unsigned i = 0; i < frames && i < MOST_CATCHING_UP; i++)
            update(input);
        draw(&screens[hidden]);
    }
    loop_close();
    return 0;
}

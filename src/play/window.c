#include "play/window.h"

#include "play/letters.h"

#include <math.h>

enum {
    LETTERS = LAST_LETTER - FIRST_LETTER + 1,
    MIN_COLUMNS = 64, /* the text is as large as leaves this many */
    MARGIN = 3,       /* around text, in its dots */
    MAX_OPENING_ZOOM = 4,
    MIN_WIDTH = MIN_COLUMNS * CELL_WIDTH + 2 * MARGIN,
    MIN_HEIGHT = 300,
    NOTES_BACKGROUND = 0x14161A,
    STATUS_BACKGROUND = 0x2A2E36,
    NOTES_OPACITY = 232,
};

struct Window {
    const Sdl *sdl;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *letters, *canvas;
    unsigned canvas_width, canvas_height;
};

typedef struct {
    int width, height; /* in the display's own pixels */
    int dot;           /* the size of a dot of text */
} Layout;

static Layout layout_for(int width, int height)
{
    return (Layout){width, height, MAX(MIN(width / MIN_WIDTH, height / MIN_HEIGHT), 1)};
}

static Layout layout_of(const Window *window)
{
    int width = 0, height = 0;
    window->sdl->GetRendererOutputSize(window->renderer, &width, &height);
    return layout_for(width, height);
}

static int panel_height(Layout layout, unsigned rows)
{
    return ((int)rows * CELL_HEIGHT + MARGIN) * layout.dot;
}

static int foot_height(Layout layout)
{
    return panel_height(layout, NOTE_ROWS) + panel_height(layout, 1);
}

static SDL_Rect canvas_place(Layout layout, const Canvas *canvas)
{
    int room = MAX(layout.height - foot_height(layout), 1);
    int width = MIN(layout.width, (int)lround(room * canvas->aspect));
    int height = MIN(room, (int)lround(width / canvas->aspect));
    return (SDL_Rect){(layout.width - width) / 2, (room - height) / 2, width, height};
}

/* A whole number of pixels for each scanline, as many as the desktop has room for. */
static SDL_Point opening_size(const Sdl *sdl, const Canvas *canvas, unsigned scanlines)
{
    enum { TITLE_BAR = 40 };
    SDL_Rect desktop = {0};
    sdl->GetDisplayUsableBounds(0, &desktop);
    SDL_Point size;
    for (unsigned zoom = MAX_OPENING_ZOOM;; zoom--) {
        size = (SDL_Point){(int)lround(zoom * scanlines * canvas->aspect), (int)(zoom * scanlines)};
        /* Narrow margins are worth it, if the text can then be twice the size. */
        if (size.x > 2 * MIN_WIDTH - MIN_WIDTH / 4)
            size.x = MAX(size.x, 2 * MIN_WIDTH);
        size.y += foot_height(layout_for(size.x, size.y + foot_height(layout_for(size.x, INT_MAX))));
        if (zoom == 2 || (size.x <= desktop.w && size.y + TITLE_BAR <= desktop.h))
            return size;
    }
}

static SDL_Texture *make_letters(const Window *window)
{
    enum { WIDTH = LETTERS * CELL_WIDTH };
    g_autofree uint32_t *dots = g_new(uint32_t, WIDTH * CELL_HEIGHT);
    for (unsigned y = 0; y < CELL_HEIGHT; y++)
        for (unsigned x = 0; x < WIDTH; x++)
            dots[y * WIDTH + x] =
                letter_has_dot((char)(FIRST_LETTER + x / CELL_WIDTH), x % CELL_WIDTH, y) ? UINT32_MAX : 0;
    const Sdl *sdl = window->sdl;
    SDL_Texture *texture =
        sdl->CreateTexture(window->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, WIDTH, CELL_HEIGHT);
    sdl->UpdateTexture(texture, NULL, dots, WIDTH * sizeof *dots);
    sdl->SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}

/* Drawing does not wait for the display, whose rate is not the machine's. */
Window *window_open(const Sdl *sdl, const char *title, const Canvas *canvas, unsigned scanlines, GError **error)
{
    g_autoptr(Window) window = g_new0(Window, 1);
    SDL_Point size = opening_size(sdl, canvas, scanlines);
    window->sdl = sdl;
    window->window = sdl->CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.x, size.y,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->renderer = window->window ? sdl->CreateRenderer(window->window, -1, 0) : NULL;
    if (!window->renderer) {
        fail(error, "play cannot open a window: %s", sdl->GetError());
        return NULL;
    }
    sdl->SetWindowMinimumSize(window->window, MIN_WIDTH, MIN_HEIGHT);
    sdl->SetRenderDrawBlendMode(window->renderer, SDL_BLENDMODE_BLEND);
    window->letters = make_letters(window);
    return g_steal_pointer(&window);
}

/* The textures go with their renderer. */
void window_close(Window *window)
{
    g_clear_pointer(&window->renderer, window->sdl->DestroyRenderer);
    g_clear_pointer(&window->window, window->sdl->DestroyWindow);
    g_free(window);
}

void window_toggle_full_screen(Window *window)
{
    bool is_full = window->sdl->GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
    window->sdl->SetWindowFullscreen(window->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

unsigned window_columns(const Window *window)
{
    Layout layout = layout_of(window);
    return (unsigned)MAX((layout.width / layout.dot - 2 * MARGIN) / CELL_WIDTH, 1);
}

bool window_locate(const Window *window, const Canvas *canvas, SDL_Point point, double *x, double *y)
{
    Layout layout = layout_of(window);
    SDL_Rect place = canvas_place(layout, canvas);
    int width = 0, height = 0;
    window->sdl->GetWindowSize(window->window, &width, &height);
    *x = ((point.x + 0.5) * layout.width / width - place.x) / place.w;
    *y = ((point.y + 0.5) * layout.height / height - place.y) / place.h;
    return *x >= 0 && *x < 1 && *y >= 0 && *y < 1;
}

static void draw_canvas(Window *window, Layout layout, const Canvas *canvas)
{
    const Sdl *sdl = window->sdl;
    if (canvas->width != window->canvas_width || canvas->height != window->canvas_height) {
        g_clear_pointer(&window->canvas, sdl->DestroyTexture);
        window->canvas = sdl->CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                            (int)canvas->width, (int)canvas->height);
        /* A canvas has several pixels for each of the machine's, so this evens their widths and blurs them little. */
        sdl->SetTextureScaleMode(window->canvas, SDL_ScaleModeLinear);
        window->canvas_width = canvas->width;
        window->canvas_height = canvas->height;
    }
    SDL_Rect place = canvas_place(layout, canvas);
    sdl->UpdateTexture(window->canvas, NULL, canvas->pixels, (int)(canvas->width * sizeof *canvas->pixels));
    sdl->RenderCopy(window->renderer, window->canvas, NULL, &place);
}

static void set_colour(const Window *window, Colour colour, Uint8 opacity)
{
    window->sdl->SetRenderDrawColor(window->renderer, (Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour,
                                    opacity);
}

/* In the colour that is set, ending at `bottom`. Returns its top. */
static int draw_panel(const Window *window, Layout layout, const Caption *caption, unsigned min_rows, int bottom)
{
    const Sdl *sdl = window->sdl;
    int top = bottom - panel_height(layout, MAX(caption_rows(caption), min_rows));
    sdl->RenderFillRect(window->renderer, &(SDL_Rect){0, top, layout.width, bottom - top});
    for (unsigned i = 0; i < caption->cells->len; i++) {
        Cell cell = g_array_index(caption->cells, Cell, i);
        if (cell.letter == ' ')
            continue;
        int column = (int)(i % caption->columns), row = (int)(i / caption->columns);
        SDL_Rect from = {(cell.letter - FIRST_LETTER) * CELL_WIDTH, 0, CELL_WIDTH, CELL_HEIGHT};
        SDL_Rect to = {(MARGIN + column * CELL_WIDTH) * layout.dot, top + (MARGIN - 1 + row * CELL_HEIGHT) * layout.dot,
                       CELL_WIDTH * layout.dot, CELL_HEIGHT * layout.dot};
        sdl->SetTextureColorMod(window->letters, (Uint8)(cell.colour >> 16), (Uint8)(cell.colour >> 8),
                                (Uint8)cell.colour);
        sdl->RenderCopy(window->renderer, window->letters, &from, &to);
    }
    return top;
}

void window_draw(Window *window, const Canvas *canvas, const Caption *notes, const Caption *status)
{
    Layout layout = layout_of(window);
    set_colour(window, 0, SDL_ALPHA_OPAQUE);
    window->sdl->RenderClear(window->renderer);
    draw_canvas(window, layout, canvas);
    set_colour(window, STATUS_BACKGROUND, SDL_ALPHA_OPAQUE);
    int top = draw_panel(window, layout, status, 1, layout.height);
    set_colour(window, NOTES_BACKGROUND, caption_rows(notes) > NOTE_ROWS ? NOTES_OPACITY : SDL_ALPHA_OPAQUE);
    draw_panel(window, layout, notes, NOTE_ROWS, top);
    window->sdl->RenderPresent(window->renderer);
}

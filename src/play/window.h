/* The window: a canvas at its true aspect, and below it a few rows of text and a status row. */
#pragma once

#include "play/caption.h"
#include "play/sdl.h"

/* More rows than these cover the foot of the canvas. */
enum { NOTE_ROWS = 4 };

typedef struct Window Window;

/* Sized for this canvas, which shows so many scanlines. */
Window *window_open(const Sdl *sdl, const char *title, const Canvas *canvas, unsigned scanlines, GError **error);
void window_close(Window *window);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Window, window_close)

void window_toggle_full_screen(Window *window);
unsigned window_columns(const Window *window);
/* Where a point of the window lies on the canvas, from 0 to 1. False if it lies outside. */
bool window_locate(const Window *window, const Canvas *canvas, SDL_Point point, double *x, double *y);
void window_draw(Window *window, const Canvas *canvas, const Caption *notes, const Caption *status);

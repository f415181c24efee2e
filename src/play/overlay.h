/* The whole frame, blanking included, under its beam map: on the 2600 which routine ran in each cycle, on the Amiga
 * who had each slot of the bus, and on both where registers were written. */
#pragma once

#include "play/caption.h"
#include "play/session.h"

typedef struct Overlay Overlay;

Overlay *overlay_new(void);
void overlay_free(Overlay *overlay);

/* Where the mouse is over the canvas, from 0 to 1. */
typedef struct {
    double x, y;
} Pointing;

/* Rings the findings of the frame. If `pointing` is not NULL, lights up everywhere that the source line under it ran,
 * and tells of it in the notes. The notes get a key to the colours in any case. */
void overlay_show(Overlay *overlay, const Session *session, const Pointing *pointing, Canvas *canvas, Caption *notes);

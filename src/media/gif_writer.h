/* Records a machine's frames as an animated GIF. */
#pragma once

#include "base/spool.h"
#include "machine/machine.h"

enum { MAX_RECORDED_FRAMES = 36000, MAX_GIF_BYTES = 512 << 20 };

typedef struct GifWriter GifWriter;

/* Viewers slow down a GIF of over 50 frames a second. So each two frames of a 2600 become one, which shows what either
 * drew over its background, as a television's afterglow does; and frames before the first picture are left out. An
 * Amiga's frames are not blended, and on NTSC some are dropped.
 *
 * If `raw_rows` is not 0, every frame is kept as it is, a row a scanline. A 2600's is cut to that many rows. */
GifWriter *gif_writer_new(Spool *spool, Tv tv, unsigned raw_rows);
void gif_writer_free(GifWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GifWriter, gif_writer_free)

void gif_writer_add(GifWriter *writer, const Picture *picture);
/* If so, add no more: the file will be refused. */
bool gif_writer_is_full(const GifWriter *writer);
/* Completes the file in the spool. Call it once, after one frame or more. */
bool gif_writer_finish(GifWriter *writer, GError **error);

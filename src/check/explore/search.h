/* Plays a game from snapshots, in rounds of stretches that run side by side.
 *
 * A stretch that reaches something new becomes a place to play on from. All choices come from one seed, and results are
 * taken in the order of the stretches, so the number of threads changes nothing. */
#pragma once

#include "base/parallel.h"
#include "check/explore/playground.h"
#include "check/explore/route.h"

/* No input comes sooner: it would fall in start-up, where faults are pardoned. */
enum { FIRST_MOVE_FRAME = 31 };

typedef struct Search Search;

/* What `hands_off_frames` without input reach is known from the start, and is no lead. No game gets longer than
 * `longest_frames`. */
Search *search_new(Playground *playground, unsigned hands_off_frames, unsigned longest_frames, Cores *cores);
void search_free(Search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_free)

/* Returns the frames that it played: 0 if there is nothing that a player could change. */
unsigned search_round(Search *search);
const Marks *search_marks(const Search *search);

/* The game that passes most leads for its length, of those not yet taken, or NULL if no lead is left. */
Route *search_take_game(Search *search, unsigned *frames);

/* Works out from a listing which bytes of the image each line made, and what the labels and variables are. */
#pragma once

#include "program/trace.h"

/* Fills the program's lines and symbols; its image must be there already. `symbols` (name -> value) is NULL
 * for a stage's listing, which states its RORG addresses. Returns false, and fills nothing, if the listed bytes
 * are not those of the image. */
bool layout_read(Program *program, Trace *trace, GHashTable *symbols);

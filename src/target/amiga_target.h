/* An Amiga program in its machine, and the way back from an address to the source. */
#pragma once

#include "target/target.h"

typedef struct Board Board;

/* For target_load: finds where the hunks lie. Fails if they do not fit. */
bool target_place_hunks(Target *target, FileWatch *watch, GError **error);

/* An Amiga that has loaded the program and is about to start it. The target must outlive it. Any thread may call it. */
Board *target_board(const Target *target);

/* False if the address is not in one of the program's hunks. */
bool target_offset_of(const Target *target, uint32_t address, uint32_t *offset);
uint32_t target_address_of(const Target *target, uint32_t offset);
/* NULL outside the program, or if it has no lines. */
const SourceLine *target_line_at(const Target *target, uint32_t address);
/* "$C1002A", with what is known of it, as in "$C1002A (main+34)". */
char *target_name_address(const Target *target, uint32_t address);

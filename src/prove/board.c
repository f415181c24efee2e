#include "prove/board.h"

#include <string.h>

void board_init(Board *board, const Cartridge *cart)
{
    *board = (Board){cart, g_array_new(false, false, sizeof(Pages)), g_new0(CartState, 1)};
}

void board_clear(Board *board)
{
    g_array_unref(board->mappings);
    g_free(board->scratch);
}

static Mapping scratch_mapping(Board *board)
{
    for (unsigned mapping = 0; mapping < board->mappings->len; mapping++)
        if (memcmp(&g_array_index(board->mappings, Pages, mapping), board->scratch->pages, sizeof(Pages)) == 0)
            return (Mapping)mapping;
    g_array_append_vals(board->mappings, board->scratch->pages, 1);
    return (Mapping)(board->mappings->len - 1);
}

static CartState *scratch_for(Board *board, Mapping mapping)
{
    memcpy(board->scratch->pages, &g_array_index(board->mappings, Pages, mapping), sizeof(Pages));
    board->scratch->ram_low = board->scratch->pages[0] < 0;
    return board->scratch;
}

Mapping board_power_on(Board *board, unsigned bank)
{
    cart_power_on(board->cart, board->scratch, bank);
    return scratch_mapping(board);
}

Mapping board_touch(Board *board, Mapping mapping, uint16_t address)
{
    if (!cart_is_hotspot(board->cart, address))
        return mapping;
    cart_access(board->cart, scratch_for(board, mapping), address, 0);
    return scratch_mapping(board);
}

Mapping board_snoop(Board *board, Mapping mapping, uint16_t address, uint8_t value)
{
    return cart_snoop(board->cart, scratch_for(board, mapping), address, value, true) ? scratch_mapping(board)
                                                                                      : mapping;
}

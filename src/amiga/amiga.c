#include "amiga/bus.h"
#include "amiga/chips.h"
#include "amiga/poll.h"

static void map_pages(Amiga *amiga, uint32_t start, uint32_t size, uint32_t offset, Lane lane)
{
    for (uint32_t at = 0; at < size; at += PAGE_BYTES)
        amiga->pages[(start + at) / PAGE_BYTES] = (lane == LANE_OTHER ? 0 : offset + at) + lane * GRANT_TABLE_SIZE;
}

static void map_memory(Amiga *amiga)
{
    AmigaConfig config = amiga->config;
    map_pages(amiga, 0, ADDRESS_SPACE, 0, LANE_OTHER);
    for (uint32_t mirror = 0; mirror < CHIP_AREA_END; mirror += config.chip_size)
        map_pages(amiga, mirror, config.chip_size, 0, LANE_CHIP_BUS);
    /* Slow RAM hangs on the chip bus, out of DMA's reach. */
    map_pages(amiga, SLOW_START, config.slow_size, config.chip_size, LANE_CHIP_BUS);
    map_pages(amiga, FAST_START, config.fast_size, config.chip_size + config.slow_size, LANE_FAST);
}

Board *amiga_new(AmigaConfig config)
{
    g_assert(config.chip_size == MAX_CHIP_SIZE / 2 || config.chip_size == MAX_CHIP_SIZE);
    g_assert(config.slow_size <= MAX_SLOW_SIZE && config.fast_size <= MAX_FAST_SIZE);
    size_t unfitted =
        MAX_CHIP_SIZE + MAX_SLOW_SIZE + MAX_FAST_SIZE - config.chip_size - config.slow_size - config.fast_size;
    Board *board = g_malloc0(sizeof *board - unfitted);
    Amiga *amiga = &board->amiga;
    board->polls = g_new0(PollCache, 1);
    amiga->config = config;
    amiga->beam = (Beam){.line_slots = SHORT_LINE_SLOTS, .ntsc = config.ntsc, .long_frame = true};
    map_memory(amiga);
    slots_power_on(&amiga->slots, amiga->beam.line_slots);
    for (Alarm alarm = 0; alarm < ALARM_COUNT; alarm++)
        chips_set_alarm(amiga, alarm, CLOCK_NEVER);
    for (size_t cia = 0; cia < G_N_ELEMENTS(amiga->cias); cia++)
        cia_reset(&amiga->cias[cia], 0);
    amiga->cpu.activity = M68K_HALTED;
    chips_start_line(board);
    return board;
}

void amiga_free(Board *board)
{
    if (!board)
        return;
    g_free(board->next_field);
    g_free(board->polls);
    g_free(board);
}

static void host_read(void *board, uint32_t address, uint8_t *bytes, uint32_t size)
{
    amiga_peek(&((Board *)board)->amiga, address, bytes, size);
}

static void host_write(void *board, uint32_t address, const uint8_t *bytes, uint32_t size)
{
    amiga_poke(&((Board *)board)->amiga, address, bytes, size);
}

static void host_print(void *machine, const uint8_t *text, uint32_t size)
{
    Board *board = machine;
    if (board->print)
        board->print(board, text, size);
}

static OsHost host_for(Board *board)
{
    return (OsHost){.cpu = &board->amiga.cpu,
                    .machine = board,
                    .read = host_read,
                    .write = host_write,
                    .print = host_print,
                    .volume = board->volume};
}

bool amiga_boot(Board *board, const Executable *executable, uint32_t *addresses, GError **error)
{
    OsHost host = host_for(board);
    board->amiga.cpu.activity = M68K_RUNNING;
    board->amiga.inherits_sprite_dma = true;
    return os_boot(&board->amiga.os, &host, board->amiga.config, executable, addresses, error);
}

int bus_call_system(Board *board, int hpos, uint32_t address)
{
    board->amiga.hpos = hpos;
    amiga_settle(board);
    OsHost host = host_for(board);
    unsigned clocks = os_trap(&board->amiga.os, &host, address);
    return chips_run_to(board, board->amiga.hpos + (int)(clocks / CPU_CLOCKS_PER_SLOT));
}

void amiga_set_controls(Board *board, const Controls *controls)
{
    Amiga *amiga = &board->amiga;
    ports_set_controls(&amiga->ports, controls);
    amiga->cias[0].pulled_low[0] = ports_fire_pins(&amiga->ports);
    keyboard_set_keys(&amiga->keyboard, controls->keys, chips_now(amiga) / E_CLOCK_SLOTS);
    cias_run(board);
}

static void show_rows_kept_aside(Board *board)
{
    size_t rows = (size_t)board->next_field_rows;
    if (rows && board->screen) {
        memcpy(board->screen->pixels, board->next_field->pixels, rows * sizeof *board->screen->pixels);
        memcpy(board->screen->right_halves, board->next_field->right_halves, rows * sizeof *board->screen->pixels);
        memcpy(board->screen->split, board->next_field->split, rows * sizeof *board->screen->split);
    }
    if (board->amiga.beam.frame == board->amiga.frames_run)
        board->next_field_rows = 0;
}

static void halt_for_aga(Amiga *amiga)
{
    if (!amiga->aga.by_copper)
        amiga->aga.address = (amiga->cpu.pc - 2) % ADDRESS_SPACE;
    amiga->cpu.activity = M68K_HALTED;
}

void amiga_run_frame(Board *board)
{
    Amiga *amiga = &board->amiga;
    show_rows_kept_aside(board);
    poll_forget(board);
    chips_schedule(board);
    while (amiga->beam.frame == amiga->frames_run) {
        (board->watch ? m68k_run_watched : m68k_run_unwatched)(board);
        if (amiga->aga.seen && amiga->cpu.activity != M68K_HALTED)
            halt_for_aga(amiga);
        amiga->hpos = chips_run_to(board, amiga->hpos);
    }
    dma_settle(board);
    amiga->frames_run++;
}

void amiga_settle(Board *board)
{
    board->amiga.hpos = chips_run_to(board, board->amiga.hpos);
    dma_settle(board);
}

void amiga_write_custom(Board *board, unsigned reg, uint16_t value)
{
    amiga_settle(board);
    custom_write(board, reg, value, WRITER_CPU);
    chips_schedule(board);
}

void amiga_finish_blit(Board *board)
{
    Blitter *blitter = &board->amiga.blitter;
    amiga_settle(board);
    while (blitter->active) {
        blitter->steps_due = blitter_milestone(blitter);
        blitter_work_to(blitter, amiga_chip_ram(&board->amiga), blitter->steps_due);
        chips_pass_milestone(board);
    }
    chips_schedule(board);
}

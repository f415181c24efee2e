#include "report/atari_camera.h"

#include <string.h>

enum { MAX_DEPTH = 64 };

typedef struct {
    Camera camera;
    const Target *target;
    Report *strings;
    Player *player;
    GPtrArray *moments;
    uint16_t *addresses;                    /* for each site */
    BeamWrite last_writes[TIA_WRITE_COUNT]; /* in the frames that were traced on the way here */
} AtariCamera;

typedef struct {
    AtariCamera *atari;
    BeamMap *map;
    Event last_step;
    uint32_t ready_at;
    unsigned depth;
    struct {
        unsigned call;
        int stack_pointer; /* before the JSR */
    } open[MAX_DEPTH];
} Tracer;

static void add_step(BeamMap *map, uint32_t cell, Site site, StepKind kind)
{
    if (map->steps->len) {
        BeamStep *last = beam_step(map, map->steps->len - 1);
        cell = MAX(cell, last->cell);
        last->cycles = cell - last->cell;
    }
    g_array_append_vals(map->steps, &(BeamStep){cell, site, 0, kind, false}, 1);
}

/* Kernels point the stack at the TIA, so only a return ends a call. */
static void follow_calls(Tracer *tracer, const Event *step)
{
    Operation before = site_instruction(tracer->atari->target, tracer->last_step.site, 0).operation;
    while (before == OP_RTS && tracer->depth && tracer->open[tracer->depth - 1].stack_pointer <= step->amount)
        beam_call(tracer->map, tracer->open[--tracer->depth].call)->end_step = tracer->map->steps->len;
    if (before == OP_JSR && tracer->depth < MAX_DEPTH) {
        tracer->open[tracer->depth].call = beam_map_call(tracer->map, step->site);
        tracer->open[tracer->depth++].stack_pointer = tracer->last_step.amount;
    }
}

static void add_write(Tracer *tracer, const Event *write)
{
    if (write->address >= TIA_WRITE_COUNT)
        return;
    BeamWrite *last = &tracer->atari->last_writes[write->address];
    *last = (BeamWrite){(uint32_t)write->beam, write->site, write->address, write->value, false};
    g_array_append_vals(tracer->map->writes, last, 1);
}

static void trace_event(Tracer *tracer, const Event *event)
{
    BeamMap *map = tracer->map;
    if (event->kind == EVENT_STEP) {
        if (map->steps->len)
            follow_calls(tracer, event);
        add_step(map, MAX((uint32_t)MAX(event->beam, 0), tracer->ready_at), event->site, STEP_WORKS);
        tracer->atari->addresses[event->site] = event->pc;
        tracer->last_step = *event;
    } else if (event->kind == EVENT_WSYNC && event->amount > 0) {
        add_step(map, (uint32_t)event->beam, event->site, STEP_HELD);
        tracer->ready_at = (uint32_t)(event->beam + event->amount);
    } else if (event->kind == EVENT_TIMER_READ) {
        beam_map_mark_poll(map, STEP_POLLS);
    } else if (event->kind == EVENT_TIA_WRITE) {
        add_write(tracer, event);
    }
}

static Frame run_frame(Player *player, Controls controls, bool tracing)
{
    Frame frame = {.rows = tracing ? player->rows : NULL, .watch = tracing ? &player->watch : NULL};
    player->watch.beam_base = 0;
    player->watch.event_count = 0;
    console_set_controls(&player->console, controls);
    console_run_frame(&player->console, player->cart, &frame);
    return frame;
}

static Controls next_controls(const Player *player)
{
    return input_script_at(player->input, player->console.frame + 1);
}

static BeamMap *trace(AtariCamera *atari, Controls controls)
{
    Player *player = atari->player;
    const Console *console = &player->console;
    BeamMap *map = beam_map_new(console->frame + 1, LINE_CYCLES);
    for (unsigned reg = 0; reg < TIA_WRITE_COUNT; reg++) {
        const BeamWrite *last = &atari->last_writes[reg];
        BeamWrite held = {0, last->site, (uint16_t)reg, console->tia.registers[reg], false};
        g_array_append_val(map->held, held);
    }
    Frame frame = run_frame(player, controls, true);
    Tracer tracer = {atari, .map = map};
    FOR_EACH_EVENT(event, player)
        trace_event(&tracer, event);
    if (map->steps->len && !console->jammed) {
        BeamStep *last = beam_step(map, map->steps->len - 1);
        Cycle end =
            (Cycle)(frame.elapsed_lines + console->tia.line) * LINE_CYCLES + console->now - console->tia.line_start;
        last->cycles = (uint32_t)MAX(end - (Cycle)last->cell, 0);
    }
    map->lines = (unsigned)MAX(frame.lines, 1);
    map->picture = still_of(&(Picture){player->rows[0], .width = LINE_PIXELS, (unsigned)frame.lines});
    return map;
}

static void forget_writes(AtariCamera *atari)
{
    for (unsigned reg = 0; reg < TIA_WRITE_COUNT; reg++)
        atari->last_writes[reg].site = NO_SITE;
}

/* The frame before is traced too, for the writes that it leaves in the registers. */
static BeamMap *shoot(Camera *camera, unsigned frame)
{
    AtariCamera *atari = (AtariCamera *)camera;
    Player *player = atari->player;
    if (player->console.frame + 1 == frame)
        return trace(atari, next_controls(player));
    unsigned index = atari->moments->len - 1;
    while (index && ((const Moment *)atari->moments->pdata[index])->frame >= frame)
        index--;
    const Moment *moment = atari->moments->pdata[index];
    if (player->console.frame >= frame || player->console.frame + 1 < moment->frame)
        player_restore(player, moment);
    while (player->console.frame + 2 < frame)
        run_frame(player, next_controls(player), false);
    forget_writes(atari);
    if (frame > 1)
        beam_map_free(trace(atari, next_controls(player)));
    return trace(atari, next_controls(player));
}

static BeamMap *shoot_from(Camera *camera, const void *state, Controls controls)
{
    AtariCamera *atari = (AtariCamera *)camera;
    if (((const Console *)state)->frame != atari->player->console.frame)
        forget_writes(atari);
    memcpy(&atari->player->console, state, console_size(atari->player->cart));
    return trace(atari, controls);
}

static SiteName name(Camera *camera, uint32_t site)
{
    const AtariCamera *atari = (AtariCamera *)camera;
    const Symbol *label = site_label(atari->target, site);
    while (label && (label->name[0] == '.' || g_str_has_suffix(label->name, "$")))
        label = label->offset ? program_label_at(atari->target->program, label->offset - 1) : NULL;
    return (SiteName){site_place(atari->target, atari->strings, site, atari->addresses[site]),
                      label ? label->name : NULL};
}

static void release(Camera *camera)
{
    AtariCamera *atari = (AtariCamera *)camera;
    g_ptr_array_unref(atari->moments);
    g_free(atari->player);
    g_free(atari->addresses);
    g_free(atari);
}

void atari_camera_remember(Camera *camera, Moment *moment)
{
    g_ptr_array_add(((AtariCamera *)camera)->moments, g_rc_box_acquire(moment));
}

Camera *atari_camera_new(const Target *target, const InputScript *input, Report *strings)
{
    const Cartridge *cart = &target->cart;
    BeamGeometry geometry = {(double)HBLANK_CLOCKS / CLOCKS_PER_CYCLE, CLOCKS_PER_CYCLE, 0, 1,
                             frame_rate(target->tv, 1) * LINE_CYCLES};
    AtariCamera *atari = g_new(AtariCamera, 1);
    *atari = (AtariCamera){
        {geometry, shoot, shoot_from, name, release},
        target,
        strings,
        .moments = g_ptr_array_new_with_free_func(g_rc_box_release),
        .addresses = g_new0(uint16_t, site_count(cart)),
    };
    forget_writes(atari);
    atari->player = player_new(cart, target->tv, input);
    atari->player->watch.tracing = true;
    g_ptr_array_add(atari->moments, player_save(atari->player));
    return &atari->camera;
}

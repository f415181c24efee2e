#include "report/amiga_camera.h"

#include "check/amiga/places.h"
#include "check/amiga/replay.h"

enum { NTSC_CPU_HZ = 7159090, PAL_CPU_HZ = 7093790, PIXELS_PER_SLOT = 2, INKS_PER_PIXEL = 2 };

typedef struct {
    Camera camera;
    AmigaChecker names; /* `actual` is the camera's runner */
    bool borrows;       /* the wait map and the timeline */
    Screen screen;

    /* Of the frame in hand. */
    BeamMap *map;
    Beam start;
    uint64_t step_began;
    unsigned depth, interrupts;
    struct {
        unsigned call;
        uint32_t context;
    } open[MAX_CALL_DEPTH];
} AmigaCamera;

static uint32_t cell_at(const AmigaCamera *self, uint64_t cpu_clock)
{
    BeamPosition at = beam_position(&self->start, MAX(cpu_clock / CPU_CLOCKS_PER_SLOT, self->start.frame_start));
    return (uint32_t)at.line * self->map->columns + (uint32_t)at.hpos;
}

static void follow_calls(AmigaCamera *self, const CallStack *stack)
{
    BeamMap *map = self->map;
    while (self->depth > stack->depth ||
           (self->depth && self->open[self->depth - 1].context != stack->calls[self->depth - 1].context)) {
        BeamCall *call = beam_call(map, self->open[--self->depth].call);
        call->end_step = map->steps->len;
        call->spans_frame = false;
    }
    for (; self->depth < stack->depth; self->depth++) {
        self->open[self->depth].call = beam_map_call(map, stack->calls[self->depth].target);
        self->open[self->depth].context = stack->calls[self->depth].context;
        beam_call(map, map->calls->len - 1)->spans_frame = !map->steps->len;
    }
}

static void end_step(AmigaCamera *self, uint64_t now, bool interrupted)
{
    if (!self->map->steps->len)
        return;
    BeamStep *last = beam_step(self->map, self->map->steps->len - 1);
    last->cycles = (uint32_t)(now - self->step_began);
    last->interrupted = interrupted;
}

static void add_step(AmigaCamera *self, Runner *runner, const Heard *heard)
{
    const CallStack *stack = &runner->trail.stack;
    end_step(self, heard->at.clock, stack->interrupts > self->interrupts);
    follow_calls(self, stack);
    self->step_began = heard->at.clock;
    self->interrupts = stack->interrupts;
    const Poll *poll = g_hash_table_lookup(runner->map->polls, GUINT_TO_POINTER(heard->pc));
    bool waits = (!stack->interrupts && runner->trail.waiting.held_by) || (poll && poll->test.polled == POLLS_NOTHING);
    BeamStep step = {cell_at(self, heard->at.clock), heard->pc, 0, waits ? STEP_POLLS : STEP_WORKS, false};
    g_array_append_val(self->map->steps, step);
    if (poll && poll->test.polled != POLLS_VARIABLE)
        beam_map_mark_poll(self->map, poll->test.polled == POLLS_BLITTER ? STEP_POLLS_BLITTER : STEP_POLLS);
}

static void listen(Runner *runner, const Heard *heard, void *context)
{
    AmigaCamera *self = context;
    if (heard->kind == HEARD_STEP) {
        add_step(self, runner, heard);
    } else if (heard->kind == HEARD_WRITE) {
        /* The copper's word is taken at the start of its slot, and the CPU's at the end. */
        Writer writer = heard->write.writer;
        BeamWrite write = {cell_at(self, heard->at.clock - (writer.by_copper ? CPU_CLOCKS_PER_SLOT : 0)),
                           writer.address, (uint16_t)heard->write.reg, heard->write.value, writer.by_copper};
        /* The last instruction may run on into the next frame, whose map will have such a write as held. */
        if (write.cell < self->map->lines * self->map->columns)
            g_array_append_val(self->map->writes, write);
    }
}

static BusUser user_of(const AmigaWatch *watch, const Slots *slots, int slot)
{
    switch (slots->owners[slot]) {
    case SLOT_FREE: break;
    case SLOT_REFRESH: return BUS_REFRESH;
    case SLOT_AUDIO: return BUS_AUDIO;
    case SLOT_SPRITE: return BUS_SPRITES;
    default: return BUS_PLANES;
    }
    return watch->cpu_slots[slot]         ? BUS_CPU
           : slots_is_denied(slots, slot) ? BUS_COPPER
           : watch->blitter_slots[slot]   ? BUS_BLITTER
                                          : BUS_FREE;
}

static void note_bus(AmigaWatch *watch)
{
    const Runner *runner = runner_of(watch);
    const Amiga *amiga = &runner->board->amiga;
    AmigaCamera *self = runner->context;
    BeamMap *map = self->map;
    if (amiga->beam.frame == self->start.frame) {
        uint8_t *users = map->bus->data + (unsigned)amiga->beam.line * map->columns;
        for (int slot = 0; slot < amiga->beam.line_slots; slot++)
            users[slot] = (uint8_t)user_of(watch, &amiga->slots, slot);
    }
    memset(watch->cpu_slots, 0, sizeof watch->cpu_slots);
    memset(watch->blitter_slots, 0, sizeof watch->blitter_slots);
}

static void note_held_registers(BeamMap *map, const Runner *runner)
{
    for (unsigned reg = 0; reg < CUSTOM_SIZE; reg += 2) {
        Writer writer = runner->trail.writers[reg / 2];
        BeamWrite held = {0, writer.exists ? writer.address : NO_SITE, (uint16_t)reg, runner->trail.values[reg / 2],
                          writer.by_copper};
        bool is_colour = reg >= COLOR00 && reg <= COLOR31;
        uint16_t colour = is_colour ? runner->board->amiga.denise.registers.colours[(reg - COLOR00) / 2] : 0;
        if (is_colour && colour != held.value)
            held = (BeamWrite){0, NO_SITE, (uint16_t)reg, colour, false};
        if (is_colour || writer.exists)
            g_array_append_val(map->held, held);
    }
}

static BeamMap *trace(AmigaCamera *self, Runner *runner, Controls controls)
{
    const Amiga *amiga = &runner->board->amiga;
    AmigaWatch *watch = &runner->watch;
    BeamMap *map = self->map =
        beam_map_new(runner_frames_run(runner) + 1, amiga->beam.ntsc ? LONG_LINE_SLOTS : SHORT_LINE_SLOTS);
    self->start = amiga->beam;
    self->depth = 0;
    self->interrupts = runner->trail.stack.interrupts;
    map->lines = (unsigned)beam_frame_lines(&amiga->beam);
    /* A write to VPOSW can make this a long frame yet. */
    g_byte_array_set_size(map->bus, (map->lines + 1) * map->columns);
    memset(map->bus->data, BUS_FREE, map->bus->len);
    note_held_registers(map, runner);

    runner_listen(runner, listen, self);
    runner_trace(runner, true);
    runner->board->screen = &self->screen;
    watch->counts_waits = true;
    amiga_set_controls(runner->board, &controls);
    amiga_run_frame(runner->board);
    watch->counts_waits = false;
    runner->board->screen = NULL;
    runner_trace(runner, false);
    runner_listen(runner, NULL, NULL);

    end_step(self, runner_now(runner), runner->trail.stack.interrupts > self->interrupts);
    g_byte_array_set_size(map->bus, map->lines * map->columns);
    Picture picture = screen_picture(&self->screen, self->names.target->tv);
    map->picture = still_of(&picture);
    return map;
}

static BeamMap *shoot(Camera *camera, unsigned frame)
{
    AmigaCamera *self = (AmigaCamera *)camera;
    Runner *runner = self->names.actual;
    unsigned next = runner_frames_run(runner) + 1;
    if (next > frame || next < timeline_snapshot_before(self->names.timeline, frame))
        timeline_seek(self->names.timeline, runner, frame);
    while (runner_frames_run(runner) + 1 < frame && !runner_has_ended(runner))
        runner_run_frame(runner);
    return runner_has_ended(runner) ? NULL : trace(self, runner, input_script_at(self->names.playing.script, frame));
}

static BeamMap *shoot_from(Camera *camera, const void *state, Controls controls)
{
    AmigaCamera *self = (AmigaCamera *)camera;
    Runner *runner = self->names.actual;
    if (amiga_now(state) != amiga_now(&runner->board->amiga))
        runner->trail = (Trail){.waiting.torn_line = NO_LINE};
    memcpy(&runner->board->amiga, state, amiga_size(state));
    return trace(self, runner, controls);
}

static SiteName name(Camera *camera, uint32_t site)
{
    const AmigaChecker *names = &((AmigaCamera *)camera)->names;
    const char *label = routine_name(names, site);
    Place place = code_place(names, site);
    /* Neither a line of C nor a macro's says which instruction this is. */
    if (place.line && (place.line->macro || is_c_source(place)))
        place.disassembly = disassembly_at(names, site);
    return (SiteName){place, *label == '$' ? NULL : label};
}

static void release(Camera *camera)
{
    AmigaCamera *self = (AmigaCamera *)camera;
    runner_free(self->names.actual);
    if (!self->borrows) {
        timeline_free(self->names.timeline);
        wait_map_free(self->names.map);
    }
    g_free(self);
}

static AmigaCamera *create(const AmigaChecker *checker, Report *strings)
{
    const Target *target = checker->target;
    bool ntsc = target->tv == TV_NTSC;
    BeamGeometry geometry = {(double)SCREEN_FIRST_X / PIXELS_PER_SLOT, PIXELS_PER_SLOT * INKS_PER_PIXEL,
                             ntsc ? SCREEN_NTSC_FIRST_LINE : SCREEN_FIRST_LINE, CPU_CLOCKS_PER_SLOT,
                             ntsc ? NTSC_CPU_HZ : PAL_CPU_HZ};
    AmigaCamera *self = g_new0(AmigaCamera, 1);
    self->camera = (Camera){geometry, shoot, shoot_from, name, release};
    self->names = (AmigaChecker){target, strings, checker->map, checker->playing, .timeline = checker->timeline};
    Runner *runner = self->names.actual = runner_new(target, checker->map, &self->names.playing);
    memset(runner->watch.hears_copper, true, sizeof runner->watch.hears_copper);
    runner->watch.line_ends = note_bus;
    return self;
}

Camera *amiga_camera_of(const AmigaChecker *checker, Report *strings)
{
    AmigaCamera *self = create(checker, strings);
    self->borrows = true;
    return &self->camera;
}

Camera *amiga_camera_new(const Target *target, const InputScript *input, Report *strings)
{
    AmigaCamera *self = create(
        &(AmigaChecker){target, .map = wait_map_new(), .playing.script = input, .timeline = timeline_new()}, strings);
    timeline_record(self->names.timeline, self->names.actual);
    return &self->camera;
}

#include "support/cpu_paths.h"

#include "atari/watch.h"
#include "support/test.h"

typedef struct {
    Console console;
    uint8_t rows[MAX_FRAME_LINES][LINE_PIXELS];
    int16_t samples[MAX_FRAME_SAMPLES];
    Frame frame;
} Machine2600;

static void run_frame(Machine2600 *machine, const Cartridge *cart, Watch *watch)
{
    machine->frame = (Frame){machine->rows, machine->samples, watch};
    if (watch)
        watch->event_count = 0;
    console_run_frame(&machine->console, cart, &machine->frame);
}

static void assert_same(const Machine2600 *one, const Machine2600 *other, const Cartridge *cart)
{
    const Console *a = &one->console, *b = &other->console;
    assert_int_equal(a->now, b->now);
    assert_memory_equal(&a->cpu, &b->cpu, sizeof a->cpu);
    assert_memory_equal(a->riot.ram, b->riot.ram, RAM_SIZE);
    assert_int_equal(a->riot.wraps_at, b->riot.wraps_at);
    assert_memory_equal(&a->cart, &b->cart, offsetof(CartState, ram) + cart->type->ram_size);
    assert_int_equal(one->frame.lines, other->frame.lines);
    assert_memory_equal(one->rows, other->rows, (size_t)one->frame.lines * LINE_PIXELS);
    assert_memory_equal(one->samples, other->samples, sizeof one->samples);
}

/* Tracing adds two kinds, and the fast loop skips most of a wait for the timer. */
static const Event *next_event(const Watch *watch, unsigned *index)
{
    while (*index < watch->event_count) {
        const Event *event = &watch->events[(*index)++];
        bool waits = event->kind == EVENT_TIMER_READ || (event->kind == EVENT_CROSSING && event->amount == -5);
        if (event->kind != EVENT_STEP && event->kind != EVENT_TIA_WRITE && !waits)
            return event;
    }
    return NULL;
}

static void assert_same_events(const Watch *fast, const Watch *traced)
{
    unsigned in_fast = 0, in_traced = 0;
    for (const Event *wanted; (wanted = next_event(traced, &in_traced));) {
        const Event *event = next_event(fast, &in_fast);
        assert_non_null(event);
        assert_memory_equal(event, wanted, offsetof(Event, value) + 1);
    }
    assert_true(traced->event_count == MAX_EVENTS || !next_event(fast, &in_fast));
}

/* A tracing observer makes every instruction take the general step. */
void assert_cpus_agree(const Cartridge *cart, int frames)
{
    size_t sites = cart->size + ADDRESS_SPACE;
    g_autofree uint16_t *bends = g_new0(uint16_t, sites);
    g_autofree uint8_t *seen = g_new0(uint8_t, 4 * sites);
    g_autofree Watch *watches = g_new0(Watch, 2);
    g_autofree Machine2600 *machines = g_new0(Machine2600, 3);
    for (int i = 0; i < 2; i++) {
        watches[i].bends = bends;
        watches[i].stayed_in_page = seen + 2 * i * sites;
        watches[i].ran = watches[i].stayed_in_page + sites;
        watches[i].tracing = i;
    }
    for (int i = 0; i < 3; i++)
        console_power_on(&machines[i].console, cart, TV_NTSC, cart->type->start_bank);
    for (int frame = 0; frame < frames; frame++) {
        run_frame(&machines[0], cart, &watches[1]);
        run_frame(&machines[1], cart, NULL);
        run_frame(&machines[2], cart, &watches[0]);
        assert_same(&machines[0], &machines[1], cart);
        assert_same(&machines[0], &machines[2], cart);
        assert_same_events(&watches[0], &watches[1]);
    }
    assert_int_equal(memcmp(seen, seen + 2 * sites, 2 * sites), 0);
}

/* What a reset or NUSIZ does to a scan under way, and what stray HMOVE pulses do, is in no manual. The figures here
 * are those that Stella 6.7 shows. */
#include "atari/scanner.h"

#include "base/compiler.h"

#include <glib.h>

/* The second and third copy for each NUSIZ, or 0. */
#define FOR_EACH_NUSIZ(X) X(0, 0) X(16, 0) X(32, 0) X(16, 32) X(64, 0) X(0, 0) X(32, 64) X(0, 0)
#define AS_LIST(second, third) {0, second, third},
const uint8_t COPY_OFFSETS[8][MAX_COPIES + 1] = {FOR_EACH_NUSIZ(AS_LIST)};

/* The scan's value on the clock after its start. */
static int first_scan(const Scanner *scanner)
{
    return scanner->kind == KIND_PLAYER ? -5 : -4;
}

/* Clocks since the count of the main copy. */
static int turn_of(int counter)
{
    return counter >= MAIN_COPY_COUNT ? counter - MAIN_COPY_COUNT : counter + COUNTER_PERIOD - MAIN_COPY_COUNT;
}

/* COPY_OFFSETS as a set: bit n stands for a start 16 * n clocks into the turn, and bit 10 for the next turn's first. */
static unsigned starts_of(uint8_t copies)
{
#define AS_SET(second, third) 1 | 1 << (second) / 16 | 1 << (third) / 16 | 1 << COUNTER_PERIOD / 16,
    static const uint16_t STARTS[8] = {FOR_EACH_NUSIZ(AS_SET)};
    return STARTS[copies];
}

static int clocks_to_start(uint8_t copies, int counter)
{
    int turn = turn_of(counter), next = (turn + 15) >> 4;
    return 16 * (next + __builtin_ctz(starts_of(copies) >> next)) - turn;
}

int scanner_idle_clocks(const Scanner *scanner)
{
    return scanner->locked ? COUNTER_PERIOD : clocks_to_start(scanner->copies, scanner->counter);
}

/* Clocks since the last start, from 1. */
static int age_of(uint8_t copies, int counter)
{
    unsigned last_turn = (unsigned)turn_of(counter ? counter - 1 : COUNTER_PERIOD - 1);
    unsigned started = starts_of(copies) & ((2U << last_turn / 16) - 1);
    return (int)last_turn + 1 - 16 * (31 - __builtin_clz(started));
}

bool scanner_lights_within(const Scanner *scanner, int counter, int clocks)
{
    int latency = scanner_latency(scanner);
    return !scanner->locked && (age_of(scanner->copies, counter) - latency < scanner_copy_width(scanner) ||
                                clocks_to_start(scanner->copies, counter) + latency <= clocks);
}

ALWAYS_INLINE void imply(Scanner *scanner)
{
    int age = age_of(scanner->copies, scanner->counter);
    int pixel = age - scanner_latency(scanner);
    scanner->scanning = !scanner->locked && pixel < scanner_copy_width(scanner);
    if (scanner->scanning) {
        scanner->scan = (int8_t)(first_scan(scanner) + age - 1);
        scanner->bit = (uint8_t)(scanner->kind == KIND_PLAYER && pixel > 0 ? pixel >> (scanner->size >> 1) : 0);
    }
    scanner->star_size = scanner->size;
}

void scanner_imply(Scanner *scanner)
{
    imply(scanner);
}

bool scanner_is_implied(const Scanner *scanner)
{
    Scanner implied = *scanner;
    imply(&implied);
    if (scanner->resize_in >= 0 || scanner->scanning != implied.scanning)
        return false;
    return !scanner->scanning || (scanner->scan == implied.scan && scanner->bit == implied.bit &&
                                  (scanner->kind == KIND_PLAYER || scanner->star_size == implied.star_size));
}

/* A wide player starts one clock later than a narrow one. */
static bool past_start(const Scanner *scanner)
{
    return scanner->scan >= (scanner->kind == KIND_PLAYER && scanner->size > 1);
}

bool scanner_lit(const Scanner *scanner, uint8_t graphics)
{
    return scanner->scanning && past_start(scanner) && graphics >> scanner->bit & 1;
}

ALWAYS_INLINE void scan_player(Scanner *player)
{
    int pixel = ++player->scan - (player->size > 1);
    if (pixel > 0 && !(pixel & (player->size - 1)))
        player->scanning = ++player->bit < 8;
    if (pixel >= 0 && player->resize_in >= 0 && player->resize_in-- == 0)
        player->size = player->next_size;
}

/* An HMOVE pulse that falls on the start signal swallows it, and one just before brings it forward: this makes the
 * stars of Cosmic Ark. Returns whether the scan gains a clock. */
ALWAYS_INLINE bool meet_pulse(Scanner *scanner, bool swallowed, bool hastened)
{
    scanner->star_size = swallowed ? 0 : hastened ? MAX(scanner->size, 2) : scanner->size;
    bool gains = hastened && scanner->size < 4;
    scanner->scan = (int8_t)(scanner->scan + gains);
    return gains;
}

/* `pulse_phase` is the clocks since HMOVE's last pulse, for an object that is still getting them in view. */
enum { NO_PULSES = -1, BLANK_PULSE = -2 };

ALWAYS_INLINE bool run_clock(Scanner *scanner, uint8_t graphics, int pulse_phase)
{
    bool lit = scanner_lit(scanner, graphics);
    if (scanner->counter % 16 == MAIN_COPY_COUNT % 16 && scanner_idle_clocks(scanner) == 0) {
        scanner->scanning = true;
        scanner->scan = (int8_t)first_scan(scanner);
        scanner->bit = 0;
        if (scanner->kind == KIND_BALL)
            meet_pulse(scanner, pulse_phase == 2, pulse_phase == 3);
    } else if (scanner->scanning && scanner->kind == KIND_PLAYER) {
        scan_player(scanner);
    } else if (scanner->scanning) {
        bool missile = scanner->kind == KIND_MISSILE;
        if (missile && scanner->scan == -1 && meet_pulse(scanner, pulse_phase == 1, pulse_phase == 2))
            lit = graphics & 1;
        bool starred = pulse_phase >= 0 || (missile && pulse_phase == BLANK_PULSE);
        scanner->scanning = ++scanner->scan < (starred ? scanner->star_size : scanner->size);
    }
    scanner->counter = scanner->counter == COUNTER_PERIOD - 1 ? 0 : scanner->counter + 1;
    return lit;
}

uint32_t scanner_pulse(Scanner *scanner, uint8_t graphics, int pulses)
{
    Scanner local = *scanner;
    uint32_t lit = 0;
    int idle = local.scanning ? 0 : MIN(scanner_idle_clocks(&local), pulses);
    scanner_count(&local, idle);
    for (int pulse = idle; pulse < pulses; pulse++)
        lit |= (uint32_t)run_clock(&local, graphics, BLANK_PULSE) << pulse;
    *scanner = local;
    return lit;
}

uint32_t scanner_scan(Scanner *scanner, uint8_t graphics, int *clock, int end, int motion_end)
{
    Scanner local = *scanner;
    uint32_t lit = 0;
    int first = *clock, now = first;
    end = MIN(end, first + 32);
    do
        lit |= (uint32_t)run_clock(&local, graphics, now < motion_end ? now & 3 : NO_PULSES) << (now - first);
    while (++now < end && local.scanning);
    *scanner = local;
    *clock = now;
    return lit;
}

/* A reset also restarts the divide-by-four that times the missile's width. */
static void reset_drawing_missile(Scanner *missile, int lost_clocks)
{
    if (missile->size >= 4)
        missile->scan = (int8_t)(lost_clocks + (missile->size == 8 && missile->scan >= 4 ? 4 : 0));
    else if (lost_clocks)
        missile->scanning = missile->scan >= missile->size;
    else if (missile->size == 2 && missile->scan == 0)
        missile->scan = 1;
}

void scanner_reset(Scanner *scanner, int lost_clocks)
{
    scanner->counter = (uint8_t)(MAIN_COPY_COUNT + 1 + lost_clocks);
    if (scanner->kind == KIND_BALL)
        scanner->star_size = scanner->size;
    /* The ball's reset is a start signal too. For the others it holds back a start that is on its way. */
    if (scanner->kind == KIND_BALL || (scanner->scanning && scanner->scan < first_scan(scanner) + 4)) {
        scanner->scanning = true;
        scanner->scan = (int8_t)(first_scan(scanner) + lost_clocks);
    } else if (scanner->scanning && scanner->kind == KIND_MISSILE) {
        reset_drawing_missile(scanner, lost_clocks);
    }
}

/* Clocks until a scanning player takes a new size, or -1 for at once. */
static int resize_delay(Scanner *player, bool in_blank)
{
    /* In horizontal blank no clock runs while NUSIZ settles, so the scan counts as one clock younger. */
    int scan = player->scan - in_blank;
    if (player->size == 1)
        return scan < -2 ? -1 : !in_blank || scan == -2;
    if (player->next_size == 1) {
        if (scan >= 0)
            return !in_blank;
        if (scan >= -2)
            player->scan--;
        return -1;
    }
    int into_bit = (player->scan - 1) % player->size;
    return player->scan < 1 || (in_blank && into_bit == 0) ? -1 : player->size - into_bit;
}

void scanner_set_nusiz(Scanner *scanner, uint8_t nusiz, bool in_blank)
{
    scanner->copies = nusiz & 7;
    if (scanner->kind == KIND_MISSILE) {
        scanner->size = (uint8_t)(1 << (nusiz >> 4 & 3));
        scanner->scanning = scanner->scanning && scanner->scan < scanner->size;
        return;
    }
    /* For two clocks a start signal still depends on the copy being selected. */
    int age = scanner->scan - first_scan(scanner) + 1;
    if (scanner->scanning && age <= 2 &&
        clocks_to_start(scanner->copies, (scanner->counter + COUNTER_PERIOD - age) % COUNTER_PERIOD))
        scanner->scanning = false;
    scanner->next_size = scanner->copies == 5 ? 2 : scanner->copies == 7 ? 4 : 1;
    if (scanner->next_size == scanner->size)
        return;
    int delay = scanner->scanning ? resize_delay(scanner, in_blank) : -1;
    if (delay < 0)
        scanner->size = scanner->next_size;
    else
        scanner->resize_in = (int8_t)delay;
}

uint8_t scanner_centre(const Scanner *player)
{
    int clocks = player->size == 1 ? 5 : player->size == 2 ? 8 : 12;
    return (uint8_t)((player->counter + COUNTER_PERIOD - clocks) % COUNTER_PERIOD);
}

#include "check/atari/replay.h"

#include <stdlib.h>
#include <string.h>

void bend(Checker *checker, Site site, unsigned how)
{
    checker->bends[site] |= (uint16_t)how;
}

void unbend(Checker *checker, Site site)
{
    checker->bends[site] = checker->repairs[site];
}

void repair(Checker *checker, Site site, unsigned how)
{
    checker->repairs[site] |= (uint16_t)how;
    bend(checker, site, how);
}

void replay_begin(Checker *checker, const Moment *moment)
{
    player_restore(checker->actual, moment);
    player_restore(checker->bent, moment);
}

static Health health_of(const Player *player)
{
    Health health = {.lines = player->lines, .lost = !player->synced || player->console.jammed};
    FOR_EACH_EVENT(event, player) {
        health.tears += event->kind == EVENT_TEAR;
        health.disturbed_motions += event->kind == EVENT_MOTION;
    }
    return health;
}

static void compare_pictures(const Checker *checker, Damage *damage)
{
    const Player *actual = checker->actual, *bent = checker->bent;
    int first = first_visible_line(checker->target->tv);
    int end = MIN(first + visible_lines(checker->target->tv), MIN(actual->painted_lines, bent->painted_lines));
    for (int line = first; line < end; line++) {
        if (memcmp(actual->rows[line], bent->rows[line], LINE_PIXELS) == 0)
            continue;
        damage->first_line = damage->pixels ? damage->first_line : line;
        damage->last_line = line;
        for (int x = 0; x < LINE_PIXELS; x++)
            damage->pixels += actual->rows[line][x] != bent->rows[line][x];
    }
}

/* RAM that nothing has written is left out: a read of it is a suspect of its own. */
static bool same_ram(const Player *one, const Player *other)
{
    for (unsigned i = 0; i < RAM_SIZE; i++)
        if (one->console.riot.ram[i] != other->console.riot.ram[i] && one->watch.ram.use[i] != RAM_UNSET)
            return false;
    return memcmp(one->console.cart.ram, other->console.cart.ram, one->cart->type->ram_size) == 0;
}

static bool same_state(const Player *one, const Player *other)
{
    const Console *a = &one->console, *b = &other->console;
    for (Layer id = P0; id < OBJECT_COUNT; id++)
        if (a->tia.objects[id].scanner.counter != b->tia.objects[id].scanner.counter)
            return false;
    bool timers_done = a->now >= riot_zero_at(&a->riot) && b->now >= riot_zero_at(&b->riot);
    return a->cpu.pc == b->cpu.pc && a->cpu.a == b->cpu.a && a->cpu.x == b->cpu.x && a->cpu.y == b->cpu.y &&
           a->cpu.s == b->cpu.s && cpu_status(&a->cpu) == cpu_status(&b->cpu) && a->cart.bank == b->cart.bank &&
           a->now - a->tia.line_start == b->now - b->tia.line_start &&
           (timers_done || a->riot.wraps_at - a->now == b->riot.wraps_at - b->now) &&
           a->tia.collisions == b->tia.collisions &&
           memcmp(a->tia.registers, b->tia.registers, sizeof a->tia.registers) == 0 && same_ram(one, other);
}

static Damage with_pictures(const Checker *checker, Damage damage)
{
    const Player *players[] = {checker->actual, checker->bent};
    Picture pictures[2];
    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++)
        pictures[i] = (Picture){players[i]->rows[0], .width = LINE_PIXELS, (unsigned)players[i]->painted_lines};
    damage.pictures = album_add(checker->report->album, damage.frame, &pictures[0], &pictures[1]);
    return damage;
}

Damage replay_compare(Checker *checker, unsigned fields, unsigned through_frame)
{
    Player *actual = checker->actual, *bent = checker->bent;
    enum { HOPELESS_FIELDS = 8 };
    for (unsigned lost_fields = 0; fields > 0 && checker->replay_budget > 0; checker->replay_budget--) {
        fields -= actual->console.frame + 1 >= checker->first_steady_frame;
        player_run_field(actual, true, UINT_MAX);
        player_run_field(bent, true, UINT_MAX);
        Damage damage = {actual->frame, .actual = health_of(actual), .bent = health_of(bent)};
        /* Once a program has crashed there is no picture to compare, and all that can show is a cure. */
        bool hung = damage.actual.lost && checker->usual_lines;
        bool cured = !damage.bent.lost && (hung || bent->lines >= SHORTEST_LINES);
        if ((checker->crashed || hung) && !cured && actual->frame >= checker->first_steady_frame) {
            if (++lost_fields == HOPELESS_FIELDS)
                break;
            continue;
        }
        compare_pictures(checker, &damage);
        damage.sound = player_sound(actual) != player_sound(bent);
        bool differs = damage.pixels || damage.sound || (!damage.actual.lost && actual->lines != bent->lines);
        if (actual->frame >= checker->first_steady_frame ? differs || damage.actual.lost != damage.bent.lost
                                                         : actual->console.jammed != bent->console.jammed)
            return with_pictures(checker, damage);
        if (actual->console.frame >= through_frame && same_state(actual, bent))
            break;
    }
    return (Damage){0};
}

Damage replay_bent(Checker *checker, const Example *example, Site site, unsigned how)
{
    bend(checker, site, how);
    replay_begin(checker, example->moment);
    Damage damage = replay_compare(checker, TIMING_FIELDS + (example->frame > example->moment->frame), example->frame);
    unbend(checker, site);
    return damage;
}

const Player *replay_field(Checker *checker, const Example *example, bool tracing)
{
    Player *player = checker->actual;
    player_restore(player, example->moment);
    player->watch.tracing = tracing;
    do
        player_run_field(player, false, UINT_MAX);
    while (player->console.frame < example->frame);
    player->watch.tracing = false;
    return player;
}

typedef struct {
    Suspect *suspect;
    const Example *example;
} Case;

static int by_frame(const void *left, const void *right)
{
    unsigned a = ((const Case *)left)->example->frame, b = ((const Case *)right)->example->frame;
    return (a > b) - (a < b);
}

/* Halves the group until the cases that do damage stand alone. */
static void try_group(Checker *checker, const Case *cases, unsigned count, const Trial *trial, GHashTable *decided)
{
    Fields fields = {0};
    unsigned open = 0;
    const Case *last = NULL;
    for (const Case *each = cases; each < cases + count; each++) {
        if (g_hash_table_contains(decided, each->suspect))
            continue;
        FOR_EACH_KIN(kin, each->suspect)
            bend(checker, kin->site, trial->how);
        Fields own = trial->fields ? trial->fields(each->suspect, each->example) : (Fields){0, TIMING_FIELDS};
        fields = (Fields){MAX(fields.least, own.least), MAX(fields.most, own.most)};
        open++;
        last = each;
    }
    if (!last)
        return;
    replay_begin(checker, last->example->moment);
    Damage damage = replay_compare(checker, fields.most, last->example->frame + fields.least);
    for (unsigned i = 0; i < count; i++)
        FOR_EACH_KIN(kin, cases[i].suspect)
            unbend(checker, kin->site);
    if (damage.frame && open > 1) {
        try_group(checker, cases, count / 2, trial, decided);
        try_group(checker, cases + count / 2, count - count / 2, trial, decided);
    } else if (damage.frame && trial->convict(checker, last->suspect, last->example, &damage, trial->context)) {
        FOR_EACH_KIN(kin, last->suspect)
            g_hash_table_add(decided, (void *)kin);
    }
}

void try_suspects(Checker *checker, Suspects *suspects, const Trial *trial)
{
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(Case));
    g_autoptr(GHashTable) decided = g_hash_table_new(NULL, NULL);
    FOR_EACH_SUSPECT(suspect, suspects)
        FOR_EACH_EXAMPLE(example, suspect)
            g_array_append_vals(list, &(Case){suspect, example}, 1);
    g_array_sort(list, by_frame);
    const Case *cases = (const Case *)list->data;
    for (unsigned first = 0, end = 0; first < list->len; first = end) {
        while (end < list->len && cases[end].example->frame == cases[first].example->frame)
            end++;
        try_group(checker, cases + first, end - first, trial, decided);
    }
}

void try_suspect(Checker *checker, Suspect *suspect, const Trial *trial)
{
    g_autoptr(GHashTable) decided = g_hash_table_new(NULL, NULL);
    FOR_EACH_EXAMPLE(example, suspect)
        try_group(checker, &(Case){suspect, example}, 1, trial, decided);
}

int lines_off_standard(int lines)
{
    return abs(lines - standard_lines(tv_for_lines(lines)));
}

int lines_gained(const Checker *checker, const Damage *damage)
{
    int actual = damage->actual.lines, bent = damage->bent.lines, usual = checker->usual_lines;
    if (damage->actual.lost || damage->bent.lost)
        return (damage->actual.lost - damage->bent.lost) * standard_lines(TV_NTSC);
    int to_standard = lines_off_standard(actual) - lines_off_standard(bent);
    /* If a fault is in most fields, their length is no guide. */
    if (actual == usual || (bent != actual && !lines_off_standard(bent)))
        return to_standard;
    return abs(actual - usual) - abs(bent - usual);
}

bool bending_breaks(const Checker *checker, const Damage *damage)
{
    int gained = lines_gained(checker, damage);
    if (gained)
        return gained < 0;
    /* Where other faults remain, the count can go either way. */
    return damage->bent.tears + damage->bent.disturbed_motions >
           2 * (damage->actual.tears + damage->actual.disturbed_motions);
}

const char *damage_text(const Checker *checker, const Damage *damage)
{
    Report *report = checker->report;
    unsigned frame = damage->frame, pixels = damage->pixels;
    album_cite(report->album, damage->pictures, false);
    if (damage->actual.lost != damage->bent.lost)
        return report_format(report, "the program stops making frames at frame %u", frame);
    if (!damage->actual.lost && damage->actual.lines != damage->bent.lines)
        return report_format(report, "frame %u has %d lines, not %d", frame, damage->actual.lines, damage->bent.lines);
    if (!pixels)
        return report_format(report, "the sound differs in frame %u", frame);
    return report_pixels(report, report_format(report, "%u", pixels), damage->first_line, damage->last_line, frame);
}

const char *bent_damage_text(const Checker *checker, const Damage *damage)
{
    Damage turned = *damage;
    turned.actual = damage->bent;
    turned.bent = damage->actual;
    const char *text = damage_text(checker, &turned);
    album_cite(checker->report->album, damage->pictures, true);
    return text;
}

#include "fix/film.h"

#include "check/atari/player.h"

#include <string.h>
#include <xxhash.h>

typedef struct {
    const Version *version;
    Cartridge cart;
    const GPtrArray *film;
    bool recording;
    atomic_bool differs;
} Showing;

static uint64_t hash_field(const Player *player, Tv tv)
{
    int first = first_visible_line(tv), end = MIN(first + visible_lines(tv), player->painted_lines);
    uint64_t seed = (uint64_t)player->lines << 32 | player_sound(player);
    return XXH3_64bits_withSeed(player->rows[first], (size_t)MAX(end - first, 0) * LINE_PIXELS, seed);
}

static void bend_reported(uint16_t *bends, const Report *report)
{
    for (unsigned i = 0; i < report->findings->len; i++) {
        const GArray *sites = ((const Finding *)report->findings->pdata[i])->sites;
        for (unsigned k = 0; sites && k < sites->len; k++)
            bends[g_array_index(sites, uint32_t, k)] = BEND_NO_CROSSING;
    }
}

/* Any edit changes such noise, so each of those reads is made to fetch a constant in the same time. */
static uint8_t *rom_without_noise(const Target *target, const Program *original)
{
    enum { SWBCNT_ADDRESS = 0x0283 };
    uint8_t *rom = g_memdup2(target->cart.rom, target->cart.size);
    g_autoptr(GArray) steps = flow_read(target->program);
    g_autoptr(GArray) olds = flow_read(original);
    for (unsigned i = 0; i < MIN(steps->len, olds->len); i++) {
        const Step *step = &g_array_index(steps, Step, i);
        bool is_noise = reads_code_as_noise(original, g_array_index(olds, Step, i).line);
        for (unsigned code = 0; is_noise && code < G_N_ELEMENTS(OPCODES); code++)
            if (OPCODES[code].operation == step->instruction.operation && OPCODES[code].mode == MODE_ABS)
                memcpy(rom + target->lead + step->line->offset,
                       (uint8_t[]){(uint8_t)code, SWBCNT_ADDRESS & 0xFF, SWBCNT_ADDRESS >> 8}, 3);
    }
    return rom;
}

static void show_play(void *context, G_GNUC_UNUSED unsigned thread, unsigned number)
{
    Showing *showing = context;
    const Target *target = showing->version->target;
    const CheckOptions *play = &g_array_index(showing->version->brief->plays, CheckOptions, number);
    GArray *hashes = showing->film->pdata[number];
    g_autofree Player *player = player_new(&showing->cart, target->tv, play->input);
    bend_reported(player->bends + target->lead, showing->version->report);
    unsigned fields = 0;
    for (; player->console.frame < play->frames && !showing->differs; fields++) {
        player_run_field(player, true, play->frames);
        uint64_t hash = fields < START_UP_FIELDS ? 0 : hash_field(player, target->tv);
        if (showing->recording)
            g_array_append_val(hashes, hash);
        else if (fields >= hashes->len || hash != g_array_index(hashes, uint64_t, fields))
            showing->differs = true;
    }
    if (fields != hashes->len)
        showing->differs = true;
}

static bool show(const GPtrArray *film, const Version *version, const Version *original, bool recording)
{
    g_autofree uint8_t *rom = rom_without_noise(version->target, original->target->program);
    Showing showing = {version, version->target->cart, film, recording, false};
    showing.cart.rom = rom;
    parallel_for(version->brief->cores, film->len, show_play, &showing);
    return !showing.differs;
}

GPtrArray *film_new(const Version *original)
{
    GPtrArray *film = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < original->brief->plays->len; i++)
        g_ptr_array_add(film, g_array_new(false, false, sizeof(uint64_t)));
    show(film, original, original, true);
    return film;
}

bool film_matches(const GPtrArray *film, const Version *version, const Version *original)
{
    return show(film, version, original, false);
}

#include "atari/detect.h"

#include "base/search.h"

#include <string.h>

enum { K = 1024, TRIAL_FRAMES = 60, STEADY_FRAMES = 6, MIN_FRAME_LINES = 150 };

/* The length at which the program's frames settle, or else their mean. 0 if it makes none. */
static int trial_frame_lines(const Cartridge *cart)
{
    g_autofree Console *console = g_new(Console, 1);
    /* PAL's longer wait for VSYNC cuts off neither kind of frame. */
    console_power_on(console, cart, TV_PAL, cart->type->start_bank);
    int steady = 0, last = 0, total = 0, counted = 0;
    for (bool whole = false; console->frame < TRIAL_FRAMES && !console->jammed;) {
        Frame frame = {0};
        console_run_frame(console, cart, &frame);
        if (whole && frame.synced && frame.lines >= MIN_FRAME_LINES) {
            steady = frame.lines == last ? steady + 1 : 1;
            last = frame.lines;
            total += last;
            counted++;
        }
        if (steady == STEADY_FRAMES)
            return last;
        whole = frame.synced;
    }
    return counted >= STEADY_FRAMES ? total / counted : 0;
}

Tv tv_detect(const Cartridge *cart)
{
    return tv_for_lines(trial_frame_lines(cart));
}

static unsigned count_text(const Cartridge *cart, const char *text)
{
    unsigned count = 0;
    const uint8_t *end = cart->rom + cart->size;
    for (const uint8_t *at = cart->rom; (at = bytes_find(at, (size_t)(end - at), text)); at++)
        count++;
    return count;
}

/* Byte sequences that look like a plain load or store at one of these 13-bit addresses. Data gives a few too. */
static unsigned count_accesses(const Cartridge *cart, unsigned first, unsigned count, bool stores_only)
{
    unsigned found = 0;
    for (const uint8_t *at = cart->rom; at + 3 <= cart->rom + cart->size; at++) {
        const Opcode *opcode = &OPCODES[*at];
        bool mode_fits = first < 0x100 ? opcode->mode == MODE_ZP : opcode->mode >= MODE_ABS;
        unsigned address = first < 0x100 ? at[1] : (unsigned)(at[1] | at[2] << 8) & 0x1FFF;
        if (!mode_fits || address - first >= count)
            continue;
        Operation operation = opcode->operation;
        bool loads = operation == OP_LDA || operation == OP_BIT || operation == OP_CMP || *at == 0x0C;
        found += (operation >= OP_STA && operation <= OP_STY) || (loads && !stores_only);
    }
    return found;
}

/* The Superchip's ports hide the first 256 bytes of each bank, so its ROMs have filler there. */
static bool has_superchip(const Cartridge *cart)
{
    for (uint32_t bank = 0; bank < cart->size; bank += 4 * K)
        if (memcmp(cart->rom + bank, cart->rom + bank + 128, 128) != 0)
            return false;
    return cart->size > 4 * K || count_accesses(cart, CART_SELECT, 128, true);
}

/* How much the code looks as if it switches banks this way; negative if the type is ruled out. */
static int evidence_for(const Cartridge *cart)
{
    const CartType *type = cart->type;
    if (type->scheme <= SCHEME_ATARI && strcmp(type->name, "FA") != 0 && cart->size >= 2 * K &&
        has_superchip(cart) != (type->ram_size > 0))
        return -1;
    int selects_rom = (int)count_accesses(cart, 0x3F, 1, true), selects_ram = (int)count_accesses(cart, 0x3E, 1, true);
    switch (type->scheme) {
    case SCHEME_FLAT: return G_MAXINT;
    case SCHEME_3F: return selects_rom ? selects_rom : -1;
    case SCHEME_3E: return selects_ram ? selects_rom + selects_ram : -1;
    /* Tables often sit where the rarer boards have hotspots, so the common board is given more credit. */
    case SCHEME_ATARI:
        return 1 + 3 * (int)count_accesses(cart, CART_SELECT + type->first_hotspot, type->hotspot_count, false);
    default: return (int)count_accesses(cart, CART_SELECT + type->first_hotspot, type->hotspot_count, false);
    }
}

/* Boards that name themselves in the image, or have a size of their own. */
static const char *marked_board(const Cartridge *cart)
{
    static const struct {
        const char *mark;
        unsigned times;
        uint32_t min_size;
        const char *name;
    } MARKS[] = {
        {"DPC+", 2, 28 * K, "DPC+ (ARM)"}, {"CDF", 3, 32 * K, "CDF (ARM)"},  {"PLUSCDFJ", 1, 32 * K, "CDFJ+ (ARM)"},
        {"BUS", 2, 32 * K, "BUS (ARM)"},   {"ACE-", 1, 32 * K, "ACE (ARM)"}, {"TJ3E", 1, 4 * K, "3E+"},
        {"MDMC", 1, 8 * K, "MDM"},         {"DFSC", 1, 128 * K, "DFSC"},     {"DFDF", 1, 128 * K, "DF"},
        {"BFSC", 1, 256 * K, "BFSC"},      {"BFBF", 1, 256 * K, "BF"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(MARKS); i++)
        if (cart->size >= MARKS[i].min_size && count_text(cart, MARKS[i].mark) >= MARKS[i].times)
            return MARKS[i].name;
    if (cart->size > 4 && memcmp(cart->rom, "\177ELF", 4) == 0)
        return "PXE or other ELF (ARM)";
    if (cart->size % 8448 == 0)
        return "Supercharger";
    if (cart->size >= 10 * K && cart->size <= 10 * K + 256)
        return "DPC";
    return cart->size == 29 * K ? "DPC+ (ARM)" : NULL;
}

/* For an image that runs on none of our boards: another whose hotspots it uses more than `evidence` times. */
static const char *likelier_board(const Cartridge *cart, int evidence)
{
    static const struct {
        uint32_t size;
        unsigned hotspot;
        const char *name;
    } BOARDS[] = {{8 * K, 0x0240, "UA"}, {8 * K, 0x0840, "0840"}, {8 * K, 0x0FC0, "0FA0"}, {64 * K, 0x1FF0, "F0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(BOARDS); i++)
        if (cart->size == BOARDS[i].size && (int)count_accesses(cart, BOARDS[i].hotspot, 1, false) >= evidence)
            return BOARDS[i].name;
    return NULL;
}

static bool fits(const CartType *type, size_t size)
{
    if (size < type->min_size || size > type->max_size)
        return false;
    return type->scheme == SCHEME_FLAT ? !(size & (size - 1)) : size % (2 * K) == 0;
}

/* Whether the reset vector leads into the cartridge from some bank. */
static bool can_start(const Cartridge *cart)
{
    uint32_t step = MIN(cart->size, 2 * K);
    for (uint32_t end = step; end <= cart->size; end += step)
        if (cart->rom[end - 3] << 8 & CART_SELECT)
            return true;
    return false;
}

char *cart_type_names(void)
{
    GString *names = g_string_new(NULL);
    for (const CartType *type = CART_TYPES; type->name; type++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", type->name);
    return g_string_free(names, false);
}

static bool take_named_type(Cartridge *cart, const char *name, GError **error)
{
    for (cart->type = CART_TYPES; cart->type->name; cart->type++)
        if (g_ascii_strcasecmp(name, cart->type->name) == 0)
            return fits(cart->type, cart->size) ||
                   fail(error, "%u bytes is not the size of a cartridge of type %s", cart->size, cart->type->name);
    g_autofree char *names = cart_type_names();
    return fail(error, "there is no cartridge type '%s'; the types are %s", name, names);
}

static bool refuse_board(const char *board, GError **error)
{
    return fail(error, "this is for a %s cartridge, which rastertime does not emulate (--cart overrides the type)",
                board);
}

static bool refuse_size(uint32_t size, GError **error)
{
    enum { FEW_BYTES = 256 };
    uint32_t over = size % (2 * K);
    if (size > over && over > 0 && over <= FEW_BYTES)
        return fail(error,
                    "%u bytes is not the size of a cartridge, but %u more than %uK; does something follow the vectors?",
                    size, over, size / K);
    return fail(error, "%u bytes is not the size of a cartridge that rastertime emulates; is the file cut short?",
                size);
}

typedef struct {
    const CartType *type;
    int evidence;
} Candidate;

static int by_evidence(const void *left, const void *right)
{
    return ((const Candidate *)right)->evidence - ((const Candidate *)left)->evidence;
}

/* Takes the likeliest type on which the program makes frames; a broken program gets the likeliest. */
static bool take_detected_type(Cartridge *cart, GError **error)
{
    const char *board = marked_board(cart);
    if (board)
        return refuse_board(board, error);
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(Candidate));
    for (cart->type = CART_TYPES; cart->type->name; cart->type++) {
        Candidate candidate = {cart->type, fits(cart->type, cart->size) ? evidence_for(cart) : -1};
        if (candidate.evidence >= 0)
            g_array_append_val(list, candidate);
    }
    if (!list->len)
        return refuse_size(cart->size, error);
    if (!can_start(cart))
        return fail(error, "not a 2600 program: the reset vector at $FFFC does not point into the cartridge");
    g_array_sort(list, by_evidence);
    const Candidate *candidates = (const Candidate *)list->data;
    for (unsigned i = 0; i < list->len; i++) {
        cart->type = candidates[i].type;
        if (cart->type->scheme == SCHEME_FLAT || trial_frame_lines(cart))
            return true;
    }
    cart->type = candidates[0].type;
    board = likelier_board(cart, candidates[0].evidence);
    return !board || refuse_board(board, error);
}

bool cart_identify(Cartridge *cart, const uint8_t *rom, size_t size, const char *name, GError **error)
{
    *cart = (Cartridge){.rom = rom, .size = (uint32_t)size};
    return name ? take_named_type(cart, name, error) : take_detected_type(cart, error);
}

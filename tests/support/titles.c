#include "support/titles.h"

#include "atari/detect.h"
#include "check/check.h"

#include <string.h>

Image *plain_image(unsigned width, unsigned height, Rgba colour)
{
    Image *image = image_new(width, height, 1, NULL);
    paint(image, 0, 0, width, height, colour);
    return image;
}

void paint(Image *image, unsigned left, unsigned top, unsigned width, unsigned height, Rgba colour)
{
    for (unsigned y = top; y < top + height; y++)
        for (unsigned x = left; x < left + width; x++)
            image_row(image, 0, y)[x] = colour;
}

Image *random_bitmap(unsigned seed, unsigned width, unsigned height, unsigned frame_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Image *image = image_new(width, height, frame_count, NULL);
    size_t count = (size_t)width * height * frame_count;
    for (size_t i = 0; i < count; i++)
        image->pixels[i] = i == 0 || (i + 1 < count && g_rand_boolean(random)) ? WHITE : CLEAR;
    for (unsigned frame = 0; frame < frame_count; frame++)
        image->centiseconds[frame] = 10;
    return image;
}

TitleSpec spec_of(const Image *image)
{
    TitleSpec spec = title_spec();
    spec.items[spec.item_count++] = title_item("picture.png", image);
    spec.top = 0;
    return spec;
}

Title *make_title(const TitleSpec *spec)
{
    g_autoptr(GError) error = NULL;
    Title *title = title_new(spec, &error);
    if (!title)
        fail_msg("%s", error->message);
    return title;
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in \"%.1000s\"", part, text);
}

void assert_title_refused(const TitleSpec *spec, const char *part)
{
    g_autoptr(GError) error = NULL;
    assert_null(title_new(spec, &error));
    assert_contains(error->message, part);
    assert_null(strchr(error->message, '\n'));
}

unsigned variable_offset(const char *source, const char *name)
{
    g_autofree char *start = g_strdup_printf("\n%s ", name);
    assert_contains(source, start);
    return (unsigned)strtoul(strchr(strstr(source, start), '+') + 1, NULL, 10);
}

Target *load_game(const char *title_source, const char *game, bool image_only, GError **error)
{
    char *folder = scratch_new();
    g_free(scratch_write(folder, "title.asm", title_source, -1));
    g_autofree char *path = scratch_write(folder, "game.asm", game, -1);
    Target *target = target_load(path, &(TargetOptions){.load.image_only = image_only}, error);
    scratch_free(folder);
    return target;
}

GBytes *assemble_game(const char *title_source, const char *game, GError **error)
{
    g_autoptr(Target) target = load_game(title_source, game, true, error);
    return target ? target_rom(target->program, &(uint32_t){0}) : NULL;
}

char *check_game(const char *title_source, const char *game, const char *input, unsigned frames)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Target) target = load_game(title_source, game, false, &error);
    if (!target)
        return g_strdup(error->message);
    g_autoptr(InputScript) script = input_script_new(input, NULL);
    g_autoptr(Report) report = check_target(target, &(CheckOptions){.frames = frames, .input = script});
    GString *text = g_string_new(NULL);
    if (report->findings->len)
        report_write_text(report, false, text);
    return g_string_free(text, false);
}

TvSet *tv_set_new(GBytes *rom, Tv tv, unsigned seed)
{
    assert_non_null(rom);
    TvSet *set = g_new0(TvSet, 1);
    set->rom = g_bytes_ref(rom);
    set->tv = tv;
    assert_true(cart_identify(&set->cart, g_bytes_get_data(rom, NULL), g_bytes_get_size(rom), NULL, NULL));
    Console *console = &set->console;
    console_power_on(console, &set->cart, tv, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (unsigned i = 0; i < RAM_SIZE; i++)
        console->riot.ram[i] = (uint8_t)g_rand_int(random);
    console->cpu.a = (uint8_t)g_rand_int(random);
    console->cpu.x = (uint8_t)g_rand_int(random);
    console->cpu.y = (uint8_t)g_rand_int(random);
    console->cpu.s = (uint8_t)g_rand_int(random);
    cpu_set_status(&console->cpu, (uint8_t)g_rand_int(random));
    console_run_frame(console, &set->cart, &(Frame){0});
    return set;
}

void tv_set_free(TvSet *set)
{
    g_bytes_unref(set->rom);
    g_free(set);
}

void tv_set_run(TvSet *set, uint32_t buttons, unsigned frames)
{
    int16_t samples[MAX_FRAME_SAMPLES];
    console_set_controls(&set->console, (Controls){.buttons = buttons});
    for (unsigned i = 0; i < frames; i++) {
        Frame frame = {.rows = set->rows, .samples = samples};
        console_run_frame(&set->console, &set->cart, &frame);
        assert_int_equal(frame.lines, standard_lines(set->tv));
        for (int sample = 1; sample < frame.sample_count; sample++)
            set->sounded = set->sounded || samples[sample] != samples[0];
    }
}

void tv_set_tap(TvSet *set, uint32_t buttons)
{
    tv_set_run(set, buttons, 1);
    tv_set_run(set, 0, 3);
}

void tv_set_type(TvSet *set, const uint8_t *shown, const uint8_t *letters, unsigned count)
{
    enum { ALPHABET = 16 };
    for (unsigned i = 0; i < count; i++) {
        unsigned ahead = (unsigned)(letters[i] - shown[i]) % ALPHABET;
        for (unsigned taps = MIN(ahead, ALPHABET - ahead); taps > 0; taps--)
            tv_set_tap(set, ahead < ALPHABET / 2 ? HOLD(UP) : HOLD(DOWN));
        tv_set_tap(set, HOLD(RIGHT));
    }
}

uint8_t tv_set_pixel(const TvSet *set, int x, int line)
{
    return set->rows[line + (set->tv == TV_PAL ? 45 : 37)][x];
}

void assert_shows(const TvSet *set, const Image *image, unsigned frame, int left, int top, uint8_t background)
{
    for (int line = -1; line <= (int)title_screen_lines(set->tv); line++) {
        int row_colour = -1;
        for (int x = 0; x < LINE_PIXELS; x++) {
            bool inside = x >= left && x < left + (int)image->width && line >= top && line < top + (int)image->height;
            bool lit = inside && image_row(image, frame, (unsigned)(line - top))[x - left].a;
            uint8_t colour = tv_set_pixel(set, x, line);
            if (lit != (colour != background) || (lit && row_colour >= 0 && colour != row_colour))
                fail_msg("pixel %d of line %d is $%02X, for %ux%u at %d", x, line, colour, image->width, image->height,
                         left);
            row_colour = lit ? colour : row_colour;
        }
    }
}

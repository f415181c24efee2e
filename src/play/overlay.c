#include "play/overlay.h"

#include "amiga/registers.h"
#include "atari/console.h"
#include "play/notes.h"
#include "report/camera.h"

#include <math.h>
#include <string.h>

/* Okabe and Ito's colours, as in the report page. */
enum {
    SKY = 0x56B4E9,
    ORANGE = 0xE69F00,
    GREEN = 0x009E73,
    PURPLE = 0xCC79A7,
    YELLOW = 0xF0E442,
    BLUE = 0x0072B2,
    VERMILION = 0xD55E00,
    GREY = 0x8B93A1,
    IDLE = 0x10131A,
    WHITE = 0xFFFFFF,
};
static const Colour ROUTINE_HUES[] = {SKY, ORANGE, GREEN, PURPLE, YELLOW, BLUE, VERMILION};
static const Colour BUS_HUES[BUS_USERS] = {IDLE, SKY, YELLOW, VERMILION, BLUE, PURPLE, GREEN, GREY};

enum { LINE_ROWS = 2, CELL_PIXELS_2600 = 12, CELL_PIXELS_AMIGA = 4, NO_STEP = -1, OPAQUE = 256 };

typedef struct {
    Colour colour;
    unsigned opacity;
} Tint;

struct Overlay {
    Build *build;
    Report *strings;
    Camera *camera;
    GHashTable *names; /* of SiteName, by site */
    GBytes *state;     /* from which `map` was taken */
    BeamMap *map;
    int *steps; /* for each cell, the index of the step that runs in it */
};

Overlay *overlay_new(void)
{
    return g_new0(Overlay, 1);
}

static void forget_map(Overlay *overlay)
{
    g_clear_pointer(&overlay->steps, g_free);
    g_clear_pointer(&overlay->map, beam_map_free);
    g_clear_pointer(&overlay->state, g_bytes_unref);
}

static void forget_build(Overlay *overlay)
{
    forget_map(overlay);
    g_clear_pointer(&overlay->names, g_hash_table_unref);
    g_clear_pointer(&overlay->camera, camera_free);
    g_clear_pointer(&overlay->strings, report_free);
    g_clear_pointer(&overlay->build, build_release);
}

void overlay_free(Overlay *overlay)
{
    forget_build(overlay);
    g_free(overlay);
}

static unsigned cell_count(const BeamMap *map)
{
    return map->lines * map->columns;
}

static void take_map(Overlay *overlay, const Session *session)
{
    const Take *take = session->take;
    if (overlay->build != take->build) {
        forget_build(overlay);
        overlay->build = build_share(take->build);
        overlay->strings = report_new(session->options.path, "", "", take->build->target->tv, 0);
        overlay->camera = camera_new(take->build->target, session->options.target.input, overlay->strings);
        overlay->names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    }
    if (overlay->map && overlay->state == take->frame_start)
        return;
    forget_map(overlay);
    overlay->state = g_bytes_ref(take->frame_start);
    const BeamMap *map = overlay->map = overlay->camera->shoot_from(
        overlay->camera, g_bytes_get_data(overlay->state, NULL), input_script_at(session->input, take->frame));
    overlay->steps = g_new(int, cell_count(map));
    int step = NO_STEP;
    for (unsigned cell = 0; cell < cell_count(map); cell++) {
        while (step + 1 < (int)map->steps->len && beam_step(map, (unsigned)(step + 1))->cell <= cell)
            step++;
        overlay->steps[cell] = step;
    }
}

static const SiteName *name_of(Overlay *overlay, uint32_t site)
{
    SiteName *name = g_hash_table_lookup(overlay->names, GUINT_TO_POINTER(site));
    if (!name) {
        name = g_new(SiteName, 1);
        *name = overlay->camera->name(overlay->camera, site);
        g_hash_table_insert(overlay->names, GUINT_TO_POINTER(site), name);
    }
    return name;
}

static bool is_amiga(const Overlay *overlay)
{
    return overlay->build->target->platform == PLATFORM_AMIGA500;
}

static const BeamStep *step_at(const Overlay *overlay, unsigned cell)
{
    return overlay->steps[cell] == NO_STEP ? NULL : beam_step(overlay->map, (unsigned)overlay->steps[cell]);
}

/* Neighbouring instructions differ in strength, so that their lengths show. */
static Tint tint_of(Overlay *overlay, unsigned cell)
{
    enum { FAINT = 56, MEDIUM = 96, STRONG = 136, SOLID = 190 };
    const BeamStep *step = step_at(overlay, cell);
    if (is_amiga(overlay)) {
        BusUser user = overlay->map->bus->data[cell];
        bool waits = user == BUS_CPU && step && step_waits(step);
        if (user == BUS_FREE || waits)
            return (Tint){IDLE, MEDIUM};
        return (Tint){BUS_HUES[user], user == BUS_PLANES || user == BUS_REFRESH ? MEDIUM : SOLID};
    }
    if (!step || step->kind == STEP_HELD)
        return (Tint){IDLE, MEDIUM};
    if (step_waits(step))
        return (Tint){GREY, FAINT};
    const char *label = name_of(overlay, step->site)->label;
    size_t hue = (label ? g_str_hash(label) : step->site >> 8) % G_N_ELEMENTS(ROUTINE_HUES);
    return (Tint){ROUTINE_HUES[hue],
                  (overlay->steps[cell] - overlay->steps[cell - cell % overlay->map->columns]) % 2 ? MEDIUM : STRONG};
}

static bool runs_same_line(Overlay *overlay, const BeamStep *one, const BeamStep *other)
{
    if (!one || !other || other->kind == STEP_HELD)
        return false;
    return one->site == other->site ||
           same_place(name_of(overlay, one->site)->place, name_of(overlay, other->site)->place);
}

static Colour blend(Colour under, Tint tint)
{
    enum { RED_AND_BLUE = 0xFF00FF, GREEN_ALONE = 0x00FF00 };
    unsigned rest = OPAQUE - tint.opacity;
    return (((under & RED_AND_BLUE) * rest + (tint.colour & RED_AND_BLUE) * tint.opacity) / OPAQUE & RED_AND_BLUE) |
           (((under & GREEN_ALONE) * rest + (tint.colour & GREEN_ALONE) * tint.opacity) / OPAQUE & GREEN_ALONE);
}

static unsigned cell_pixels(const Overlay *overlay)
{
    return is_amiga(overlay) ? CELL_PIXELS_AMIGA : CELL_PIXELS_2600;
}

/* The first row of each line. An Amiga's picture runs on into the first slots of the next line. */
static void lay_picture(const Overlay *overlay, const Take *take, Canvas *canvas)
{
    enum { CLOCKS_PER_CELL_2600 = 3 };
    const BeamGeometry *geometry = &overlay->camera->geometry;
    const Still *still = overlay->map->picture;
    Tv tv = take->build->target->tv;
    unsigned zoom = cell_pixels(overlay) / (unsigned)geometry->inks_per_cell;
    unsigned left = (unsigned)lround(geometry->first_column * cell_pixels(overlay));
    unsigned lines = MAX(overlay->map->lines, (unsigned)standard_lines(tv) + is_amiga(overlay));
    canvas_resize(canvas, left + still->width * zoom, lines * LINE_ROWS);
    memset(canvas->pixels, 0, sizeof *canvas->pixels * canvas->width * canvas->height);
    double clocks = (double)canvas->width / cell_pixels(overlay) * (is_amiga(overlay) ? 1 : CLOCKS_PER_CELL_2600);
    canvas->aspect = colour_clock_aspect(tv) * clocks / lines;
    for (unsigned row = 0; row < MIN(still->rows, lines - geometry->first_line); row++)
        canvas_paint_inks(canvas->pixels + (geometry->first_line + row) * LINE_ROWS * canvas->width + left,
                          &take->picture, still->inks + row * still->width, still->width, zoom);
}

static void lay_map(Overlay *overlay, const BeamStep *chosen, Canvas *canvas)
{
    enum { CHOSEN_OPACITY = 200 };
    const BeamMap *map = overlay->map;
    unsigned width = cell_pixels(overlay);
    for (unsigned line = 0; line < canvas->height / LINE_ROWS; line++) {
        Colour *row = canvas->pixels + line * LINE_ROWS * canvas->width;
        for (unsigned column = 0; column < canvas->width / width; column++) {
            unsigned cell = line * map->columns + column;
            Tint tint = cell >= cell_count(map)                                   ? (Tint){0}
                        : runs_same_line(overlay, chosen, step_at(overlay, cell)) ? (Tint){WHITE, CHOSEN_OPACITY}
                                                                                  : tint_of(overlay, cell);
            for (unsigned x = column * width; x < (column + 1) * width; x++)
                row[x] = blend(row[x], tint);
        }
        memcpy(row + canvas->width, row, canvas->width * sizeof *row);
    }
}

static void put_dot(Canvas *canvas, int x, int y, Colour colour)
{
    if ((unsigned)x < canvas->width && (unsigned)y < canvas->height)
        canvas->pixels[(unsigned)y * canvas->width + (unsigned)x] = colour;
}

/* A write shows where it takes effect, in white with a dark edge, so that it shows on any picture. */
static void mark_writes(const Overlay *overlay, Canvas *canvas)
{
    static const Colour MARK[] = {0, WHITE, WHITE};
    const BeamMap *map = overlay->map;
    for (unsigned i = 0; i < map->writes->len; i++) {
        const BeamWrite *write = &g_array_index(map->writes, BeamWrite, i);
        int left = (int)(write->cell % map->columns * cell_pixels(overlay)) - 1;
        for (int dot = 0; dot < (int)G_N_ELEMENTS(MARK) * LINE_ROWS; dot++)
            put_dot(canvas, left + dot / LINE_ROWS, (int)(write->cell / map->columns * LINE_ROWS) + dot % LINE_ROWS,
                    MARK[dot / LINE_ROWS]);
    }
}

static void ring_finding(const Overlay *overlay, const Finding *finding, Canvas *canvas)
{
    enum { RADIUS = 16, THICKNESS = 3 };
    int x = finding->cycle * (int)cell_pixels(overlay) / (int)overlay->camera->geometry.cycles_per_cell;
    double squeeze = canvas->aspect * canvas->height / canvas->width;
    for (int dy = -2 * RADIUS; dy <= 2 * RADIUS; dy++)
        for (int dx = -2 * RADIUS; dx <= 2 * RADIUS; dx++) {
            double depth = RADIUS - hypot(dx * squeeze, dy);
            if (depth >= -1 && depth <= THICKNESS + 1)
                put_dot(canvas, x + dx, finding->scanline * LINE_ROWS + dy,
                        depth < 0 || depth > THICKNESS ? 0 : severity_colour(finding->severity));
        }
}

static void quote_site(Overlay *overlay, uint32_t site, Caption *notes)
{
    Place place = name_of(overlay, site)->place;
    if (place.line)
        notes_quote(notes, place.line);
    else
        caption_add(notes, TEXT_PLAIN, "$%04X %s %s\n", place.address == NO_ADDRESS ? site : (unsigned)place.address,
                    place.symbol ? place.symbol : "", place.disassembly ? place.disassembly : "");
}

/* The nearest on the line, within about an instruction. */
static const BeamWrite *write_near(const BeamMap *map, unsigned cell)
{
    const BeamWrite *nearest = NULL;
    int least = 3;
    for (unsigned i = 0; i < map->writes->len; i++) {
        const BeamWrite *write = &g_array_index(map->writes, BeamWrite, i);
        int distance = abs((int)write->cell - (int)cell);
        if (distance < least && write->cell / map->columns == cell / map->columns) {
            least = distance;
            nearest = write;
        }
    }
    return nearest;
}

static void describe_cell(Overlay *overlay, unsigned cell, Caption *notes)
{
    const BeamMap *map = overlay->map;
    const BeamStep *step = step_at(overlay, cell);
    const BeamWrite *write = write_near(map, cell);
    bool amiga = is_amiga(overlay);
    caption_add(notes, TEXT_PLAIN, "line %u, %s %u", cell / map->columns, amiga ? "slot" : "cycle",
                cell % map->columns);
    if (amiga)
        caption_add(notes, TEXT_PLAIN, ": %s", bus_user_name(map->bus->data[cell]));
    else if (step && step->kind == STEP_HELD)
        caption_add(notes, TEXT_PLAIN, ": held by WSYNC");
    const char *name = !write ? NULL : amiga ? custom_register_name(write->reg) : tia_write_name(write->reg);
    if (name)
        caption_add(notes, TEXT_WARNING, "  %s = $%0*X at %u", name, amiga ? 4 : 2, write->value,
                    write->cell % map->columns);
    caption_break(notes);
    if (write && write->by_copper && write->site != NO_SITE)
        quote_site(overlay, write->site, notes);
    if (step)
        quote_site(overlay, step->site, notes);
}

static void add_key(const Overlay *overlay, Caption *notes)
{
    if (is_amiga(overlay)) {
        for (BusUser user = BUS_CPU; user < BUS_REFRESH; user++)
            caption_add(notes, blend(BUS_HUES[user], (Tint){WHITE, OPAQUE / 8}), "%s ", bus_user_name(user));
    } else {
        caption_add(notes, SKY, "a colour ");
        caption_add(notes, ORANGE, "for each ");
        caption_add(notes, GREEN, "label  ");
        caption_add(notes, GREY, "timer wait ");
    }
    caption_add(notes, WHITE, " | write\n");
}

void overlay_show(Overlay *overlay, const Session *session, const Pointing *pointing, Canvas *canvas, Caption *notes)
{
    take_map(overlay, session);
    lay_picture(overlay, session->take, canvas);
    unsigned cell = UINT_MAX;
    if (pointing)
        cell = (unsigned)(pointing->y * canvas->height) / LINE_ROWS * overlay->map->columns +
               (unsigned)(pointing->x * canvas->width) / cell_pixels(overlay);
    bool is_on_map = cell < cell_count(overlay->map);
    const BeamStep *chosen = is_on_map ? step_at(overlay, cell) : NULL;
    /* A wait fills most of a frame, and lit up it would hide the picture. */
    lay_map(overlay, chosen && !step_waits(chosen) ? chosen : NULL, canvas);
    mark_writes(overlay, canvas);
    for (unsigned i = 0; i < session->findings->len; i++) {
        const Finding *finding = session->findings->pdata[i];
        if (finding->frame == session->take->frame && finding->scanline != NO_BEAM && finding->cycle != NO_BEAM)
            ring_finding(overlay, finding, canvas);
    }
    add_key(overlay, notes);
    if (is_on_map)
        describe_cell(overlay, cell, notes);
}

/* no-restore: the program returns to the system with DMA, interrupts, vectors or the copper left changed. */
#include "base/bits.h"
#include "check/amiga/places.h"
#include "check/amiga/replay.h"

/* Kickstart has these on as well, so programs that put back fixed values set them. */
enum { HARMLESS_DMA = DMACON_SPREN, HARMLESS_INTERRUPTS = INT_EXTER | INT_PORTS | INT_SOFT | INT_DSKBLK | INT_DSKSYN };
enum { LAST_VECTOR = VECTOR_TRAP + 15, MAX_VECTOR_NOTES = 4, VECTOR_BYTES = 4 };

typedef struct {
    Place place;
    const char *summary, *detail;
    bool is_mild;
} Leftover;

static void leave(GArray *leftovers, Place place, const char *summary, const char *detail)
{
    Leftover leftover = {place, summary, detail, false};
    g_array_append_val(leftovers, leftover);
}

static Place changer(const AmigaChecker *checker, Writer writer, Place otherwise)
{
    return writer.exists && (writer.by_copper || is_authors_code(checker, writer.address))
               ? writer_place(checker, writer)
               : otherwise;
}

static void judge_bits(AmigaChecker *checker, GArray *leftovers, const Runner *ended, unsigned reg, Place exit)
{
    const Amiga *amiga = &ended->board->amiga;
    bool is_dma = reg == DMACON;
    unsigned now = is_dma ? amiga->dmacon & DMACON_WRITABLE : amiga->interrupts.intena,
             was = is_dma ? OS_DMACON : OS_INTENA;
    unsigned changed = (now ^ was) & ~(now & (is_dma ? HARMLESS_DMA : HARMLESS_INTERRUPTS));
    if (!changed)
        return;
    Writer writer = (is_dma ? ended->trail.dmacon_writers : ended->trail.intena_writers)[__builtin_ctz(changed)];
    leave(leftovers, changer(checker, writer, exit), is_dma ? "DMA" : "the interrupts",
          report_format(checker->report,
                        "%s is left at $%04X, not $%04X; fix: save %sR first, and on the way out write $7FFF, then "
                        "that value with bit 15 set",
                        custom_register_name(reg), now, was, custom_register_name(reg)));
    /* The blitter's priority only slows the system down. */
    g_array_index(leftovers, Leftover, leftovers->len - 1).is_mild = is_dma && changed == DMACON_BLTPRI;
}

static void note_writer(Runner *runner, const Heard *heard, void *context)
{
    Writer *writers = context;
    if (heard->kind == HEARD_ACCESS && heard->access.writes && !writers[heard->access.address / VECTOR_BYTES].exists)
        writers[heard->access.address / VECTOR_BYTES] = (Writer){heard->pc, false, true};
    (void)runner;
}

static void judge_vectors(AmigaChecker *checker, GArray *leftovers, const Runner *ended, Place exit)
{
    Writer writers[LAST_VECTOR + 1] = {0};
    Runner *runner = checker->bent;
    unsigned count = 0;
    for (unsigned vector = VECTOR_BUS_ERROR; vector <= LAST_VECTOR && count < MAX_VECTOR_NOTES; vector++) {
        uint32_t handler = amiga_peek_long(&ended->board->amiga, vector * VECTOR_BYTES);
        if (handler == os_default_vector(vector))
            continue;
        if (!count++) {
            timeline_seek(checker->timeline, runner, 1);
            runner_listen(runner, note_writer, writers);
            runner->watch.range_start = 0;
            runner->watch.range_size = sizeof writers / sizeof *writers * VECTOR_BYTES;
        }
        while (!writers[vector].exists && runner_frames_run(runner) < runner_frames_run(ended))
            runner_run_frame(runner);
        leave(leftovers, changer(checker, writers[vector], exit), count == 1 ? "a vector" : NULL,
              report_format(checker->report,
                            "the vector at $%02X (%s) is left pointing at %s, which the system frees; fix: save it "
                            "first, and put it back",
                            vector * VECTOR_BYTES, m68k_vector_name(vector),
                            address_name(checker, handler & M68K_ADDRESS_MASK)));
    }
}

static const char *summary_of(AmigaChecker *checker, const GArray *leftovers)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *last = NULL;
    for (unsigned i = 0; i < leftovers->len; i++) {
        const char *summary = g_array_index(leftovers, Leftover, i).summary;
        if (summary && last)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", last);
        last = summary ? summary : last;
    }
    return report_format(checker->report, "%s%s%s", text->str, text->len ? " and " : "", last);
}

void judge_exit(AmigaChecker *checker, const Runner *ended)
{
    const Amiga *amiga = &ended->board->amiga;
    if (amiga->os.stop.kind != OS_EXITED)
        return;
    g_autoptr(GArray) leftovers = g_array_new(false, false, sizeof(Leftover));
    Place exit = code_place(checker, ended->trail.stack.last_return);
    judge_bits(checker, leftovers, ended, DMACON, exit);
    judge_bits(checker, leftovers, ended, INTENA, exit);
    if (amiga->copper.locations[0] != OS_COPPER_LIST)
        leave(
            leftovers, changer(checker, ended->trail.writers[COP1LCL / 2], exit), "the copper",
            report_format(checker->report,
                          "COP1LC is left pointing at %s; fix: put back the long word at offset 38 of graphics.library",
                          address_name(checker, amiga->copper.locations[0] & M68K_ADDRESS_MASK)));
    judge_vectors(checker, leftovers, ended, exit);
    if (!leftovers->len)
        return;
    bool is_mild = leftovers->len == 1 && g_array_index(leftovers, Leftover, 0).is_mild;
    Finding *finding =
        add_finding(checker, "no-restore", error_if(!is_mild), exit, runner_last_instant(ended), 1,
                    "the program returns to the system with %s left changed", summary_of(checker, leftovers));
    for (unsigned i = 0; i < leftovers->len; i++)
        report_note(checker->report, finding, g_array_index(leftovers, Leftover, i).place, "%s",
                    g_array_index(leftovers, Leftover, i).detail);
}

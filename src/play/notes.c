#include "play/notes.h"

#include "target/amiga_target.h"

#include <string.h>

enum { BUILD_ERROR_ROWS = 12 };

/* A row is short, and the terminal has the whole path. */
static void add_place(Caption *notes, Colour colour, const SourceLine *line)
{
    g_autofree char *name = g_path_get_basename(line->file);
    caption_add(notes, colour, "%s:%u ", name, line->number);
}

void notes_quote(Caption *notes, const SourceLine *line)
{
    add_place(notes, TEXT_GOOD, line);
    g_auto(GStrv) words = g_strsplit_set(line->text, " \t", -1);
    for (char **word = words; *word; word++)
        if (**word)
            caption_add(notes, TEXT_PLAIN, "%s ", *word);
    caption_break(notes);
}

static void describe_build_error(Caption *notes, const GError *error)
{
    notes->max_rows = MAX(notes->max_rows, BUILD_ERROR_ROWS);
    caption_add(notes, TEXT_ERROR, "This save does not build, so the last good one runs on.\n");
    caption_add(notes, TEXT_PLAIN, "%s\n", error->message);
}

static void describe_stop(Caption *notes, const Take *take)
{
    const Stop *stop = &take->news.stop;
    const SourceLine *line = stop->kind == STOP_EXITED ? NULL : target_line_at(take->build->target, stop->address);
    Colour colour = stop->kind == STOP_EXITED ? TEXT_GOOD : TEXT_ERROR;
    if (line)
        add_place(notes, colour, line);
    caption_add(notes, colour, "in frame %u, %s\n", take->stop_frame, stop->text);
    caption_add(notes, TEXT_FAINT, "F7 rewinds, Shift-F7 restarts, and a save rebuilds.\n");
}

static void describe_finding(Caption *notes, const Finding *finding)
{
    Colour colour = severity_colour(finding->severity);
    if (finding->place.line)
        add_place(notes, colour, finding->place.line);
    else if (finding->place.address != NO_ADDRESS)
        caption_add(notes, colour, "$%04X ", (unsigned)finding->place.address);
    caption_add(notes, colour, "%s: ", severity_name(finding->severity));
    caption_add(notes, TEXT_PLAIN, "%s ", finding->message);
    caption_add(notes, colour, "[%s]\n", finding->rule);
    if (finding->notes->len && caption_rows(notes) < notes->max_rows)
        caption_add(notes, TEXT_FAINT, "%s\n", g_array_index(finding->notes, Note, 0).message);
}

void notes_describe(Caption *notes, const Session *session, unsigned finding)
{
    if (session->build_error)
        describe_build_error(notes, session->build_error);
    else if (session->take->stop_frame)
        describe_stop(notes, session->take);
    else if (finding < session->findings->len)
        describe_finding(notes, session->findings->pdata[finding]);
}

static void add_count(Caption *status, const Session *session, Severity severity)
{
    unsigned count = 0;
    for (unsigned i = 0; i < session->findings->len; i++)
        count += ((const Finding *)session->findings->pdata[i])->severity == severity;
    if (count)
        caption_add(status, severity_colour(severity), "%u %s%s  ", count, severity_name(severity), plural(count));
}

void notes_status(Caption *status, const Session *session, const char *mode)
{
    static const char HINT[] = "F10 keys";
    const Take *take = session->take;
    caption_add(status, TEXT_PLAIN, "frame %-5u ", take->frame);
    caption_add(status, TEXT_FAINT, "%s ", tv_name(take->build->target->tv));
    if (take->build->target->platform == PLATFORM_ATARI2600)
        caption_add(status, TEXT_FAINT, "%u ", take->picture.height);
    uint32_t held = input_script_at(session->input, take->frame).buttons;
    caption_add(status, TEXT_FAINT, "%s%s%s ", held >> BUTTON_HARD & 1 ? "hard " : "",
                held >> BUTTON_HARD2 & 1 ? "hard2 " : "", held >> BUTTON_BW & 1 ? "bw " : "");
    mode = errand_is_out(&session->reload.errand) ? "building" : mode;
    if (mode)
        caption_add(status, TEXT_GOOD, "%s  ", mode);
    add_count(status, session, SEVERITY_ERROR);
    add_count(status, session, SEVERITY_WARNING);
    if (status->cells->len + strlen(HINT) <= status->columns)
        caption_add(status, TEXT_FAINT, "%*s", (int)(status->columns - status->cells->len), HINT);
}

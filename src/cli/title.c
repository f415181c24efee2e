#include "title/title.h"
#include "atari/atari_machine.h"
#include "atari/detect.h"
#include "base/file.h"
#include "cli/title_options.h"

#include <stdio.h>
#include <string.h>

enum { ROM, SOURCE, PREVIEW, OUTPUT_COUNT };

static bool check_outputs(const char *const *paths, const TitleRequest *request, const Arguments *arguments,
                          GError **error)
{
    if (!paths[ROM] && !paths[SOURCE] && !paths[PREVIEW])
        return fail(error, "title needs something to write: -o title.bin, --asm title.asm or --preview title.gif");
    for (unsigned i = 0; i < OUTPUT_COUNT; i++)
        for (unsigned item = 0; item < request->spec.item_count; item++)
            if (request->is_picture[item] && !output_spares_input(paths[i], request->spec.items[item].name, error))
                return false;
    return output_spares_source_code(paths[ROM], error) && output_spares_source_code(paths[PREVIEW], error) &&
           outputs_check(paths, OUTPUT_COUNT, arguments, error);
}

static bool load_pictures(TitleRequest *request, GError **error)
{
    if (!request->spec.item_count && !request->menu)
        return fail(error, "title needs a picture or --text; try 'rastertime title --help'");
    for (unsigned i = 0; i < request->spec.item_count; i++) {
        TitleItem *item = &request->spec.items[i];
        item->image = request->is_picture[i] ? image_load(item->name, error) : NULL;
        if (request->is_picture[i] && !item->image)
            return false;
    }
    return true;
}

static bool record(const Title *title, Tv tv, const Arguments *arguments, Spool *spool, GError **error)
{
    Cartridge cart;
    if (!cart_identify(&cart, g_bytes_get_data(title->rom, NULL), g_bytes_get_size(title->rom), "4K", error))
        return false;
    Machine *machine = atari_machine_new(&cart, tv);
    g_autoptr(GifWriter) writer = gif_writer_new(spool, tv, 0);
    run_frames(machine, arguments, &(Recording){.gif = writer});
    machine->free(machine);
    return gif_writer_finish(writer, error);
}

static bool make(const Arguments *arguments, GError **error)
{
    g_auto(TitleRequest) request = {0};
    if (!title_request_read(&request, arguments, error) || !frames_fit_gif(arguments, error))
        return false;
    const char *paths[OUTPUT_COUNT] = {request.rom_path, request.source_path, request.preview_path};
    if (!load_pictures(&request, error) || !check_outputs(paths, &request, arguments, error))
        return false;
    g_autoptr(Title) title = title_new(&request.spec, error);
    g_autoptr(Spool) preview = title && paths[PREVIEW] ? file_spool(paths[PREVIEW], error) : NULL;
    if (!title || (paths[PREVIEW] && !(preview && record(title, request.spec.tv, arguments, preview, error))))
        return false;
    g_autoptr(GBytes) source = g_bytes_new_static(title->source, strlen(title->source));
    const Replacement files[OUTPUT_COUNT] = {
        {paths[ROM], .bytes = title->rom}, {paths[SOURCE], .bytes = source}, {paths[PREVIEW], .spool = preview}};
    if (!files_replace(files, OUTPUT_COUNT, error))
        return false;
    if (!outputs_take_stdout(paths, OUTPUT_COUNT))
        printf("%sIn a game: %u bytes of ROM and up to %u of padding; %u bytes of RAM and %u of stack\n",
               title->description, title->rom_bytes, title->most_padding, title->ram_bytes, title->stack_bytes);
    return true;
}

static Status title(int argc, const char **argv)
{
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &TITLE_COMMAND, TITLE_OPTIONS, argc, argv))
        return arguments.status;
    g_autoptr(GError) error = NULL;
    return make(&arguments, &error) ? STATUS_CLEAN : complain_of(error);
}

const Command TITLE_COMMAND = {
    .name = "title",
    .arguments = "[PICTURE...] -o F [OPTION...]",
    .summary = "make an Atari 2600 title screen from pictures and text",
    .help = "A PICTURE is a PNG or a GIF, which may be animated. One that is no wider than\n"
            "--width is taken pixel for pixel, and a larger one is scaled. Pictures and texts\n"
            "stack in the order given. The options from --colour to --every apply to all;\n"
            "one that is given more than once applies each time to the item before it.\n"
            "A COLOUR is a name, '#RRGGBB' or a register value such as 0x1E.\n"
            "--frames and --input are for the preview.\n\n"
            "  rastertime title logo.png -o title.bin --asm title.asm\n"
            "  rastertime title --text \"MY GAME\" --menu START,PASSWD --preview title.gif\n"
            "  rastertime title logo.gif --colour lines --text 2027 --colour grey -o t.bin\n",
    .takes = TAKES_RUN | TAKES_SEQUENCE,
    /* Start-up, and then once through the colours, so that the preview loops without a jump. */
    .default_frames = 1 + 256,
    .run = title,
};

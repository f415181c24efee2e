/* Decides what a file is, and hands it to the reader for that. */
#include "base/file.h"
#include "disk/reader.h"
#include "program/amiga_source.h"
#include "program/assemble.h"
#include "program/c/c_program.h"
#include "program/disk_loader.h"
#include "program/hunk_reader.h"
#include "program/identify.h"
#include "program/sidecar.h"
#include "program/stage.h"

static bool refuse_source_options(const char *path, const LoadOptions *options, const char *what, GError **error)
{
    const char *option = options->with && *options->with ? "--with" : options->vasm_flags ? "--vasm" : NULL;
    return option && !fail(error, "%s: %s does not apply to %s", path, option, what);
}

Program *program_load(const char *path, const LoadOptions *options, GError **error)
{
    static const LoadOptions defaults = {0};
    if (!options)
        options = &defaults;
    file_watch_add(options->watch, path);
    for (const char *const *other = options->with; other && *other; other++)
        file_watch_add(options->watch, *other);
    g_autoptr(GBytes) contents = stage_read(path, options, error);
    if (contents && hunk_is_executable(contents) && options->platform != PLATFORM_ATARI2600)
        return refuse_source_options(path, options, "an executable", error) ? NULL
                                                                            : hunk_read(path, contents, options, error);
    if (contents && disk_is_image(path, contents) && options->platform != PLATFORM_ATARI2600)
        return disk_load(path, contents, options, error);
    if (contents && c_program_is_wanted(path, contents, options) && options->platform != PLATFORM_ATARI2600)
        return c_program_load(path, contents, options, error);
    if (!contents || !identify_format(path, contents, error))
        return NULL;

    g_autoptr(Text) text = text_new(contents);
    if (!text && !identify_binary(path, contents, error))
        return NULL;
    Platform platform = options->platform ? options->platform : identify_platform(path, text, options);
    if (text && platform == PLATFORM_AMIGA500) {
        g_clear_pointer(&text, text_free);
        return amiga_source_load(path, contents, options, error);
    }
    if (platform == PLATFORM_AMIGA500) {
        fail(error, "%s is neither source text nor an Amiga executable", path);
        return NULL;
    }
    if (refuse_source_options(path, options, "an Atari 2600 program", error))
        return NULL;
    if (text) {
        g_clear_pointer(&contents, g_bytes_unref);
        return identify_source(path, text, error) ? assemble(path, text, options, error) : NULL;
    }
    if (g_bytes_get_size(contents) > MAX_IMAGE_BYTES) {
        fail(error, "%s is too large for an Atari 2600 ROM: %zu bytes, and the limit is %d MiB", path,
             g_bytes_get_size(contents), MAX_IMAGE_BYTES >> 20);
        return NULL;
    }
    Program *rom = program_new(path);
    rom->image = g_steal_pointer(&contents);
    return options->image_only ? rom : sidecar_attach(rom, options);
}

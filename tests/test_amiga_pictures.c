/* The programs in tests/pictures. Each sum is that of FS-UAE's picture, as `tests/against-fsuae` shows. */
#include "media/image.h"
#include "support/command_runs.h"
#include "support/sources.h"

static void each_picture_is_as_fs_uae_draws_it(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *name, *sha1_of_rgba;
    } PICTURES[] = {
        {"collisions", "70f208a990b07ff5ad09c1151b936a919315d038"},
        {"colours", "0acc348acf6ea384a06cc253ccf27a9aff6b0775"},
        {"interlace", "cb78375dbb0469b0a2329ee3431fd5449e675738"},
        {"midline", "04c312bec0663889fc94e0d1721009ec89e33f9f"},
        {"modes", "ad779c972fff07d7f543a7d8cba0b423fe9f7cad"},
        {"overscan", "d9e166310696c57ff88905fae0480b7001acdee7"},
        {"quirks", "0b667e87c98e11d5590faf1af6671a4f561fd3a7"},
        {"scroll", "fa0052fec4d2033da66bf3d066a175d2400ae821"},
        {"sprites", "02b65ac48e6de2d7643bf532cfe10e7e2fd42f0b"},
        {"switches", "2c69332f2003a87cd9f79aee7b114dbd5b103133"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(PICTURES); i++) {
        g_autofree char *path = g_strdup_printf("%s/tests/pictures/%s.s", SOURCE_FOLDER, PICTURES[i].name);
        g_autofree char *quoted = g_shell_quote(path);
        unsigned frames = g_str_equal(PICTURES[i].name, "collisions") ? 170 : 30; /* its trials take frames */
        g_autofree char *line = g_strdup_printf("run %s --frames %u --png shot.png", quoted, frames);
        assert_rastertime_succeeds(line);
        g_autoptr(Image) image = image_load("shot.png", NULL);
        g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const uint8_t *)image->pixels,
                                                           sizeof(Rgba) * image->width * image->height);
        if (!g_str_equal(sum, PICTURES[i].sha1_of_rgba))
            fail_msg("%s has changed", path);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {source_test(each_picture_is_as_fs_uae_draws_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* One file is tied to the operating system. The compiler holds the others to ISO C, as long as they include no header
 * of the system's and do not ask for more. */
#include "support/test.h"

#define HOST_FILE SOURCE_FOLDER "/src/base/host.c"

#define ISO_HEADERS                                                                                                    \
    "assert|ctype|errno|float|inttypes|limits|math|setjmp|std(?:align|arg|atomic|bool|def|int|io|lib)|string|time"
#define OTHER_HEADERS                                                                                                  \
    "glib|gmodule|jansson|popt|png|gif_lib|zlib|xxhash|xxh_x86dispatch|SDL|gelf|libelf|dwarf|elfutils/\\w+|"           \
    "immintrin|emmintrin|arm_neon|glib/gstdio"

static const char TIE[] = "^#include <(?!(?:" ISO_HEADERS "|" OTHER_HEADERS ")\\.h>).*"
                          "|\\b_(?:GNU|POSIX_C|XOPEN|DEFAULT)_SOURCE\\b|\\b(?:__linux__|__APPLE__|_WIN32)\\b"
                          /* glib/gstdio.h lets these through. */
                          "|\\bGStatBuf\\b|(?<![\\w.>])(?:l?stat|fork|isatty|unlink|fsync|getpid|fcntl)\\(";

static void gather_ties(const char *path, GString *ties)
{
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (!g_str_equal(inner, HOST_FILE))
            gather_ties(inner, ties);
    }
    g_autofree char *text = NULL;
    if (!(g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h")) ||
        !g_file_get_contents(path, &text, NULL, NULL))
        return;
    g_autoptr(GRegex) regex = g_regex_new(TIE, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(regex, text, 0, &match)) {
        g_autofree char *tie = g_match_info_fetch(match, 0);
        g_string_append_printf(ties, "%s: %s\n", path, tie);
    }
}

static void no_other_file_is_tied_to_the_system(G_GNUC_UNUSED void **state)
{
    g_autoptr(GString) ties = g_string_new(NULL);
    gather_ties(SOURCE_FOLDER "/src", ties);
    assert_string_equal(ties->str, "");
    gather_ties(HOST_FILE, ties);
    assert_string_equal(ties->str, HOST_FILE ": _GNU_SOURCE\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_other_file_is_tied_to_the_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What is said on standard error, and whether a terminal takes colour. */
#include "base/host.h"
#include "cli/cli.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

Status complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "rastertime: %s\n", text);
    return STATUS_FAILED;
}

Status complain_of(const GError *error)
{
    if (!g_error_matches(error, FAILURE, FAILURE_LOCATED))
        return complain("%s", error->message);
    fprintf(stderr, "%s%s", error->message, g_str_has_suffix(error->message, "\n") ? "" : "\n");
    return STATUS_FAILED;
}

int output_flush(void)
{
    static atomic_int cause;
    if ((fflush(stdout) != 0 || ferror(stdout)) && !cause)
        cause = errno ? errno : EIO;
    return cause;
}

/* Emacs compiles on a terminal that may claim to be an xterm, and then takes escapes for part of a file's name. */
bool takes_escapes(FILE *stream)
{
    const char *emacs = g_getenv("INSIDE_EMACS");
    return host_is_terminal(stream) && g_strcmp0(g_getenv("TERM"), "dumb") != 0 && !(emacs && strstr(emacs, "compile"));
}

bool output_takes_colour(void)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return takes_escapes(stdout) && !(no_colour && *no_colour);
}

void tell_caveat(const Program *program)
{
    if (program_platform(program) == PLATFORM_AMIGA500 && program_caveat(program))
        complain("%s", program_caveat(program));
}

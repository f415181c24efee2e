#include "base/failure.h"

bool fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(FAILURE, FAILURE_PLAIN, format, arguments));
    va_end(arguments);
    return false;
}

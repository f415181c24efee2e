/* What is asked of a command's outputs before its work begins. */
#include "base/file.h"
#include "base/host.h"
#include "cli/cli.h"

static bool is_device(const char *path)
{
    HostFile file;
    return host_look_at(path, &file) && file.kind == HOST_DEVICE;
}

bool output_spares_input(const char *output, const char *input, GError **error)
{
    return !output || !host_is_same_file(output, input) ||
           fail(error, "%s is also an input; choose another name for the output", output);
}

/* A shell's completion, or two names in the wrong order, can put one there. */
bool output_spares_source_code(const char *output, GError **error)
{
    return !output || !g_regex_match_simple("\\.(asm|s|c|h|i|inc)$", output, G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
           !g_file_test(output, G_FILE_TEST_IS_REGULAR) ||
           fail(error, "%s is named as source is; choose another name for the output, or delete that file", output);
}

static bool spares_all(const char *output, char **inputs, GError **error)
{
    for (; inputs && *inputs; inputs++)
        if (!output_spares_input(output, *inputs, error))
            return false;
    return true;
}

static bool spares_arguments(const char *output, const Arguments *arguments, GError **error)
{
    return spares_all(output, arguments->files, error) && spares_all(output, arguments->with, error) &&
           (!arguments->input_given || output_spares_input(output, input_script_spec(arguments->input), error)) &&
           (!arguments->files || output_spares_source_code(output, error));
}

/* Neither need exist yet. */
static bool are_one_file(const char *one, const char *other)
{
    g_autofree char *one_name = g_path_get_basename(one), *one_folder = g_path_get_dirname(one);
    g_autofree char *other_name = g_path_get_basename(other), *other_folder = g_path_get_dirname(other);
    return host_is_same_file(one, other) ||
           (g_str_equal(one_name, other_name) && host_is_same_file(one_folder, other_folder));
}

bool outputs_check(const char *const *outputs, size_t count, const Arguments *arguments, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        if (!outputs[i])
            continue;
        if (!spares_arguments(outputs[i], arguments, error) || !file_can_be_replaced(outputs[i], error))
            return false;
        for (size_t j = 0; j < i; j++)
            if (outputs[j] && are_one_file(outputs[i], outputs[j]) && !is_device(outputs[i]))
                return fail(error, "%s is named for two outputs", outputs[i]);
    }
    return true;
}

bool outputs_take_stdout(const char *const *outputs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (outputs[i] && host_is_same_file(outputs[i], "/dev/stdout"))
            return true;
    return false;
}

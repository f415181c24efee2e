#include "support/vectors.h"

#include <zlib.h>

enum { FAILURES_SHOWN = 20 };

static size_t read_more(void *buffer, size_t size, void *file)
{
    return (size_t)gzread(file, buffer, (unsigned)size);
}

static json_t *load_tests(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    gzFile file = gzopen(path, "rb");
    assert_non_null(file);
    json_t *tests = json_load_callback(read_more, file, 0, NULL);
    gzclose(file);
    assert_true(json_array_size(tests) > 0);
    return tests;
}

unsigned vectors_run(const char *cpu, bool (*passes)(const char *file, const json_t *test))
{
    const char *shared = g_getenv("RASTERTIME_SHARED");
    if (!shared)
        skip();
    g_autofree char *folder = g_build_filename(shared, "vectors", cpu, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    assert_non_null(entries);
    unsigned count = 0, failures = 0;
    for (const char *name; (name = g_dir_read_name(entries));) {
        if (!g_str_has_suffix(name, ".json.gz"))
            continue;
        json_t *tests = load_tests(folder, name);
        for (size_t i = 0; i < json_array_size(tests); i++, count++) {
            const json_t *test = json_array_get(tests, i);
            if (!passes(name, test) && ++failures <= FAILURES_SHOWN)
                print_error("%s: %s\n", name, json_string_value(json_object_get(test, "name")));
        }
        json_decref(tests);
    }
    print_message("%u of %u vectors pass\n", count - failures, count);
    assert_int_equal(failures, 0);
    return count;
}

unsigned vector_field(const json_t *object, const char *key)
{
    return (unsigned)json_integer_value(json_object_get(object, key));
}

unsigned vector_item(const json_t *array, size_t index)
{
    return (unsigned)json_integer_value(json_array_get(array, index));
}

#include "play/sdl.h"

#include "base/host.h"

#include <gmodule.h>

#define LOCATE_SDL_FUNCTION(name) {"SDL_" #name, offsetof(Sdl, name)},
static const struct {
    const char *name;
    size_t offset;
} FUNCTIONS[] = {FOR_EACH_SDL_FUNCTION(LOCATE_SDL_FUNCTION)};

/* It is never unloaded: the drivers that it starts leave handlers to run at exit. */
static bool load(Sdl *sdl, GError **error)
{
    GModule *library = g_module_open(HOST_SDL_LIBRARY, G_MODULE_BIND_LOCAL);
    for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++) {
        void *function = NULL;
        if (!library || !g_module_symbol(library, FUNCTIONS[i].name, &function)) {
            fail(error, "play needs SDL 2.0.12 or later; on Debian or Ubuntu run `sudo apt install libsdl2-2.0-0` (%s)",
                 g_module_error());
            return false;
        }
        memcpy((char *)sdl + FUNCTIONS[i].offset, &function, sizeof function);
    }
    return true;
}

/* With no display, SDL falls back on a driver that shows nothing. */
static bool start_video(const Sdl *sdl, GError **error)
{
    sdl->SetHint("SDL_APP_NAME", "rastertime");
    sdl->SetHint("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    bool started = sdl->Init(SDL_INIT_VIDEO) == 0;
    const char *const blind[] = {"offscreen", "dummy", "evdev", NULL};
    if (started && (g_getenv("SDL_VIDEODRIVER") || !g_strv_contains(blind, sdl->GetCurrentVideoDriver())))
        return true;
    fail(error, "play cannot open a window: %s; `rastertime run` needs none",
         started ? "there is no display" : sdl->GetError());
    sdl->Quit();
    return false;
}

Sdl *sdl_open(GError **error)
{
    g_autofree Sdl *sdl = g_new0(Sdl, 1);
    return load(sdl, error) && start_video(sdl, error) ? g_steal_pointer(&sdl) : NULL;
}

void sdl_close(Sdl *sdl)
{
    sdl->Quit();
    g_free(sdl);
}

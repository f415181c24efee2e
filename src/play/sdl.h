/* SDL, loaded when a window is wanted. Linking to it would make every command load the dozens of libraries that it
 * stands on, and need them on a machine with no display. */
#pragma once

#include "base/failure.h"

#define SDL_MAIN_HANDLED
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>

// clang-format off
#define FOR_EACH_SDL_FUNCTION(X) \
    X(Init) X(InitSubSystem) X(Quit) X(GetError) X(SetHint) X(PollEvent) X(GetScancodeName) X(SetRelativeMouseMode) \
    X(GetCurrentVideoDriver) X(GetDisplayUsableBounds) X(CreateWindow) X(DestroyWindow) X(GetWindowSize) \
    X(GetWindowFlags) X(SetWindowFullscreen) X(SetWindowMinimumSize) \
    X(CreateRenderer) X(DestroyRenderer) X(GetRendererOutputSize) X(SetRenderDrawColor) X(SetRenderDrawBlendMode) \
    X(RenderClear) X(RenderCopy) X(RenderFillRect) X(RenderPresent) \
    X(CreateTexture) X(DestroyTexture) X(UpdateTexture) X(SetTextureBlendMode) X(SetTextureColorMod) \
    X(SetTextureScaleMode) \
    X(OpenAudioDevice) X(CloseAudioDevice) X(PauseAudioDevice) X(QueueAudio) X(GetQueuedAudioSize) \
    X(GameControllerOpen) X(GameControllerClose) X(GameControllerGetAttached) X(GameControllerGetButton) \
    X(GameControllerGetAxis)
// clang-format on

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is declared */
#define DECLARE_SDL_FUNCTION(name) __typeof__(SDL_##name) *name;
typedef struct {
    FOR_EACH_SDL_FUNCTION(DECLARE_SDL_FUNCTION)
} Sdl;

/* Loads it and starts its video. Fails if it is not installed, or there is no display. */
Sdl *sdl_open(GError **error);
void sdl_close(Sdl *sdl);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sdl, sdl_close)

#include "host/render/gpu.h"

#include "host/render/gpu_batch.h"
#include "host/render/gpu_commands.h"

static struct {
    SDL_Renderer *sdl;
    Renderer renderer;
} gpu;

bool gpu_open(SDL_Window *window)
{
    if (!gpu_prepare_shapes())
        return false;
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    gpu.sdl = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    gpu_batch_open(gpu.sdl, &gpu.renderer);
    return gpu.sdl != NULL;
}

void gpu_close(void)
{
    SDL_DestroyRenderer(gpu.sdl);
    gpu.sdl = NULL;
    gpu_batch_close();
}

Renderer *gpu_begin(void)
{
    gpu.renderer = (Renderer){.fill = gpu_fill,
                              .disc = gpu_disc,
                              .round = gpu_round,
                              .radial = gpu_radial,
                              .sprite = gpu_sprite,
                              .composite = gpu_composite,
                              .set_target = gpu_set_target,
                              .flush = gpu_flush};
    gpu_set_target(&gpu.renderer, NULL);
    SDL_SetRenderDrawColor(gpu.sdl, 0, 0, 0, 255);
    SDL_RenderClear(gpu.sdl);
    return &gpu.renderer;
}

bool gpu_end(void)
{
    SDL_RenderPresent(gpu.sdl);
    return gpu_batch_end_frame();
}

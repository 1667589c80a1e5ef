#include "host/render/gpu.h"

enum { BATCH_QUADS = 4096, IDLE_FRAMES = 120 };

/* The card's copy of a bitmap. One that goes unused is dropped, as its bitmap may be gone. */
typedef struct {
    SDL_Texture *texture; /* NULL in a free entry */
    uint64_t serial, last_frame;
    bool nearest;
} Texture;

static struct {
    SDL_Renderer *sdl;
    SDL_BlendMode blend;
    Renderer renderer;
    Texture *textures;
    int texture_count;
    uint64_t frame;
    bool failed;

    Bitmap *bitmap; /* of the quads that wait */
    bool nearest;
    Vec texel_size;
    int quad_count;
    SDL_Vertex vertices[4 * BATCH_QUADS];
    int indices[6 * BATCH_QUADS];
} gpu;

static Texture *free_texture(void)
{
    for (int i = 0; i < gpu.texture_count; i++)
        if (!gpu.textures[i].texture)
            return &gpu.textures[i];
    Texture *textures =
        SDL_realloc(gpu.textures, (size_t)(gpu.texture_count + 1) * sizeof *textures);
    if (!textures)
        return NULL;
    gpu.textures = textures;
    return &textures[gpu.texture_count++];
}

static Texture *cached_texture(Bitmap *bitmap)
{
    int hint = bitmap->texture_hint;
    if (hint < gpu.texture_count && gpu.textures[hint].texture &&
        gpu.textures[hint].serial == bitmap->serial)
        return &gpu.textures[hint];
    Texture *copy = free_texture();
    if (!copy)
        return NULL;
    *copy = (Texture){SDL_CreateTexture(gpu.sdl, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                        bitmap->width, bitmap->height),
                      bitmap->serial, gpu.frame, false};
    if (!copy->texture || SDL_SetTextureBlendMode(copy->texture, gpu.blend) != 0)
        return NULL;
    SDL_SetTextureScaleMode(copy->texture, SDL_ScaleModeLinear);
    bitmap->texture_hint = (int)(copy - gpu.textures);
    bitmap->stale = (Area){0, 0, bitmap->width, bitmap->height};
    return copy;
}

static SDL_Rect rect_of(Area area)
{
    return (SDL_Rect){area.left, area.top, area.right - area.left, area.bottom - area.top};
}

static SDL_Texture *texture_of(Bitmap *bitmap, bool nearest)
{
    Texture *copy = cached_texture(bitmap);
    if (!copy)
        return NULL;
    copy->last_frame = gpu.frame;
    if (!area_is_empty(bitmap->stale)) {
        SDL_Rect stale = rect_of(bitmap->stale);
        SDL_UpdateTexture(copy->texture, &stale, bitmap_row(bitmap, stale.y) + stale.x,
                          bitmap->width * (int)sizeof(Pixel));
        bitmap->stale = (Area){0, 0, 0, 0};
    }
    if (copy->nearest != nearest) {
        /* SDL would apply the change to the triangles that it has queued, too. */
        SDL_RenderFlush(gpu.sdl);
        SDL_SetTextureScaleMode(copy->texture,
                                nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
        SDL_RenderFlush(gpu.sdl);
        copy->nearest = nearest;
    }
    return copy->texture;
}

static void flush(Renderer *renderer)
{
    if (gpu.quad_count > 0 && !area_is_empty(renderer->clip)) {
        SDL_Rect clip = rect_of(renderer->clip);
        SDL_Texture *texture = texture_of(gpu.bitmap, gpu.nearest);
        gpu.failed |= !texture || SDL_RenderSetClipRect(gpu.sdl, &clip) != 0 ||
                      SDL_RenderGeometry(gpu.sdl, texture, gpu.vertices, 4 * gpu.quad_count,
                                         gpu.indices, 6 * gpu.quad_count) != 0;
    }
    gpu.quad_count = 0;
    gpu.bitmap = NULL;
}

void gpu_quad(Bitmap *bitmap, bool nearest, const Vertex corners[4])
{
    if (bitmap != gpu.bitmap || nearest != gpu.nearest || gpu.quad_count == BATCH_QUADS) {
        flush(&gpu.renderer);
        gpu.bitmap = bitmap;
        gpu.nearest = nearest;
        gpu.texel_size = (Vec){1.0 / bitmap->width, 1.0 / bitmap->height};
    }
    SDL_Vertex *vertex = &gpu.vertices[4 * gpu.quad_count++];
    for (const Vertex *corner = corners; corner < corners + 4; corner++) {
        Pixel color = corner->color;
        *vertex++ = (SDL_Vertex){
            {(float)clamp(corner->at.x, -1e9, 1e9), (float)clamp(corner->at.y, -1e9, 1e9)},
            {(Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color, (Uint8)(color >> 24)},
            {(float)clamp(corner->texel.x * gpu.texel_size.x, 0, 1),
             (float)clamp(corner->texel.y * gpu.texel_size.y, 0, 1)}};
    }
}

bool gpu_open(SDL_Window *window)
{
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    if (!gpu_prepare_shapes())
        return false;
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    gpu.sdl = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    /* Pixels are premultiplied, so that filtering draws no dark fringe. */
    gpu.blend = SDL_ComposeCustomBlendMode(
        SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
        SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    for (int i = 0; i < 6 * BATCH_QUADS; i++)
        gpu.indices[i] = i / 6 * 4 + triangles[i % 6];
    return gpu.sdl != NULL;
}

void gpu_close(void)
{
    SDL_DestroyRenderer(gpu.sdl);
    SDL_free(gpu.textures);
    gpu.sdl = NULL;
    gpu.textures = NULL;
    gpu.texture_count = 0;
}

Renderer *gpu_begin(void)
{
    gpu.renderer = (Renderer){.fill = gpu_fill,
                              .disc = gpu_disc,
                              .round = gpu_round,
                              .sprite = gpu_sprite,
                              .flush = flush};
    gpu.failed = SDL_GetRendererOutputSize(gpu.sdl, &gpu.renderer.width, &gpu.renderer.height);
    SDL_SetRenderDrawColor(gpu.sdl, 0, 0, 0, 255);
    SDL_RenderClear(gpu.sdl);
    return &gpu.renderer;
}

bool gpu_end(void)
{
    SDL_RenderPresent(gpu.sdl);
    gpu.frame++;
    for (int i = 0; i < gpu.texture_count; i++) {
        Texture *copy = &gpu.textures[i];
        if (copy->texture && gpu.frame - copy->last_frame > IDLE_FRAMES) {
            SDL_DestroyTexture(copy->texture);
            copy->texture = NULL;
        }
    }
    return !gpu.failed;
}

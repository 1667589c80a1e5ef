#include "host/render/gpu_batch.h"

enum { BATCH_QUADS = 4096, IDLE_FRAMES = 120, IDLE_SURFACE_FRAMES = 4 };

/* The card's copy of a bitmap. One that goes unused is dropped, as its bitmap may be gone. */
typedef struct {
    SDL_Texture *texture; /* NULL in a free entry */
    uint64_t serial, last_frame;
    bool nearest, is_surface;
} Texture;

static struct {
    SDL_Renderer *sdl;
    Renderer *renderer;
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
    *copy = (Texture){
        SDL_CreateTexture(gpu.sdl, SDL_PIXELFORMAT_ARGB8888,
                          bitmap->is_surface ? SDL_TEXTUREACCESS_TARGET : SDL_TEXTUREACCESS_STATIC,
                          bitmap->width, bitmap->height),
        bitmap->serial, gpu.frame, false, bitmap->is_surface};
    if (!copy->texture)
        return NULL;
    SDL_SetTextureScaleMode(copy->texture, SDL_ScaleModeLinear);
    bitmap->texture_hint = (int)(copy - gpu.textures);
    if (!bitmap->is_surface)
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

/* Pixels are premultiplied, so that filtering draws no dark fringe. */
static SDL_BlendMode blend_mode(Blend blend)
{
    static const SDL_BlendFactor factors[][2] = {
        [BLEND_ALPHA] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA},
        [BLEND_ADD] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE},
        [BLEND_MULTIPLY] = {SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA},
        [BLEND_REPLACE] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ZERO},
        [BLEND_KEEP_INSIDE] = {SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_SRC_ALPHA},
        [BLEND_KEEP_OUTSIDE] = {SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA}};
    SDL_BlendFactor above = factors[blend][0];
    SDL_BlendFactor below = factors[blend][1];
    return SDL_ComposeCustomBlendMode(above, below, SDL_BLENDOPERATION_ADD,
                                      blend == BLEND_MULTIPLY ? SDL_BLENDFACTOR_DST_ALPHA : above,
                                      below, SDL_BLENDOPERATION_ADD);
}

void gpu_flush(Renderer *renderer)
{
    if (gpu.quad_count > 0 && !area_is_empty(renderer->clip)) {
        SDL_Rect clip = rect_of(renderer->clip);
        SDL_Texture *texture = texture_of(gpu.bitmap, gpu.nearest);
        gpu.failed |= !texture ||
                      SDL_SetTextureBlendMode(texture, blend_mode(renderer->blend)) != 0 ||
                      SDL_RenderSetClipRect(gpu.sdl, &clip) != 0 ||
                      SDL_RenderGeometry(gpu.sdl, texture, gpu.vertices, 4 * gpu.quad_count,
                                         gpu.indices, 6 * gpu.quad_count) != 0;
    }
    gpu.quad_count = 0;
    gpu.bitmap = NULL;
}

void gpu_quad(Bitmap *bitmap, bool nearest, const Vertex corners[4])
{
    if (bitmap != gpu.bitmap || nearest != gpu.nearest || gpu.quad_count == BATCH_QUADS) {
        gpu_flush(gpu.renderer);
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

void gpu_set_target(Renderer *renderer, Bitmap *surface)
{
    Texture *copy = surface ? cached_texture(surface) : NULL;
    if (copy)
        copy->last_frame = gpu.frame;
    gpu.failed |= (surface && !copy) || SDL_SetRenderTarget(gpu.sdl, copy ? copy->texture : NULL);
    if (surface) {
        renderer->width = surface->width;
        renderer->height = surface->height;
    } else {
        gpu.failed |= SDL_GetRendererOutputSize(gpu.sdl, &renderer->width, &renderer->height) != 0;
    }
}

void gpu_batch_open(SDL_Renderer *sdl, Renderer *renderer)
{
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    gpu.sdl = sdl;
    gpu.renderer = renderer;
    for (int i = 0; i < 6 * BATCH_QUADS; i++)
        gpu.indices[i] = i / 6 * 4 + triangles[i % 6];
}

void gpu_batch_close(void)
{
    SDL_free(gpu.textures);
    gpu.textures = NULL;
    gpu.texture_count = 0;
}

bool gpu_batch_end_frame(void)
{
    gpu.frame++;
    for (int i = 0; i < gpu.texture_count; i++) {
        Texture *copy = &gpu.textures[i];
        /* A canvas that changes size leaves a texture behind in each frame. */
        uint64_t patience = copy->is_surface ? IDLE_SURFACE_FRAMES : IDLE_FRAMES;
        if (copy->texture && gpu.frame - copy->last_frame > patience) {
            SDL_DestroyTexture(copy->texture);
            copy->texture = NULL;
        }
    }
    bool failed = gpu.failed;
    gpu.failed = false;
    return !failed;
}

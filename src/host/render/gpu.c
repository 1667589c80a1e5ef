#include "host/render/gpu.h"

enum { BATCH_QUADS = 4096, IDLE_FRAMES = 120 };

/* The card's copy of a picture. One that goes unused is dropped, as its picture may be gone. */
typedef struct {
    SDL_Texture *texture; /* NULL in a free entry */
    uint64_t serial, last_frame;
    bool nearest;
} Copy;

static struct {
    SDL_Renderer *renderer;
    SDL_BlendMode blend;
    Painter painter;
    Copy *copies;
    int copy_count;
    uint64_t frame;
    bool failed;

    Picture *picture; /* of the quads that wait */
    bool nearest;
    Vec texel_size;
    int quad_count;
    SDL_Vertex vertices[4 * BATCH_QUADS];
    int indices[6 * BATCH_QUADS];
} gpu;

static Copy *free_copy(void)
{
    for (int i = 0; i < gpu.copy_count; i++)
        if (!gpu.copies[i].texture)
            return &gpu.copies[i];
    Copy *copies = SDL_realloc(gpu.copies, (size_t)(gpu.copy_count + 1) * sizeof *copies);
    if (!copies)
        return NULL;
    gpu.copies = copies;
    return &copies[gpu.copy_count++];
}

static Copy *copy_of(Picture *picture)
{
    int hint = picture->texture_hint;
    if (hint < gpu.copy_count && gpu.copies[hint].texture &&
        gpu.copies[hint].serial == picture->serial)
        return &gpu.copies[hint];
    Copy *copy = free_copy();
    if (!copy)
        return NULL;
    *copy = (Copy){SDL_CreateTexture(gpu.renderer, SDL_PIXELFORMAT_ARGB8888,
                                     SDL_TEXTUREACCESS_STATIC, picture->width, picture->height),
                   picture->serial, gpu.frame, false};
    if (!copy->texture || SDL_SetTextureBlendMode(copy->texture, gpu.blend) != 0)
        return NULL;
    SDL_SetTextureScaleMode(copy->texture, SDL_ScaleModeLinear);
    picture->texture_hint = (int)(copy - gpu.copies);
    picture->stale = (Area){0, 0, picture->width, picture->height};
    return copy;
}

static SDL_Rect rect_of(Area area)
{
    return (SDL_Rect){area.left, area.top, area.right - area.left, area.bottom - area.top};
}

static SDL_Texture *texture_of(Picture *picture, bool nearest)
{
    Copy *copy = copy_of(picture);
    if (!copy)
        return NULL;
    copy->last_frame = gpu.frame;
    if (!area_is_empty(picture->stale)) {
        SDL_Rect stale = rect_of(picture->stale);
        SDL_UpdateTexture(copy->texture, &stale, picture_row(picture, stale.y) + stale.x,
                          picture->width * (int)sizeof(Pixel));
        picture->stale = (Area){0, 0, 0, 0};
    }
    if (copy->nearest != nearest) {
        /* SDL would apply the change to the triangles that it has queued, too. */
        SDL_RenderFlush(gpu.renderer);
        SDL_SetTextureScaleMode(copy->texture,
                                nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
        SDL_RenderFlush(gpu.renderer);
        copy->nearest = nearest;
    }
    return copy->texture;
}

static void flush(Painter *painter)
{
    if (gpu.quad_count > 0 && !area_is_empty(painter->clip)) {
        SDL_Rect clip = rect_of(painter->clip);
        SDL_Texture *texture = texture_of(gpu.picture, gpu.nearest);
        gpu.failed |= !texture || SDL_RenderSetClipRect(gpu.renderer, &clip) != 0 ||
                      SDL_RenderGeometry(gpu.renderer, texture, gpu.vertices, 4 * gpu.quad_count,
                                         gpu.indices, 6 * gpu.quad_count) != 0;
    }
    gpu.quad_count = 0;
    gpu.picture = NULL;
}

void gpu_quad(Picture *picture, bool nearest, const Corner corners[4])
{
    if (picture != gpu.picture || nearest != gpu.nearest || gpu.quad_count == BATCH_QUADS) {
        flush(&gpu.painter);
        gpu.picture = picture;
        gpu.nearest = nearest;
        gpu.texel_size = (Vec){1.0 / picture->width, 1.0 / picture->height};
    }
    SDL_Vertex *vertex = &gpu.vertices[4 * gpu.quad_count++];
    for (const Corner *corner = corners; corner < corners + 4; corner++) {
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
    gpu.renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    /* Pixels are premultiplied, so that filtering draws no dark fringe. */
    gpu.blend = SDL_ComposeCustomBlendMode(
        SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
        SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    for (int i = 0; i < 6 * BATCH_QUADS; i++)
        gpu.indices[i] = i / 6 * 4 + triangles[i % 6];
    return gpu.renderer != NULL;
}

void gpu_close(void)
{
    SDL_DestroyRenderer(gpu.renderer);
    SDL_free(gpu.copies);
    gpu.renderer = NULL;
    gpu.copies = NULL;
    gpu.copy_count = 0;
}

Painter *gpu_begin(void)
{
    gpu.painter = (Painter){.fill = gpu_fill,
                            .disc = gpu_disc,
                            .round = gpu_round,
                            .sprite = gpu_sprite,
                            .flush = flush};
    gpu.failed = SDL_GetRendererOutputSize(gpu.renderer, &gpu.painter.width, &gpu.painter.height);
    SDL_SetRenderDrawColor(gpu.renderer, 0, 0, 0, 255);
    SDL_RenderClear(gpu.renderer);
    return &gpu.painter;
}

bool gpu_end(void)
{
    SDL_RenderPresent(gpu.renderer);
    gpu.frame++;
    for (int i = 0; i < gpu.copy_count; i++) {
        Copy *copy = &gpu.copies[i];
        if (copy->texture && gpu.frame - copy->last_frame > IDLE_FRAMES) {
            SDL_DestroyTexture(copy->texture);
            copy->texture = NULL;
        }
    }
    return !gpu.failed;
}

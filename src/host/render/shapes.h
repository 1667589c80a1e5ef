/* Boxes, discs, lines and gradients: from scene pixels to the target's, and never too thin to see.
 */
#ifndef GRAZE_HOST_RENDER_SHAPES_H
#define GRAZE_HOST_RENDER_SHAPES_H

#include "host/render/renderer.h"

void render_box(Renderer *renderer, const BoxCommand *box, Fit fit);
void render_disc(Renderer *renderer, const DiscCommand *command, Fit fit);
void render_round(Renderer *renderer, const RoundCommand *command, Fit fit);
void render_radial(Renderer *renderer, const RadialCommand *command, Fit fit);
void render_turned_gradient(Renderer *renderer, const GradientCommand *gradient, Fit fit);

#endif

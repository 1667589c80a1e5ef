// Box2D's bare dynamic tree, with no world or solver. Its boxes are floats, so they are rounded
// outwards, and the final test is in doubles.
#include "tests/bench/world/peer.h"

#include <box2d/b2_dynamic_tree.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace
{

b2DynamicTree *tree;
Ball *all_balls;
std::vector<int32> proxies;

b2AABB ball_box(const Ball &ball)
{
    double reach = ball.radius + (std::fabs(ball.x) + std::fabs(ball.y) + ball.radius) / 8e6;
    return {{float(ball.x - reach), float(ball.y - reach)},
            {float(ball.x + reach), float(ball.y + reach)}};
}

struct PairCounter {
    const Ball *ball;
    long pairs;

    bool QueryCallback(int32 proxy)
    {
        const Ball *other = static_cast<const Ball *>(tree->GetUserData(proxy));
        pairs += other > ball && balls_overlap(ball, other);
        return true;
    }
};

struct FirstHit {
    const Ray *ray;
    double t;

    float RayCastCallback(const b2RayCastInput &, int32 proxy)
    {
        t = std::min(t, tile_raycast(static_cast<const Tile *>(tree->GetUserData(proxy)), ray));
        return float(std::min(t, 1.0));
    }
};

} // namespace

void balls_begin(Ball *balls, int count, int)
{
    tree = new b2DynamicTree;
    all_balls = balls;
    for (int i = 0; i < count; i++)
        proxies.push_back(tree->CreateProxy(ball_box(balls[i]), &balls[i]));
}

long balls_frame(void)
{
    for (size_t i = 0; i < proxies.size(); i++) {
        Ball *ball = &all_balls[i];
        ball_move(ball);
        b2Vec2 moved(float(ball->vx * FRAME_SECONDS), float(ball->vy * FRAME_SECONDS));
        tree->MoveProxy(proxies[i], ball_box(*ball), moved);
    }
    PairCounter counter = {nullptr, 0};
    for (size_t i = 0; i < proxies.size(); i++) {
        counter.ball = &all_balls[i];
        tree->Query(&counter, ball_box(all_balls[i]));
    }
    return counter.pairs;
}

void tiles_begin(Tile *tiles, int count, int)
{
    tree = new b2DynamicTree;
    for (int i = 0; i < count; i++) {
        b2Vec2 corner(float(tiles[i].x), float(tiles[i].y));
        tree->CreateProxy({corner, corner + b2Vec2(TILE, TILE)}, &tiles[i]);
    }
}

double tiles_raycast(const Ray *ray)
{
    b2Vec2 from(float(ray->x), float(ray->y));
    FirstHit hit = {ray, 2};
    tree->RayCast(&hit, {from, from + b2Vec2(float(ray->dx), float(ray->dy)), 1});
    return hit.t;
}

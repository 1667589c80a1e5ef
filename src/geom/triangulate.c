/* One sweep from left to right. Each piece of the sweep line that is inside the polygon trails a
 * chain of vertices, from its upper edge to its lower one; all to the left of that is done. */
#include "geom/triangulate.h"

#include "geom/sweep_line.h"

enum { NO_LINK = -1, UP = 0, DOWN = 1 };

typedef struct {
    int point;
    int neighbour[2]; /* UP and DOWN the chain */
} Link;

typedef struct {
    int end[2]; /* the links at the upper and the lower edge */
    int newest;
} Chain;

typedef struct {
    SweepLine line;
    Chain *chains; /* by upper edge */
    Link *links;
    int link_count;
    Triangle *out;
} Work;

size_t triangulate_scratch_size(int count)
{
    return (size_t)count * (sizeof(Chain) + 3 * sizeof(Link) + 2 * sizeof(uint16_t));
}

static int new_link(Work *work, int point)
{
    work->links[work->link_count] = (Link){point, {NO_LINK, NO_LINK}};
    return work->link_count++;
}

/* Adds a point at one end of a chain, and cuts off every triangle that it can see. */
static void extend(Work *work, Chain *chain, int side, int point)
{
    Link *links = work->links;
    const Vec *points = work->line.points;
    int last = chain->end[side];
    for (int inner; (inner = links[last].neighbour[!side]) != NO_LINK; last = inner) {
        int upper = links[side == UP ? last : inner].point;
        int lower = links[side == UP ? inner : last].point;
        if (!is_inside_edge((Arrow){points[lower], points[upper]}, points[point]))
            break;
        *work->out++ = (Triangle){{(uint16_t)lower, (uint16_t)upper, (uint16_t)point}};
    }
    int added = new_link(work, point);
    links[added].neighbour[!side] = last;
    links[last].neighbour[side] = added;
    chain->end[side] = chain->newest = added;
}

/* A notch opens to the right: the chain is cut in two at its newest point. */
static void split(Work *work, Chain *upper, Chain *lower, int point)
{
    Link *links = work->links;
    int cut = upper->newest, below = links[cut].neighbour[DOWN];
    int twin = new_link(work, links[cut].point);
    links[twin].neighbour[DOWN] = below;
    if (below != NO_LINK)
        links[below].neighbour[UP] = twin;
    *lower = (Chain){{twin, below == NO_LINK ? twin : upper->end[DOWN]}, twin};
    links[cut].neighbour[DOWN] = NO_LINK;
    upper->end[DOWN] = cut;
    extend(work, upper, DOWN, point);
    extend(work, lower, UP, point);
}

/* A notch that was open to the left ends. */
static void merge(Work *work, Chain *upper, Chain *lower, int point)
{
    extend(work, upper, DOWN, point);
    extend(work, lower, UP, point);
    int joint = upper->end[DOWN], below = work->links[lower->end[UP]].neighbour[DOWN];
    work->links[joint].neighbour[DOWN] = below;
    work->links[below].neighbour[UP] = joint;
    upper->end[DOWN] = lower->end[DOWN];
}

/* Upper edges run rightwards: edge `point` if it starts here, the one before if it ends here. */
static void pass(Work *work, int point)
{
    SweepEvent step = sweep_line_pass(&work->line, point);
    Chain *starting = &work->chains[point];
    Chain *ending = &work->chains[sweep_line_previous(&work->line, point)];
    if (step.place % 2 == 1) {
        Chain *above = &work->chains[work->line.active[step.place - 1]];
        if (step.ended == 0)
            split(work, above, starting, point);
        else if (step.ended == 1)
            extend(work, above, DOWN, point);
        else
            merge(work, above, ending, point);
    } else if (step.ended == 0) {
        int link = new_link(work, point);
        *starting = (Chain){{link, link}, link};
    } else {
        *starting = *ending;
        extend(work, starting, UP, point);
    }
}

void triangulate(const Vec *points, int count, void *scratch, Triangle *out)
{
    Work work = {.chains = scratch, .out = out};
    work.links = (Link *)(work.chains + count);
    work.line = sweep_line_begin(points, count, (uint16_t *)(work.links + 3 * (size_t)count));
    for (int i = 0; i < count; i++)
        pass(&work, work.line.events[i]);
}

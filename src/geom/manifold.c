#include "geom/manifold.h"

typedef struct {
    double gap;
    int index;
} BestFace;

static BestFace best_face(const Hull *hull, const Hull *other)
{
    BestFace best = {-INFINITY, 0};
    for (int i = 0; i < hull_face_count(hull); i++) {
        Face face = hull_face(hull, i);
        double gap = face_gap(&face, other);
        if (gap > best.gap)
            best = (BestFace){gap, i};
    }
    return best;
}

/* Round corners part along the line between the two nearest points, which is no face's normal. */
static Separation corner_separation(const Hull *a, const Hull *b, Vec *corner)
{
    *corner = a->points[0];
    if (a->radius + b->radius == 0 && a->count + b->count > 2)
        return (Separation){-INFINITY, {0, -1}};
    Vec between = vec_sub(a->points[0], b->points[0]);
    for (int i = 0; i < a->count; i++) {
        for (int j = 0; j < b->count; j++) {
            Vec other = vec_sub(a->points[i], b->points[j]);
            if (vec_dot(other, other) < vec_dot(between, between)) {
                between = other;
                *corner = a->points[i];
            }
        }
    }
    Vec normal = vec_unit(between);
    double gap = -hull_support(a, *corner, vec_neg(normal)) - hull_support(b, *corner, normal);
    return (Separation){gap - a->radius - b->radius, normal};
}

Separation hull_separation(const Hull *a, const Hull *b)
{
    Vec corner;
    Separation best = corner_separation(a, b, &corner);
    BestFace of_a = best_face(a, b), of_b = best_face(b, a);
    if (of_a.gap >= best.gap && a->count > 1)
        best = (Separation){of_a.gap, vec_neg(a->normals[of_a.index])};
    if (of_b.gap >= best.gap && b->count > 1)
        best = (Separation){of_b.gap, b->normals[of_b.index]};
    return best;
}

/* Of the two faces at the hull's deepest point, the one that lies flatter against the normal. */
static Face incident_face(const Hull *hull, Vec normal)
{
    if (hull->count == 1)
        return (Face){.from = hull->points[0], .to = hull->points[0]};
    int best = 0;
    for (int i = 1; i < hull->count; i++) {
        if (vec_dot(vec_sub(hull->points[i], hull->points[best]), normal) < 0)
            best = i;
    }
    int before = (best == 0 ? hull->count : best) - 1;
    bool flatter = vec_dot(hull->normals[before], normal) < vec_dot(hull->normals[best], normal);
    return hull_face(hull, flatter ? before : best);
}

void face_manifold(const Hull *a, const Face *face, Manifold *out)
{
    Vec normal = face->normal, along = vec_clockwise(normal);
    Face incident = incident_face(a, normal);
    /* It runs against the face. */
    Vec low = incident.to, high = incident.from;
    double length = vec_dot(vec_sub(face->to, face->from), along);
    double start = vec_dot(vec_sub(low, face->from), along);
    double end = vec_dot(vec_sub(high, face->from), along);
    out->normal = normal;
    out->count = 0;
    if (end < 0 || start > length)
        return;
    Vec ends[2] = {low, high};
    if (end > start) {
        Vec slope = vec_scale(vec_sub(high, low), 1 / (end - start));
        ends[0] = start < 0 ? vec_add(low, vec_scale(slope, -start)) : low;
        ends[1] = end > length ? vec_add(low, vec_scale(slope, length - start)) : high;
    }
    out->count = vec_equal(ends[0], ends[1]) ? 1 : 2;
    for (int i = 0; i < out->count; i++) {
        out->gaps[i] = vec_dot(vec_sub(ends[i], face->from), normal) - face->radius - a->radius;
        out->points[i] = vec_sub(ends[i], vec_scale(normal, a->radius));
    }
}

void manifold_flip(Manifold *manifold)
{
    Manifold given = *manifold;
    manifold->normal = vec_neg(given.normal);
    for (int i = 0; i < given.count; i++) {
        int from = given.count - 1 - i;
        manifold->gaps[i] = given.gaps[from];
        manifold->points[i] =
            vec_sub(given.points[from], vec_scale(given.normal, given.gaps[from]));
    }
}

double hull_manifold(const Hull *a, const Hull *b, double slop, Manifold *out)
{
    Vec corner;
    Separation corners = corner_separation(a, b, &corner);
    BestFace of_a = best_face(a, b), of_b = best_face(b, a);
    double faces = max_of(of_a.gap, of_b.gap);
    out->count = 0;
    if (faces > -INFINITY && corners.gap <= faces + slop) {
        bool on_a = of_a.gap > of_b.gap + slop;
        Face face = on_a ? hull_face(a, of_a.index) : hull_face(b, of_b.index);
        face_manifold(on_a ? b : a, &face, out);
        if (on_a)
            manifold_flip(out);
    }
    if (out->count == 0 && corners.gap > -INFINITY && corners.gap >= faces - slop) {
        Vec point = vec_sub(corner, vec_scale(corners.normal, a->radius));
        *out = (Manifold){corners.normal, 1, {point}, {corners.gap}};
    }
    return max_of(faces, corners.gap);
}

/* Conservative advancement: along the best normal, the gap closes no faster than this. */
double hull_time_of_impact(const Hull *a, const Sweep *sweep_a, const Hull *b, const Sweep *sweep_b,
                           ImpactGoal goal)
{
    double turning = fabs(sweep_a->turn) * hull_reach(a, sweep_a->center) +
                     fabs(sweep_b->turn) * hull_reach(b, sweep_b->center);
    Vec shift = vec_sub(sweep_a->shift, sweep_b->shift);
    Separation apart = hull_separation(a, b);
    double t = 0;
    for (int i = 0; i < goal.tries && apart.gap > goal.gap + goal.tolerance; i++) {
        double closing = turning - vec_dot(shift, apart.normal);
        if (!(closing * (1 - t) > apart.gap - goal.gap))
            return INFINITY;
        t += (apart.gap - goal.gap) / closing;
        Hull later_a, later_b;
        hull_swept(a, sweep_a, t, &later_a);
        hull_swept(b, sweep_b, t, &later_b);
        apart = hull_separation(&later_a, &later_b);
    }
    return t;
}

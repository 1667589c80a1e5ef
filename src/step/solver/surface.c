#include "step/solver/surface.h"

#define PARALLEL (1 - 1e-9)

bool surface_face(const Hull *hull, Vec normal, Face *out)
{
    for (int i = 0; i < hull_face_count(hull); i++) {
        if (vec_dot(hull->normals[i], normal) > PARALLEL) {
            *out = hull_face(hull, i);
            return true;
        }
    }
    return false;
}

bool surface_hides(const Face *plane, const Hull *piece, double slop)
{
    return hull_support(piece, plane->from, plane->normal) + piece->radius <= plane->radius + slop;
}

void surface_continue(const Face *plane, const Hull *body, const Hull *piece, double slop,
                      Manifold *out)
{
    Face face;
    out->count = 0;
    if (!surface_face(piece, plane->normal, &face))
        return;
    double rise = vec_dot(vec_sub(face.from, plane->from), plane->normal);
    if (rise + face.radius >= plane->radius - slop)
        face_manifold(body, &face, out);
}

bool surface_is_under(const Hull *piece, const Hull *body, double depth)
{
    for (int i = 0; i < hull_face_count(piece); i++) {
        Face face = hull_face(piece, i);
        if (surface_faces_up(face.normal) && face_gap(&face, body) >= -depth)
            return true;
    }
    if (piece->radius == 0 || piece->count > 1)
        return false;
    Separation apart = hull_separation(body, piece);
    return surface_faces_up(apart.normal) && apart.gap >= -depth;
}

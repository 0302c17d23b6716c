// A Collider of backend/layout.h, out of its buffer. Compilers drop the parts that go unused. It is
// stored as integers, since a small one that passed for a float might be flushed to zero.

vec4 collider_part(int index, int part) {
    return uintBitsToFloat(load_colliders(15 * index + part));
}

Collider collider_at(int k) {
    return Collider(collider_part(k, 0), collider_part(k, 1), collider_part(k, 2),
                    collider_part(k, 3), collider_part(k, 4), collider_part(k, 5),
                    collider_part(k, 6), collider_part(k, 7), collider_part(k, 8),
                    collider_part(k, 9), collider_part(k, 10), collider_part(k, 11),
                    collider_part(k, 12), ivec4(load_colliders(15 * k + 13)),
                    ivec4(load_colliders(15 * k + 14)));
}

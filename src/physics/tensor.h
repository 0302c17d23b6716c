/* Symmetric 3 x 3 matrices. */
#ifndef SPUME_PHYSICS_TENSOR_H
#define SPUME_PHYSICS_TENSOR_H

STRUCT(Tensor) {
    real3 along; /* xx, yy, zz */
    real3 shear; /* yz, zx, xy */
};

FUNCTION Tensor make_tensor(real3 along, real3 shear) {
    Tensor tensor;
    tensor.along = along;
    tensor.shear = shear;
    return tensor;
}

/* That multiple of the identity. */
FUNCTION Tensor isotropic(real value) {
    return make_tensor(make3(value, value, value), zero3());
}

FUNCTION Tensor scale_tensor(Tensor a, real s) {
    return make_tensor(scale3(a.along, s), scale3(a.shear, s));
}

/* a + s b */
FUNCTION Tensor madd_tensor(Tensor a, Tensor b, real s) {
    return make_tensor(madd3(a.along, b.along, s), madd3(a.shear, b.shear, s));
}

/* a + s v v^T */
FUNCTION Tensor add_outer(Tensor a, real3 v, real s) {
    real3 w = scale3(v, s);
    return make_tensor(add3(a.along, make3(w.x * v.x, w.y * v.y, w.z * v.z)),
                       add3(a.shear, make3(w.y * v.z, w.z * v.x, w.x * v.y)));
}

/* a + u v^T, with each pair of entries off the diagonal added up, as contract() takes them. */
FUNCTION Tensor add_folded(Tensor a, real3 u, real3 v) {
    return make_tensor(add3(a.along, make3(u.x * v.x, u.y * v.y, u.z * v.z)),
                       make3(a.shear.x + u.y * v.z + u.z * v.y, a.shear.y + u.z * v.x + u.x * v.z,
                             a.shear.z + u.x * v.y + u.y * v.x));
}

FUNCTION real contract(Tensor a, Tensor folded) {
    return dot3(a.along, folded.along) + dot3(a.shear, folded.shear);
}

FUNCTION real3 times(Tensor a, real3 v) {
    return make3(a.along.x * v.x + a.shear.z * v.y + a.shear.y * v.z,
                 a.shear.z * v.x + a.along.y * v.y + a.shear.x * v.z,
                 a.shear.y * v.x + a.shear.x * v.y + a.along.z * v.z);
}

/* sum + a v, as a chain of multiply-adds. */
FUNCTION real3 add_times(real3 sum, Tensor a, real3 v) {
    return make3(sum.x + a.along.x * v.x + a.shear.z * v.y + a.shear.y * v.z,
                 sum.y + a.shear.z * v.x + a.along.y * v.y + a.shear.x * v.z,
                 sum.z + a.shear.y * v.x + a.shear.x * v.y + a.along.z * v.z);
}

/* Of two that commute, so that it is symmetric too. */
FUNCTION Tensor tensor_product(Tensor a, Tensor b) {
    real3 x = times(a, make3(b.along.x, b.shear.z, b.shear.y));
    real3 y = times(a, make3(b.shear.z, b.along.y, b.shear.x));
    real3 z = times(a, make3(b.shear.y, b.shear.x, b.along.z));
    return make_tensor(make3(x.x, y.y, z.z), make3(y.z, z.x, x.y));
}

FUNCTION Tensor tensor_inverse(Tensor a) {
    real3 d = a.along;
    real3 s = a.shear;
    Tensor cofactors =
        make_tensor(make3(d.y * d.z - s.x * s.x, d.z * d.x - s.y * s.y, d.x * d.y - s.z * s.z),
                    make3(s.y * s.z - d.x * s.x, s.z * s.x - d.y * s.y, s.x * s.y - d.z * s.z));
    real determinant = d.x * cofactors.along.x + s.z * cofactors.shear.z + s.y * cofactors.shear.y;
    return scale_tensor(cofactors, 1.0f / determinant);
}

#endif

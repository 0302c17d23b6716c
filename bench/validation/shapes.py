"""Parts of scenes, in 2D or 3D by the length of their vectors."""
from typing import Sequence

Point = Sequence[float]
Part = dict[str, object]


def box(low: Point, high: Point, **keys: object) -> Part:
    return {"box": {"min": low, "max": high}, **keys}


def ball(center: Point, radius: float, **keys: object) -> Part:
    return {"sphere": {"center": center, "radius": radius}, **keys}


def pool(size: Point, depth: float, spacing: float, duration: float, **keys: object) -> Part:
    """A tank with a corner at the origin, filled to a depth. It writes no frames."""
    origin = [0.0] * len(size)
    return {
        "dimensions": len(size),
        "spacing": spacing,
        "duration": duration,
        "tank": {"min": origin, "max": size},
        "fluid": [box(origin, [*size[:-1], depth])] if depth else [],
        "output": {"particles": False},
        **keys,
    }


def frames(fps: float) -> Part:
    return {"fps": fps, "particles": True}

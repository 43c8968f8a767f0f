"""The map on which the nets play their situations. It has one of everything, all within a few steps."""


def _area(kind, x0, y0, x1, y1, **more):
    return {"kind": kind, "shape": [[x0, y0], [x1, y0], [x1, y1], [x0, y1]], **more}


ARENA = {
    "size": [30, 20],
    "walls": [[[6, 13], [9, 13]], [[11, 13], [20, 13]]],
    "doors": [{"name": "Zz", "line": [[9, 13], [11, 13]]}],
    "areas": [
        _area("cover", 12, 6.5, 14, 8.4),
        _area("cover", 6.5, 7, 8, 9),
        _area("dark", 12, 6, 16, 9),
        _area("dim", 6, 11.5, 12, 13),
        _area("high", 12, 10.5, 20, 13),
        _area("rough", 5, 9.5, 8.5, 11.5),
        _area("blocked", 17, 2, 20, 6),
        _area("rough", 9, 6, 11, 8, hidden=True),
    ],
}
PLACES = {"heroes": [[10, 10], [10, 12]], "foes": [[11, 10], [12.5, 8], [13, 11.5]]}
"""The first hero touches the first foe, and the second is by the door. The other foes are in cover, and uphill."""
LURKER = {"sheet": "Name: Fito", "side": "foes", "hidden": True, "at": [8.5, 12]}

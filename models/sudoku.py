from queenslab import Model, all_different

from ._sudokus import box_of, clues_from


def build(
    clues: object = None, n: int | None = None, file: str | None = None, pick: int | None = None
) -> Model:
    """Fill the grid so that no digit repeats in a row, a column or a box."""
    given = clues_from(clues, n, file, pick)
    n = len(given)
    high, wide = box_of(n)
    model = Model()
    x = model.array("x", (n, n), range(1, n + 1), given=given)
    boxes = (x[r : r + high, c : c + wide] for r in range(0, n, high) for c in range(0, n, wide))
    model.require("rows", map(all_different, x))
    model.require("columns", map(all_different, x.T))
    model.require("boxes", map(all_different, boxes))
    model.task({"clues": x}, x, "An open cell is 0. An answer is the grid, as a list of rows.")
    return model

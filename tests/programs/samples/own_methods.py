"""A class of its own, whose constructor takes the size."""


class Chessboard:
    def __init__(self, size=8):
        self.size, self.columns = size, []

    def is_full(self):
        return len(self.columns) == self.size

    def attacked(self, col):
        row = len(self.columns)
        return any(abs(col - c) in (0, row - r) for r, c in enumerate(self.columns))

    def all_solutions(self):
        if self.is_full():
            return [["." * c + "Q" + "." * (self.size - c - 1) for c in self.columns]]
        found = []
        for col in range(self.size):
            if not self.attacked(col):
                self.columns.append(col)
                found += self.all_solutions()
                self.columns.pop()
        return found

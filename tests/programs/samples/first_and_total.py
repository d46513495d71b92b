"""Shows the first board in chess notation, and the total. It turns small sizes away in words."""


def main():
    n = int(input("n = "))
    if n <= 3:
        print("Please choose a number above 3.")
        return
    found = [[]]
    for row in range(n):
        found = [
            [*q, col]
            for q in found
            for col in range(n)
            if all(abs(col - c) not in (0, row - r) for r, c in enumerate(q))
        ]
    print("For example:", *(f"{'abcdefghijklmnopqrst'[c]}{n - r}" for r, c in enumerate(found[0])))
    print("Total number of solutions:", len(found))


if __name__ == "__main__":
    main()

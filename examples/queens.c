/* N queens by backtracking: a row at a time, on a board of 0s and 1s, with three scans.
 *
 *     cc -O2 queens.c -o queens && ./queens 8
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SIDE = 32 };

static int n = 8;
static int board[MAX_SIDE][MAX_SIDE];
static long found;

/* Whether a queen stands on the line that goes up from this square, `slant` columns a row. */
static bool queen_above(int row, int col, int slant) {
    for (row--, col += slant; row >= 0 && col >= 0 && col < n; row--, col += slant)
        if (board[row][col]) return true;
    return false;
}

/* Rows are filled from the top, so an attacker can only be above. */
static bool is_safe(int row, int col) {
    return !queen_above(row, col, -1) && !queen_above(row, col, 0) && !queen_above(row, col, 1);
}

static void show(void) {
    printf("Solution %ld:\n", ++found);
    for (int row = 0; row < n; row++)
        for (int col = 0; col < n; col++) {
            putchar('0' + board[row][col]);
            putchar(col + 1 < n ? ' ' : '\n');
        }
}

static void place_queens(int row) {
    if (row == n) {
        show();
        return;
    }
    for (int col = 0; col < n; col++)
        if (is_safe(row, col)) {
            board[row][col] = 1;   /* place */
            place_queens(row + 1); /* recurse */
            board[row][col] = 0;   /* take back */
        }
}

int main(int argc, char **argv) {
    if (argc > 1) n = atoi(argv[1]);
    if (n < 1 || n > MAX_SIDE) {
        fprintf(stderr, "the size must be from 1 to %d\n", MAX_SIDE);
        return EXIT_FAILURE;
    }
    place_queens(0);
    printf("%ld solutions\n", found);
    return EXIT_SUCCESS;
}

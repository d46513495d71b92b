/* Light squares are spaces. The size is its argument. */
#include <stdio.h>
#include <stdlib.h>

static void go(int n, int row, int *at, unsigned cols, unsigned up, unsigned down) {
    for (int r = 0; row == n && r < n; r++) {
        for (int c = 0; c < n; c++) putchar(at[r] == c ? 'Q' : (r + c) % 2 ? ' ' : '.');
        printf(r + 1 < n ? "\n" : "\n-----\n");
    }
    for (int col = 0; row < n && col < n; col++) {
        unsigned bit = 1u << col;
        at[row] = col;
        if (!(bit & (cols | up | down))) go(n, row + 1, at, cols | bit, (up | bit) << 1, (down | bit) >> 1);
    }
}

int main(int argc, char **argv) {
    int at[32];
    go(argc > 1 ? atoi(argv[1]) : 8, 0, at, 0, 0, 0);
}

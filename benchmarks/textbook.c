/* The usual way to count n-queens quickly: three bit masks, and half of the first row.
   Usage: textbook N */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t full_row;

static uint64_t completions(uint32_t columns, uint32_t falling, uint32_t rising) {
    if (columns == full_row) return 1;
    uint64_t found = 0;
    uint32_t untried = full_row & ~(columns | falling | rising);
    while (untried) {
        uint32_t queen = untried & -untried;
        untried &= untried - 1;
        found += completions(columns | queen, (falling | queen) << 1, (rising | queen) >> 1);
    }
    return found;
}

int main(int argc, char **argv) {
    int n = argc == 2 ? atoi(argv[1]) : 0;
    if (n < 1 || n > 31) {
        fputs("usage: textbook N, with N from 1 to 31\n", stderr);
        return 2;
    }
    full_row = (UINT32_C(1) << n) - 1;
    uint64_t found = 0;
    for (int col = 0, mirror = n - 1; col <= mirror; col++, mirror--) {
        uint32_t queen = UINT32_C(1) << col;
        found += (col < mirror ? 2 : 1) * completions(queen, queen << 1, queen >> 1);
    }
    printf("%" PRIu64 "\n", found);
    return 0;
}

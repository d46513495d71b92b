/* Old-fashioned: void main, a call before its declaration, arrays from 1, numbered margins. */
#include <stdio.h>
#include <stdlib.h>

int at[20], shown;

void main() {
    int n;
    printf("Enter the number of queens:");
    scanf("%d", &n);
    fill(1, n);
    if (!shown) printf("\nThere is no solution");
}

int fill(int row, int n) {
    int col, r, c;
    if (row > n) {
        printf("\n\nSolution %d:\n\n", ++shown);
        for (c = 1; c <= n; c++) printf("\t%d", c);
        for (r = 1; r <= n; r++) {
            printf("\n\n%d", r);
            for (c = 1; c <= n; c++) printf(at[r] == c ? "\tQ" : "\t-");
        }
        return 0;
    }
    for (col = 1; col <= n; col++) {
        for (r = 1; r < row && at[r] != col && abs(at[r] - col) != row - r; r++) continue;
        at[row] = col;
        if (r == row) fill(row + 1, n);
    }
    return 0;
}

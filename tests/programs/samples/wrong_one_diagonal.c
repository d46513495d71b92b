/* Only one diagonal is checked. */
#include <stdio.h>

static int n, at[20];

static void go(int row) {
    for (int r = 0; row == n && r < n; r++) printf(r + 1 < n ? "%d " : "%d\n", at[r]);
    for (int col = 0; row < n && col < n; col++) {
        int r = 0;
        while (r < row && at[r] != col && at[r] - col != row - r) r++;
        at[row] = col;
        if (r == row) go(row + 1);
    }
}

int main(void) {
    scanf("%d", &n);
    go(0);
}

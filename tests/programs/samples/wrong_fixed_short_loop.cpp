// Fixed at 8, and the first row's loop stops one column short.
#include <cstdio>
#include <cstdlib>

int q[8];

void go(int row) {
    for (int r = 0; row == 8 && r < 8; r++) std::printf(r < 7 ? "%d" : "%d\n", q[r] + 1);
    for (int col = 0; row < 8 && col < (row ? 8 : 7); col++) {
        int r = 0;
        while (r < row && q[r] != col && std::abs(q[r] - col) != row - r) r++;
        q[row] = col;
        if (r == row) go(row + 1);
    }
}

int main() { go(0); }

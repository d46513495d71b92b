// A prompt with no line end runs into the first row of a 0/1 matrix.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

int main() {
    int n, q[20];
    std::printf("Board size ");
    std::scanf("%d", &n);
    for (int r = 0; r < n; r++) q[r] = r;
    do {
        bool ok = true;
        for (int a = 0; a < n; a++)
            for (int b = 0; b < a; b++) ok = ok && std::abs(q[a] - q[b]) != a - b;
        for (int r = 0; ok && r < n; r++) {
            for (int c = 0; c < n; c++) std::printf("%d ", q[r] == c);
            std::puts("");
        }
    } while (std::next_permutation(q, q + n));
}

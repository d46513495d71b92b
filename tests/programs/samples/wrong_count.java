// It doubles the count of the left half, and the middle column with it.
class Half {
    static int count(int n, int row, int cols, int up, int down) {
        int total = row == n ? 1 : 0;
        for (int col = 0; row < n && col < (row == 0 && n > 1 ? (n + 1) / 2 : n); col++) {
            int bit = 1 << col;
            if (((cols | up | down) & bit) == 0)
                total += count(n, row + 1, cols | bit, (up | bit) << 1, (down | bit) >> 1);
        }
        return row == 0 && n > 1 ? 2 * total : total;
    }

    public static void main(String[] args) {
        System.out.println(count(Integer.parseInt(args[0]), 0, 0, 0, 0));
    }
}

// In a package, and saved under another name than its class's.
package course.week5;

import java.util.Arrays;
import java.util.Scanner;

public class Queens {
    static int place(int[] q, int row) {
        if (row == q.length) {
            System.out.println(Arrays.toString(q));
            return 1;
        }
        int found = 0;
        next:
        for (q[row] = 0; q[row] < q.length; q[row]++) {
            for (int r = 0; r < row; r++)
                if (q[r] == q[row] || Math.abs(q[r] - q[row]) == row - r) continue next;
            found += place(q, row + 1);
        }
        return found;
    }

    public static void main(String[] args) {
        System.out.print("N: ");
        int n = new Scanner(System.in).nextInt();
        if (n < 4) throw new IllegalArgumentException("too small");
        System.out.println("There are " + place(new int[n], 0) + " solutions.");
    }
}

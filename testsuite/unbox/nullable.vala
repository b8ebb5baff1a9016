// Vala's nullable numbers stay off the heap.
// { dg-do run }
// { dg-pkg "gobject-2.0" }
// { dg-final { scan-remarks "unboxed a heap object .loop depth" } }
int64? half (int64? n) {
    if (n == null || n % 2 == 1)
        return null;
    return n / 2;
}

double? lowest (int n) {
    double? low = null;
    bool? rising = null;
    for (int i = 0; i < n; i++) {
        double x = (half (i * 3) ?? 7) - 4.5;
        if (low == null || x < low || rising == false)
            low = x;
        rising = x > low;
    }
    return low;
}

void main () {
    for (int n = 0; n < 6; n++)
        print ("%g\n", lowest (n) ?? -1.0);
}

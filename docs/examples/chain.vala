// Sums a linked list. Vala takes and drops a reference at each step of the cursor.
class Link : Object {
    public int weight;
    public Link? next;
}

int total (Link first) {
    int sum = 0;
    for (Link? link = first; link != null; link = link.next) {
        sum += link.weight;
    }
    return sum;
}

void main () {
    Link? first = null;
    for (int i = 1; i <= 100; i++) {
        first = new Link () { weight = i, next = first };
    }
    print ("%d\n", total (first));
}

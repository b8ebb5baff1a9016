// Vala's own classes count inline, and its locals each take a reference.
// { dg-do run }
// { dg-pkg "gobject-2.0" }
// { dg-final { scan-remarks "removed a retain/release pair .Vala class" } }
class Link {
    public int value;
    public Link? next;

    ~Link () {
        print ("drop %d\n", value);
    }
}

int sum (Link head) {
    int total = 0;
    for (Link? at = head; at != null; at = at.next)
        total += at.value;
    return total;
}

void consume (owned Link? at) {
    while (at != null) {
        print ("visit %d\n", at.value);
        at = at.next;
    }
}

int main () {
    Link? head = null;
    for (int i = 0; i < 3; i++)
        head = new Link () { value = i, next = head };
    print ("%d\n", sum (head));
    consume ((owned) head);
    return 0;
}

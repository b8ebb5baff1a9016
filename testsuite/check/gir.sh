#!/bin/bash
# `rcopt gir` turns a .gir file into a model that the checker follows.
source "$ROOT/testsuite/lib/script.sh"

gir() { "$ROOT/scripts/rcopt" gir "$@"; }

mkdir shop
cat >shop/shop.h <<'END'
#include <glib-object.h>
typedef struct _ShopCart ShopCart;
typedef struct _ShopWindow ShopWindow;
ShopCart *shop_cart_new(void);
GObject *shop_cart_get_owner(ShopCart *cart);
void shop_cart_destroy(ShopCart *cart);
ShopWindow *shop_window_dup_active(void);
void shop_window_show(ShopWindow *window);
END
cat >user.c <<'END'
#include <shop/shop.h>
void leaks(void) { shop_cart_get_owner(shop_cart_new()); }
void over_releases(ShopCart *cart) { g_object_unref(shop_cart_get_owner(cart)); }
void none_proves_nothing(void) { shop_cart_destroy(shop_cart_new()); }
void library_owns_window(GType type) { shop_window_show(g_object_new(type, NULL)); }
void leaks_window(void) { shop_window_show(shop_window_dup_active()); }
END

compile() {
  # shellcheck disable=SC2046
  run_cc -c -I. $(pkg-config --cflags gobject-2.0) -fplugin="$PLUGIN" -fplugin-arg-rcopt-warn \
    -fplugin-arg-rcopt-model=shop.toml user.c
}

check "writes a model" capture gir "$INPUTS/Shop-1.0.gir" -o shop.toml
check "transfer full is owned" prints 'user.c:2:.*rcopt-leak' compile
check "transfer none is borrowed" grep -q 'user.c:3:.*rcopt-over-release' <<<"$output"
check "a floating class's getter" grep -q 'user.c:6:.*rcopt-leak' <<<"$output"
check "no false alarm" omits 'user.c:[45]:' compile

echo '<a>' >broken.gir
echo '<a/>' >other.gir
sed 's/name="GObject"/name="Absent"/' "$INPUTS/Shop-1.0.gir" >lonely.gir
check "missing file" refuses 'absent.gir' gir absent.gir
check "broken XML" refuses 'broken.gir.*line' gir broken.gir
check "other XML" refuses 'no namespace' gir other.gir
check "missing include" refuses 'Absent-2.0.gir.*-I' gir lonely.gir

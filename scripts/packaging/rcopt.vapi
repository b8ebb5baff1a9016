// Meson passes each pkg-config dependency to valac, which wants a binding. rcopt has no API.

/* Loads the library that it is given while it runs, as an engine loads a plugin, and then unloads and reloads it. */
#include <dlfcn.h>
#include <stdio.h>

#include "uai.h"

static bool finds_a_mistake(const char *path) {
	void *library = dlopen(path, RTLD_NOW);
	if (library == NULL) {
		puts(dlerror());
		return false;
	}
	uai_status (*open_world)(const uai_options *, size_t, uai_guard, uai_world *) = NULL;
	const uai_error *(*last_error)(void) = NULL;
	*(void **)&open_world = dlsym(library, "uai_open_guarded");
	*(void **)&last_error = dlsym(library, "uai_last_error");

	const char text[] = "uai: 1\nais: {a: {tree: runing}}\n";
	const uai_options options = {.root = "a.yaml", .files = (uai_file[]){{"a.yaml", text, sizeof text - 1}, {0}}};
	uai_world world;
	bool found = open_world(&options, sizeof options, NULL, &world) == UAI_INVALID && last_error()->line == 2;
	if (!found) {
		puts(last_error()->message);
	}
	return dlclose(library) == 0 && found;
}

int main(int argc, char **argv) {
	for (int i = 0; i < 2; i++) {
		if (argc != 2 || !finds_a_mistake(argv[1])) {
			return 1;
		}
	}
	return 0;
}

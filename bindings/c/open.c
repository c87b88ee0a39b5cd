/* Loading. */
#include "uai_private.h"

#include <string.h>

/* An option's value is written after this. */
static buffer *option(buffer *b, uint32_t *count, const char *name) {
	++*count;
	put_text(b, name);
	return b;
}

static void put_option(buffer *b, uint32_t *count, const char *name, uai_value value) {
	put_value(option(b, count, name), &value);
}

static void put_events(buffer *b, unsigned events) {
	static const char *const kinds[] = {"start", "end",    "action_start", "action_end",
	                                    "log",   "reload", "warning",      "state"};
	const char *names[UAI_EVENT_STATE + 1] = {0};
	size_t count = 0;
	for (unsigned kind = UAI_EVENT_START; kind <= UAI_EVENT_STATE; kind++) {
		if (events & UAI_EVENTS(kind)) {
			names[count++] = kinds[kind - UAI_EVENT_START];
		}
	}
	put_names(b, names);
}

static void put_functions(buffer *b, const uai_function *functions) {
	size_t count = 0;
	while (functions && functions[count].name) {
		count++;
	}
	put_u8(b, UAI_LIST);
	put_u32(b, count);
	for (size_t i = 0; i < count; i++) {
		put_u8(b, UAI_TEXT);
		put_text(b, functions[i].name);
	}
}

static void put_load(buffer *b, const uai_options *o) {
	uint32_t count = 0;
	put_u32(b, PROTOCOL_VERSION);
	put_text(b, o->root);
	size_t count_at = b->size;
	put_u32(b, count);
	put_files(option(b, &count, "files"), o->files);
	put_names(option(b, &count, "variants"), o->variants);
	put_names(option(b, &count, "actions"), o->actions);
	put_names(option(b, &count, "keys"), o->keys);
	put_functions(option(b, &count, "functions"), o->functions);
	put_option(b, &count, "navigator", uai_of_bool(o->navigator.project != NULL));
	put_option(b, &count, "watch", uai_of_bool(o->watch));
	put_option(b, &count, "seed", uai_of_object(o->seed ? o->seed : 1));
	put_option(b, &count, "y_up", uai_of_bool(o->y_up));
	put_option(b, &count, "budget", uai_of_number(o->budget));
	put_option(b, &count, "workers", uai_of_number(o->workers));
	put_option(b, &count, "state_limit", uai_of_number((double)o->state_limit));
	if (o->events) {
		put_events(option(b, &count, "events"), o->events);
	}
	if (o->inspector) {
		put_option(b, &count, "inspector", uai_of_text(o->inspector));
	}
	if (!b->failed) {
		memcpy(b->data + count_at, &count, sizeof count);
	}
}

static declared get_declared(reader *r, const uai_options *o) {
	declared d = {.index = -1};
	d.role = get_u8(r);
	d.name = get_text(r);
	d.instant = get_u8(r) != 0;
	size_t count = get_u32(r);
	d.params = allocate(r->arena, count, sizeof *d.params);
	for (size_t i = 0; d.params && i < count; i++) {
		d.params[i] = get_text(r);
	}
	for (int i = 0; o->actions && o->actions[i]; i++) {
		d.index = strcmp(o->actions[i], d.name) == 0 ? i : d.index;
	}
	for (const uai_function *f = o->functions; f && f->name; f++) {
		d.function = strcmp(f->name, d.name) == 0 ? *f : d.function;
	}
	return d;
}

/* Reads the reply again, for what must last. */
static uai_status keep_declared(session *s, const uai_options *o) {
	const reader whole = {s->reply.data, s->reply.size, &s->lasting};
	reader fields;
	unsigned kind = 0;
	size_t count = 0;
	for (reader packet = whole; next_message(&packet, &kind, &fields);) {
		count += kind == DECLARED;
	}
	s->declared = allocate(&s->lasting, count, sizeof *s->declared);
	declared *next = s->declared;
	for (reader packet = whole; next && next_message(&packet, &kind, &fields);) {
		if (kind == DECLARED) {
			*next++ = get_declared(&fields, o);
		} else if (kind == RESULT) {
			s->inspector_url = get_value(&fields).as.text;
		}
	}
	return s->lasting.failed ? no_memory() : UAI_OK;
}

static uai_status check_callbacks(const uai_options *o) {
	const uai_navigator *n = &o->navigator;
	if (!n->project != !n->path_costs || !n->project != !n->line_of_sight) {
		return fail(UAI_REFUSED, "a navigator needs all three of its functions");
	}
	for (const uai_function *f = o->functions; f && f->name; f++) {
		if (f->call == NULL) {
			return fail(UAI_REFUSED, "one of the functions has a name and nothing to call");
		}
	}
	return UAI_OK;
}

uai_status uai_open_guarded(const uai_options *options, size_t size, uai_guard guard, uai_world *world) {
	if (options == NULL || world == NULL) {
		return fail(UAI_REFUSED, "uai_open takes options, and a place for the world");
	}
	world->id = 0;
	uai_options o = {0};
	if (size > sizeof o) {
		return fail(UAI_REFUSED, "the game's uai.h is of a later version than the library");
	}
	/* A game that was built with an earlier uai.h has fewer options. */
	memcpy(&o, options, size);
	session *s = NULL;
	uai_status status = check_callbacks(&o);
	if (status == UAI_OK) {
		status = claim(&s);
	}
	if (s == NULL) {
		return status;
	}
	s->navigator = o.navigator;
	s->guard = guard;
	s->on_diagnostic = o.on_diagnostic;
	s->diagnostic_data = o.diagnostic_data;
	put_load(begin_request(s, LOAD), &o);
	status = exchange(s, NULL);
	if (status == UAI_OK) {
		status = keep_declared(s, &o);
	}
	if (status != UAI_OK) {
		destroy(s);
		return status;
	}
	*world = s->handle;
	return leave(s, UAI_OK);
}

uai_status uai_inspector_url(uai_world world, const char **url) {
	session *s = NULL;
	uai_status status = enter(world, &s);
	if (url) {
		*url = s ? s->inspector_url : NULL;
	}
	return s ? leave(s, status) : status;
}

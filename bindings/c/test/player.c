/* The conformance suite's player, which bindings/conformance/README.md describes. It frees nothing. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "uai.h"

enum { MAX_LINE = 1 << 16, MAX_ITEMS = 64, DECIMAL = 10 };

static const char *const event_names[] = {"",    "start",  "end",     "action_start", "action_end",
                                          "log", "reload", "warning", "state"};
static const char *const command_names[] = {"", "started", "changed", "aborted", "restored"};

static uai_world world;
static uai_options options;
static uai_function functions[MAX_ITEMS];
static uai_bytes snapshot;

static void *zeroed(size_t count, size_t size) {
	void *memory = calloc(count + 1, size);
	if (memory == NULL) {
		abort();
	}
	return memory;
}

static void *copy(const void *data, size_t size) { return memcpy(zeroed(size, 1), data, size); }

static bool is(const char *word, const char *wanted) { return strcmp(word, wanted) == 0; }

static uai_values parse(char *line);

static uai_value parse_word(const char *word) {
	if (is(word, "[") || is(word, "(")) {
		uai_values list = parse(NULL);
		const uai_value *v = list.items;
		return is(word, "[") ? uai_of_list(v, list.count)
		                     : uai_of_vector((uai_vector){v[0].as.number, v[1].as.number, v[2].as.number});
	}
	if (word[0] == '@' || word[0] == '#') {
		uint64_t bits = strtoull(word + 1, NULL, DECIMAL);
		return word[0] == '@' ? uai_of_entity(bits) : uai_of_object(bits);
	}
	if (is(word, "nil")) {
		return uai_nil();
	}
	if (is(word, "true") || is(word, "false")) {
		return uai_of_bool(is(word, "true"));
	}
	char *end = NULL;
	double number = strtod(word, &end);
	if (*end == 0) {
		return uai_of_number(number);
	}
	return uai_of_text(is(word, "\"\"") ? "" : copy(word, strlen(word)));
}

/* Reads a line, or with NULL the rest of a list. */
static uai_values parse(char *line) {
	uai_value *items = zeroed(MAX_ITEMS, sizeof *items);
	size_t count = 0;
	for (char *word = strtok(line, " \r\n"); word && !is(word, "]") && !is(word, ")"); word = strtok(NULL, " \r\n")) {
		if (count == MAX_ITEMS) {
			abort();
		}
		items[count++] = parse_word(word);
	}
	return (uai_values){items, count};
}

static void print_all(const uai_value *values, size_t count);

static void print(uai_value v) {
	if (v.type == UAI_BOOL) {
		printf(" %s", v.as.boolean ? "true" : "false");
	} else if (v.type == UAI_NUMBER) {
		printf(" %.17g", v.as.number);
	} else if (v.type == UAI_TEXT) {
		printf(" %s", v.as.text[0] ? v.as.text : "\"\"");
	} else if (v.type == UAI_VECTOR) {
		printf(" ( %.17g %.17g %.17g )", v.as.vector.x, v.as.vector.y, v.as.vector.z);
	} else if (v.type == UAI_ENTITY && v.as.entity != 0) {
		printf(" @%" PRIu64, v.as.entity);
	} else if (v.type == UAI_OBJECT) {
		printf(" #%" PRIu64, v.as.object);
	} else if (v.type == UAI_LIST) {
		printf(" [");
		print_all(v.as.list.items, v.as.list.count);
		printf(" ]");
	} else {
		printf(" nil");
	}
}

static void print_all(const uai_value *values, size_t count) {
	for (size_t i = 0; i < count; i++) {
		print(values[i]);
	}
}

static void print_news(const uai_news *news) {
	for (const uai_command *c = news->commands; c != news->commands + news->command_count; c++) {
		printf("command %s @%" PRIu64 " %" PRIu64 " %s", command_names[c->kind], c->agent, c->id, c->action);
		print_all(c->args.values, c->args.count);
		puts("");
	}
	for (const uai_event *e = news->events; e != news->events + news->event_count; e++) {
		printf("event %s", event_names[e->kind]);
		print(uai_of_entity(e->agent));
		printf(" %s\n", e->json);
	}
	for (const uai_change *c = news->changes; c != news->changes + news->change_count; c++) {
		printf("changed %s", c->key);
		print(uai_of_entity(c->entity));
		print(c->value);
		puts("");
	}
}

typedef struct canned {
	uai_values answers;
	size_t next;
} canned;

static void answer(uai_question *q) {
	printf("asked %s @%" PRIu64, q->name, q->agent);
	print_all(q->args.values, q->args.count);
	puts("");
	canned *c = q->data;
	uai_value v = c->answers.items[c->next++ % c->answers.count];
	if (v.type == UAI_TEXT && is(v.as.text, "throw")) {
		uai_fail(q, "boom");
	} else {
		uai_answer(q, v);
	}
}

static bool project(void *data, uai_entity agent, uai_vector *point, double up, double down, const uai_filter *filter) {
	(void)data, (void)agent, (void)up, (void)down, (void)filter;
	point->z = 0;
	return point->x >= -20;
}

static void path_costs(void *data, uai_entity agent, uai_vector from, const uai_vector *to, double *costs, size_t count,
                       bool exists_only, const uai_filter *filter) {
	(void)data, (void)agent, (void)exists_only;
	double factor = 1;
	for (size_t i = 0; filter && i < filter->count; i++) {
		factor = is(filter->areas[i], "mud") ? filter->costs[i] : factor;
	}
	for (size_t i = 0; i < count; i++) {
		if (to[i].y >= -10) {
			costs[i] = (fabs(to[i].x - from.x) + fabs(to[i].y - from.y)) * factor;
		}
	}
}

static bool line_of_sight(void *data, uai_entity agent, uai_vector from, uai_vector to) {
	(void)data, (void)agent;
	return (from.x < 0) == (to.x < 0);
}

static const char **names(uai_value list) {
	const char **all = zeroed(list.as.list.count, sizeof *all);
	for (size_t i = 0; i < list.as.list.count; i++) {
		all[i] = list.as.list.items[i].as.text;
	}
	return all;
}

static const uai_entity *entities(uai_value list) {
	uai_entity *all = zeroed(list.as.list.count, sizeof *all);
	for (size_t i = 0; i < list.as.list.count; i++) {
		all[i] = list.as.list.items[i].as.entity;
	}
	return all;
}

static const uai_file *one_file(const uai_value *args) {
	static uai_file files[2];
	static char text[MAX_LINE];
	FILE *file = fopen(args[1].as.text, "rb");
	if (file == NULL) {
		abort();
	}
	files[0] = (uai_file){args[0].as.text, text, fread(text, 1, sizeof text, file)};
	(void)fclose(file);
	return files;
}

static void set_option(const char *name, uai_value value) {
	if (is(name, "seed")) {
		options.seed = (uint64_t)value.as.number;
	} else if (is(name, "navigator")) {
		options.navigator = (uai_navigator){project, path_costs, line_of_sight, NULL};
	} else if (is(name, "variants")) {
		options.variants = names(value);
	} else if (is(name, "actions")) {
		options.actions = names(value);
	} else if (is(name, "keys")) {
		options.keys = names(value);
	}
	for (size_t i = 0; is(name, "events") && i < value.as.list.count; i++) {
		for (unsigned kind = UAI_EVENT_START; kind <= UAI_EVENT_STATE; kind++) {
			options.events |= is(value.as.list.items[i].as.text, event_names[kind]) ? UAI_EVENTS(kind) : 0;
		}
	}
}

static uai_status result(uai_status status, const uai_value *value) {
	if (status == UAI_OK) {
		printf("result");
		print(*value);
		puts("");
	}
	return status;
}

static uai_status make(const char *verb, const uai_value *a) {
	uai_value made = uai_of_entity(0);
	uai_entity *e = &made.as.entity;
	if (is(verb, "emit")) {
		return result(uai_emit(world, a[0].as.text, a[1].as.vector, a[2].as.number, a[3].as.number, e), &made);
	}
	const uai_value *t = is(verb, "add") ? a : a + 1;
	uai_traits traits = {t[0].as.text, t[1].as.text, t[2].type == UAI_NIL ? NULL : &t[2].as.vector, names(t[3])};
	if (is(verb, "add")) {
		return result(uai_add(world, &traits, e), &made);
	}
	return result((is(verb, "spawn") ? uai_spawn : uai_spawn_prefab)(world, a[0].as.text, &traits, e), &made);
}

static uai_status restore(void) {
	const uai_restored *all = NULL;
	size_t count = 0;
	uai_status status = uai_restore(world, snapshot, &all, &count);
	uai_value *pairs = zeroed(2 * count, sizeof *pairs);
	for (size_t i = 0; i < count; i++) {
		pairs[2 * i] = uai_of_entity(all[i].was);
		pairs[2 * i + 1] = uai_of_entity(all[i].is);
	}
	uai_value list = uai_of_list(pairs, 2 * count);
	return result(status, &list);
}

static uai_status ask(const char *verb, const uai_value *a) {
	uai_value v = uai_of_text("");
	if (is(verb, "read")) {
		uai_value *values = zeroed(a[1].as.list.count, sizeof *values);
		v = uai_of_list(values, a[1].as.list.count);
		return result(uai_read(world, a[0].as.text, entities(a[1]), values, a[1].as.list.count), &v);
	}
	if (is(verb, "explain")) {
		return result(uai_explain(world, a[0].as.entity, &v.as.text), &v);
	}
	if (is(verb, "checksum")) {
		v.type = UAI_OBJECT;
		return result(uai_checksum(world, &v.as.object), &v);
	}
	if (is(verb, "turn")) {
		uai_outcome outcome = UAI_NO_OUTCOME;
		uai_status status = uai_turn(world, a[0].as.entity, &outcome);
		v.as.text = (const char *[]){"running", "success", "failure"}[outcome];
		return result(status, &v);
	}
	return is(verb, "restore") ? restore() : make(verb, a);
}

/* Takes the quick way for numbers and vectors, so that the suite covers it. */
static uai_status write_column(const char *key, const uai_entity *of, uai_values list) {
	double numbers[MAX_ITEMS];
	uai_vector vectors[MAX_ITEMS];
	unsigned types = 0;
	for (size_t i = 0; i < list.count; i++) {
		numbers[i] = list.items[i].as.number;
		vectors[i] = list.items[i].as.vector;
		types |= 1U << list.items[i].type;
	}
	if (types == 1U << UAI_NUMBER) {
		return uai_write_numbers(world, key, of, numbers, list.count);
	}
	return types == 1U << UAI_VECTOR ? uai_write_vectors(world, key, of, vectors, list.count)
	                                 : uai_write(world, key, of, list.items, list.count);
}

static uai_status step(const char *verb, const uai_value *a, size_t count) {
	static size_t function_count;
	uai_status status = UAI_OK;
	if (is(verb, "option")) {
		set_option(a[0].as.text, a[1]);
	} else if (is(verb, "answers")) {
		functions[function_count++] =
			(uai_function){a[0].as.text, answer, copy(&(canned){{a + 1, count - 1}, 0}, sizeof(canned))};
	} else if (is(verb, "load") || is(verb, "handover")) {
		options.root = a[0].as.text;
		options.files = is(verb, "load") ? NULL : one_file(a);
		options.functions = functions;
		status = uai_open(&options, &world);
	} else if (is(verb, "reload")) {
		status = uai_reload(world, one_file(a));
	} else if (is(verb, "set_variants")) {
		status = uai_set_variants(world, names(a[0]));
	} else if (is(verb, "remove")) {
		status = uai_remove(world, a[0].as.entity);
	} else if (is(verb, "set_ai")) {
		status = uai_set_ai(world, a[0].as.entity, a[1].as.text);
	} else if (is(verb, "write")) {
		status = write_column(a[0].as.text, entities(a[1]), a[2].as.list);
	} else if (is(verb, "finish")) {
		status = uai_finish(world, a[0].as.entity, (uint64_t)a[1].as.number, a[2].as.boolean);
	} else if (is(verb, "tick")) {
		uai_news news;
		status = uai_tick(world, a[0].as.number, &news);
		print_news(&news);
		puts("tick");
	} else if (is(verb, "snapshot")) {
		status = uai_snapshot(world, &snapshot);
		snapshot.data = copy(snapshot.data, snapshot.size);
	} else if (is(verb, "checkpoint") || is(verb, "rewind")) {
		status = (is(verb, "rewind") ? uai_rewind : uai_checkpoint)(world, 0);
	} else {
		status = ask(verb, a);
	}
	return status;
}

int main(void) {
	static char line[MAX_LINE];
	while (fgets(line, sizeof line, stdin)) {
		uai_values words = parse(line);
		uai_status status = step(words.items[0].as.text, words.items + 1, words.count - 1);
		if (status == UAI_INVALID) {
			printf("error %s %d\n", uai_last_error()->file, uai_last_error()->line);
		} else if (status != UAI_OK) {
			puts("error");
		}
	}
	uai_news news;
	uai_status status = uai_take_news(world, &news);
	print_news(&news);
	return status != UAI_OK || uai_close(world) != UAI_OK;
}
